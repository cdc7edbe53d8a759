"""Bar charts, to the dot."""

from collections.abc import Sequence

import numpy as np

from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.machine.chips.colours import Colour

_WIDEST_BAR = 16


def draw_bars(
    canvas: Canvas, column: int, width: int, axis: int, heights: Sequence[int], ink: Colour
) -> None:
    """Bars that stand on the line `axis`, or hang from it if negative, across `width` cells.

    Rising and hanging bars share no line, so they can be drawn apart and in different inks.
    """
    dots = width * 8
    pitch = max(1, min(dots // len(heights), _WIDEST_BAR))
    bar, offset = np.divmod(np.arange(dots), pitch)
    is_in_bar = (bar < len(heights)) & (offset < pitch - (pitch > 2) - (pitch > 8))
    tops = np.where(is_in_bar, np.take(heights, bar, mode="clip"), 0)
    if (tallest := int(tops.max())) > 0:
        canvas.picture(column, axis - tallest, tops > np.arange(tallest)[::-1, np.newaxis], ink)
    if (deepest := int(-tops.min())) > 0:
        canvas.picture(column, axis + 1, -tops > np.arange(deepest)[:, np.newaxis], ink)
    canvas.fill_lines(column, width, axis, axis + 1, Colour.WHITE)
