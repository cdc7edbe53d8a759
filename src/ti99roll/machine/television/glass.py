"""Paints frames at a window's size.

A dot seldom covers a whole number of pixels. So that strokes look equally wide, a pixel on the
seam between two dots mixes them by area. Every other pixel is a copy.

The sums work on whole pixels. `_parts` divides each channel first, which leaves it room to be
multiplied without carrying into its neighbour.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.colour import Pixels, composite_pixels, plain_pixels
from ti99roll.machine.television.standards import Area, Indices, Tuning

_SEAM_BITS = 4  # seams are placed to a sixteenth of a pixel
_SHADE_BITS = 5  # scan lines darken in thirty-seconds
_SCAN_LINE_DEPTH = 0.28
_WIDEST_SPAN = 0.7  # of the window
_BAND = 50  # lines painted together: few enough to stay in the processor's cache


class _Axis(NamedTuple):
    """How the pixels along one axis come from its dots."""

    dots: NDArray[np.intp]  # the dot in which each pixel starts
    on_seam: NDArray[np.bool_]  # whether the pixel reaches into the next
    shares: Pixels  # for each dot's seam, the next dot's share of it


def _axis(dots: int, pixels: int) -> _Axis:
    dot, offset = np.divmod(np.arange(pixels) * dots, pixels)
    share = np.round((offset + dots - pixels) / dots * 2**_SEAM_BITS)
    on_seam = share > 0
    shares = np.zeros(dots, np.uint32)
    shares[dot[on_seam]] = share[on_seam]
    return _Axis(dot, on_seam, shares)


def _scan_line_shades(lines: int, rows: int) -> Pixels:
    """A pure cosine has no harmonics to beat against the rows, so it leaves no moire.

    Near two rows a line it would beat by itself, so there it fades out.
    """
    depth = _SCAN_LINE_DEPTH * min(max((rows / lines - 2.2) / 0.7, 0), 1)
    darkness = (1 + np.cos(2 * np.pi * (np.arange(rows) + 0.5) * lines / rows)) / 2
    # Rounding the running sum keeps each line's mean brightness true.
    steps = np.cumsum(darkness * depth * 2**_SHADE_BITS).round()
    return np.diff(steps, prepend=0).astype(np.uint32)[:, np.newaxis]


def _parts(pixels: Pixels, bits: int, out: Pixels | None = None) -> Pixels:
    parts: Pixels = np.right_shift(pixels, bits, out=out)
    parts &= (0xFF >> bits) * 0x010101
    return parts


def _seams(pixels: Pixels, parts: Pixels, shares: Pixels, out: Pixels) -> None:
    """Move each pixel, or row of pixels, some shares towards the next. Equals stay as they are."""
    np.subtract(parts[1:], parts[:-1], out=out)
    out *= shares
    out += pixels[:-1]


def _aligned(*shape: int) -> Pixels:
    """On a cache line, as a window's pixels are. Copying between the two is slow otherwise."""
    memory = np.empty(math.prod(shape) + 16, np.uint32)
    return memory[-memory.ctypes.data % 64 // 4 :][: math.prod(shape)].reshape(shape)


class Glass:
    """The face of the set, at one size and tuning. It repaints only around what changed."""

    def __init__(self, tuning: Tuning, window: tuple[int, int]) -> None:
        self.tuning, self.window = tuning, window
        self.area = tuning.fit(*window)
        visible = tuning.visible
        across = _axis(visible.width, self.area.width)
        self._columns = np.full(window[0], 2 * visible.width)  # black, beside the picture
        self._columns[self.area.slices[1]] = across.dots + across.on_seam * visible.width
        self._across = across
        self._column_shares = np.tile(across.shares, _BAND + 1)
        self._black = np.zeros((_BAND + 1, 1), np.uint32)
        self._down = _axis(visible.height, self.area.height)
        self._shades = _scan_line_shades(visible.height, self.area.height)
        # Kept between frames, since fresh memory of this size costs more than the sums do.
        rows = max(2 * _BAND, _BAND * self.area.height // visible.height) + 1
        self._scratch = _aligned(3, rows * window[0])
        self._shown: Indices | None = None

    def paint(self, frame: Indices, pixels: Pixels) -> Area | None:
        """Bring the window's pixels up to date, and return the part that changed."""
        shown, self._shown = self._shown, frame
        if shown is None:
            pixels.fill(0)
            self._paint_lines(frame, 0, len(frame), slice(None), pixels)
            return Area(0, 0, *self.window)
        differs = frame != shown
        changed = np.flatnonzero(differs.any(axis=1))
        if not changed.size:
            return None
        # A line shows in the seam above it and, through PAL's delay line, in the line below.
        first, end = max(changed[0] - 1, 0), min(changed[-1] + 2, len(frame))
        self._paint_lines(frame, first, end, self._span(differs), pixels)
        rows = self._rows(first, end)
        return self.area._replace(top=self.area.top + rows.start, height=rows.stop - rows.start)

    def _rows(self, first_line: int, end_line: int) -> slice:
        start, stop = self._down.dots.searchsorted((first_line, end_line))
        return slice(int(start), int(stop))

    def _span(self, differs: NDArray[np.bool_]) -> slice:
        """The columns of pixels to repaint. Whole rows are quicker, unless it spares many."""
        changed = np.flatnonzero(differs.any(axis=0))
        # A dot's colour bleeds into its neighbours, and each of those shows in the seam before it.
        start, stop = self._across.dots.searchsorted((changed[0] - 2, changed[-1] + 2))
        if 0 < stop - start <= self.window[0] * _WIDEST_SPAN:
            return slice(self.area.left + start, self.area.left + stop)
        return slice(None)

    def _paint_lines(
        self, frame: Indices, first: int, end: int, span: slice, pixels: Pixels
    ) -> None:
        picture, columns = pixels[self.area.top :, span], self._columns[span]
        size = self._scratch.shape[1] // self.window[0] * len(columns)
        wide, spare, band = (memory[:size].reshape(-1, len(columns)) for memory in self._scratch)
        is_whole = len(columns) == self.window[0]
        for start in range(first, end, _BAND):
            stop = min(start + _BAND, end)
            count, rows = stop - start + 1, self._rows(start, stop)
            lines, seams = wide[:count], wide[count : 2 * count - 1]
            self._dots_and_seams(frame, start, stop).take(columns, 1, lines, "wrap")
            parts = _parts(lines, _SEAM_BITS, spare[:count])
            _seams(lines, parts, self._down.shares[start:stop, np.newaxis], seams)
            sources = self._down.dots[rows] - start + self._down.on_seam[rows] * count
            # `take` is slow into part of each row, so a span is built apart and then copied.
            target = picture[rows] if is_whole else band[: len(sources)]
            wide.take(sources, 0, target, "wrap")
            if self.tuning.tube:
                shadow = _parts(target, _SHADE_BITS, spare[: len(target)])
                shadow *= self._shades[rows]
                target -= shadow
            if not is_whole:
                picture[rows] = target

    def _dots_and_seams(self, frame: Indices, start: int, stop: int) -> Pixels:
        """These lines and the one below. Each has its dots, the seams between them, and black."""
        lines = frame.take(np.arange(start - 1, stop + 1), axis=0, mode="clip")
        if self.tuning.tube:
            dots = composite_pixels(lines, self.tuning.standard.averages_colour)[1:]
        else:
            dots = plain_pixels(lines[1:])
        # All lines at once: the seam from a line's end to the next line's start has no share.
        flat, seams = dots.ravel(), np.zeros(dots.size, np.uint32)
        _seams(flat, _parts(flat, _SEAM_BITS), self._column_shares[: dots.size - 1], seams[:-1])
        return np.concatenate([dots, seams.reshape(dots.shape), self._black[: len(dots)]], axis=1)
