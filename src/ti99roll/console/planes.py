"""The pattern plane in each of the four modes.

Eight pixels travel as one 64-bit word, a byte each, so that a cell's line is a single look-up.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ti99roll.console.registers import GRAPHICS_2, HEIGHT, MULTICOLOR, TEXT, WIDTH, Bytes, Registers

Words = NDArray[np.uint64]

_EVERY_BYTE = np.uint64(0x0101010101010101)
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8))
_INK_MASKS = (_BITS * np.uint8(0xFF)).view(np.uint64)
_THIRD_OF_ROW = np.arange(24)[:, np.newaxis] // 8
_TEXT_LEFT, _TEXT_COLUMNS, _TEXT_CELL_WIDTH = 6, 40, 6


def draw_plane(vram: Bytes, registers: Registers) -> Bytes:
    if registers[1] & TEXT:
        return _text(vram, registers)
    names = vram[registers.name_table :][: 24 * 32].reshape(24, 32)
    # Each mode gives its words by row of cells, line within the row, and column.
    if registers[1] & MULTICOLOR:
        words = _multicolor(vram, registers, names)
    elif registers[0] & GRAPHICS_2:
        words = _graphics_2(vram, registers, names)
    else:
        words = _graphics_1(vram, registers, names)
    return np.ascontiguousarray(words).view(np.uint8).reshape(HEIGHT, WIDTH)


def _patterns(vram: Bytes, registers: Registers) -> Bytes:
    return vram[registers.pattern_table :][: 256 * 8].reshape(256, 8)


def _graphics_1(vram: Bytes, registers: Registers, names: Bytes) -> Words:
    patterns, colours = _patterns(vram, registers), vram[registers.colour_table :][:32]
    lines = _character_lines(patterns.tobytes(), colours.tobytes(), registers.backdrop)
    return lines.take(names, axis=1, mode="clip").transpose(1, 0, 2)  # the quickest of the modes


@lru_cache(maxsize=1)  # most frames change only the names
def _character_lines(patterns: bytes, colours: bytes, backdrop: int) -> Words:
    groups, pairs = (
        np.frombuffer(table, np.uint8).reshape(32, -1) for table in (patterns, colours)
    )
    return _paint(groups, pairs, backdrop).reshape(256, 8).T.copy()


def _graphics_2(vram: Bytes, registers: Registers, names: Bytes) -> Words:
    # Addresses and masks are in tiles of eight bytes, whose low three bits always pass.
    tiles = vram.reshape(-1, 8)
    addresses = 0x400 | _THIRD_OF_ROW << 8 | names
    colour_mask = registers.colour_table >> 3 | 7
    pattern_mask = registers.pattern_table >> 3 | colour_mask & 0xFF
    patterns, colours = (tiles.take(addresses & mask, 0) for mask in (pattern_mask, colour_mask))
    return _paint(patterns, colours, registers.backdrop).transpose(0, 2, 1)


def _multicolor(vram: Bytes, registers: Registers, names: Bytes) -> Words:
    block_rows = (np.arange(HEIGHT) // 4 % 8).reshape(24, 8, 1)
    colours = _patterns(vram, registers)[names[:, np.newaxis], block_rows]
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
