"""Places on the glass and in the picture. Both are measured from -1 to 1."""

import numpy as np

from ti99roll.machine.television.tube.beam import Floats


def middles(count: int) -> Floats:
    """Of so many equal parts."""
    return (np.arange(1 - count, count, 2) / count).astype(np.float32)


def heights_of(down: Floats, lines: int) -> Floats:
    """In lines, from the middle of the first."""
    return (down + 1) * (lines / 2) - 0.5
