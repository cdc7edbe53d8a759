"""Where the app that is double-clicked starts: the same command, with perhaps no terminal."""

import argparse
import os
import platform
import stat
import sys
import tempfile
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ti99roll import cli
from ti99roll.commands.options import COMMANDS, place_of_first_word
from ti99roll.machine.cartridge import Cartridge, Hardware
from ti99roll.machine.play import play
from ti99roll.machine.television.television import Television
from ti99roll.system import terminal
from ti99roll.system.files import create_numbered
from ti99roll.system.folders import Folders

_FRAMES_OF_A_NOTICE = 2 * 60 * 60


def main(arguments: Sequence[str]) -> int:
    words = list(arguments)
    place = place_of_first_word(words)
    has_window = place is None or words[place] not in COMMANDS
    if place is not None and has_window:
        words[place] = f"--open={words[place]}"
    terminal.unread.clear()
    try:
        status = cli.main(words)
    except SystemExit as stop:  # after --help, or a wrong option
        status = int(stop.code or 0)
    except Exception:
        status = 1
        terminal.warn(f"Roll Five has crashed. Your games are saved. {_report_crash(words)}")
    if terminal.unread and has_window and not _is_stderr_read():
        with suppress(RuntimeError):  # there is no display either
            play(_Notice("\n\n".join([*terminal.unread, "Press any key."])), Television())
    return status


def _is_stderr_read() -> bool:
    """A desktop gives none, or sends it to a log that nobody looks at."""
    try:
        mode = os.fstat(sys.stderr.fileno()).st_mode
        # On Windows the app has no console, and it is NUL that passes for one.
        return stat.S_ISFIFO(mode) or (sys.stderr.isatty() and os.name != "nt")
    except (AttributeError, OSError, ValueError):
        return False


def _report_crash(words: list[str]) -> str:
    """Returns what there is to tell."""
    from importlib.metadata import version

    report = f"ti99roll {version('ti99roll')} on {platform.platform()}, started with {words}\n\n"
    report += traceback.format_exc()
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir", type=lambda text: Path(os.path.expanduser(text)))
    usual = Folders.inside(parser.parse_known_args(words)[0].data_dir).database.parent
    for folder in (usual, Path(tempfile.gettempdir())):
        with suppress(OSError):
            data = report.encode(errors="backslashreplace")
            return f"There is a report in {create_numbered(folder, 'crash-{}.txt', data)}"
    return f"No report could be written. {traceback.format_exc(limit=0)}"


class _Notice(Cartridge):
    title, _needs_captions = "Roll Five", True

    def __init__(self, words: str) -> None:
        self._words, self._frames = words, 0

    def start(self, hardware: Hardware) -> None:
        self._hardware = hardware

    def step(self) -> None:
        if self._frames % 60 == 0:
            self._hardware.notify(self._words)
        self._frames += 1
        if self._frames > _FRAMES_OF_A_NOTICE:
            self._hardware.switch_off()

    def announce(self, words: str, must_be_read: bool = False) -> None:
        """The terminal has had it already."""

    def press(self, code: int) -> None:
        self._hardware.switch_off()

    def click(self, column: int, row: int) -> None:
        self._hardware.switch_off()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
