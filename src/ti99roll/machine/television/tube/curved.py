"""The tube behind curved glass, where every pixel looks at a place of its own."""

import numpy as np

from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.pixels import Pixels
from ti99roll.machine.television.scratch import Scratch
from ti99roll.machine.television.standards import Area, Indices, Tuning
from ti99roll.machine.television.tube import glow
from ti99roll.machine.television.tube.beam import BLENDS, darken
from ti99roll.machine.television.tube.decoder import REACH, Decoder
from ti99roll.machine.television.tube.geometry import pixels_of, scaled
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

    def _repaint(self, frame: Indices, changed: Area, pixels: Pixels) -> Area:
        reached = changed.grown(max(REACH, glow.REACH + 1))
        self._receive(frame, _overlap(range(reached.top, reached.bottom), range(len(self._levels))))
        patch = pixels_of(reached, self.tuning, self.area)
        seen = scaled(patch.top, patch.bottom, self.area.height, len(frame), self.tuning.curve.down)
        blended = range(seen.start - 1, seen.stop + 2)
        columns = patch.slices[1]
        picture = pixels[self.area.slices][:, columns]
        for strip in self._glass.strips:
            if rows := _overlap(range(patch.top, patch.bottom), strip.rows):
                self._draw_lines(strip, _within(strip.lines, blended), columns)
                out = picture[rows.start : rows.stop]
                self._draw_rows(strip, _within(strip.rows, rows), columns, out)
        return patch.moved(self.area.left, self.area.top)

    def _receive(self, frame: Indices, lines: range) -> None:
        distinct, ranks = self._decoder.decode(frame, lines)
        levels = distinct.take(ranks, 0, self._levels[lines.start : lines.stop], "wrap")
        halo = glow.glow(self._decoder.dots_around(frame, lines, glow.REACH, glow.REACH))
        np.maximum(levels, halo, out=levels)

    def _draw_lines(self, strip: Strip, lines: slice, columns: slice) -> None:
        samples = np.ascontiguousarray(strip.samples[lines, columns])
        pairs = self._scratch.array(np.uint16, 2, *samples.shape, 4)
        for offset, side in enumerate(pairs):
            self._levels.reshape(-1, 4)[offset:].take(samples, 0, side, "wrap")
        weights, blends = strip.weights[:, lines, columns], self._blends[:, lines, columns]
        self._glass.beam.draw_lines(pairs, weights, blends)

    def _draw_rows(self, strip: Strip, rows: slice, columns: slice, out: Pixels) -> None:
        light = self._scratch.array(np.uint32, *out.shape)
        self._blends.take(strip.sources[rows, columns], None, light, "wrap")
        darken(light, strip.shades[rows, columns], out)


def _overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _within(whole: range, part: range) -> slice:
    """As much of the part as lies in the whole, counted from the start of that."""
    part = _overlap(whole, part)
    return slice(part.start - whole.start, part.stop - whole.start)
