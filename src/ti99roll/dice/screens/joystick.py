"""The joystick works any screen by moving two markers among its hotspots."""

from collections.abc import Sequence

from ti99roll.dice.screens.drawing.canvas import Hotspot, Region
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.registers import HEIGHT

# Across and down.
STEPS = {Stick.LEFT: (-1, 0), Stick.RIGHT: (1, 0), Stick.UP: (0, -1), Stick.DOWN: (0, 1)}
_STRAYING = 4  # how much more a dot to one side counts than a dot ahead


def focused(hotspots: Sequence[Hotspot], focus: tuple[int, int] | None) -> Hotspot | None:
    """Return the hotspot nearest to a dot, or with no dot the one where the joystick starts."""
    reachable = [spot for spot in hotspots if not spot.mouse_only]
    if focus is None:
        return max(reachable, key=lambda spot: spot.is_home, default=None)
    here = Region(*focus, *focus)
    return min(reachable, key=lambda spot: sum(_gaps(here, spot.area)), default=None)


def neighbour(hotspots: Sequence[Hotspot], start: Hotspot, step: tuple[int, int]) -> Hotspot | None:
    """Return the next hotspot in a direction. Up and down wrap, and left and right do not."""
    distances = [
        (distance, number)
        for number, spot in enumerate(hotspots)
        if not spot.mouse_only and (distance := _distance(start.area, spot.area, *step))
    ]
    return hotspots[min(distances)[1]] if distances else None


def _distance(start: Region, area: Region, across: int, down: int) -> tuple[int, int] | None:
    """Return a key that sorts regions by nearness, or None for one that lies another way."""
    gap_across, gap_down = _gaps(start, area)
    (x, y), (start_x, start_y) = area.middle, start.middle
    if across:
        is_beside = area.left >= start.right if across > 0 else area.right <= start.left
        strayed = _STRAYING * _STRAYING * gap_down
        return (gap_across + strayed, abs(y - start_y)) if is_beside else None
    if start.top <= y < start.bottom or area.top <= start_y < area.bottom:
        return None
    return (y - start_y) * down % HEIGHT + _STRAYING * gap_across, abs(x - start_x)


def _gaps(one: Region, other: Region) -> tuple[int, int]:
    """Count the dots between two regions, across and down. Those that only touch are one apart."""
    return (
        max(0, other.left - one.right + 1, one.left - other.right + 1),
        max(0, other.top - one.bottom + 1, one.top - other.bottom + 1),
    )
