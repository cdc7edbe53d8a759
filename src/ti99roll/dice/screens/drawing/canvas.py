"""One screenful, in the form that the video chip's bitmap mode takes.

Each line of each cell has eight dots, one ink and one paper, exactly as in VRAM. So whatever can
be drawn here, the real chip can show.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ti99roll.dice.screens.drawing.font import MIDDLE, Face, font_of
from ti99roll.dice.screens.drawing.lines import Line
from ti99roll.dice.screens.drawing.theme import Theme
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import HEIGHT, Bytes
from ti99roll.system.assets import Bits

COLUMNS, ROWS = 32, 24
# A television may hide the two columns at each side, so all that matters lies between these.
LEFT, RIGHT = 2, 30
SAFE_WIDTH = RIGHT - LEFT

# The dots that a rounded corner keeps, on its outermost three lines.
_LEFT_CORNER = np.array([0b00011111, 0b01111111, 0b01111111], np.uint8)
_RIGHT_CORNER = np.array([0b11111000, 0b11111110, 0b11111110], np.uint8)


class Cells(NamedTuple):
    column: int
    row: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.column + self.width

    @property
    def bottom(self) -> int:
        return self.row + self.height

    def contains(self, column: int, row: int) -> bool:
        return self.column <= column < self.right and self.row <= row < self.bottom


class Sprite(NamedTuple):
    x: int
    y: int
    shape: Bits  # at most 16 x 16
    colour: Colour


class Hotspot(NamedTuple):
    """A place that the mouse can click and the joystick can reach."""

    cells: Cells
    action: int | Callable[[], None]  # a key to press, or something to do
    on_arrival: Callable[[], None] | None = None  # when the joystick moves here
    repeats: bool = False  # a double click acts twice
    is_home: bool = False  # the joystick starts here
    mouse_only: bool = False
    is_on_card: bool = False  # the joystick keeps to the card until it is pushed sideways


class Canvas:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.backdrop = theme.border
        self.dots: Bytes = np.zeros((HEIGHT, COLUMNS), np.uint8)
        self.ink: Bytes = np.zeros((HEIGHT, COLUMNS), np.uint8)
        self.paper: Bytes = np.zeros((HEIGHT, COLUMNS), np.uint8)
        self.sprites: list[Sprite] = []
        self.magnifies_sprites = False
        self.hotspots: list[Hotspot] = []

    def text(
        self, column: int, row: int, text: str, ink: Colour, thin: bool = False, drop: int = MIDDLE
    ) -> None:
        self._letter(
            column, row, _lettering(text, self.theme.thin if thin else Face.HEAVY, drop), ink
        )

    def label(self, column: int, line: Line, text: str, ink: Colour, thin: bool = False) -> None:
        """On one of many lines that stand 12 dots apart."""
        face = self.theme.thin_label if thin else self.theme.label
        self._letter(column, line.row, _lettering(text, face, line.drop), ink)

    def _letter(self, column: int, row: int, patterns: Bytes, ink: Colour) -> None:
        place = slice(row * 8, row * 8 + 8), slice(column, column + patterns.shape[1])
        self.dots[place] = patterns
        self.ink[place] = int(ink)  # numpy is much slower with an enum

    def text_before(
        self, end: int, row: int, text: str, ink: Colour, thin: bool = False, drop: int = MIDDLE
    ) -> None:
        self.text(end - len(text), row, text, ink, thin, drop)

    def centred(self, row: int, text: str, ink: Colour, thin: bool = False) -> None:
        self.text(centred_column(len(text)), row, text, ink, thin)

    def large_text(self, row: int, text: str, ink: Colour, column: int | None = None) -> None:
        """At twice the size, and centred unless a column is given. It does not read back."""
        bits = np.unpackbits(_lettering(text, Face.HEAVY, MIDDLE), axis=1)
        column = centred_column(2 * len(text)) if column is None else column
        self.picture(column, row * 8, enlarged(bits > 0), ink)

    def picture(self, column: int, y: int, bits: Bits, ink: Colour | Bytes) -> None:
        """Draw from any line, in one ink or in one for each line."""
        self.patterns(column, y, np.packbits(bits, axis=1), ink)

    def patterns(self, column: int, y: int, packed: Bytes, ink: Colour | Bytes) -> None:
        lines, columns = slice(y, y + len(packed)), slice(column, column + packed.shape[1])
        self.dots[lines, columns] = packed
        self.ink[lines, columns] = int(ink) if isinstance(ink, int) else ink[:, np.newaxis]

    def fill_lines(self, column: int, width: int, top: int, bottom: int, paper: Colour) -> None:
        self.dots[top:bottom, column : column + width] = 0
        self.paper[top:bottom, column : column + width] = int(paper)

    def fill(self, cells: Cells, paper: Colour) -> None:
        self.fill_lines(cells.column, cells.width, cells.row * 8, cells.bottom * 8, paper)

    def panel(self, column: int, width: int, top: int, bottom: int, paper: Colour) -> None:
        """A filled area with rounded corners, in which what lay there before still shows."""
        self.fill_lines(column, width, top + 3, bottom - 3, paper)
        self.fill_lines(column + 1, width - 2, top, bottom, paper)
        for side, corner in ((column, _LEFT_CORNER), (column + width - 1, _RIGHT_CORNER)):
            self.dots[top : top + 3, side] = corner
            self.dots[bottom - 3 : bottom, side] = corner[::-1]
            self.ink[top:bottom, side] = int(paper)


def centred_column(width: int) -> int:
    return (COLUMNS - width) // 2


def enlarged(bits: Bits) -> Bits:
    return bits.repeat(2, axis=0).repeat(2, axis=1)


@lru_cache(maxsize=512)
def _lettering(text: str, face: Face, drop: int) -> Bytes:
    font = font_of(face, drop)
    return _side_by_side([font[sign] for sign in text])


def _side_by_side(patterns: list[bytes]) -> Bytes:
    return np.frombuffer(b"".join(patterns), np.uint8).reshape(-1, 8).T.copy()
