"""The 32 sprites: four to a line, the lowest number in front.

The first sprite on each line goes into one layer, the second into another, and so on. A dot's
upper four bits say how far in front it lies, so the picture is the greatest of layers and plane.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.registers import HEIGHT, LARGE_SPRITES, MAGNIFY, WIDTH, Bytes, Registers

SPRITES = 32
END_OF_SPRITES = 0xD0
_PER_LINE = 4
EARLY_CLOCK, EARLY_DOTS = 0x80, 32

_MARGIN = 32  # at the left of each line, for what hangs over either edge
_LINE = _MARGIN + WIDTH
_LAYER = HEIGHT * _LINE
_NOWHERE = _PER_LINE * _LAYER + _MARGIN

_TRANSPARENT, _PLANE = 0x01, 0x10  # a transparent dot lies behind the plane, and still collides
_BYTES, _RANKS = np.arange(256), np.arange(SPRITES + 1)[:, np.newaxis]
_LEFT_OF_CLOCK = np.where(_BYTES & EARLY_CLOCK, _MARGIN - EARLY_DOTS, _MARGIN)
# By a row's rank on its line, and then by the line: where that begins.
_IS_SHOWN = (_RANKS <= _PER_LINE) & (_BYTES < HEIGHT)
_STARTS = np.where(_IS_SHOWN, (_RANKS - 1) * _LAYER + _BYTES * _LINE, _NOWHERE)
# By its rank, and then by the sprite's attribute byte: its dots.
_DOTS = np.where(_BYTES & 0x0F, 15 - _RANKS << 4 | _BYTES & 0x0F, _TRANSPARENT).astype(np.uint8)


class SpriteReport(NamedTuple):
    fifth: int | None = None  # the first sprite, from the top, that found its line full
    collided: bool = False


_NOTHING = SpriteReport()


def draw_sprites(frame: Bytes, vram: Bytes, registers: Registers) -> SpriteReport:
    if vram.item(registers.sprite_attributes) == END_OF_SPRITES:
        return _NOTHING
    table = vram[registers.sprite_attributes :][: SPRITES * 4].reshape(SPRITES, 4)
    count = len(table[:, 0].tobytes().partition(bytes([END_OF_SPRITES]))[0])
    tops, lefts, names, attributes = table[:count].T
    shapes = _shapes(vram, registers, names)
    size = shapes.shape[1]
    # The byte wraps, which lets sprites slide in from above.
    lines = tops[:, np.newaxis] + np.arange(1, size + 1, dtype=np.uint8)
    ranks = _ranks(lines)
    starts = _STARTS[ranks, lines] + (lefts + _LEFT_OF_CLOCK.take(attributes))[:, np.newaxis]
    shapes *= _DOTS[ranks, attributes[:, np.newaxis]][..., np.newaxis]

    layers = _layers(starts, shapes)
    front = layers.max(axis=0)
    frame |= _PLANE
    np.maximum(frame, front[:, _MARGIN:], out=frame)
    frame &= 0x0F
    collided = np.count_nonzero(front) < np.count_nonzero(layers)
    return SpriteReport(_fifth(ranks, lines), bool(collided))


def _layers(starts: NDArray[np.intp], rows: Bytes) -> Bytes:
    size = rows.shape[-1]
    dots = np.zeros(_NOWHERE + 2 * _LINE, np.uint8)
    rows_at = np.ndarray(len(dots) - size, f"V{size}", dots, strides=1)  # one at every dot
    rows_at[starts] = rows.view(rows_at.dtype)[..., 0]
    layers = dots[: _PER_LINE * _LAYER].reshape(_PER_LINE, HEIGHT, _LINE)
    layers[..., :_MARGIN] = 0
    return layers


def _fifth(ranks: Bytes, lines: Bytes) -> int | None:
    crowded = np.where(ranks == _PER_LINE + 1, lines, HEIGHT)
    place = crowded.argmin()
    return int(place) // lines.shape[1] if crowded.item(place) < HEIGHT else None


def _shapes(vram: Bytes, registers: Registers, names: Bytes) -> Bytes:
    """Each sprite's square of dots, at the size in which it is shown."""
    patterns = vram[registers.sprite_patterns :][: 256 * 8]
    if registers[1] & LARGE_SPRITES:
        rows = patterns.reshape(64, 2, 16).take(names >> 2, axis=0).transpose(0, 2, 1)
    else:
        rows = patterns.reshape(256, 8).take(names, axis=0)
    shapes = np.unpackbits(rows.ravel()).reshape(*rows.shape[:2], -1)
    return shapes.repeat(2, axis=2).repeat(2, axis=1) if registers[1] & MAGNIFY else shapes


def _ranks(lines: Bytes) -> Bytes:
    """For each row of each sprite, how many sprites up to this one are on its line."""
    places = np.arange(len(lines))[:, np.newaxis] * 256 + lines
    on_line = np.zeros((len(lines), 256), np.uint8)
    on_line.put(places, 1)
    # Eight lines are counted in each word, and 32 sprites cannot carry from one into the next.
    return on_line.view(np.uint64).cumsum(axis=0).view(np.uint8).take(places)
