"""The pattern plane in each of the four modes.

Eight pixels travel as one 64-bit word, a byte each, so that a cell's line is a single look-up.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ti99roll.console.registers import GRAPHICS_2, HEIGHT, MULTICOLOR, TEXT, WIDTH, Bytes, Registers

Words = NDArray[np.uint64]

_EVERY_BYTE = np.uint64(0x0101010101010101)
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8))
_INK_MASKS = (_BITS * np.uint8(0xFF)).view(np.uint64)
_CELLS = 32 * 24
_THIRD_OF_CELL = np.arange(_CELLS) // 256 << 8
_TEXT_LEFT, _TEXT_COLUMNS, _TEXT_CELL_WIDTH = 6, 40, 6


def draw_plane(vram: Bytes, registers: Registers) -> Bytes:
    if registers[1] & TEXT:
        return _text(vram, registers)
    names = vram[registers.name_table :][:_CELLS]
    if registers[1] & MULTICOLOR:
        cells = _multicolor(vram, registers, names)
    elif registers[0] & GRAPHICS_2:
        cells = _graphics_2(vram, registers, names)
    else:
        cells = _graphics_1(vram, registers, names)
    lines = np.ascontiguousarray(cells.reshape(24, 32, 8).transpose(0, 2, 1))
    return lines.view(np.uint8).reshape(HEIGHT, WIDTH)


def _patterns(vram: Bytes, registers: Registers) -> Bytes:
    return vram[registers.pattern_table :][: 256 * 8].reshape(256, 8)


def _graphics_1(vram: Bytes, registers: Registers, names: Bytes) -> Words:
    colours = vram[registers.colour_table :][:32, np.newaxis]
    groups = _patterns(vram, registers).reshape(32, 64)
    return _paint(groups, colours, registers.backdrop).reshape(256, 8).take(names, axis=0)


def _graphics_2(vram: Bytes, registers: Registers, names: Bytes) -> Words:
    # Addresses and masks are in tiles of eight bytes, whose low three bits always pass.
    tiles = vram.reshape(-1, 8)
    addresses = 0x400 | _THIRD_OF_CELL | names
    colour_mask = registers.colour_table >> 3 | 7
    pattern_mask = registers.pattern_table >> 3 | colour_mask & 0xFF
    patterns = tiles.take(addresses & pattern_mask, axis=0)
    return _paint(patterns, tiles.take(addresses & colour_mask, axis=0), registers.backdrop)


def _multicolor(vram: Bytes, registers: Registers, names: Bytes) -> Words:
    block_rows = (np.arange(HEIGHT) // 4 % 8).reshape(24, 1, 8)
    colours = _patterns(vram, registers)[names.reshape(24, 32, 1), block_rows]
    return _paint(np.array([0xF0], np.uint8), colours, registers.backdrop)


def _text(vram: Bytes, registers: Registers) -> Bytes:
    names = vram[registers.name_table :][: _TEXT_COLUMNS * 24]
    colours = np.array([registers.text_ink << 4], np.uint8)
    glyphs = _paint(_patterns(vram, registers), colours, registers.backdrop).view(np.uint8)
    cells = glyphs.reshape(256, 8, 8)[names.reshape(24, _TEXT_COLUMNS), :, :_TEXT_CELL_WIDTH]
    text = cells.transpose(0, 2, 1, 3).reshape(HEIGHT, -1)
    frame = np.full((HEIGHT, WIDTH), registers.backdrop, np.uint8)
    frame[:, _TEXT_LEFT : _TEXT_LEFT + text.shape[1]] = text
    return frame


def _paint(patterns: Bytes, colours: Bytes, backdrop: int) -> Words:
    papers, differences = _colour_words(backdrop)
    return _INK_MASKS.take(patterns) & differences.take(colours) ^ papers.take(colours)


@cache
def _colour_words(backdrop: int) -> tuple[Words, Words]:
    """For each colour byte: its paper, and the bits that turn that paper into its ink."""
    shown = np.arange(16, dtype=np.uint64)
    shown[0] = backdrop
    words = shown * _EVERY_BYTE
    papers, inks = np.tile(words, 16), np.repeat(words, 16)
    return papers, np.bitwise_xor(papers, inks)
