"""What every screen draws on. Each edition makes its own kind of picture from the same calls.

Letters stand in the 32 columns, and `y` is the line of dots on which they begin.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.theme import Theme
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import Bits

COLUMNS = 32
# A television may hide the two columns at each side, so all that matters lies between these.
LEFT, RIGHT = 2, 30
SAFE_WIDTH = RIGHT - LEFT
LETTER_HEIGHT = 7
DIE_WIDTH = 29
PITCH = 11  # the least at which a line can have a plate, and two clear dots on either side of that


class Area(NamedTuple):
    """In dots. The right and the bottom are the first that lie outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of_line(cls, column: int, y: int, length: int, reach: int = 2) -> "Area":
        """So many letters, and `reach` lines of dots above and below them."""
        return cls(column * 8, y - reach, (column + length) * 8, y + LETTER_HEIGHT + reach)

    @classmethod
    def band(cls, top: int, bottom: int) -> "Area":
        """Across the page, one column wider on each side than its text."""
        return cls((LEFT - 1) * 8, top, (RIGHT + 1) * 8, bottom)

    @property
    def middle(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def widened(self, dots: int) -> "Area":
        return self._replace(left=self.left - dots, right=self.right + dots)

    def contains(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


class Hotspot(NamedTuple):
    """A place that the mouse can click and the joystick can reach."""

    area: Area
    action: int | Callable[[], None]  # a key to press, or something to do
    on_arrival: Callable[[], None] | None = None  # when the joystick moves here
    on_sideways: Callable[[int], None] | None = None  # in place of the joystick's moving on
    repeats: bool = False  # a double click acts twice
    is_home: bool = False  # the joystick starts here
    mouse_only: bool = False


class Style(Enum):
    HEAVY = auto()
    THIN = auto()
    DIM = auto()  # thin, and on paper paler too
    WRITTEN = auto()  # heavy, in that paler ink: points that have been scored


HEAVY, THIN, DIM, WRITTEN = Style


class Canvas(ABC):
    die_places: range  # the `x` of five dice in a row, which leaves room on the right

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.hotspots: list[Hotspot] = []

    # What tells a player something, and so is there in every edition

    @abstractmethod
    def text(self, column: float, y: int, words: str, style: Style = HEAVY) -> None:
        """In an ink that reads on what lies beneath. Part of a column is for centring a label."""

    def text_before(self, end: int, y: int, words: str, style: Style = HEAVY) -> None:
        self.text(end - len(words), y, words, style)

    def centred(self, y: int, words: str, style: Style = HEAVY) -> None:
        self.text(centred_column(len(words)), y, words, style)

    @abstractmethod
    def large_text(self, x: int, y: int, words: str) -> None:
        """Centred on `x`, and up to twice the size. Only its digits read back as text."""

    @abstractmethod
    def lines(self, count: int, top: int, bottom: int, most: int = 16) -> range:
        """The `y` of so many lines, at the widest even pitch that fits, up to `most`."""

    @abstractmethod
    def die(self, x: int, y: int, die: Die, body: Colour) -> None:
        """In a place 32 dots square."""

    @abstractmethod
    def small_die(self, column: int, y: int, face: int) -> None:
        """In a line of text: two columns wide, and 14 dots tall."""

    @abstractmethod
    def bar(self, area: Area, colour: Colour) -> None:
        """Of a chart, or a rule."""

    @abstractmethod
    def panel(self, top: int, bottom: int, colour: Colour) -> None:
        """A part of the page, set off from what follows it."""

    @abstractmethod
    def colour_bars(self, area: Area) -> None: ...

    @abstractmethod
    def clear_below(self, top: int) -> None:
        """Make room for words that stand over the foot of a screen."""

    @abstractmethod
    def mark(self, area: Area) -> None:
        """Show where the joystick is."""

    # Ornament, which an edition may leave out

    def fill(self, area: Area, colour: Colour) -> None:  # noqa: B027
        pass

    def picture(self, x: int, y: int, bits: Bits, ink: Colour) -> None:  # noqa: B027
        pass

    def sprite(self, x: int, y: int, shape: Bits, ink: Colour, is_large: bool = False) -> None:  # noqa: B027
        pass

    def portrait(self, column: int, y: int, name: str) -> None:  # noqa: B027
        """Of a computer player, 32 dots square."""

    def rule(self, y: int, colour: Colour) -> None:  # noqa: B027
        """Across the page, for an edition with no fills to set one part off from the next."""

    def plate(self, column: int, y: int, length: int, colour: Colour) -> None:
        """Behind letters that are yet to be drawn. The cells at its sides must hold none."""
        self.tile(Area.of_line(column, y, length).widened(3), colour)

    def tile(self, area: Area, colour: Colour, corner: tuple[int, ...] = (1,)) -> None:
        """With its corners rubbed off, by so many dots on each line from the edge."""
        for line, dots in enumerate((*corner, 0)):
            lines = area._replace(top=area.top + line, bottom=area.bottom - line)
            self.fill(lines.widened(-dots), colour)


def centred_column(length: int) -> int:
    return (COLUMNS - length) // 2


def enlarged(bits: Bits) -> Bits:
    return bits.repeat(2, axis=0).repeat(2, axis=1)
