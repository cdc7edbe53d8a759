"""NTSC and PAL: the border around the chip's picture, and what overscan hides."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.uint8]

_DOT_CLOCK = 10_738_635 / 2
_DOTS_A_LINE = 342
_LEFT_BORDER, _RIGHT_BORDER = 13, 15
_WIDTH, _HEIGHT = 256, 192


class Standard(NamedTuple):
    lines: int
    top_border: int
    bottom_border: int
    pixel_aspect: float
    # The broadcast picture, from which overscan is cut, in the chip's dots and lines.
    broadcast_left: float
    broadcast_width: float
    broadcast_lines: int
    averages_colour: bool  # over two lines, as PAL's delay line does

    @property
    def frame_rate(self) -> float:
        return _DOT_CLOCK / _DOTS_A_LINE / self.lines


STANDARDS = {
    "ntsc": Standard(262, 27, 24, 8 / 7, -12.5, 282.7, 243, averages_colour=False),
    "pal": Standard(313, 51, 51, 14_750_000 / 2 / _DOT_CLOCK, -6.6, 279.2, 288, True),
}


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def moved(self, across: int, down: int) -> "Area":
        return self._replace(left=self.left + across, top=self.top + down)

    def grown(self, margin: int) -> "Area":
        width, height = self.width + 2 * margin, self.height + 2 * margin
        return Area(self.left - margin, self.top - margin, width, height)


class Tuning(NamedTuple):
    """How the set is adjusted."""

    standard: Standard
    overscan: int = 0  # per cent
    tube: bool = False

    @property
    def visible(self) -> Area:
        """The dots on view, counted from the top left of the chip's picture."""
        standard = self.standard
        lines = standard.top_border + _HEIGHT + standard.bottom_border
        if not self.overscan:
            width = _LEFT_BORDER + _WIDTH + _RIGHT_BORDER
            return Area(-_LEFT_BORDER, -standard.top_border, width, lines)
        share = self.overscan / 100
        left = round(standard.broadcast_left + standard.broadcast_width * share / 2)
        right = round(standard.broadcast_left + standard.broadcast_width * (1 - share / 2))
        height = standard.broadcast_lines * (1 - share)
        top = round((lines - height) / 2) - standard.top_border
        return Area(left, top, right - left, round(height))

    def frame(self, picture: Indices, backdrop: int) -> Indices:
        """What the set shows of the chip's picture, one index a dot."""
        standard, visible = self.standard, self.visible
        top = standard.top_border
        shape = (top + _HEIGHT + standard.bottom_border, _LEFT_BORDER + _WIDTH + _RIGHT_BORDER)
        bordered = np.full(shape, backdrop, np.uint8)
        bordered[Area(_LEFT_BORDER, top, _WIDTH, _HEIGHT).slices] = picture
        return bordered[visible.moved(_LEFT_BORDER, top).slices]

    def fit(self, width: int, height: int) -> Area:
        """The largest area of the right shape in the middle of a window."""
        visible = self.visible
        shape = visible.width * self.standard.pixel_aspect / visible.height
        fitted_width = max(1, min(width, round(height * shape)))
        fitted_height = max(1, min(height, round(width / shape)))
        left, top = (width - fitted_width) // 2, (height - fitted_height) // 2
        return Area(left, top, fitted_width, fitted_height)

    def dot_at(self, x: float, y: float, window: tuple[int, int]) -> tuple[int, int] | None:
        """The dot of the chip's picture under a point of the window, if any."""
        area, visible = self.fit(*window), self.visible
        across, down = (x + 0.5 - area.left) / area.width, (y + 0.5 - area.top) / area.height
        if not (0 <= across < 1 and 0 <= down < 1):
            return None
        return visible.left + int(across * visible.width), visible.top + int(down * visible.height)
