"""Paints frames at a window's size, with the tube off.

A dot seldom covers a whole number of pixels. So that strokes look equally wide, a pixel on the
seam between two dots mixes them by area. Every other pixel is a copy.
"""

from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.pixels import PALETTE_PIXELS, Pixels, Scratch, divide_channels
from ti99roll.machine.television.standards import Indices, Rect, Tuning

_Levels = TypeVar("_Levels", Pixels, Indices)

_SEAM_BITS = 4  # seams are placed to a sixteenth of a pixel
_BAND = 50  # lines painted together: few enough to stay in the processor's cache


class _Axis(NamedTuple):
    """How the pixels along one axis come from its dots."""

    dots: NDArray[np.intp]  # the dot in which each pixel starts
    on_seam: NDArray[np.bool_]  # whether the pixel reaches into the next
    shares: Pixels  # for each dot's seam, the next dot's share of it


@lru_cache
def _axis(dots: int, pixels: int) -> _Axis:
    dot, offset = np.divmod(np.arange(pixels) * dots, pixels)
    share = np.round((offset + dots - pixels) / dots * 2**_SEAM_BITS)
    on_seam = share > 0
    shares = np.zeros(dots, np.uint32)
    shares[dot[on_seam]] = share[on_seam]
    return _Axis(dot, on_seam, shares)


def _seams(pixels: _Levels, sixteenths: _Levels, shares: _Levels, out: _Levels) -> None:
    """Move each pixel, or row of pixels, some shares towards the next. Equals stay as they are."""
    np.subtract(sixteenths[1:], sixteenths[:-1], out=out)
    out *= shares
    out += pixels[:-1]


def enlarge_channel(channel: Indices, out: Indices) -> None:
    """Enlarge one channel of a picture, such as its brightness, with the seams of a `Scaler`."""
    columns = np.empty((out.shape[1], len(channel)), np.uint8)
    _enlarge_down(channel.T, columns)
    _enlarge_down(columns.T, out)


def _enlarge_down(channel: Indices, out: Indices) -> None:
    count, width = channel.shape
    down, both = _axis(count, len(out)), np.empty((2 * count - 1, width), np.uint8)
    lines, seams = both[:count], both[count:]
    lines[:] = channel
    sixteenths = lines // 2**_SEAM_BITS
    _seams(lines, sixteenths, down.shares[:-1, np.newaxis].astype(np.uint8), seams)
    both.take(down.dots + down.on_seam * count, 0, out, "wrap")


class Scaler:
    """Enlarges the lines of a frame to the rows of a window."""

    def __init__(self, tuning: Tuning, area: Rect, window_width: int) -> None:
        visible = tuning.visible
        across = _axis(visible.width, area.width)
        self._columns = np.full(window_width, 2 * visible.width)  # black, beside the picture
        self._columns[area.slices[1]] = across.dots + across.on_seam * visible.width
        self._column_shares = np.tile(across.shares, _BAND + 1)
        self._black = np.zeros((_BAND + 1, 1), np.uint32)
        self._down = _axis(visible.height, area.height)
        self._wide, self._spare = Scratch().array(np.uint32, 2, 2 * _BAND + 1, window_width)

    def repaint(self, frame: Indices, changed: range, picture: Pixels) -> slice:
        lines = range(max(changed.start - 1, 0), changed.stop)  # each shows in the seam above it
        for start in lines[::_BAND]:
            self._paint_lines(frame, start, min(start + _BAND, lines.stop), picture)
        return self._rows(lines.start, lines.stop)

    def _rows(self, first_line: int, end_line: int) -> slice:
        start, stop = self._down.dots.searchsorted((first_line, end_line))
        return slice(int(start), int(stop))

    def _paint_lines(self, frame: Indices, start: int, stop: int, picture: Pixels) -> None:
        count, rows = stop - start + 1, self._rows(start, stop)
        lines, seams = self._wide[:count], self._wide[count : 2 * count - 1]
        self._dots_and_seams(frame, start, stop).take(self._columns, 1, lines, "wrap")
        sixteenths = divide_channels(lines, _SEAM_BITS, self._spare[:count])
        _seams(lines, sixteenths, self._down.shares[start:stop, np.newaxis], seams)
        sources = self._down.dots[rows] - start + self._down.on_seam[rows] * count
        self._wide.take(sources, 0, picture[rows], "wrap")

    def _dots_and_seams(self, frame: Indices, start: int, stop: int) -> Pixels:
        """These lines and the one below. Each has its dots, the seams between them, and black."""
        dots = PALETTE_PIXELS.take(frame.take(np.arange(start, stop + 1), axis=0, mode="clip"))
        # All lines at once: the seam from a line's end to the next line's start has no share.
        flat, seams = dots.ravel(), np.zeros(dots.size, np.uint32)
        _seams(
            flat,
            divide_channels(flat, _SEAM_BITS),
            self._column_shares[: dots.size - 1],
            seams[:-1],
        )
        return np.concatenate([dots, seams.reshape(dots.shape), self._black[: len(dots)]], axis=1)
