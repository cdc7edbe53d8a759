"""The joystick works any screen by moving two markers among its hotspots."""

from collections.abc import Sequence

from ti99roll.dice.screens.drawing.canvas import ROWS, Canvas, Cells, Hotspot, Sprite
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.system.assets import pictures

# In columns and rows.
STEPS = {Stick.LEFT: (-1, 0), Stick.RIGHT: (1, 0), Stick.UP: (0, -1), Stick.DOWN: (0, 1)}


def focused(hotspots: Sequence[Hotspot], focus: tuple[int, int] | None) -> Hotspot | None:
    """The hotspot nearest to a cell, or with no cell the screen's home."""
    reachable = [spot for spot in hotspots if not spot.mouse_only]
    if focus is None:
        return max(reachable, key=lambda spot: spot.is_home, default=None)
    here = Cells(*focus, 1, 1)
    return min(reachable, key=lambda spot: sum(_gaps(here, spot.cells)), default=None)


def neighbour(hotspots: Sequence[Hotspot], start: Hotspot, step: tuple[int, int]) -> Hotspot | None:
    """The next hotspot in a direction: along the same row, or up and down with wrapping."""
    distances = [
        (distance, number)
        for number, spot in enumerate(hotspots)
        if not spot.mouse_only and spot.is_on_card == start.is_on_card
        if (distance := _distance(start.cells, spot.cells, *step))
    ]
    return hotspots[min(distances)[1]] if distances else None


def _distance(start: Cells, cells: Cells, across: int, down: int) -> tuple[int, int] | None:
    """What to sort by, or None for cells that do not lie that way."""
    columns_apart, rows_apart = _gaps(start, cells)
    if across:
        ahead = (cells.column - start.column) * across
        return (ahead, 0) if ahead > 0 and not rows_apart else None
    if not rows_apart:
        return None
    ahead = (cells.row - start.row) * down % ROWS
    return ahead + 3 * columns_apart, abs(cells.column - start.column)


def _gaps(one: Cells, other: Cells) -> tuple[int, int]:
    """The steps from one area to another, across and down: 0 where they overlap."""
    return (
        max(0, other.column - one.right + 1, one.column - other.right + 1),
        max(0, other.row - one.bottom + 1, one.row - other.bottom + 1),
    )


def draw_markers(canvas: Canvas, cells: Cells) -> None:
    """A marker at each side, outlined so that it shows on any colour: four sprites."""
    art = pictures("sprites.txt")
    y = cells.row * 8 + cells.height * 4 - len(art["marker"]) // 2
    canvas.sprites[:0] = [
        Sprite(x, y, art[shape][:, ::flip], colour)
        for shape, colour in (("marker", Colour.LIGHT_YELLOW), ("outline", Colour.BLACK))
        for x, flip in ((cells.column * 8 - 6, 1), (cells.right * 8 - 2, -1))
    ]
