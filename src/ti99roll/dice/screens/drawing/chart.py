"""Bar charts."""

from collections.abc import Sequence

from ti99roll.dice.screens.drawing.canvas import LEFT, SAFE_WIDTH, Area, Canvas
from ti99roll.machine.chips.colours import Colour

_PITCH, _WIDTH = 16, 12


def bar_places(count: int) -> range:
    """The left dot of each, with all of them in the middle of the page."""
    left = (LEFT + SAFE_WIDTH // 2 - count) * 8
    return range(left, left + _PITCH * count, _PITCH)


def draw_axis(canvas: Canvas, axis: int) -> None:
    canvas.bar(Area(LEFT * 8, axis - 1, (LEFT + SAFE_WIDTH) * 8, axis), canvas.theme.tint)


def draw_bars(canvas: Canvas, axis: int, heights: Sequence[int], colour: Colour) -> None:
    """They stand on the line `axis`, or hang from it if they are negative."""
    for left, height in zip(bar_places(len(heights)), heights, strict=True):
        top, bottom = (axis - 1 - height, axis) if height > 0 else (axis, axis - height)
        if height:
            canvas.bar(Area(left, top, left + _WIDTH, bottom), colour)


def draw_luck(canvas: Canvas, axis: int, heights: Sequence[int]) -> None:
    draw_axis(canvas, axis)
    draw_bars(canvas, axis, [max(height, 0) for height in heights], Colour.DARK_GREEN)
    draw_bars(canvas, axis, [min(height, 0) for height in heights], canvas.theme.accent)
