"""Decodes lines of a frame by the signal's tables: three look-ups for each trio of dots."""

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.pixels import Scratch
from ti99roll.machine.television.standards import Indices, Tuning
from ti99roll.machine.television.tube.signal import (
    FRACTION_BITS,
    SAMPLES_A_DOT,
    TRIO,
    Sums,
    trio_tables,
)

Levels = NDArray[np.uint16]  # four channels a sample, from 0 to 255


class Decoder:
    def __init__(self, tuning: Tuning) -> None:
        self._is_pal = tuning.standard.is_pal
        self._tables = trio_tables(tuning.standard, tuning.signal)
        self._width = tuning.visible.width
        # Trios are counted from the chip's dot 0, so that overscan moves no rainbow.
        early = tuning.visible.left % TRIO
        self._dots = range(-early, self._width + -(early + self._width) % TRIO)
        self.samples = len(self._dots) * SAMPLES_A_DOT
        self._scratch = Scratch()

    def samples_at(self, across: NDArray[np.float32]) -> NDArray[np.float32]:
        """Where among a line's samples these places lie, which run from -1 to 1 over the frame."""
        dots = (across + 1) * (self._width / 2) - self._dots.start
        samples: NDArray[np.float32] = dots * SAMPLES_A_DOT - 0.5
        return samples.clip(0, self.samples - 1.001)

    def dots_around(self, frame: Indices, lines: range, down: int, across: int) -> Indices:
        """The dots that are decoded, with a margin. Beyond the frame, its edges go on."""
        rows = frame.take(np.arange(lines.start - down, lines.stop + down), 0, mode="clip")
        columns = np.arange(self._dots.start - across, self._dots.stop + across)
        return rows.take(columns, 1, mode="clip")

    def decode(self, frame: Indices, lines: range) -> tuple[Levels, NDArray[np.intp]]:
        """The lines as the set sees them, and the rank of each among those returned.

        A line that is like the two above it, as in the border, is not decoded again.
        """
        dots = self.dots_around(frame, lines, 1, TRIO)[:-1]
        is_new = np.r_[True, (dots[1:] != dots[:-1]).any(axis=1)]
        is_new[1:] |= is_new[:-1]
        new = dots[is_new].astype(np.uint16)
        trios = new[:, 0::3] << 8 | new[:, 1::3] << 4 | new[:, 2::3]
        leftwards, own, rightwards = self._tables
        shape = (len(trios), len(self._dots) // TRIO, own.shape[1])
        sums, spare = self._scratch.array(np.int16, 2, *shape)
        own.take(trios[:, 1:-1], 0, sums, "wrap")
        sums += leftwards.take(trios[:, 2:], 0, spare, "wrap")
        sums += rightwards.take(trios[:, :-2], 0, spare, "wrap")
        sums = _through_delay_line(sums, spare[1:]) if self._is_pal else sums[1:]
        sums >>= FRACTION_BITS
        sums.clip(np.int16(0), np.int16(255), sums)
        return sums.view(np.uint16).reshape(len(sums), -1, 4), is_new[1:].cumsum() - 1


def _through_delay_line(sums: Sums, out: Sums) -> Sums:
    """PAL adds half the colour of two lines to the brightness, which comes in the spare channel."""
    brightness = np.right_shift(sums[1:].view(np.uint64), 48, out=out.view(np.uint64))
    brightness *= 0x1_0001_0001  # a copy in each of the others
    out += sums[1:]
    out += sums[:-1]
    return out
