"""How the video chip draws a frame from VRAM: the pattern plane, and the sprites in front of it.

The screen is 24 rows of cells. The name table gives each cell a name, and the name picks eight
bytes of pattern, one for each line of the cell, with bit 7 on the left. A colour byte paints a
pattern's 1 bits with its high nibble and the 0 bits with its low one. Colour 0 is transparent.

Where emulators differ this follows MAME, except in Multicolor with Graphics II. There MAME adds the
row to the name, which looks like a mistake. Text or Multicolor with Graphics II looks its patterns
up as Graphics II does: by thirds of the screen, and through the masks.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.registers import (
    GRAPHICS_2,
    HEIGHT,
    LARGE_SPRITES,
    MAGNIFY,
    MULTICOLOR,
    TEXT,
    WIDTH,
    Bytes,
    Registers,
)

# Eight dots side by side, a byte each, which numpy handles several times faster as one number.
_Octets = NDArray[np.uint64]
_ALL_EIGHT = np.uint64(0x0101_0101_0101_0101)

SPRITES = 32
END_OF_SPRITES = 0xD0  # as a sprite's Y, it hides that sprite and all later ones
_SPRITES_A_LINE = 4
_EARLY_CLOCK, _EARLY_DOTS = 0x80, 32  # this bit of a sprite's colour byte moves it so far left

_ROWS, _COLUMNS = 24, 32
# In Graphics II, the thirds' entries of eight bytes begin at these addresses, before any mask.
_FIRST_ENTRY_OF_ROW = np.repeat([0x2000, 0x2800, 0x3000], 8)[:, np.newaxis] // 8
_TEXT_LEFT, _TEXT_COLUMNS, _TEXT_CELL_WIDTH = 6, 40, 6
_LEFT_HALF = np.uint8(0xF0)  # a pattern of four dots on and four off


# The pattern plane


def draw_plane(vram: Bytes, registers: Registers) -> Bytes:
    """Draw everything but the sprites, in any of the four modes or their undocumented mixtures."""
    if registers[1] & TEXT:
        return _draw_text(vram, registers)
    names, backdrop = _names(vram, registers), registers.backdrop
    if registers[1] & MULTICOLOR:
        # A pattern's bytes are colours. Each fills two blocks of 4 x 4 dots, side by side.
        blocks = (np.arange(HEIGHT) // 4 % 8).reshape(_ROWS, 1, 8)
        colours = np.take_along_axis(cell_patterns(vram, registers), blocks, axis=2)
        cells = _paint(np.full_like(colours, _LEFT_HALF), colours, backdrop)
    elif registers[0] & GRAPHICS_2:
        cells = _paint(*_graphics_2(vram, registers, names), backdrop)
    else:  # Graphics I has one colour byte for every eight patterns
        patterns = _pattern_table(vram, registers)
        colours = vram[registers.colour_table :][:32].repeat(8 * 8).reshape(patterns.shape)
        cells = _paint(patterns, colours, backdrop).take(names, axis=0)
    return _as_lines(cells)


def cell_patterns(vram: Bytes, registers: Registers) -> Bytes:
    """Look up each cell's eight bytes of pattern, by row and column."""
    names = _names(vram, registers)
    if registers[0] & GRAPHICS_2:
        return _graphics_2(vram, registers, names)[0]
    return _pattern_table(vram, registers).take(names, axis=0)


def _pattern_table(vram: Bytes, registers: Registers) -> Bytes:
    return vram[registers.pattern_table :][: 256 * 8].reshape(256, 8)


def _names(vram: Bytes, registers: Registers) -> Bytes:
    columns = _TEXT_COLUMNS if registers[1] & TEXT else _COLUMNS
    return vram[registers.name_table :][: _ROWS * columns].reshape(_ROWS, columns)


def _graphics_2(vram: Bytes, registers: Registers, names: Bytes) -> tuple[Bytes, Bytes]:
    """Look up each cell's pattern and colours. Each third of the screen has its own 256 of both.

    In this mode registers 3 and 4 mask an entry's address, and do not add to it.
    """
    colour_mask = registers.colour_table | 0x3F
    pattern_mask = registers.pattern_table | colour_mask & 0x7FF
    entries = vram.reshape(-1, 8)
    numbers = _FIRST_ENTRY_OF_ROW + names
    patterns = entries.take(numbers & pattern_mask // 8, axis=0)
    return patterns, entries.take(numbers & colour_mask // 8, axis=0)


def _draw_text(vram: Bytes, registers: Registers) -> Bytes:
    """Text has 40 columns of six dots, all in register 7's colours."""
    patterns = cell_patterns(vram, registers)
    if registers[1] & MULTICOLOR:  # the chip then ignores VRAM, and draws bars
        patterns = np.full_like(patterns, _LEFT_HALF)
    dots = _as_lines(_paint(patterns, np.full_like(patterns, registers[7]), registers.backdrop))
    text = dots.reshape(HEIGHT, _TEXT_COLUMNS, 8)[..., :_TEXT_CELL_WIDTH].reshape(HEIGHT, -1)
    frame = np.full((HEIGHT, WIDTH), registers.backdrop, np.uint8)
    frame[:, _TEXT_LEFT : _TEXT_LEFT + text.shape[1]] = text
    return frame


def _paint(patterns: Bytes, colours: Bytes, backdrop: int) -> _Octets:
    """Turn each byte of pattern, with its byte of colour, into eight dots."""
    ink, paper = colours >> 4, colours & 0x0F
    ink += (ink == 0) * np.uint8(backdrop)
    paper += (paper == 0) * np.uint8(backdrop)
    lit = np.unpackbits(patterns).view(np.uint64).reshape(patterns.shape)
    dots: _Octets = lit * ink + (_ALL_EIGHT - lit) * paper
    return dots


def _as_lines(cells: _Octets) -> Bytes:
    """Rearrange the dots from row, column and line of a cell to lines of the screen."""
    return cells.swapaxes(1, 2).copy().view(np.uint8).reshape(HEIGHT, -1)


# The sprites


class SpriteReport(NamedTuple):
    """What drawing the sprites found out, for the status register."""

    fifth: int | None  # the first sprite that found its line full
    collided: bool


def attributes_of(x: int, y: int, name: int, colour: int) -> bytes:
    """Make a sprite's four bytes of the attribute table. It may hang over the left or the top."""
    left, clock = (x + _EARLY_DOTS, _EARLY_CLOCK) if x < 0 else (x, 0)
    return bytes([(y - 1) % 256, left, name, clock | colour])


def draw_sprites(frame: Bytes, vram: Bytes, registers: Registers) -> SpriteReport:
    """Draw the sprites over a frame: only the first four on each line, the lowest in front."""
    table = _sprites_in_use(vram, registers)
    if not len(table):
        return SpriteReport(None, False)
    tops, lefts, names, attributes = table.T
    lefts = lefts - np.where(attributes & _EARLY_CLOCK, _EARLY_DOTS, 0)
    shapes = _shapes(vram, registers, names)
    size = shapes.shape[1]

    # For each sprite: the line of each of its rows, and the x of each of its columns.
    # A line is a byte and wraps, which lets a sprite slide in from above.
    lines = tops[:, np.newaxis] + np.arange(1, size + 1, dtype=np.uint8)
    xs = lefts[:, np.newaxis] + np.arange(size)
    crowded_out = _crowded_out(lines.ravel())

    # Rub out the rows and the columns that are not drawn.
    shapes.reshape(-1, size)[crowded_out] = False
    shapes[lines >= HEIGHT] = False
    shapes.swapaxes(1, 2)[(xs < 0) | (xs >= WIDTH)] = False

    # For each dot that is left: its place in the frame, and its colour.
    dots = np.flatnonzero(shapes)[::-1].copy()  # sprite 0 comes last, and so ends up in front
    rows = dots // size
    row_starts = lines.astype(np.intp) * WIDTH + lefts[:, np.newaxis]
    places = row_starts.take(rows) + (dots & size - 1)
    colours = (attributes & 0x0F).repeat(size).take(rows)
    opaque = colours != 0
    frame.ravel()[places[opaque]] = colours[opaque]

    covered = np.zeros(frame.size, np.bool_)  # transparent sprites collide too
    covered[places] = True
    fifth = int(crowded_out[0]) // size if len(crowded_out) else None
    return SpriteReport(fifth, collided=bool(np.count_nonzero(covered) < len(places)))


class EdgeSprite(NamedTuple):
    """A sprite that has some of its dots at the left or the right edge of the picture."""

    number: int
    left: int
    top: int
    size: int
    dots: int  # at the edge


def find_edge_sprites(vram: Bytes, registers: Registers, left: int, right: int) -> list[EdgeSprite]:
    """Find the sprites that show dots, unlike the backdrop, before `left` or from `right` on."""
    size = 8 << bool(registers[1] & LARGE_SPRITES) << bool(registers[1] & MAGNIFY)
    found = []
    for number, (y, x, name, attributes) in enumerate(_sprites_in_use(vram, registers).tolist()):
        x -= _EARLY_DOTS if attributes & _EARLY_CLOCK else 0
        if left <= x <= right - size or attributes & 0x0F in (0, registers.backdrop):
            continue
        top = (y + 1 + size) % 256 - size
        shape = _shapes(vram, registers, np.array([name], np.uint8))[0]
        shown = shape[max(-top, 0) : max(HEIGHT - top, 0), : WIDTH - x]
        sides = shown[:, max(-x, 0) : max(left - x, 0)], shown[:, max(right - x, 0) :]
        if dots := sum(map(np.count_nonzero, sides)):
            found.append(EdgeSprite(number, x, top, size, int(dots)))
    return found


def _sprites_in_use(vram: Bytes, registers: Registers) -> Bytes:
    """Look up each sprite's four bytes, up to the mark that ends them."""
    table = vram[registers.sprite_attributes :][: SPRITES * 4].reshape(SPRITES, 4)
    return table[: [*table[:, 0].tolist(), END_OF_SPRITES].index(END_OF_SPRITES)]


def _shapes(vram: Bytes, registers: Registers, names: Bytes) -> NDArray[np.bool_]:
    """Look up each sprite's square of dots, at the size in which it is shown."""
    table = vram[registers.sprite_patterns :][: 256 * 8]
    if registers[1] & LARGE_SPRITES:  # 16 bytes of the left half, then 16 of the right
        size, patterns = 16, table.reshape(64, 2, 16).take(names // 4, axis=0).swapaxes(1, 2)
    else:
        size, patterns = 8, table.reshape(256, 8).take(names, axis=0)
    shapes = np.unpackbits(patterns.ravel()).view(np.bool_).reshape(-1, size, size)
    return shapes.repeat(2, axis=2).repeat(2, axis=1) if registers[1] & MAGNIFY else shapes


def _crowded_out(lines: Bytes) -> NDArray[np.intp]:
    """Find the rows that come after the fourth on their line, from the top of the screen down.

    `lines` has the line of every sprite's every row, and the result indexes it.
    """
    rows = lines.argsort(kind="stable")  # by line, and within a line by sprite
    in_order = lines[rows]
    line, four_rows_earlier = in_order[_SPRITES_A_LINE:], in_order[:-_SPRITES_A_LINE]
    late: NDArray[np.intp] = rows[_SPRITES_A_LINE:][(line == four_rows_earlier) & (line < HEIGHT)]
    return late
