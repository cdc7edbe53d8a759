"""The cartridge's edition, which is drawn dot by dot and shown in the video chip's bitmap mode.

The chip has only two colours for each line of each cell. Where a drawing has more, one is lost on
the way to VRAM, and the tests see to it that no screen has such a clash.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LETTER_HEIGHT,
    PIPS,
    Canvas,
    Edition,
    Region,
    Writing,
)
from ti99roll.dice.screens.drawing.font import large_lettering, lettering, tall_lettering
from ti99roll.dice.screens.drawing.theme import (
    APRON,
    BLACK,
    GILT,
    GOLD,
    GREY,
    OFFER,
    RAIL,
    WARNING,
    WHITE,
    Theme,
    ink_on,
)
from ti99roll.dice.screens.words import SUIT_SIGNS
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.drawing import END_OF_SPRITES, attributes_of
from ti99roll.machine.chips.registers import (
    DISPLAY_ON,
    GRAPHICS_2,
    HEIGHT,
    LARGE_RAM,
    LARGE_SPRITES,
    WIDTH,
    Bytes,
)
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.system.assets import Bits, Painting, pictures

# On light paper, and on dark. So small, a club would pass for a spade if both were black.
_SUIT_COLOURS = {
    "♥": (Colour.DARK_RED, WARNING),
    "♦": (Colour.DARK_RED, WARNING),
    "♣": (APRON, Colour.CYAN),
}
_SIDE_OF_DIE = {WHITE: Colour.LIGHT_BLUE, GOLD: Colour.DARK_RED, GREY: APRON}
_SIDE_OF_SMALL_DIE = {WHITE: GREY, GOLD: RAIL, OFFER: Colour.MEDIUM_GREEN, GREY: Colour.LIGHT_BLUE}
_CLEAR = 2  # dots between a letter and anything else
_MOST_SPRITES = 32

_PATTERNS, _NAMES, _SPRITE_ATTRIBUTES = 0x0000, 0x1800, 0x1B00
_COLOURS, _SPRITE_PATTERNS = 0x2000, 0x3800
_FULL_BITMAP_MASKS = (0xFF, 0x03)


class PlacedSprite(NamedTuple):
    """A sprite that a screen has asked for."""

    x: int
    y: int
    shape: Bits  # at most 16 x 16
    colour: Colour


class Bitmap(Canvas):
    """A canvas of 256 x 192 dots, each with a colour of its own."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.dots: Bytes = np.full((HEIGHT, WIDTH), int(APRON), np.uint8)
        # The colour of the letters in each line of each cell, or 0. They read back only as ink.
        self.inks: Bytes = np.zeros((HEIGHT, COLUMNS), np.uint8)
        self.sprites: list[PlacedSprite] = []

    def text(self, column: float, y: int, words: str, ink: Colour | None = None) -> None:
        if not words:
            return
        x = int(column * 8)
        paper = self.dots.item(y, x)
        self._write(x, y, words, lettering(words), ink_on(self.theme, paper, ink))
        if words.isascii():
            return
        for place, sign in enumerate(words):
            if sign in _SUIT_COLOURS:
                colour = _SUIT_COLOURS[sign][self.theme.shown(paper) in (BLACK, APRON)]
                self._write(x + place * 8, y, sign, lettering(sign), colour)

    def tall_text(self, column: int, y: int, words: str, ink: Colour | None = None) -> None:
        if words:
            self._write_heading(column * 8, y, words, tall_lettering(words), ink)

    def large_text(self, middle: int, y: int, words: str, ink: Colour | None = None) -> None:
        if words:
            self._write_heading((middle - len(words)) * 8, y, words, large_lettering(words), ink)

    def _write_heading(self, x: int, y: int, words: str, dots: Bits, ink: Colour | None) -> None:
        paper = self.dots.item(y, x)
        if ink == GOLD and self.theme.shown(paper) == BLACK:
            self._write(x, y, words, dots, np.array(GILT, np.uint8).repeat(2)[:, np.newaxis])
        else:
            self._write(x, y, words, dots, ink_on(self.theme, paper, ink))

    def _write(self, x: int, y: int, words: str, dots: Bits, ink: Colour | Bytes) -> None:
        area = Region(x, y, x + dots.shape[1], y + len(dots))
        colours = np.asarray(ink, np.uint8)
        np.copyto(self.dots[y : area.bottom, x : area.right], colours, where=dots)
        self.inks[y : area.bottom, x // 8 : (area.right + 7) // 8] = colours
        self.writings.append(Writing(words, area))

    def lines(self, count: int, top: int, bottom: int, most: int = 16) -> range:
        pitch = min((bottom - top - LETTER_HEIGHT) // (count - 1), most) if count > 1 else most
        return range(top, top + count * pitch, pitch)

    def die(self, column: int, y: int, die: Die, body: Colour = WHITE) -> None:
        self.painting(column * 8, y, _die_painting(die, body))

    def small_die(self, column: int, y: int, face: int, body: Colour = WHITE) -> None:
        self.painting(column * 8, y - 4, _small_die_painting(face, body))

    def bar(self, area: Region, colour: Colour) -> None:
        self.fill(area, colour)
        # As ink, a thin line can share a cell with letters that must read back.
        self.inks[area.top : area.bottom, area.left // 8 : (area.right + 7) // 8] = colour

    def cover(self, top: int, bottom: int) -> None:
        touched = [
            each
            for each in self.writings
            if each.area.bottom + _CLEAR > top and each.area.top - _CLEAR < bottom
        ]
        for writing in touched:
            left, first, right, end = writing.area
            inks = self.inks[first:end, left // 8 : (right + 7) // 8].repeat(8, axis=1)
            dots = self.dots[first:end, left // 8 * 8 : (right + 7) // 8 * 8]
            # The line above or below the letters has what lies behind them.
            behind = self.dots[first - 1 if first else end, left // 8 * 8 : (right + 7) // 8 * 8]
            np.copyto(dots, behind, where=dots == inks)
            self.writings.remove(writing)
        self.sprites = [s for s in self.sprites if s.y + len(s.shape) <= top or s.y >= bottom]

    def mark(self, area: Region) -> None:
        """Put a bracket at each corner, with an outline so that it shows on any colour."""
        corner, outline = (pictures("sprites.txt")[name] for name in ("corner", "corner_outline"))
        top, size = area.top - 2, len(corner)
        bottom = max(area.bottom + 2 - size, top + size)  # a line has room for only four sprites
        self.sprites[:0] = [
            PlacedSprite(x, y, shape[::down, ::across], colour)
            for shape, colour in ((corner, GOLD), (outline, BLACK))
            for x, across in ((max(area.left - 5, 0), 1), (min(area.right + 5, WIDTH) - size, -1))
            for y, down in ((top, 1), (bottom, -1))
        ]

    def fill(self, area: Region, colour: Colour) -> None:
        left, top, right, bottom = area
        self.dots[max(top, 0) : bottom, max(left, 0) : right] = int(colour)

    def tile(self, area: Region, colour: Colour, corner: tuple[int, ...] = (1,)) -> None:
        (left, top, right, bottom), number = area, int(colour)
        for line, dots in enumerate((*corner, 0)):
            lines = np.s_[max(top + line, 0) : bottom - line]
            self.dots[lines, max(left + dots, 0) : right - dots] = number

    def picture(self, x: int, y: int, bits: Bits, ink: Colour) -> None:
        place, part = _overlap(x, y, bits.shape)
        np.copyto(self.dots[place], np.uint8(ink), where=bits[part])

    def painting(self, x: int, y: int, colours: Painting) -> None:
        place, part = _overlap(x, y, colours.shape)
        np.copyto(self.dots[place], colours[part], where=colours[part] > 0)

    def sprite(self, x: int, y: int, shape: Bits, ink: Colour) -> None:
        self.sprites.append(PlacedSprite(x, y, shape, ink))


def _overlap(
    x: int, y: int, shape: tuple[int, ...]
) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """Return where a picture lies on the screen, and the part of it that does."""
    top, left = min(max(y, 0), HEIGHT), min(max(x, 0), WIDTH)
    bottom, right = max(min(y + shape[0], HEIGHT), top), max(min(x + shape[1], WIDTH), left)
    return np.s_[top:bottom, left:right], np.s_[top - y : bottom - y, left - x : right - x]


@cache
def _die_painting(die: Die, body: Colour) -> Painting:
    """Paint a die: its face, the two sides behind that, and its shadow."""
    art, sign = pictures("dice.txt"), SUIT_SIGNS[die.suit]
    sides = art["sides"] * np.uint8(_SIDE_OF_DIE.get(body, body))
    colours = np.vstack([sides, art["shadow"] * np.uint8(BLACK)])
    _stamp(colours, 0, 0, art["face"], body)
    ink = _SUIT_COLOURS[sign][0] if sign in _SUIT_COLOURS else BLACK
    pip = art[sign] if sign and die.face == 1 else art[f"pip{sign}"]  # as on playing cards
    height, width = pip.shape
    for across, down in PIPS[die.face]:
        x, y = 11 + (7 if sign else 6) * across, 13 + 8 * down
        _stamp(colours, x - width // 2, y - height // 2, pip, ink)
    return colours


@cache
def _small_die_painting(face: int, body: Colour) -> Painting:
    art = pictures("dice.txt")
    side = _SIDE_OF_SMALL_DIE.get(body, body)
    layers = ((art["small_top"], body), (art["small_side"], side))
    colours = np.vstack([bits * np.uint8(colour) for bits, colour in layers])
    ink = WHITE if body in (APRON, BLACK) else BLACK
    for across, down in PIPS[face]:
        for x in {-1: (2,), 0: (6, 7), 1: (11,)}[across]:  # an even width has no middle dot
            _stamp(colours, x, 6 + 4 * down, art["small_pip"], ink)
    return colours


def _stamp(colours: Painting, x: int, y: int, bits: Bits, ink: Colour) -> None:
    colours[y : y + len(bits), x : x + bits.shape[1]][bits] = ink


class CartridgeEdition(Edition):
    """Writes each new bitmap into VRAM at once."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._canvas = Bitmap(theme)
        self._in_vram: Bitmap | None = None

    def new_canvas(self) -> Bitmap:
        self._canvas = Bitmap(self._theme)
        return self._canvas

    def show(self, vdp: Vdp) -> None:
        if self._canvas is not self._in_vram:
            self._in_vram = self._canvas
            _write(self._canvas, vdp)


def _write(canvas: Bitmap, vdp: Vdp) -> None:
    mode, border = LARGE_RAM | DISPLAY_ON | LARGE_SPRITES, canvas.theme.shown(APRON)
    tables = (_NAMES >> 10, *_FULL_BITMAP_MASKS, _SPRITE_ATTRIBUTES >> 7, _SPRITE_PATTERNS >> 11)
    for number, value in enumerate((GRAPHICS_2, mode, *tables, border)):
        vdp.write_register(number, value)
    patterns, colours = _in_two_colours(canvas)
    vdp.write_vram(_NAMES, bytes(range(256)) * 3)
    vdp.write_vram(_PATTERNS, _cell_by_cell(patterns))
    vdp.write_vram(_COLOURS, _cell_by_cell(colours).translate(_colour_bytes(canvas.theme)))
    sprites = canvas.sprites[:_MOST_SPRITES]
    attributes = b"".join(_attributes(*numbered) for numbered in enumerate(sprites))
    vdp.write_vram(_SPRITE_ATTRIBUTES, attributes + bytes([END_OF_SPRITES]))
    vdp.write_vram(_SPRITE_PATTERNS, b"".join(map(_sprite_pattern, sprites)))


def _in_two_colours(canvas: Bitmap) -> tuple[Bytes, Bytes]:
    """Return a pattern for each line of each cell, and its ink and paper as the chip has them."""
    places = np.ascontiguousarray(canvas.dots.reshape(-1, 8).T)  # a row for each dot of a cell
    highest, lowest, letters = places.max(axis=0), places.min(axis=0), canvas.inks.ravel()
    is_inverted = letters == lowest
    ink, paper = np.where(is_inverted, lowest, highest), np.where(is_inverted, highest, lowest)
    patterns = np.packbits(canvas.dots.ravel() == ink.repeat(8))
    patterns[ink == paper] = 0
    return patterns.reshape(HEIGHT, COLUMNS), (ink << 4 | paper).reshape(HEIGHT, COLUMNS)


@cache
def _colour_bytes(theme: Theme) -> bytes:
    """Return what the theme makes of each byte of the colour table."""
    return bytes(theme.shown(byte >> 4) << 4 | theme.shown(byte & 15) for byte in range(256))


def _cell_by_cell(lines: Bytes) -> bytes:
    return lines.reshape(-1, 8, COLUMNS).transpose(0, 2, 1).tobytes()


def _attributes(number: int, sprite: PlacedSprite) -> bytes:
    return attributes_of(sprite.x, sprite.y, number * 4, sprite.colour)


def _sprite_pattern(sprite: PlacedSprite) -> bytes:
    shape = np.zeros((16, 16), np.bool_)
    shape[: sprite.shape.shape[0], : sprite.shape.shape[1]] = sprite.shape
    return np.packbits(shape, axis=1).T.tobytes()
