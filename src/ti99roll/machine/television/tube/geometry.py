"""Places on the glass and in the picture. Both are measured from -1 to 1."""

import math

import numpy as np

from ti99roll.machine.television.standards import Area, Tuning
from ti99roll.machine.television.tube.beam import Floats


def middles(count: int) -> Floats:
    """Of so many equal parts."""
    return (np.arange(1 - count, count, 2) / count).astype(np.float32)


def heights_of(down: Floats, lines: int) -> Floats:
    """In lines, from the middle of the first."""
    return (down + 1) * (lines / 2) - 0.5


def pixels_of(dots: Area, tuning: Tuning, picture: Area) -> Area:
    """The part of the picture that can show these dots of a frame, however the glass bends them."""
    visible, curve = tuning.visible, tuning.curve
    across = scaled(dots.left, dots.right, visible.width, picture.width, curve.across)
    down = scaled(dots.top, dots.bottom, visible.height, picture.height, curve.down)
    return Area(across.start, down.start, len(across), len(down))


def scaled(start: int, stop: int, old_size: int, size: int, bend: float) -> range:
    """A span at another size, widened by the furthest that a bend moves anything."""
    first, end = start / old_size - bend / 2, stop / old_size + bend / 2
    return range(max(math.floor(first * size), 0), min(math.ceil(end * size), size))
