"""What every screen draws on. Each edition makes its own kind of picture from the same calls.

Letters stand in the 32 columns, and `y` is the line of dots on which they begin.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.theme import WHITE, Theme
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.system.assets import Bits, Painting

COLUMNS = 32
# A television may hide the two columns at each side, so all that matters lies between these.
LEFT, RIGHT = 2, 30
SAFE_WIDTH = RIGHT - LEFT
LETTER_HEIGHT = 7
DIE_WIDTH, DIE_HEIGHT = 28, 31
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
    tip: str = ""  # what the bottom line says while the mouse is here


def spot_under(hotspots: list[Hotspot], dot: tuple[int, int]) -> Hotspot | None:
    """Return the hotspot at a dot. Of several, it is the one that was drawn last."""
    return next((spot for spot in reversed(hotspots) if spot.area.contains(*dot)), None)


class Writing(NamedTuple):
    """Words that have been written on a canvas, and where."""

    words: str
    area: Region


class Canvas(ABC):
    """The calls with which a screen draws itself, and the hotspots that it leaves.

    An `ink` is only a wish: where it would not read well, or is not given, black or white is used.
    """

    is_plain = False  # it leaves all ornament out, as a BASIC program's screen would

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.hotspots: list[Hotspot] = []
        self.writings: list[Writing] = []
        self.question_top: int | None = None  # where one hides least, if not at the foot

    # What tells a player something, and so is there in every edition

    @abstractmethod
    def text(self, column: float, y: int, words: str, ink: Colour | None = None) -> None:
        """Write a line of letters. Half a column can centre a label."""

    def text_before(self, end: int, y: int, words: str, ink: Colour | None = None) -> None:
        self.text(end - len(words), y, words, ink)

    def centred(self, y: int, words: str, ink: Colour | None = None) -> None:
        self.text(centred_column(len(words)), y, words, ink)

    @abstractmethod
    def tall_text(self, column: int, y: int, words: str, ink: Colour | None = None) -> None:
        """Write letters of twice the height. Gold ones are gilded."""

    @abstractmethod
    def large_text(self, middle: int, y: int, words: str, ink: Colour | None = None) -> None:
        """Write letters of twice the size, centred on the left edge of the column `middle`."""

    @abstractmethod
    def lines(self, count: int, top: int, bottom: int, most: int = 16) -> range:
        """Return the `y` of so many lines, at the widest even pitch that fits, up to `most`."""

    @abstractmethod
    def die(self, column: int, y: int, die: Die, body: Colour = WHITE) -> None:
        """Draw one of the table's dice, in a place four columns wide and `DIE_HEIGHT` tall."""

    @abstractmethod
    def small_die(self, column: int, y: int, face: int, body: Colour = WHITE) -> None:
        """Draw a die two columns wide and 16 dots tall, beside a line of text at `y`."""

    @abstractmethod
    def bar(self, area: Region, colour: Colour) -> None:
        """Draw a bar of a chart, or a ruled line."""

    @abstractmethod
    def cover(self, top: int, bottom: int) -> None:
        """Make room for words that stand over these lines, by rubbing out any that they touch."""

    @abstractmethod
    def mark(self, area: Region) -> None:
        """Show where the joystick or the mouse is."""

    # Ornament, which a plain edition leaves out

    def fill(self, area: Region, colour: Colour) -> None:  # noqa: B027
        pass

    def picture(self, x: int, y: int, bits: Bits, ink: Colour) -> None:  # noqa: B027
        """Draw a picture of one colour. Whatever lies off the screen is left out."""

    def painting(self, x: int, y: int, colours: Painting) -> None:  # noqa: B027
        """Draw a picture of many colours, in which 0 is transparent."""

    def sprite(self, x: int, y: int, shape: Bits, ink: Colour) -> None:  # noqa: B027
        """Draw up to 16 x 16 dots over everything else. The chip shows four on a line."""

    def tile(self, area: Region, colour: Colour, corner: tuple[int, ...] = (1,)) -> None:  # noqa: B027
        """Fill a region but for its corners, which lose so many dots on each line from the edge."""

    def plate(self, column: int, y: int, length: int, colour: Colour) -> None:
        """Colour the place of letters that are yet to be drawn. The cells beside must be empty."""
        self.tile(Region.of_line(column, y, length).widened(3), colour)

    # What a plain edition draws in place of ornament

    def rule(self, y: int) -> None:  # noqa: B027
        """Rule a stripe across the page, in an edition that has no fills to divide it."""


def centred_column(length: int) -> int:
    return (COLUMNS - length) // 2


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
