"""Memory for sums in progress. Fresh memory of a picture's size costs more than the sums do."""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_Item = TypeVar("_Item", bound=np.generic)

_CACHE_LINE = 64


class Scratch:
    def __init__(self) -> None:
        self._memory = np.empty(0, np.uint8)

    def array(self, kind: type[_Item], *shape: int) -> NDArray[_Item]:
        """It takes the place of the last one asked for, and holds rubbish."""
        size = math.prod(shape) * np.dtype(kind).itemsize
        if size > len(self._memory):
            # On a cache line, as a window's pixels are. Copying between the two is slow otherwise.
            memory = np.empty(size + _CACHE_LINE, np.uint8)
            self._memory = memory[-memory.ctypes.data % _CACHE_LINE :][:size]
        return np.ndarray(shape, kind, self._memory)
