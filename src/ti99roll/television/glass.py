"""Paints frames at a window's size.

A dot seldom covers a whole number of pixels. So that strokes look equally wide, a pixel on the
seam between two dots mixes them by area. Every other pixel is a copy. Dots and seams are worked
out at about twice the frame's size, and only the copying happens at the window's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.television.colour import Light, composite_light, plain_light
from ti99roll.television.standards import Area, Indices, Tuning

Pixels = NDArray[np.uint32]  # 0x00RRGGBB

_WHOLE = 256
_BAND = 32  # lines painted together: few enough to stay in the processor's cache
_SCAN_LINE_DEPTH = 0.3


class _Axis(NamedTuple):
    """How the pixels along one axis come from its dots."""

    dots: NDArray[np.intp]  # the dot in which each pixel starts
    on_seam: NDArray[np.bool_]  # whether the pixel reaches into the next
    shares: NDArray[np.uint16]  # each dot's part in the seam that follows it


def _axis(dots: int, pixels: int) -> _Axis:
    dot, offset = np.divmod(np.arange(pixels) * dots, pixels)
    share = np.minimum((pixels - offset) * _WHOLE // dots, _WHOLE)
    on_seam = share < _WHOLE
    shares = np.full(dots, _WHOLE, np.uint16)
    shares[dot[on_seam]] = share[on_seam]
    return _Axis(dot, on_seam, shares)


def _scan_line_gains(lines: int, rows: int) -> NDArray[np.uint16]:
    """A pure cosine has no harmonics to beat against the rows, so it leaves no moire.

    Near two rows a line it would beat by itself, so there it fades out.
    """
    depth = _SCAN_LINE_DEPTH * min(max((rows / lines - 2.2) / 0.6, 0), 1)
    darkness = (1 + np.cos(2 * np.pi * (np.arange(rows) + 0.5) * lines / rows)) / 2
    gains: NDArray[np.uint16] = (_WHOLE * (1 - depth * darkness)).round().astype(np.uint16)
    return gains


def _mix(first: Light, second: Light, share: NDArray[np.uint16], out: Light) -> None:
    # Wraps on the way, but the sum is that of two shares and fits 16 bits.
    np.subtract(first, second, out=out)
    out *= share
    out += second << 8
    out >>= 8


def _packed(light: Light) -> Pixels:
    return light.astype(np.uint8).view(np.uint32)[..., 0]


class Glass:
    """The face of the set, at one size and tuning. It repaints only the lines that changed."""

    def __init__(self, tuning: Tuning, window: tuple[int, int]) -> None:
        self.tuning, self.window = tuning, window
        self.area = tuning.fit(*window)
        visible = tuning.visible
        across = _axis(visible.width, self.area.width)
        self._columns = across.dots + across.on_seam * visible.width
        self._column_shares = across.shares.repeat(4).reshape(-1, 4)
        self._down = _axis(visible.height, self.area.height)
        self._gains = _scan_line_gains(visible.height, self.area.height)
        self._shown: Indices | None = None

    def paint(self, frame: Indices, pixels: Pixels) -> Area | None:
        """Bring the window's pixels up to date, and return the part that changed."""
        if self._shown is None:
            pixels.fill(0)
            self._paint_lines(frame, 0, len(frame), pixels[self.area.slices])
            self._shown = frame
            return Area(0, 0, *self.window)
        changed = np.flatnonzero((frame != self._shown).any(axis=1))
        self._shown = frame
        if not changed.size:
            return None
        # A line shows in the seam above it and, through PAL's delay line, in the line below.
        first, end = max(changed[0] - 1, 0), min(changed[-1] + 2, len(frame))
        self._paint_lines(frame, first, end, pixels[self.area.slices])
        rows = self._rows(first, end)
        return self.area._replace(top=self.area.top + rows.start, height=rows.stop - rows.start)

    def _rows(self, first_line: int, end_line: int) -> slice:
        start, stop = self._down.dots.searchsorted([first_line, end_line])
        return slice(int(start), int(stop))

    def _paint_lines(self, frame: Indices, first: int, end: int, picture: Pixels) -> None:
        for start in range(first, end, _BAND):
            stop = min(start + _BAND, end)
            rows = self._rows(start, stop)
            light = self._dots_and_seams(frame, start, stop)
            sources = self._down.dots[rows] - start + self._down.on_seam[rows] * (stop - start + 1)
            if self.tuning.tube:
                lit = light.take(sources, axis=0)
                lit *= self._gains[rows, np.newaxis, np.newaxis]
                lit >>= 8
                _packed(lit).take(self._columns, axis=1, out=picture[rows], mode="wrap")
            else:
                widened = _packed(light).take(self._columns, axis=1, mode="wrap")
                widened.take(sources, axis=0, out=picture[rows], mode="wrap")

    def _dots_and_seams(self, frame: Indices, start: int, stop: int) -> Light:
        """Some lines and the one below, then the seams between them; likewise along each line."""
        lines = frame.take(np.arange(start - 1, stop + 1), axis=0, mode="clip")
        if self.tuning.tube:
            dots = composite_light(lines, self.tuning.standard.averages_colour)[1:]
        else:
            dots = plain_light(lines[1:])
        count, width, _ = dots.shape
        light = np.empty((2 * count - 1, 2 * width - 1, 4), np.uint16)
        light[:count, :width] = dots
        _mix(dots[:, :-1], dots[:, 1:], self._column_shares[:-1], light[:count, width:])
        shares = self._down.shares[start:stop, np.newaxis, np.newaxis]
        _mix(light[: count - 1], light[1:count], shares, light[count:])
        return light
