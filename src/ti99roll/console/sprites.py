"""The 32 sprites: four to a line, the lowest number in front."""

from typing import NamedTuple

import numpy as np

from ti99roll.console.registers import HEIGHT, LARGE_SPRITES, MAGNIFY, WIDTH, Bytes, Registers

SPRITES = 32
END_OF_SPRITES = 0xD0
_PER_LINE = 4
_EARLY_CLOCK = 0x80
_LINES = np.arange(HEIGHT, dtype=np.uint8)


class SpriteReport(NamedTuple):
    fifth: int | None = None  # the first sprite, from the top, that found its line full
    collided: bool = False


def draw_sprites(frame: Bytes, vram: Bytes, registers: Registers) -> SpriteReport:
    table = vram[registers.sprite_attributes :][: SPRITES * 4].reshape(SPRITES, 4)
    count = (table[:, 0].tobytes() + bytes([END_OF_SPRITES])).index(END_OF_SPRITES)
    if not count:
        return SpriteReport()
    tops, lefts, names, attributes = table[:count].T
    large, zoom = bool(registers[1] & LARGE_SPRITES), 1 + (registers[1] & MAGNIFY)
    size = (16 if large else 8) * zoom

    rows = _LINES - tops[:, np.newaxis] - np.uint8(1)  # wraps, so sprites slide in from above
    on_line = rows < size
    rank = on_line.cumsum(axis=0, dtype=np.uint8) * on_line
    crowded_lines, fifths = np.nonzero(rank.T == _PER_LINE + 1)
    fifth = int(fifths[0]) if crowded_lines.size else None

    # From here on there is one entry for each line of each sprite that is drawn.
    sprites, lines = np.nonzero(on_line & (rank <= _PER_LINE))
    patterns = (names & 0xFC if large else names).astype(np.intp) * 8 + registers.sprite_patterns
    addresses = patterns[sprites] + rows[sprites, lines] // zoom
    halves = vram[addresses[:, np.newaxis] + ([0, 16] if large else [0])]
    bits = np.unpackbits(halves, axis=1).view(np.bool_)
    if zoom == 2:
        bits = bits.repeat(2, axis=1)
    edges = lefts - np.where(attributes & _EARLY_CLOCK, 32, 0)
    columns = edges[sprites, np.newaxis] + np.arange(size)
    bits &= (columns >= 0) & (columns < WIDTH)
    dots = (columns + lines[:, np.newaxis] * WIDTH)[bits]
    colours = (attributes & 0x0F)[sprites].repeat(bits.sum(axis=1))

    covered = np.zeros(HEIGHT * WIDTH, np.bool_)
    covered[dots] = True
    opaque = colours != 0
    # Of several writes to one dot the last stays, so the front sprite goes last.
    frame.put(dots[opaque][::-1], colours[opaque][::-1])
    return SpriteReport(fifth, bool(np.count_nonzero(covered) < dots.size))
