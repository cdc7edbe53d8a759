"""The 32 sprites: four to a line, the lowest number in front."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.registers import HEIGHT, LARGE_SPRITES, MAGNIFY, WIDTH, Bytes, Registers

SPRITES = 32
END_OF_SPRITES = 0xD0
_PER_LINE = 4
EARLY_CLOCK, EARLY_DOTS = 0x80, 32

_LEFT_OF_CLOCK = np.where(np.arange(256) & EARLY_CLOCK, -EARLY_DOTS, 0)
# For each left edge, the negative ones last: which of a sprite's columns are on the screen.
_COLUMNS = np.r_[0:WIDTH, -EARLY_DOTS:0][:, np.newaxis] + np.arange(32)
_ON_SCREEN = (_COLUMNS >= 0) & (_COLUMNS < WIDTH)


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
    edges = lefts + _LEFT_OF_CLOCK.take(attributes)
    shapes &= _ON_SCREEN.take(edges, axis=0)[:, np.newaxis, :size]

    # The byte wraps, which lets sprites slide in from above.
    lines = tops[:, np.newaxis] + np.arange(1, size + 1, dtype=np.uint8)
    ranks = _ranks(lines)
    shapes[(ranks > _PER_LINE) | (lines >= HEIGHT)] = False
    crowded = np.where(ranks == _PER_LINE + 1, lines, HEIGHT).ravel()
    fifth = int(crowded.argmin()) // size if crowded.min() < HEIGHT else None

    # From here on there is one entry for each lit dot, with the front sprite's last.
    lit = np.flatnonzero(shapes)[::-1]
    strips = lit // size
    starts = (lines.astype(np.intp) * WIDTH + edges[:, np.newaxis]).ravel()
    dots = (starts - np.arange(starts.size) * size).take(strips) + lit
    colours = (attributes & 0x0F).repeat(size).take(strips)
    covered = np.zeros(HEIGHT * WIDTH, np.bool_)
    covered[dots] = True
    opaque = slice(None) if colours.all() else colours != 0
    frame.reshape(-1)[dots[opaque]] = colours[opaque]  # of several writes, the last stays
    return SpriteReport(fifth, bool(np.count_nonzero(covered) < dots.size))


def _shapes(vram: Bytes, registers: Registers, names: Bytes) -> NDArray[np.bool_]:
    """Each sprite's square of dots, at the size in which it is shown."""
    patterns = vram[registers.sprite_patterns :][: 256 * 8]
    if registers[1] & LARGE_SPRITES:
        rows = patterns.reshape(64, 2, 16).take(names >> 2, axis=0).transpose(0, 2, 1)
    else:
        rows = patterns.reshape(256, 8).take(names, axis=0)
    shapes = np.unpackbits(rows.ravel()).view(np.bool_).reshape(*rows.shape[:2], -1)
    return shapes.repeat(2, axis=2).repeat(2, axis=1) if registers[1] & MAGNIFY else shapes


def _ranks(lines: Bytes) -> Bytes:
    """For each row of each sprite, how many sprites up to this one are on its line."""
    places = np.arange(len(lines))[:, np.newaxis] * 256 + lines
    on_line = np.zeros((len(lines), 256), np.uint8)
    on_line.put(places, 1)
    # Eight lines are counted in each word, and 32 sprites cannot carry from one into the next.
    return on_line.view(np.uint64).cumsum(axis=0).view(np.uint8).take(places)
