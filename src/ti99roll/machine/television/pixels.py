"""Pixels as a window holds them, and sums that work on all their channels at once."""

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.palette import PALETTE

Pixels = NDArray[np.uint32]  # 0x00RRGGBB

# Each colour's blue, green, red and a spare, as a pixel lies in memory.
CHANNELS = np.zeros((16, 4), np.uint8)
CHANNELS[:, 2::-1] = PALETTE
PALETTE_PIXELS = CHANNELS.view(np.uint32)[:, 0]
GREY_STEP = 0x010101


def parts(pixels: Pixels, bits: int, out: Pixels | None = None) -> Pixels:
    """Divide each channel, which leaves it room to be multiplied without carrying into the next."""
    divided: Pixels = np.right_shift(pixels, bits, out=out)
    divided &= (0xFF >> bits) * GREY_STEP
    return divided
