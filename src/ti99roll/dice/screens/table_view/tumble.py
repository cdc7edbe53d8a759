"""A die in the air: a real cube, which spins, bounces and comes to rest on its face."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.screens.drawing.canvas import PIPS
from ti99roll.dice.screens.scene import TUMBLE_STEPS
from ti99roll.system.assets import Bits

Vectors = NDArray[np.float64]

HEADROOM = 2  # the lines above a resting die into which it may bounce

_WIDTH, _HEIGHT = 29, 30 + HEADROOM
_HALF_SIDE_AT_REST, _HALF_SIDE_IN_THE_AIR = 13, 9
_PIP_SPACING, _PIP_RADIUS, _EDGE = 0.54, 0.21, 0.1  # in halves of a side
# Each of the five dice spins about an axis of its own: across, down, and towards the player.
_AXES = [(1, 0.7, 0.5), (-0.6, 1, -0.6), (1, -0.8, -0.4), (0.7, 1, 0.7), (-1, -0.6, 0.5)]


@cache
def tumbling_cube(face: int, place: int, steps_left: int) -> Bits:
    """Return the dots of a die in the air, which will show `face` when no steps are left."""
    to_go = steps_left / TUMBLE_STEPS
    # Less than a whole turn, or the face would be seen before the end.
    turn = _rotation(_AXES[place], 1.8 * math.pi * to_go**1.15)
    # It shrinks as it turns, so that its corners stay within its place.
    reach = np.abs(turn[:2]).sum(axis=1).max()
    half_side = min(_HALF_SIDE_AT_REST / reach**0.75, _WIDTH / 2 / reach)
    half_side = max(half_side, _HALF_SIDE_IN_THE_AIR)
    height = HEADROOM * min(to_go * 1.3, 1) * abs(math.sin(2.5 * math.pi * to_go))
    middle_y = _HEIGHT - half_side * np.abs(turn[1]).sum() - height
    ys, xs = np.indices((_HEIGHT, _WIDTH)) + 0.5
    seen = np.stack([xs - _WIDTH / 2, ys - max(middle_y, _WIDTH / 2 - 1)], axis=-1) / half_side
    dots = np.zeros((_HEIGHT, _WIDTH), np.bool_)
    for axis, number in enumerate(_faces_on_axes(face)):
        dots |= _side(seen, turn, axis, number)
    return dots


def _faces_on_axes(front: int) -> tuple[int, int, int]:
    """Return the faces on the cube's right, bottom and front. Opposite faces add up to seven."""
    right, bottom = (face for face in (1, 2, 3) if face not in (front, 7 - front))
    return right, bottom, front


def _side(seen: Vectors, turn: Vectors, axis: int, face: int) -> NDArray[np.bool_]:
    """Return the dots of whichever side on this axis is turned towards the player."""
    normal = turn[:, axis]
    if normal[2] < 0:
        normal, face = -normal, 7 - face
    if normal[2] < 0.12:  # edge on
        return np.zeros(seen.shape[:2], np.bool_)
    on_side = (seen - normal[:2]) @ np.linalg.inv(np.delete(turn[:2], axis, axis=1)).T
    across, down = on_side[..., 0], on_side[..., 1]
    dots: NDArray[np.bool_] = np.maximum(abs(across), abs(down)) < 1 - _EDGE * (1.3 - normal[2])
    for x, y in PIPS[face]:
        dots &= (across - x * _PIP_SPACING) ** 2 + (down - y * _PIP_SPACING) ** 2 > _PIP_RADIUS**2
    return dots


def _rotation(axis: tuple[float, float, float], angle: float) -> Vectors:
    x, y, z = np.divide(axis, math.hypot(*axis))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    turn: Vectors = np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
    return turn
