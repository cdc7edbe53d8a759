"""The statements as a program meets them, each taking about as long as on the console."""

from collections.abc import Callable

from ti99roll.basic.display import Display
from ti99roll.basic.printer import Printer, Tab
from ti99roll.basic.scanner import Scanner
from ti99roll.basic.sound import sound_step
from ti99roll.basic.values import whole
from ti99roll.machine.chips.sound import SoundPlayer

_FRAMES_A_STATEMENT = 3  # the console made about twenty in a second
_LONGEST_WAIT = 3600  # seconds


class Call:
    """What a `Basic` program is handed. A value out of range raises `ValueError`."""

    def __init__(
        self,
        display: Display,
        scanner: Scanner,
        player: SoundPlayer,
        spend: Callable[[float], None],
        speed: float,
    ) -> None:
        self._display, self._scanner, self._player = display, scanner, player
        self._spend, self._frames_a_statement = spend, _FRAMES_A_STATEMENT / speed
        self._printer = Printer(display, self._take_time)
        self._sound_left = 0.0  # frames

    def clear(self) -> None:
        """CALL CLEAR: fill the screen with spaces."""
        self._display.clear()
        self._printer.go_home()
        self._take_time()

    def screen(self, colour: float) -> None:
        """CALL SCREEN: the colour, 1 to 16, of the border and of all that is transparent."""
        self._display.screen(colour)
        self._take_time()

    def color(self, character_set: float, foreground: float, background: float) -> None:
        """CALL COLOR: set 1 is the codes 32 to 39, and set 16 is 152 to 159."""
        self._display.color(character_set, foreground, background)
        self._take_time()

    def char(self, code: float, pattern: str) -> None:
        """CALL CHAR: redefine a code from 32 to 159, with two hexadecimal digits for each line."""
        self._display.char(code, pattern)
        self._take_time()

    def hchar(self, row: float, column: float, code: float, repetitions: float = 1) -> None:
        """CALL HCHAR: put a character at row 1 to 24 and column 1 to 32, and repeat it across."""
        self._display.hchar(row, column, code, repetitions)
        self._take_time()

    def vchar(self, row: float, column: float, code: float, repetitions: float = 1) -> None:
        """CALL VCHAR: likewise, repeating downwards."""
        self._display.vchar(row, column, code, repetitions)
        self._take_time()

    def gchar(self, row: float, column: float) -> int:
        """CALL GCHAR: the code of the character that stands there."""
        code = self._display.gchar(row, column)
        self._take_time()
        return code

    def print(self, *items: str | float | Tab, end: str = "") -> None:
        """PRINT, with semicolons between the items. `end` is a closing ";" or ","."""
        self._printer.print(items, end)
        self._take_time()

    def tab(self, column: float) -> Tab:
        """TAB, as an item for `print`."""
        return Tab(max(whole("TAB", "the column", column, (0, 32_767)), 1))

    def key(self, unit: float = 0) -> tuple[int, int]:
        """CALL KEY: a code or -1, and a status of 1 for a new key, -1 for the same, 0 for none."""
        found = self._scanner.key(unit)
        self._take_time()
        return found

    def joyst(self, unit: float = 1) -> tuple[int, int]:
        """CALL JOYST: -4, 0 or 4 across, and the same upwards."""
        found = self._scanner.joyst(unit)
        self._take_time()
        return found

    def sound(self, duration: float, *voices: float) -> None:
        """CALL SOUND: milliseconds, then a frequency and a volume for each voice.

        A positive duration first waits for the last sound to end, and a negative one cuts it off.
        """
        step = sound_step(duration, voices)
        if duration > 0:
            self._pass(self._sound_left)
        self._player.play([step])
        self._sound_left = step.frames
        self._take_time()

    def wait(self, seconds: float) -> None:
        """In place of an empty FOR loop, which takes Python no time."""
        whole("WAIT", "the seconds", seconds, (0, _LONGEST_WAIT))
        self._pass(max(seconds, 0) * 60)

    def _take_time(self) -> None:
        self._pass(self._frames_a_statement)

    def _pass(self, frames: float) -> None:
        self._sound_left = max(self._sound_left - frames, 0)
        self._spend(frames)
