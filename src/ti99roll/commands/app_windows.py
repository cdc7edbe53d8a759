"""Opens the two windows that only the app needs: a notice, and the one that its build tests."""

from pathlib import Path

from PIL import Image

from ti99roll.commands.assembly import assemble
from ti99roll.commands.options import parse_options
from ti99roll.machine.cartridge import BuiltInCartridge, PrivateHardware
from ti99roll.machine.desktop.app import App
from ti99roll.machine.play import play
from ti99roll.machine.television.television import Television

_FRAMES_A_SECOND = 60
_FRAMES_OF_A_NOTICE = 120 * _FRAMES_A_SECOND


def photograph_title_screen(folder: Path) -> None:
    """Open the game's window with this data folder, and save what it shows as `window.png`."""
    options = parse_options(["--mute", "--data-dir", str(folder)])
    with assemble(options, has_window=True) as (machine, _):
        Image.fromarray(App(machine).read_back()).save(folder / "window.png")


def show_notice(words: str) -> None:
    """Show the words in a window, until a key is pressed or two minutes have passed."""
    play(_Notice(f"{words}\n\nPress any key."), Television())


class _Notice(BuiltInCartridge):
    """A cartridge that keeps one message on the screen."""

    title = "Roll Five"

    def __init__(self, words: str) -> None:
        self._words, self._frames = words, 0

    def start_with(self, hardware: PrivateHardware) -> None:
        self._hardware = hardware

    def step(self) -> None:
        if self._frames % _FRAMES_A_SECOND == 0:  # or the message would fade
            self._hardware.notices.clear()
            self._hardware.notices.show_notice(self._words)
        self._frames += 1
        if self._frames > _FRAMES_OF_A_NOTICE:
            self._hardware.switch_off()

    def press(self, code: int) -> None:
        self._hardware.switch_off()

    def click(self, column: int, row: int) -> None:
        self._hardware.switch_off()
