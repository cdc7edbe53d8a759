"""The 32 sprites: four to a line, the lowest number in front.

The first sprite on each line goes into one layer, the second into another, and so on. A dot's
upper four bits say how far in front it lies, so the picture is the greatest of layers and plane.
As in the plane, eight dots travel as one word.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.planes import EVERY_BYTE, INK_MASKS, Words
from ti99roll.machine.chips.registers import HEIGHT, LARGE_SPRITES, MAGNIFY, WIDTH, Bytes, Registers

SPRITES = 32
END_OF_SPRITES = 0xD0
_EARLY_CLOCK, _EARLY_DOTS = 0x80, 32

_PER_LINE = 4
_MARGIN = 32  # at the left of each line, for what hangs over either edge
_LINE = _MARGIN + WIDTH
_LAYER = HEIGHT * _LINE
_NOWHERE = _PER_LINE * _LAYER
_TRANSPARENT, _PLANE = 0x01, 0x10  # a transparent dot lies behind the plane, and still collides

_SIZES = (8, 16, 32)
_BYTES = np.arange(256)
_TOPS, _RANKS = _BYTES[:, np.newaxis], np.arange(SPRITES + 1)[:, np.newaxis]
_IS_SHOWN = (_RANKS > 0) & (_RANKS <= _PER_LINE)
_LEFT_OF_CLOCK = np.where(_BYTES & _EARLY_CLOCK, _MARGIN - _EARLY_DOTS, _MARGIN)
# By a row's rank and its line: where that line begins. By its rank and colour byte: its dots.
_STARTS = np.where(_IS_SHOWN, (_RANKS - 1) * _LAYER + _BYTES * _LINE, _NOWHERE).ravel()
_DOTS = np.where(_BYTES & 0x0F, 15 - _RANKS << 4 | _BYTES & 0x0F, _TRANSPARENT) * _IS_SHOWN
_DOT_WORDS = (_DOTS.astype(np.uint64) * EVERY_BYTE).reshape(-1, 1)
_ROWS_OF_DOTS = {size: _DOT_WORDS.repeat(size // 8, axis=1) for size in _SIZES}
# By a sprite's left edge: which of its columns are on the screen.
_COLUMNS = np.arange(_LINE)[:, np.newaxis] + np.arange(32)
_SCREEN_MASKS = (np.uint8(0xFF) * ((_COLUMNS >= _MARGIN) & (_COLUMNS < _LINE))).view(np.uint64)
_ON_SCREEN = {size: _SCREEN_MASKS[:, : size // 8].copy() for size in _SIZES}
# By a sprite's top: its rows' lines, and whether it is seen on each line. The byte wraps, so
# sprites slide in from above.
_LINES = {size: (_TOPS + 1 + np.arange(size)) % 256 for size in _SIZES}
_ROW_ON_LINE = (_BYTES - _TOPS - 1) % 256
_IS_ON_LINE = {size: (size > _ROW_ON_LINE) & (_BYTES < HEIGHT) for size in _SIZES}
_OWNERS = {size: np.arange(SPRITES).repeat(size) << 8 for size in _SIZES}  # of all rows in turn
_MAGNIFIED = np.packbits(INK_MASKS.view(np.uint8).repeat(2)).reshape(256, 2)


class SpriteReport(NamedTuple):
    fifth: int | None  # the first sprite that found its line full
    collided: bool


_NOTHING = SpriteReport(None, False)


def attributes_of(x: int, y: int, name: int, colour: int) -> bytes:
    """A sprite's four bytes. It may hang over the left edge, or the top."""
    left, clock = (x + _EARLY_DOTS, _EARLY_CLOCK) if x < 0 else (x, 0)
    return bytes([(y - 1) % 256, left, name, clock | colour])


def draw_sprites(frame: Bytes, vram: Bytes, registers: Registers) -> SpriteReport:
    start = registers.sprite_attributes
    if vram[start] == END_OF_SPRITES:
        return _NOTHING
    table = vram[start : start + SPRITES * 4].tobytes()
    count = len(table[::4].partition(bytes([END_OF_SPRITES]))[0])
    patterns = vram[registers.sprite_patterns :][: 256 * 8].tobytes()
    shapes = _shapes(patterns, table[2 : 4 * count : 4], registers[1] & (LARGE_SPRITES | MAGNIFY))
    size = 8 * shapes.shape[1]
    entries = np.frombuffer(table, np.uint8, 4 * count).astype(np.intp)
    tops, lefts, attributes = entries[0::4], entries[1::4], entries[3::4]

    # From here on there is one entry for each row.
    lines = _LINES[size].take(tops, axis=0).ravel()
    edges = (lefts + _LEFT_OF_CLOCK[attributes]).repeat(size)
    ranks = _ranks(tops, lines, size)
    by_rank = ranks.astype(np.intp) << 8
    rows = shapes & _ON_SCREEN[size].take(edges, axis=0)
    rows &= _ROWS_OF_DOTS[size].take(by_rank | attributes.repeat(size), axis=0)
    front = _front(_STARTS[by_rank | lines] + edges, rows.ravel(), size)

    frame |= _PLANE
    np.maximum(frame, front[:, _MARGIN:], out=frame)
    frame &= 0x0F
    collided = np.count_nonzero(front) < np.count_nonzero(rows.view(np.uint8))
    return SpriteReport(_fifth(ranks, lines, size), bool(collided))


@lru_cache(maxsize=4)  # sprites move far more often than they change shape
def _shapes(patterns: bytes, names: bytes, size_bits: int) -> Words:
    """All the sprites' rows in turn, at the size in which they are shown."""
    table, numbers = np.frombuffer(patterns, np.uint8), np.frombuffer(names, np.uint8)
    if size_bits & LARGE_SPRITES:
        shapes: Bytes = table.reshape(64, 2, 16)[numbers >> 2].swapaxes(1, 2).copy()
    else:
        shapes = table.reshape(256, 8, 1)[numbers]
    if size_bits & MAGNIFY:
        shapes = _MAGNIFIED[shapes].reshape(*shapes.shape[:2], -1).repeat(2, axis=1)
    return INK_MASKS.take(shapes.reshape(-1, shapes.shape[2]))


def _ranks(tops: NDArray[np.intp], lines: NDArray[np.intp], size: int) -> Bytes:
    """For each row, how many sprites up to its own are on its line; 0 if that is out of sight."""
    places = _OWNERS[size][: len(lines)] | lines
    on_line = _IS_ON_LINE[size].take(tops, axis=0)
    # Eight lines are counted in each word, and 32 sprites cannot carry from one into the next.
    return on_line.view(np.uint64).cumsum(axis=0).view(np.uint8).take(places)


def _front(starts: NDArray[np.intp], rows: Words, size: int) -> Bytes:
    dots = np.zeros(_NOWHERE + 2 * _LINE, np.uint8)
    rows_at = np.ndarray(len(dots) - size, f"V{size}", dots, strides=1)  # one at every dot
    rows_at[starts] = rows.view(rows_at.dtype)
    front: Bytes = dots[:_NOWHERE].reshape(_PER_LINE, HEIGHT, _LINE).max(axis=0)
    return front


def _fifth(ranks: Bytes, lines: NDArray[np.intp], size: int) -> int | None:
    if _PER_LINE + 1 not in ranks.tobytes():
        return None
    return int(np.where(ranks == _PER_LINE + 1, lines, HEIGHT).argmin()) // size
