"""Starts the app that people double-click, which is the `ti99roll` command with no terminal.

Whatever the command would have said on a terminal is shown in a window. Modules that need numpy or
pygame are imported late, so that a crash report is written even if those cannot load.
"""

import argparse
import ctypes
import io
import os
import platform
import stat
import sys
import tempfile
import traceback
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout, suppress
from pathlib import Path

from ti99roll.system import terminal
from ti99roll.system.files import create_numbered
from ti99roll.system.folders import Folders

_IS_WINDOWS = sys.platform == "win32"


def main(words: Sequence[str]) -> int:
    """Run the command line, show what nobody could read, and return the exit status."""
    if words and words[0] == "--self-test":
        return _self_test(Path(words[1]))
    terminal.unread.clear()
    printed = io.StringIO()
    with redirect_stdout(printed) if _IS_WINDOWS and sys.stdout is None else nullcontext():
        status = _run(words)
    warnings = list(terminal.unread)
    if printed.getvalue():
        _show_in_console("\n".join([printed.getvalue(), *warnings]))
    elif warnings and not _is_stderr_read():
        _show_warnings(warnings, words)
    return status


def _run(words: Sequence[str]) -> int:
    try:
        from ti99roll import cli

        return cli.main(words, takes_file=True)
    except SystemExit as stop:  # after --help, or a wrong option
        return int(stop.code or 0)
    except Exception:
        terminal.warn(f"Roll Five has crashed. Your games are saved. {_report_crash(words)}")
        return 1


def _self_test(folder: Path) -> int:
    """Leave the window's picture in the folder for the build to judge, or else a crash report."""
    try:
        from ti99roll.commands.app_windows import photograph_title_screen

        photograph_title_screen(folder)
    except Exception:
        _report_crash(["--data-dir", str(folder)])
        return 1
    return 0


def _is_stderr_read() -> bool:
    """Tell whether standard error reaches somebody. A desktop gives none, or only a log."""
    try:
        mode = os.fstat(sys.stderr.fileno()).st_mode
        # On Windows the app has no console, and it is NUL that passes for one.
        return stat.S_ISFIFO(mode) or (sys.stderr.isatty() and not _IS_WINDOWS)
    except (AttributeError, OSError, ValueError):
        return False


def _show_warnings(warnings: list[str], words: Sequence[str]) -> None:
    text = "\n\n".join(warnings)
    try:
        from ti99roll.commands.app_windows import show_notice
        from ti99roll.commands.options import COMMANDS

        # A script that has sent a command's errors to a file must not be held up by a window.
        if sys.stderr is None or COMMANDS.keys().isdisjoint(words):
            show_notice(text)
    except Exception:  # there is no display, or the crash was in what draws the notice
        _show_in_console(text)


def _show_in_console(text: str) -> None:
    """On Windows, show text in a new console window, which can scroll and keeps columns aligned."""
    if sys.platform == "win32":
        import msvcrt  # only Windows has it

        ctypes.windll.kernel32.AllocConsole()
        ctypes.windll.kernel32.SetConsoleTitleW("Roll Five")
        with Path("CONOUT$").open("w", encoding="utf-8", errors="backslashreplace") as console:
            console.write(f"{text.rstrip()}\n\nPress any key.")
        msvcrt.getwch()


def _report_crash(words: Sequence[str]) -> str:
    """Write the current exception to a file, and return a sentence that says where it is."""
    from importlib.metadata import version  # slow to import

    report = f"ti99roll {version('ti99roll')} on {platform.platform()}, started with {words}\n\n"
    report += traceback.format_exc()
    # The real parser may be the very thing that has crashed.
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir", type=lambda text: Path(os.path.expanduser(text)))
    usual = Folders.inside(parser.parse_known_args(words)[0].data_dir).database.parent
    for folder in (usual, Path(tempfile.gettempdir())):
        with suppress(OSError):
            data = report.encode(errors="backslashreplace")
            return f"There is a report in {create_numbered(folder, 'crash-{}.txt', data)}"
    return f"No report could be written. {traceback.format_exc(limit=0)}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
