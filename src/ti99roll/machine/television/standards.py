"""How a set can be adjusted (NTSC or PAL, signal, glass, overscan), and what it then shows."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import HEIGHT, WIDTH

Indices = NDArray[np.uint8]
_Place = TypeVar("_Place", float, NDArray[np.float32])

DOT_CLOCK = 10_738_635 / 2
_DOTS_A_LINE = 342
_LEFT_BORDER, _RIGHT_BORDER = 13, 15


class Standard(NamedTuple):
    """The timing and geometry of NTSC or PAL."""

    lines: int
    top_border: int
    bottom_border: int
    pixel_aspect: float
    # The broadcast picture, from which overscan is cut, in the chip's dots and lines.
    broadcast_left: float
    broadcast_width: float
    broadcast_lines: int
    carrier: float  # of the colour, in hertz
    is_pal: bool

    @property
    def frame_rate(self) -> float:
        return DOT_CLOCK / _DOTS_A_LINE / self.lines


STANDARDS = {
    "ntsc": Standard(262, 27, 24, 8 / 7, -12.5, 282.7, 243, DOT_CLOCK * 2 / 3, False),
    "pal": Standard(313, 51, 51, 14_750_000 / 2 / DOT_CLOCK, -6.6, 279.2, 288, 4_433_618.75, True),
}


class Signal(NamedTuple):
    """The quality of the signal, as the widths of the set's filters in hertz."""

    luma: float
    trap: float  # which keeps the carrier out of the brightness
    chroma: float
    crosstalk: float  # from 0, as if colour had its own wires, to 1


SIGNALS = {
    "clean": Signal(4.2e6, 0.6e6, 0.9e6, 0.35),
    "composite": Signal(4.2e6, 0.6e6, 0.6e6, 1),
    "rf": Signal(3.0e6, 0.7e6, 0.5e6, 1),
}


class Curve(NamedTuple):
    """How much the glass bulges. Its methods find the place in the picture behind a point of it.

    Places run from -1 to 1, across and down.
    """

    across: float
    down: float

    def down_picture(self, across_glass: _Place, down_glass: _Place) -> _Place:
        return down_glass * (1 + self.down * across_glass**2)

    def across_picture(self, across_glass: _Place, down_picture: _Place) -> _Place:
        return across_glass * (1 + self.across * down_picture**2)


GLASSES = {"curved": Curve(0.018, 0.026), "flat": Curve(0, 0)}


class Rect(NamedTuple):
    """A rectangle of dots or pixels, by its top left corner and its size."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        """The rectangle as an index into an array of rows."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def moved(self, across: int, down: int) -> "Rect":
        return self._replace(left=self.left + across, top=self.top + down)

    def grown(self, margin: int) -> "Rect":
        width, height = self.width + 2 * margin, self.height + 2 * margin
        return Rect(self.left - margin, self.top - margin, width, height)


class Tuning(NamedTuple):
    """All of a television's settings at one moment, and the geometry that follows from them."""

    standard: Standard
    overscan: int = 0  # per cent
    tube: bool = False
    signal: str = "clean"
    glass: str = "curved"

    @property
    def curve(self) -> Curve:
        return GLASSES[self.glass if self.tube else "flat"]

    @property
    def visible(self) -> Rect:
        """The dots on view, counted from the top left of the chip's picture."""
        standard = self.standard
        lines = standard.top_border + HEIGHT + standard.bottom_border
        if not self.overscan:
            width = _LEFT_BORDER + WIDTH + _RIGHT_BORDER
            return Rect(-_LEFT_BORDER, -standard.top_border, width, lines)
        share = self.overscan / 100
        left = round(standard.broadcast_left + standard.broadcast_width * share / 2)
        right = round(standard.broadcast_left + standard.broadcast_width * (1 - share / 2))
        height = standard.broadcast_lines * (1 - share)
        top = round((lines - height) / 2) - standard.top_border
        return Rect(left, top, right - left, round(height))

    def frame(self, picture: Indices, backdrop: int) -> Indices:
        """Add the border to the chip's picture, and cut off what overscan hides."""
        standard, visible = self.standard, self.visible
        top = standard.top_border
        shape = (top + HEIGHT + standard.bottom_border, _LEFT_BORDER + WIDTH + _RIGHT_BORDER)
        bordered = np.full(shape, backdrop, np.uint8)
        bordered[Rect(_LEFT_BORDER, top, WIDTH, HEIGHT).slices] = picture
        return bordered[visible.moved(_LEFT_BORDER, top).slices]

    def fit(self, width: int, height: int) -> Rect:
        """The largest area of the right shape in the middle of a window."""
        visible = self.visible
        shape = visible.width * self.standard.pixel_aspect / visible.height
        fitted_width = max(1, min(width, round(height * shape)))
        fitted_height = max(1, min(height, round(width / shape)))
        left, top = (width - fitted_width) // 2, (height - fitted_height) // 2
        return Rect(left, top, fitted_width, fitted_height)

    def dot_at(self, x: float, y: float, window: tuple[int, int]) -> tuple[int, int] | None:
        """The dot of the chip's picture under a point of the window, if any."""
        area, visible = self.fit(*window), self.visible
        across_glass = 2 * (x + 0.5 - area.left) / area.width - 1
        down_picture = self.curve.down_picture(
            across_glass, 2 * (y + 0.5 - area.top) / area.height - 1
        )
        across_picture = self.curve.across_picture(across_glass, down_picture)
        across, down = (across_picture + 1) / 2, (down_picture + 1) / 2
        if not (0 <= across < 1 and 0 <= down < 1):
            return None
        return visible.left + int(across * visible.width), visible.top + int(down * visible.height)


# What overscan hides

PERIOD_OVERSCAN = 12
_BRITISH = Tuning(STANDARDS["pal"], PERIOD_OVERSCAN)
_SAFE_AREA = Rect(16, 0, WIDTH - 32, HEIGHT)  # columns 2 to 29, which no setting touches

_REDS = (Colour.DARK_RED, Colour.MEDIUM_RED, Colour.LIGHT_RED, Colour.MAGENTA)
_BLACKS = (Colour.TRANSPARENT, Colour.BLACK)


def with_overscan(tuning: Tuning) -> Tuning:
    """Return the set to judge losses by: this one or, if it hides nothing, a British one."""
    return tuning if tuning.overscan else _BRITISH


def dots_on_view(tuning: Tuning) -> tuple[int, int, int, int]:
    """Return the left, top, right and bottom of the chip's own dots that the set shows."""
    left, top, width, height = tuning.visible
    return max(left, 0), max(top, 0), min(left + width, WIDTH), min(top + height, HEIGHT)


def lost_dots(picture: Indices, backdrop: int, tuning: Tuning) -> NDArray[np.bool_]:
    """Mark the dots that are out of view, and that would have stood out from the backdrop."""
    left, top, right, bottom = dots_on_view(tuning)
    lost: NDArray[np.bool_] = picture != backdrop
    lost[top:bottom, left:right] = False
    return lost


def count_lost_dots(picture: Indices, backdrop: int, tuning: Tuning) -> int:
    """Count the dots that overscan hides and that differ from the backdrop."""
    return int(lost_dots(picture, backdrop, tuning).sum())


def colour_of_lost_dots(backdrop: int) -> Colour:
    return Colour.WHITE if backdrop in _REDS else Colour.MEDIUM_RED


def frame_with_guides(picture: Indices, backdrop: int, tuning: Tuning) -> Indices:
    """Draw the whole frame, with what overscan would hide hatched and the lost dots marked."""
    whole, tuning = tuning._replace(overscan=0), with_overscan(tuning)
    frame = whole.frame(picture, backdrop).copy()
    lines, columns = np.indices(frame.shape)

    def in_frame(area: Rect) -> tuple[slice, slice]:
        area = area.moved(-whole.visible.left, -whole.visible.top)
        return np.s_[max(area.top, 0) : area.bottom, area.left : area.right]  # PAL has more lines

    hatching = (lines + columns) % 4 == 0
    hatching[in_frame(tuning.visible)] = False
    frame[hatching] = Colour.GREY if backdrop in _BLACKS else Colour.BLACK

    lost_colour = colour_of_lost_dots(backdrop)
    frame[in_frame(Rect(0, 0, WIDTH, HEIGHT))][lost_dots(picture, backdrop, tuning)] = lost_colour

    outline = np.zeros(frame.shape, np.bool_)
    outline[in_frame(_SAFE_AREA.grown(1))] = True
    outline[in_frame(_SAFE_AREA)] = False
    frame[outline] = np.where((lines + columns) % 8 < 4, Colour.WHITE, Colour.BLACK)[outline]
    return frame
