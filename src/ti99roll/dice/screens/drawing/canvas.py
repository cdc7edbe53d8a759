"""One screenful, in the form that the video chip's bitmap mode takes.

Each line of each cell has eight dots, one ink and one paper, exactly as in VRAM. So whatever can
be drawn here, the real chip can show.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ti99roll.dice.screens.drawing.font import PLAIN
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.font import Font
from ti99roll.machine.chips.registers import HEIGHT, Bytes
from ti99roll.system.assets import Bits

COLUMNS, ROWS = 32, 24
# A television may hide the two columns at each side, so all that matters lies between these.
LEFT, RIGHT = 2, 30
SAFE_WIDTH = RIGHT - LEFT

_CORNER = np.array([0b11100000, 0b10000000, 0b10000000], np.uint8)
_MIRRORED_CORNER = np.array([0b00000111, 0b00000001, 0b00000001], np.uint8)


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


class Canvas:
    def __init__(self) -> None:
        self.backdrop = Colour.BLACK
        self.font = PLAIN  # for text that names no other
        self.dots: Bytes = np.zeros((HEIGHT, COLUMNS), np.uint8)
        self.ink: Bytes = np.zeros_like(self.dots)
        self.paper: Bytes = np.zeros_like(self.dots)
        self.sprites: list[Sprite] = []
        self.magnifies_sprites = False
        self.hotspots: list[Hotspot] = []

    def text(self, column: int, row: int, text: str, ink: Colour, font: Font | None = None) -> None:
        font = font or self.font
        patterns = np.frombuffer(b"".join(font[character] for character in text), np.uint8)
        place = np.s_[row * 8 : row * 8 + 8, column : column + len(text)]
        self.dots[place] = patterns.reshape(len(text), 8).T
        self.ink[place] = ink

    def text_before(
        self, end: int, row: int, text: str, ink: Colour, font: Font | None = None
    ) -> None:
        self.text(end - len(text), row, text, ink, font)

    def centred(self, row: int, text: str, ink: Colour, font: Font | None = None) -> None:
        self.text(centred_column(len(text)), row, text, ink, font)

    def large_text(self, row: int, text: str, ink: Colour) -> None:
        """Centred, at twice the size."""
        patterns = np.frombuffer(b"".join(PLAIN[character] for character in text), np.uint8)
        bits = np.unpackbits(patterns.reshape(-1, 8).T, axis=1).repeat(2, 0).repeat(2, 1)
        self.picture(centred_column(2 * len(text)), row * 8, np.roll(bits, 1, axis=1) > 0, ink)

    def picture(self, column: int, y: int, bits: Bits, ink: Colour | Bytes) -> None:
        """Draw from any line, in one ink or in one for each line."""
        packed = np.packbits(bits, axis=1)
        place = np.s_[y : y + len(bits), column : column + packed.shape[1]]
        self.dots[place] = packed
        self.ink[place] = np.reshape(ink, (-1, 1))

    def fill_lines(self, column: int, width: int, top: int, bottom: int, paper: Colour) -> None:
        place = np.s_[top:bottom, column : column + width]
        self.dots[place] = 0
        self.paper[place] = paper

    def fill(self, cells: Cells, paper: Colour) -> None:
        self.fill_lines(cells.column, cells.width, cells.row * 8, cells.bottom * 8, paper)

    def panel(self, cells: Cells, paper: Colour, margin: int = 0) -> None:
        """A filled area with rounded corners, `margin` lines taller at the top and bottom."""
        top, bottom = cells.row * 8 - margin, cells.bottom * 8 + margin
        corners = [
            (np.s_[lines, column], shape)
            for lines in (np.arange(top, top + 3), np.arange(bottom - 1, bottom - 4, -1))
            for column, shape in ((cells.column, _CORNER), (cells.right - 1, _MIRRORED_CORNER))
        ]
        surroundings = [self.paper[place].copy() for place, _ in corners]
        self.fill_lines(cells.column, cells.width, top, bottom, paper)
        for (place, shape), surrounding in zip(corners, surroundings, strict=True):
            self.dots[place], self.ink[place], self.paper[place] = ~shape, paper, surrounding


def centred_column(width: int) -> int:
    return (COLUMNS - width) // 2
