"""Curved glass: where each pixel looks, how much light it lets out, and the glow inside it.

The maps are worked out once a size. The curve is taken in two passes, each along one axis: every
line is stretched over the window's columns, and every pixel then looks up or down its column.
"""

import math
from typing import NamedTuple

import numpy as np

from ti99roll.machine.television.beam import (
    Beam,
    Floats,
    Places,
    Weights,
    fade,
    heights_of,
    middles,
)
from ti99roll.machine.television.pixels import CHANNELS, GREY_STEP, Pixels
from ti99roll.machine.television.signal import SAMPLES_A_DOT, Decoder, Levels
from ti99roll.machine.television.standards import Indices, Tuning

_CORNER_SHADOW = 0.22
_CORNER_RADIUS = 0.055  # of the height
_MASK_DEPTH = 0.10
_MASK_LIFT = 0.012  # makes up for the bright stripes of white, which can be no brighter
_MASK_PITCH = 0.6  # dots
_PIXELS_A_DOT_FOR_MASK = (2.4, 4.2)
_HEIGHTS_A_LINE = 256  # at which the beam is tabulated
_PIXELS_A_STRIP = 260_000  # few enough for its work to stay in the processor's cache
_MOST_OF_A_ROW = 2 / 3

GLOW_REACH = 7  # dots and lines
_GLOW_STEPS = (1, 2, 4, 1, 2, 4)  # adding a copy shifted by each blurs, and multiplies by 64
_GLOW_STRENGTH = 0.36
_BRIGHTEST_GLOW = 42  # which keeps black letters black on a bright ground

# A dot's four channels lie in one word, and none grows enough to carry into the next.
_SCATTERED = (CHANNELS * _GLOW_STRENGTH).round().astype(np.uint16).view(np.uint64)[:, 0]


class Strip(NamedTuple):
    """Some rows of pixels, and how they come from the lines that they show."""

    rows: range
    lines: range
    # For each line and column: the sample on its left, and the weights of that and the next.
    samples: Places
    weights: Weights
    # For each pixel: its place among the blends of the lines, and the shade to take from it.
    sources: Places
    shades: Pixels


class Glass:
    """The maps from a frame's decoded samples to the pixels of a picture of one size."""

    def __init__(self, tuning: Tuning, size: tuple[int, int], decoder: Decoder) -> None:
        self._curve, self._visible, self._decoder = tuning.curve, tuning.visible, decoder
        self._width, self._height = size
        self._across = middles(self._width)
        lines, count = self._visible.height, max(_PIXELS_A_STRIP // self._width, 1)
        self.beam = Beam(self._height / lines / (1 + self._curve.down))
        self.most_lines = math.ceil(lines * (min(count / self._height, 1) + self._curve.down)) + 3
        heights = heights_of(middles(lines * _HEIGHTS_A_LINE), lines)
        self._lines, steps = self.beam.blends(heights)
        self._sources = (steps * self.most_lines + self._lines) * self._width
        self._shades = self.beam.shades(heights)
        # The first and the last line that each row begins a blend from, as it bends across them.
        ends = self._heights(self._across[[0, self._width // 2]], range(self._height))[1]
        self._first, self._last = np.sort(self._lines.take(ends, mode="clip")).T.copy()
        rows = range(self._height)
        self.strips = [self._strip(rows[top : top + count]) for top in rows[::count]]
        # The samples that each column shows where the glass bends it least and most.
        across = self._curve.across_picture(self._across, np.array([[0], [1]], np.float32))
        self._leftmost, self._rightmost = np.sort(decoder.samples_at(across), axis=0)

    def columns_showing(self, samples: range) -> slice:
        """Return the columns to paint. All are quicker than most, since they lie in one piece."""
        first = self._rightmost.searchsorted(samples.start - 1)
        end = self._leftmost.searchsorted(samples.stop)
        return slice(first, end) if end - first < _MOST_OF_A_ROW * self._width else slice(None)

    def rows_showing(self, lines: range) -> range:
        return range(self._last.searchsorted(lines.start - 1), self._first.searchsorted(lines.stop))

    def lines_shown(self, rows: range) -> range:
        return range(self._first[rows[0]], self._last[rows[-1]] + 2)

    def _heights(self, across: Floats, rows: range) -> tuple[Floats, Places]:
        """How far down the picture these pixels look, and where that is in the beam's tables."""
        down = self._curve.down_picture(across, middles(self._height)[rows, np.newaxis])
        return down, ((down + 1) * (len(self._lines) / 2)).astype(np.intp)

    def _strip(self, rows: range) -> Strip:
        (down, heights), lines = self._heights(self._across, rows), self.lines_shown(rows)
        sources = self._sources.take(heights, mode="clip")
        sources += np.arange(self._width) - lines.start * self._width
        shades = np.maximum(self._shades.take(heights, mode="clip"), self._rim(down))
        return Strip(rows, lines, *self._stretch(lines), sources, shades)

    def _stretch(self, lines: range) -> tuple[Places, Weights]:
        """Return the samples and weights that spread these lines over the picture's columns."""
        down = middles(self._visible.height).take(lines, mode="clip")[:, np.newaxis]
        across = self._curve.across_picture(self._across, down)
        samples = self._decoder.samples_at(across)
        shadow = _CORNER_SHADOW * ((across**2 + down**2) / 2) ** 2
        weights = self.beam.weights(samples, (1 - shadow)[..., np.newaxis] * self._mask())
        line_starts = np.array(lines)[:, np.newaxis] * self._decoder.samples
        return samples.astype(np.intp) + line_starts, weights

    def _mask(self) -> Floats:
        """Stripes of red, green and blue. Their pitch is whole pixels, so they cannot beat."""
        pixels_a_dot = self._width / self._visible.width
        pitch = 3 * max(round(pixels_a_dot * _MASK_PITCH / 3), 1)
        turns = np.arange(self._width)[:, np.newaxis] / pitch + np.array([1, 2, 0, 0]) / 3
        stripes = _MASK_LIFT + _MASK_DEPTH * np.cos(2 * np.pi * turns)
        gains: Floats = 1 + fade(pixels_a_dot, *_PIXELS_A_DOT_FOR_MASK) * stripes.astype(np.float32)
        return gains

    def _rim(self, down: Floats) -> Pixels:
        """A shade that is total outside the rounded edge, and soft on it."""
        across = self._curve.across_picture(self._across, down)
        radius, softness = _CORNER_RADIUS * self._height, 1 + self._height / 500
        past_side = np.clip((np.abs(across) - 1) * (self._width / 2) + radius, 0, self._width)
        past_end = np.clip((np.abs(down) - 1) * (self._height / 2) + radius, 0, self._height)
        outside = np.sqrt(past_side**2 + past_end**2) - radius
        shades: Pixels = np.clip(outside * (255 / softness) + 255, 0, 255).astype(np.uint32)
        return shades * np.uint32(GREY_STEP)


def glow(dots: Indices) -> Levels:
    """Return the light that scatters inside the glass, which shows where the picture is darker.

    It is given at the decoder's samples, for all but a margin of GLOW_REACH around the dots.
    """
    lines, width = dots.shape
    # As one long line, which is quicker. What runs over the ends falls in the margins.
    light = _SCATTERED.take(dots.ravel())
    channels = light.view(np.uint16)
    for distance in (width, 1):
        for step in _GLOW_STEPS:
            light[: -step * distance] += light[step * distance :]
        channels >>= len(_GLOW_STEPS)
    channels.clip(np.uint16(0), np.uint16(_BRIGHTEST_GLOW), channels)
    inside = channels.reshape(lines, width, 4)[: -2 * GLOW_REACH, : -2 * GLOW_REACH]
    return inside.repeat(SAMPLES_A_DOT, axis=1)
