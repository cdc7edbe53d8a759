"""The pattern plane in each of the four modes, and in their undocumented mixtures.

Eight pixels travel as one 64-bit word, a byte each, so that a cell's line is a single look-up.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.registers import (
    GRAPHICS_2,
    HEIGHT,
    MULTICOLOR,
    TEXT,
    WIDTH,
    Bytes,
    Registers,
)

Words = NDArray[np.uint64]

EVERY_BYTE = np.uint64(0x0101010101010101)
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8))
INK_MASKS = (_BITS * np.uint8(0xFF)).view(np.uint64)
_BLOCK_OF_LINE = (np.arange(HEIGHT) // 4 % 8).reshape(24, 1, 8)
_TEXT_LEFT, _TEXT_COLUMNS, _TEXT_CELL_WIDTH = 6, 40, 6
_FIRST_TILE_OF_ROW = 0x400 | np.arange(24).reshape(24, 1, 1) // 8 << 8


def draw_plane(vram: Bytes, registers: Registers) -> Bytes:
    if registers[1] & TEXT:
        return _text(vram, registers)
    # Each mode gives its words by row of cells, line within the cell, and column.
    if registers[1] & MULTICOLOR:
        words = _multicolor(vram, registers)
    elif registers[0] & GRAPHICS_2:
        words = _graphics_2(vram, registers)
    else:
        words = _graphics_1(vram, registers)
    return np.ascontiguousarray(words).view(np.uint8).reshape(HEIGHT, WIDTH)


def cell_patterns(vram: Bytes, registers: Registers) -> Bytes:
    """Each cell's eight bytes of pattern, by row and column."""
    if not registers[0] & GRAPHICS_2:
        return _patterns(vram, registers).take(_names(vram, registers), axis=0)
    patterns: Bytes = _tiles(vram, registers)[0]
    return patterns


def _names(vram: Bytes, registers: Registers) -> Bytes:
    start, columns = registers.name_table, _TEXT_COLUMNS if registers[1] & TEXT else 32
    return vram[start : start + 24 * columns].reshape(24, columns)


def _patterns(vram: Bytes, registers: Registers) -> Bytes:
    return vram[registers.pattern_table :][: 256 * 8].reshape(256, 8)


def _graphics_1(vram: Bytes, registers: Registers) -> Words:
    patterns = _patterns(vram, registers).tobytes()
    colours = vram[registers.colour_table :][:32].tobytes()
    characters = _characters(patterns, colours, registers.backdrop)
    return characters.take(_names(vram, registers), axis=0).swapaxes(1, 2)


@lru_cache(maxsize=2)  # in this mode a program moves characters far more often than it makes them
def _characters(patterns: bytes, colours: bytes, backdrop: int) -> Words:
    of_lines = np.frombuffer(colours, np.uint8).repeat(8 * 8)
    return _paint(np.frombuffer(patterns, np.uint8), of_lines, backdrop).reshape(256, 8)


def _graphics_2(vram: Bytes, registers: Registers) -> Words:
    # As `_paint` does, but with both tables widened in one step.
    tiles = _tiles(vram, registers).astype(np.uint16)
    places = tiles[1]
    places *= 256
    places |= tiles[0]
    words: Words = _painted_lines(registers.backdrop).take(places.swapaxes(1, 2))
    return words


def _tiles(vram: Bytes, registers: Registers) -> Bytes:
    """Graphics II's look-up: every cell's eight bytes of pattern, and then of colour."""
    names = _names(vram, registers).tobytes()
    numbers = _tile_numbers(names, registers.pattern_table, registers.colour_table)
    return vram.view(np.uint64).take(numbers).view(np.uint8)


@lru_cache(maxsize=4)  # in this mode a program draws in the patterns, and leaves the names alone
def _tile_numbers(names: bytes, pattern_table: int, colour_table: int) -> NDArray[np.intp]:
    """Each third of the screen has its own tiles, and the tables' addresses act as masks."""
    colour_mask = colour_table >> 3 | 7
    pattern_mask = pattern_table >> 3 | colour_mask & 0xFF
    numbers = _FIRST_TILE_OF_ROW | np.frombuffer(names, np.uint8).reshape(24, -1, 1)
    return np.array([numbers & pattern_mask, numbers & colour_mask])


def _multicolor(vram: Bytes, registers: Registers) -> Words:
    colours = np.take_along_axis(cell_patterns(vram, registers), _BLOCK_OF_LINE, axis=2)
    return _paint(np.array([0xF0], np.uint8), colours.swapaxes(1, 2), registers.backdrop)


def _text(vram: Bytes, registers: Registers) -> Bytes:
    patterns = cell_patterns(vram, registers)
    if registers[1] & MULTICOLOR:
        patterns[:] = 0xF0  # the chip then ignores VRAM, and draws bars
    colours = np.array([registers.text_ink << 4], np.uint8)
    dots = _paint(patterns, colours, registers.backdrop).view(np.uint8)
    cells = dots.reshape(24, _TEXT_COLUMNS, 8, 8)[..., :_TEXT_CELL_WIDTH]
    text = cells.transpose(0, 2, 1, 3).reshape(HEIGHT, -1)
    frame = np.full((HEIGHT, WIDTH), registers.backdrop, np.uint8)
    frame[:, _TEXT_LEFT : _TEXT_LEFT + text.shape[1]] = text
    return frame


def _paint(patterns: Bytes, colours: Bytes, backdrop: int) -> Words:
    places = colours.astype(np.uint16) * 256 | patterns.astype(np.uint16)
    return _painted_lines(backdrop).take(places)


@lru_cache(maxsize=4)
def _painted_lines(backdrop: int) -> Words:
    """The eight pixels of every colour byte with every pattern byte."""
    words = np.array([backdrop, *range(1, 16)], np.uint64) * EVERY_BYTE
    inks, papers = words.reshape(16, 1, 1), words.reshape(16, 1)
    return np.asarray(inks & INK_MASKS | papers & ~INK_MASKS, np.uint64).ravel()
