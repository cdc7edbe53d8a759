"""Paints frames as a picture tube shows them, behind flat glass or curved.

`signal` decodes the frame, `beam` turns its lines into light, and `glass` bends and tints that.
"""

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.beam import BLENDS, Beam, darken, heights_of, middles
from ti99roll.machine.television.glass import GLOW_REACH, Glass, Strip, glow
from ti99roll.machine.television.pixels import Mapper, Pixels, Scratch
from ti99roll.machine.television.signal import Decoder
from ti99roll.machine.television.standards import Indices, Rect, Tuning

_BAND = 200  # rows drawn together: few enough to stay in the processor's cache


class FlatTube:
    """The tube behind flat glass, where a whole row of pixels shows the same line."""

    def __init__(self, tuning: Tuning, area: Rect) -> None:
        self._area = area
        lines, width, height = tuning.visible.height, area.width, area.height
        self._decoder, self._beam = Decoder(tuning), Beam(height / lines)
        samples = self._decoder.samples_at(middles(width))
        self._samples = samples.astype(np.intp)
        self._weights = self._beam.weights(samples[np.newaxis], np.ones(4, np.float32))
        heights = heights_of(middles(height), lines)
        self._lines, self._steps = self._beam.blends(heights)
        self._shades = self._beam.shades(heights)[:, np.newaxis].repeat(width, axis=1)
        self._scratch, self._blends = Scratch(), Scratch()

    def repaint(self, frame: Indices, changed: range, picture: Pixels) -> slice:
        # A line is blended with the one above it, and on PAL it tints the one below.
        rows = slice(*self._lines.searchsorted((changed.start - 1, changed.stop + 1)).tolist())
        lines, width = self._lines[rows], self._area.width
        if not lines.size:  # a small window skips some
            return rows
        levels, ranks = self._decoder.decode(frame, range(lines[0], lines[-1] + 2))

        pairs = self._scratch.array(np.uint16, 2, len(levels), width, 4)
        for offset, side in enumerate(pairs):
            levels.take(self._samples + offset, 1, side, "wrap")
        blends = self._blends.array(np.uint32, BLENDS, len(levels), width)
        self._beam.draw_lines(pairs, self._weights, blends)

        upper, lower = ranks[lines - lines[0]], ranks[lines - lines[0] + 1]
        sources = np.where(upper == lower, 0, self._steps[rows]) * len(levels) + upper
        shades, out = self._shades[rows], picture[rows, self._area.slices[1]]
        for top in range(0, len(out), _BAND):
            band = slice(top, top + _BAND)
            light = self._scratch.array(np.uint32, *out[band].shape)
            blends.reshape(-1, width).take(sources[band], 0, light, "wrap")
            darken(light, shades[band], out[band])
        return rows


class CurvedTube:
    """The tube behind curved glass, where every pixel looks at a place of its own."""

    def __init__(self, tuning: Tuning, area: Rect, mapper: Mapper) -> None:
        self._area, self._mapper = area, mapper
        self._decoder = Decoder(tuning)
        self._glass = Glass(tuning, (area.width, area.height), self._decoder)
        self._scratch, self._blends = Scratch(), Scratch()
        # The whole frame as it was decoded, and one more line for the last to be blended with.
        self._levels = np.zeros((tuning.visible.height + 1, self._decoder.samples, 4), np.uint16)

    def repaint(self, frame: Indices, changed: range, picture: Pixels) -> slice:
        lines, samples = self._receive(frame, changed)
        showing, columns = self._glass.rows_showing(lines), self._glass.columns_showing(samples)

        def paint(strip: Strip) -> None:
            rows = _overlap(showing, strip.rows)
            shown = _within(strip.lines, self._glass.lines_shown(rows))
            blends = self._draw_lines(strip, shown, columns)
            out = picture[rows.start : rows.stop, self._area.slices[1]]
            self._draw_rows(strip, blends, _within(strip.rows, rows), columns, out[:, columns])

        strips = [strip for strip in self._glass.strips if _overlap(showing, strip.rows)]
        list(self._mapper(paint, strips))
        return slice(showing.start, showing.stop)

    def _receive(self, frame: Indices, changed: range) -> tuple[range, range]:
        """Decode the changed lines, add glow, and return the lines and samples that differ."""
        lines = range(changed.start - GLOW_REACH, changed.stop + GLOW_REACH)
        lines = _overlap(lines, range(len(self._levels)))
        levels = self._levels[lines.start : lines.stop]
        before = levels.copy()
        distinct, ranks = self._decoder.decode(frame, lines)
        distinct.take(ranks, 0, levels, "wrap")
        halo = glow(self._decoder.dots_around(frame, lines, GLOW_REACH, GLOW_REACH))
        np.maximum(levels, halo, out=levels)
        if len(changed) == len(frame):  # the window may hold anything
            return changed, range(self._decoder.samples)
        differs = (levels.view(np.uint64) != before.view(np.uint64))[..., 0]
        return _span(differs.any(axis=1), lines.start), _span(differs.any(axis=0), 0)

    def _draw_lines(self, strip: Strip, lines: slice, columns: slice) -> Pixels:
        samples, weights = strip.samples[lines, columns], strip.weights[:, lines, columns]
        pairs = self._scratch.array(np.uint16, 2, *samples.shape, 4)
        for offset, side in enumerate(pairs):
            self._levels.reshape(-1, 4)[offset:].take(samples, 0, side, "wrap")
        blends = self._blends.array(np.uint32, BLENDS, self._glass.most_lines, self._area.width)
        self._glass.beam.draw_lines(pairs, weights, blends[:, lines, columns])
        return blends

    def _draw_rows(
        self, strip: Strip, blends: Pixels, rows: slice, columns: slice, out: Pixels
    ) -> None:
        light = self._scratch.array(np.uint32, *out.shape)
        blends.take(strip.sources[rows, columns], None, light, "wrap")
        darken(light, strip.shades[rows, columns], out)


def _span(marks: NDArray[np.bool_], start: int) -> range:
    """The range from the first true mark to the last, or all of them if none is true."""
    return range(start + marks.argmax(), start + len(marks) - marks[::-1].argmax())


def _overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _within(whole: range, part: range) -> slice:
    """Turn `part` into a slice that counts from the start of `whole`."""
    return slice(part.start - whole.start, part.stop - whole.start)
