"""A studio monitor's guides: the whole picture, with what overscan would hide marked on it."""

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.television.standards import Area, Indices, Tuning

SAFE_AREA = Area(16, 0, WIDTH - 32, HEIGHT)  # columns 2 to 29, which no setting touches

_REDS = (Colour.DARK_RED, Colour.MEDIUM_RED, Colour.LIGHT_RED, Colour.MAGENTA)
_BLACKS = (Colour.TRANSPARENT, Colour.BLACK)


def on_view(tuning: Tuning) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of the chip's own dots that the set shows."""
    left, top, width, height = tuning.visible
    return max(left, 0), max(top, 0), min(left + width, WIDTH), min(top + height, HEIGHT)


def _lost_dots(picture: Indices, backdrop: int, tuning: Tuning) -> NDArray[np.bool_]:
    """The chip's dots that are out of view, and that would have stood out from the backdrop."""
    left, top, right, bottom = on_view(tuning)
    lost: NDArray[np.bool_] = picture != backdrop
    lost[top:bottom, left:right] = False
    return lost


def count_lost_dots(picture: Indices, backdrop: int, tuning: Tuning) -> int:
    return int(_lost_dots(picture, backdrop, tuning).sum())


def frame_with_guides(picture: Indices, backdrop: int, tuning: Tuning) -> Indices:
    """The frame without overscan. What it would hide is hatched, and lost dots stand out there."""
    whole = tuning._replace(overscan=0)
    frame = whole.frame(picture, backdrop).copy()
    lines, columns = np.indices(frame.shape)

    def in_frame(area: Area) -> tuple[slice, slice]:
        return area.moved(-whole.visible.left, -whole.visible.top).slices

    hatching = (lines + columns) % 4 == 0
    hatching[in_frame(tuning.visible)] = False
    frame[hatching] = Colour.GREY if backdrop in _BLACKS else Colour.BLACK

    lost_colour = Colour.WHITE if backdrop in _REDS else Colour.MEDIUM_RED
    frame[in_frame(Area(0, 0, WIDTH, HEIGHT))][_lost_dots(picture, backdrop, tuning)] = lost_colour

    outline = np.zeros(frame.shape, np.bool_)
    outline[in_frame(SAFE_AREA.grown(1))] = True
    outline[in_frame(SAFE_AREA)] = False
    frame[outline] = np.where((lines + columns) % 8 < 4, Colour.WHITE, Colour.BLACK)[outline]
    return frame
