"""Colour indices to light: plainly, or as a composite signal leaves them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.palette import PALETTE
from ti99roll.machine.television.standards import Indices

Pixels = NDArray[np.uint32]  # 0x00RRGGBB
Signal = NDArray[np.int16]  # four channels a dot, which may stray outside 0 to 255

_CHANNELS = np.zeros((16, 4), np.uint8)  # blue, green, red and a spare, as a pixel lies in memory
_CHANNELS[:, 2::-1] = PALETTE
_PIXELS = _CHANNELS.view(np.uint32)[:, 0]
_BRIGHTNESS_WEIGHTS = (0.114, 0.587, 0.299, 0)
_BLEED = 0.3  # each neighbour's part in a dot's colour


def plain_pixels(frame: Indices) -> Pixels:
    return _PIXELS.take(frame)


def composite_pixels(frame: Indices, averages_lines: bool) -> Pixels:
    """Brightness stays sharp, while colour spreads a dot to each side and, on PAL, a line down."""
    dots = np.concatenate([frame[:, :1], frame, frame[:, -1:]], axis=1, dtype=np.uint16)
    trios = dots[:, :-2] << 8 | dots[:, 1:-1] << 4 | dots[:, 2:]
    whole, own_part, passed_down = _trio_tables()
    if not averages_lines:
        return whole.take(trios)
    channels = own_part.take(trios, axis=0)
    channels += passed_down.take(np.concatenate([trios[:1], trios[:-1]]), axis=0)
    return _packed(channels)


@cache
def _trio_tables() -> tuple[Pixels, Signal, Signal]:
    """For each three neighbouring dots: the middle one's pixel, and the two parts that PAL adds."""
    luma = np.outer(_CHANNELS @ _BRIGHTNESS_WEIGHTS, (1, 1, 1, 0))
    chroma = _CHANNELS - luma
    left, middle, right = np.indices((16, 16, 16)).reshape(3, -1)
    spread = (chroma[left] + chroma[right]) * _BLEED + chroma[middle] * (1 - 2 * _BLEED)
    whole = (luma[middle] + spread).round().astype(np.int16)
    passed_down = (spread / 2).round().astype(np.int16)
    return _packed(whole), whole - passed_down, passed_down


def _packed(channels: Signal) -> Pixels:
    bounded = channels.clip(np.int16(0), np.int16(255)).astype(np.uint8)
    pixels: Pixels = bounded.view(np.uint32)[..., 0]
    return pixels
