"""The tube behind flat glass, where a whole row of pixels shows the same line."""

import numpy as np

from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.pixels import Pixels, Scratch
from ti99roll.machine.television.standards import Indices, Tuning
from ti99roll.machine.television.tube.beam import BLENDS, Beam, darken, heights_of, middles
from ti99roll.machine.television.tube.decoder import Decoder

_BAND = 200  # rows drawn together: few enough to stay in the processor's cache


class FlatTube(Painter):
    def __init__(self, tuning: Tuning, window: tuple[int, int]) -> None:
        super().__init__(tuning, window)
        lines, (_, _, width, height) = tuning.visible.height, self.area
        self._decoder, self._beam = Decoder(tuning), Beam(height / lines)
        samples = self._decoder.samples_at(middles(width))
        self._samples = samples.astype(np.intp)
        self._weights = self._beam.weights(samples[np.newaxis], np.ones(4, np.float32))
        heights = heights_of(middles(height), lines)
        self._lines, self._steps = self._beam.blends(heights)
        self._shades = self._beam.shades(heights)[:, np.newaxis].repeat(width, axis=1)
        self._scratch, self._blends = Scratch(), Scratch()

    def _repaint(self, frame: Indices, changed: range, picture: Pixels) -> slice:
        # A line is blended with the one above it, and on PAL it tints the one below.
        rows = slice(*self._lines.searchsorted((changed.start - 1, changed.stop + 1)).tolist())
        lines, width = self._lines[rows], self.area.width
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
        shades, out = self._shades[rows], picture[rows, self.area.slices[1]]
        for top in range(0, len(out), _BAND):
            band = slice(top, top + _BAND)
            light = self._scratch.array(np.uint32, *out[band].shape)
            blends.reshape(-1, width).take(sources[band], 0, light, "wrap")
            darken(light, shades[band], out[band])
        return rows
