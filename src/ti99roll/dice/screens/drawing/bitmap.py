"""The cartridge's edition, whose canvas has the form of the video chip's bitmap mode.

Each line of each cell has eight dots, one ink and one paper, exactly as in VRAM. So whatever can be
drawn here, the real chip can show.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    DIE_WIDTH,
    LEFT,
    LETTER_HEIGHT,
    PIPS,
    RIGHT,
    Canvas,
    Edition,
    Region,
)
from ti99roll.dice.screens.drawing.font import large_letters, lettering
from ti99roll.dice.screens.drawing.theme import (
    BARS,
    BLACK,
    DIM,
    GOLD,
    HEAVY,
    OFFER,
    SAVED,
    WHITE,
    WRITTEN,
    Style,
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
    MAGNIFY,
    Bytes,
)
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.system.assets import Bits, paintings, pictures

_RED_SUITS = "♥♦"
_SIDE_OF_DIE = {WHITE: Colour.GREY, SAVED: Colour.DARK_YELLOW, OFFER: Colour.MEDIUM_GREEN}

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
    """A canvas of dots, with an ink and a paper for each line of each cell."""

    die_places = range(16, 196, 36)  # so that no two share a cell

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.dots: Bytes = np.zeros((HEIGHT, COLUMNS), np.uint8)
        self.ink: Bytes = np.zeros((HEIGHT, COLUMNS), np.uint8)
        self.paper: Bytes = np.full((HEIGHT, COLUMNS), theme.ground, np.uint8)
        self.sprites: list[PlacedSprite] = []
        self.has_large_sprites = False  # the chip magnifies all or none
        self._text_lines: set[int] = set()

    def text(self, column: float, y: int, words: str, style: Style = HEAVY) -> None:
        if not words:
            return
        paper = self.paper.item(y, int(column))
        ink = (
            self.theme.dim
            if style in (DIM, WRITTEN) and paper == self.theme.paper
            else ink_on(paper)
        )
        letters = lettering(words, style in (HEAVY, WRITTEN) or self.theme.is_all_heavy)
        if column % 1:
            self.picture(int(column * 8), y, np.unpackbits(letters, axis=1) > 0, ink)
        else:
            cells = slice(y, y + LETTER_HEIGHT), slice(int(column), int(column) + len(words))
            self.dots[cells], self.ink[cells] = letters, int(ink)
        for place, sign in enumerate(words if not words.isascii() else "", start=int(column)):
            if sign in _RED_SUITS:
                self.ink[y : y + LETTER_HEIGHT, place] = int(_ink_of_sign(sign, paper))
        self._text_lines.add(y)

    def large_text(self, x: int, y: int, words: str) -> None:
        self.picture(
            x - 8 * len(words), y, large_letters(words), ink_on(self.paper.item(y, x // 8))
        )

    def lines(self, count: int, top: int, bottom: int, most: int = 16) -> range:
        pitch = min((bottom - top - LETTER_HEIGHT) // max(count - 1, 1), most)
        return range(top, top + count * pitch, pitch)

    def die(self, x: int, y: int, die: Die, body: Colour) -> None:
        """Draw a die.

        What is on its face lies in cells that it fills, as none has a third colour.
        """
        art, sign = pictures("dice.txt"), SUIT_SIGNS[die.suit]
        side_y = y + len(art["top"])
        self.picture(x, y, art["top"], body)
        self.picture(x, side_y, art["side"], _SIDE_OF_DIE.get(body, body))
        self.picture(x, side_y + len(art["side"]), art["shadow"], BLACK)
        self.fill(Region((x + 7) // 8 * 8, y + 3, (x + DIE_WIDTH) // 8 * 8, side_y), body)
        if sign:  # a figure and a suit, as on a playing card
            self.picture(x + 7, y + 3, large_letters(str(die.face)), _ink_of_sign(sign, body))
            self.picture(x + 9, y + 18, art[sign], _ink_of_sign(sign, body))
        else:
            self.picture(x + 5, y + 5, _pips(die.face), ink_on(body))

    def small_die(self, column: int, y: int, face: int) -> None:
        self.picture(column * 8 + 1, y - 4, pictures("dice.txt")[f"small{face}"], self.theme.accent)

    def bar(self, area: Region, colour: Colour) -> None:
        self.fill(area, colour)

    def panel(self, top: int, bottom: int, colour: Colour) -> None:
        self.fill(Region.band(top, bottom), colour)

    def colour_bars(self, area: Region) -> None:
        self.fill(area, BLACK)
        first, end = area.left // 8, area.right // 8
        self.paper[area.top : area.bottom, first:end] = np.repeat(BARS, 2)[: end - first]

    def clear_below(self, top: int) -> None:
        """Clear the foot of the screen, and any line of letters that this would cut or touch."""
        cut = [y for y in self._text_lines if top - LETTER_HEIGHT - 2 < y < top]
        self.dots[min(cut, default=top) :] = 0
        self.paper[top:] = int(self.theme.ground)
        # The table's rounded corners would leave a nick at each side.
        for edge in (LEFT - 1, RIGHT):
            corner = self.dots[top - 3 : top, edge]
            corner[(corner > 0) & (self.ink[top - 3 : top, edge] == self.theme.board)] = 0xFF
        self.sprites = [sprite for sprite in self.sprites if sprite.y + len(sprite.shape) <= top]

    def mark(self, area: Region) -> None:
        """Put a marker at each side, outlined so that it shows on any colour.

        It takes four sprites.
        """
        art = pictures("sprites.txt")
        y = area.middle[1] - len(art["marker"]) // 2
        self.sprites[:0] = [
            PlacedSprite(x, y, art[shape][:, ::flip], colour)
            for shape, colour in (("marker", GOLD), ("outline", BLACK))
            for x, flip in ((area.left - 8, 1), (area.right, -1))
        ]

    def fill(self, area: Region, colour: Colour) -> None:
        """Fill a region.

        Whole cells take the colour as their paper, and part of a cell as its ink.
        """
        lines = slice(area.top, area.bottom)
        first, end = -(-area.left // 8), area.right // 8
        self.dots[lines, first:end] = 0
        self.paper[lines, first:end] = int(colour)  # numpy is much slower with an enum
        for column in {area.left // 8, (area.right - 1) // 8}.difference(range(first, end)):
            start, stop = max(area.left - column * 8, 0), min(area.right - column * 8, 8)
            dots, ink = self.dots[lines, column], self.ink[lines, column]
            if np.count_nonzero(dots):
                # With no room for a third colour, another fill in this cell runs on to meet it.
                is_shared = (dots > 0) & (ink != int(colour))
                self.paper[lines, column][is_shared], dots[is_shared] = ink[is_shared], 0
            dots |= (0xFF >> start) & ~(0xFF >> stop)
            ink[:] = int(colour)

    def picture(self, x: int, y: int, bits: Bits, ink: Colour) -> None:
        shifted = np.zeros((len(bits), x % 8 + bits.shape[1]), np.bool_)
        shifted[:, x % 8 :] = bits
        patterns = np.packbits(shifted, axis=1)
        place = slice(y, y + len(bits)), slice(x // 8, x // 8 + patterns.shape[1])
        is_drawn = patterns.astype(np.bool_)
        np.copyto(self.dots[place], patterns, where=is_drawn)
        self.ink[place][is_drawn] = int(ink)

    def portrait(self, column: int, y: int, name: str) -> None:
        colours = paintings("portraits.txt")[name]
        cells = colours.reshape(len(colours), -1, 8)
        place = slice(y, y + len(cells)), slice(column, column + cells.shape[1])
        self.ink[place], self.paper[place] = cells.max(axis=2), cells.min(axis=2)
        self.dots[place] = np.packbits(cells > cells.min(axis=2, keepdims=True), axis=2)[..., 0]

    def sprite(self, x: int, y: int, shape: Bits, ink: Colour, is_large: bool = False) -> None:
        self.sprites.append(PlacedSprite(x, y, shape, ink))
        self.has_large_sprites = is_large


@cache
def _pips(face: int) -> Bits:
    pips, pip = np.zeros((19, 19), np.bool_), pictures("dice.txt")["pip"]
    for across, down in PIPS[face]:
        pips[7 + 7 * down :, 7 + 7 * across :][: len(pip), : len(pip)] = pip
    return pips


def _ink_of_sign(sign: str, paper: int) -> Colour:
    if sign not in _RED_SUITS:
        return ink_on(paper)
    return Colour.LIGHT_RED if ink_on(paper) == WHITE else Colour.DARK_RED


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
    mode = LARGE_RAM | DISPLAY_ON | LARGE_SPRITES | MAGNIFY * canvas.has_large_sprites
    tables = (_NAMES >> 10, *_FULL_BITMAP_MASKS, _SPRITE_ATTRIBUTES >> 7, _SPRITE_PATTERNS >> 11)
    for number, value in enumerate((GRAPHICS_2, mode, *tables, canvas.theme.ground)):
        vdp.write_register(number, value)
    vdp.write_vram(_NAMES, bytes(range(256)) * 3)
    vdp.write_vram(_PATTERNS, _cell_by_cell(canvas.dots))
    vdp.write_vram(_COLOURS, _cell_by_cell(canvas.ink * np.uint8(16) | canvas.paper))
    attributes = b"".join(_attributes(*numbered) for numbered in enumerate(canvas.sprites))
    vdp.write_vram(_SPRITE_ATTRIBUTES, attributes + bytes([END_OF_SPRITES]))
    vdp.write_vram(_SPRITE_PATTERNS, b"".join(map(_sprite_pattern, canvas.sprites)))


def _cell_by_cell(lines: Bytes) -> bytes:
    return lines.reshape(-1, 8, COLUMNS).transpose(0, 2, 1).tobytes()


def _attributes(number: int, sprite: PlacedSprite) -> bytes:
    return attributes_of(sprite.x, sprite.y, number * 4, sprite.colour)


def _sprite_pattern(sprite: PlacedSprite) -> bytes:
    shape = np.zeros((16, 16), np.bool_)
    shape[: sprite.shape.shape[0], : sprite.shape.shape[1]] = sprite.shape
    return np.packbits(shape, axis=1).T.tobytes()
