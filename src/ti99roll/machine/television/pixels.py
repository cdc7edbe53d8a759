"""Pixels as a window holds them, and sums that work on all their channels at once."""

import math
import threading
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.colours import PALETTE

Pixels = NDArray[np.uint32]  # 0x00RRGGBB
Mapper = Callable[[Callable[[Any], None], Iterable[Any]], Iterable[None]]  # `map`, or a pool's

# Each colour's blue, green, red and a spare, as a pixel lies in memory.
CHANNELS = np.zeros((16, 4), np.uint8)
CHANNELS[:, 2::-1] = PALETTE
PALETTE_PIXELS = CHANNELS.view(np.uint32)[:, 0]
GREY_STEP = 0x010101
_CACHE_LINE = 64

_Item = TypeVar("_Item", bound=np.generic)


def divide_channels(pixels: Pixels, bits: int, out: Pixels | None = None) -> Pixels:
    """Divide every channel by 2**bits, so that it can be multiplied without overflowing."""
    divided: Pixels = np.right_shift(pixels, bits, out=out)
    divided &= (0xFF >> bits) * GREY_STEP
    return divided


class Scratch(threading.local):
    """A reusable buffer, of which each thread has its own.

    Allocating an array of a picture's size takes longer than filling it.
    """

    def __init__(self) -> None:
        self._memory = np.empty(0, np.uint8)

    def array(self, kind: type[_Item], *shape: int) -> NDArray[_Item]:
        """Return an uninitialised array, which shares its memory with the last one returned."""
        size = math.prod(shape) * np.dtype(kind).itemsize
        if size > len(self._memory):
            # On a cache line, as a window's pixels are. Copying between the two is slow otherwise.
            memory = np.empty(size + _CACHE_LINE, np.uint8)
            self._memory = memory[-memory.ctypes.data % _CACHE_LINE :][:size]
        return np.ndarray(shape, kind, self._memory)
