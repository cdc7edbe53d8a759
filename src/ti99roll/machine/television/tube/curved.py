"""The tube behind curved glass, where every pixel looks at a place of its own."""

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.pixels import Pixels, Scratch
from ti99roll.machine.television.standards import Indices, Tuning
from ti99roll.machine.television.tube import glow
from ti99roll.machine.television.tube.beam import BLENDS, darken
from ti99roll.machine.television.tube.decoder import Decoder
from ti99roll.machine.television.tube.glass import Glass, Strip


class CurvedTube(Painter):
    def __init__(self, tuning: Tuning, window: tuple[int, int]) -> None:
        super().__init__(tuning, window)
        self._decoder = Decoder(tuning)
        self._glass = Glass(tuning, (self.area.width, self.area.height), self._decoder)
        self._scratch = Scratch()
        # The whole frame as it was decoded, and one more line for the last to be blended with.
        self._levels = np.zeros((tuning.visible.height + 1, self._decoder.samples, 4), np.uint16)
        self._blends = Scratch().array(np.uint32, BLENDS, self._glass.most_lines, self.area.width)

    def _repaint(self, frame: Indices, changed: range, picture: Pixels) -> slice:
        lines, samples = self._receive(frame, changed)
        showing, columns = self._glass.rows_showing(lines), self._glass.columns_showing(samples)
        for strip in self._glass.strips:
            if rows := _overlap(showing, strip.rows):
                shown = _within(strip.lines, self._glass.lines_shown(rows))
                self._draw_lines(strip, shown, columns)
                out = picture[rows.start : rows.stop, self.area.slices[1]]
                self._draw_rows(strip, _within(strip.rows, rows), columns, out[:, columns])
        return slice(showing.start, showing.stop)

    def _receive(self, frame: Indices, changed: range) -> tuple[range, range]:
        """Returns the lines and the samples that now look different."""
        lines = range(changed.start - glow.REACH, changed.stop + glow.REACH)
        lines = _overlap(lines, range(len(self._levels)))
        levels = self._levels[lines.start : lines.stop]
        before = levels.copy()
        distinct, ranks = self._decoder.decode(frame, lines)
        distinct.take(ranks, 0, levels, "wrap")
        halo = glow.glow(self._decoder.dots_around(frame, lines, glow.REACH, glow.REACH))
        np.maximum(levels, halo, out=levels)
        if len(changed) == len(frame):  # the window may hold anything
            return changed, range(self._decoder.samples)
        differs = (levels.view(np.uint64) != before.view(np.uint64))[..., 0]
        return _span(differs.any(axis=1), lines.start), _span(differs.any(axis=0), 0)

    def _draw_lines(self, strip: Strip, lines: slice, columns: slice) -> None:
        samples, weights = strip.samples[lines, columns], strip.weights[:, lines, columns]
        pairs = self._scratch.array(np.uint16, 2, *samples.shape, 4)
        for offset, side in enumerate(pairs):
            self._levels.reshape(-1, 4)[offset:].take(samples, 0, side, "wrap")
        self._glass.beam.draw_lines(pairs, weights, self._blends[:, lines, columns])

    def _draw_rows(self, strip: Strip, rows: slice, columns: slice, out: Pixels) -> None:
        light = self._scratch.array(np.uint32, *out.shape)
        self._blends.take(strip.sources[rows, columns], None, light, "wrap")
        darken(light, strip.shades[rows, columns], out)


def _span(marks: NDArray[np.bool_], start: int) -> range:
    """From the first mark to the last, or the whole if there is none."""
    return range(start + marks.argmax(), start + len(marks) - marks[::-1].argmax())


def _overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _within(whole: range, part: range) -> slice:
    """The part, counted from the start of the whole."""
    return slice(part.start - whole.start, part.stop - whole.start)
