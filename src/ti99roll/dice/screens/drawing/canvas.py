"""What every screen draws on. Each edition makes its own kind of picture from the same calls.

Letters stand in the 32 columns, and `y` is the line of dots on which they begin.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.theme import HEAVY, Style, Theme
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.system.assets import Bits

COLUMNS = 32
# A television may hide the two columns at each side, so all that matters lies between these.
LEFT, RIGHT = 2, 30
SAFE_WIDTH = RIGHT - LEFT
LETTER_HEIGHT = 7
DIE_WIDTH = 29
PITCH = 11  # the least at which a line can have a plate, and two clear dots on either side of that

# Where a die's pips lie, in steps across and down from its middle.
PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}


class Region(NamedTuple):
    """A rectangle of dots. The right and the bottom are the first that lie outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of_line(cls, column: int, y: int, length: int, reach: int = 2) -> "Region":
        """Return the region of so many letters, and of `reach` lines of dots above and below."""
        return cls(column * 8, y - reach, (column + length) * 8, y + LETTER_HEIGHT + reach)

    @classmethod
    def band(cls, top: int, bottom: int) -> "Region":
        """Return a region across the page, one column wider on each side than its text."""
        return cls((LEFT - 1) * 8, top, (RIGHT + 1) * 8, bottom)

    @property
    def middle(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def widened(self, dots: int) -> "Region":
        return self._replace(left=self.left - dots, right=self.right + dots)

    def contains(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


class Hotspot(NamedTuple):
    """A place that the mouse can click and the joystick can reach."""

    area: Region
    action: int | Callable[[], None]  # a key to press, or something to do
    on_arrival: Callable[[], None] | None = None  # when the joystick moves here
    on_sideways: Callable[[int], None] | None = None  # in place of the joystick's moving on
    repeats: bool = False  # a double click acts twice
    is_home: bool = False  # the joystick starts here
    mouse_only: bool = False


class Canvas(ABC):
    """The calls with which a screen draws itself, and the hotspots that it leaves."""

    die_places: range  # the `x` of five dice in a row, which leaves room on the right

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.hotspots: list[Hotspot] = []

    # What tells a player something, and so is there in every edition

    @abstractmethod
    def text(self, column: float, y: int, words: str, style: Style = HEAVY) -> None:
        """Write in an ink that reads on what lies beneath. Half a column can centre a label."""

    def text_before(self, end: int, y: int, words: str, style: Style = HEAVY) -> None:
        self.text(end - len(words), y, words, style)

    def centred(self, y: int, words: str, style: Style = HEAVY) -> None:
        self.text(centred_column(len(words)), y, words, style)

    @abstractmethod
    def large_text(self, x: int, y: int, words: str) -> None:
        """Write at up to twice the size, centred on `x`. Only its digits read back as text."""

    @abstractmethod
    def lines(self, count: int, top: int, bottom: int, most: int = 16) -> range:
        """Return the `y` of so many lines, at the widest even pitch that fits, up to `most`."""

    @abstractmethod
    def die(self, x: int, y: int, die: Die, body: Colour) -> None:
        """Draw a die in a place 32 dots square."""

    @abstractmethod
    def small_die(self, column: int, y: int, face: int) -> None:
        """Draw a die in a line of text, two columns wide and 14 dots tall."""

    @abstractmethod
    def bar(self, area: Region, colour: Colour) -> None:
        """Draw a bar of a chart, or a ruled line."""

    @abstractmethod
    def panel(self, top: int, bottom: int, colour: Colour) -> None:
        """Set a part of the page off from what follows it."""

    @abstractmethod
    def colour_bars(self, area: Region) -> None: ...

    @abstractmethod
    def clear_below(self, top: int) -> None:
        """Make room for words that stand over the foot of a screen."""

    @abstractmethod
    def mark(self, area: Region) -> None:
        """Show where the joystick is."""

    # Ornament, which an edition may leave out

    def fill(self, area: Region, colour: Colour) -> None:  # noqa: B027
        pass

    def picture(self, x: int, y: int, bits: Bits, ink: Colour) -> None:  # noqa: B027
        pass

    def sprite(self, x: int, y: int, shape: Bits, ink: Colour, is_large: bool = False) -> None:  # noqa: B027
        pass

    def portrait(self, column: int, y: int, name: str) -> None:  # noqa: B027
        """Draw a computer player's face, 32 dots square."""

    def rule(self, y: int, colour: Colour) -> None:  # noqa: B027
        """Rule a line across the page, in an edition that has no fills to divide it."""

    def plate(self, column: int, y: int, length: int, colour: Colour) -> None:
        """Colour the place of letters that are yet to be drawn.

        The cells beside it must be empty.
        """
        self.tile(Region.of_line(column, y, length).widened(3), colour)

    def tile(self, area: Region, colour: Colour, corner: tuple[int, ...] = (1,)) -> None:
        """Fill a region but for its corners, which lose so many dots on each line from the edge."""
        for line, dots in enumerate((*corner, 0)):
            lines = area._replace(top=area.top + line, bottom=area.bottom - line)
            self.fill(lines.widened(-dots), colour)


def centred_column(length: int) -> int:
    return (COLUMNS - length) // 2


def enlarged(bits: Bits) -> Bits:
    return bits.repeat(2, axis=0).repeat(2, axis=1)


class Edition(ABC):
    """One look of the games. It makes canvases, and brings the latest to the video chip."""

    @abstractmethod
    def new_canvas(self) -> Canvas: ...

    @abstractmethod
    def show(self, vdp: Vdp) -> None: ...

    # A slow edition is seen to draw, a little in each frame.

    is_slow = False

    @property
    def is_behind(self) -> bool:
        return False

    def catch_up(self, pace: float) -> None:  # noqa: B027 - a quick one is never behind
        """Do one frame's drawing. `pace` multiplies the time taken, so at 0 it is all done."""
