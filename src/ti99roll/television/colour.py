"""Colour indices to light: plainly, or as a composite signal leaves them."""

import numpy as np
from numpy.typing import NDArray

from ti99roll.television.standards import Indices

# Blue, green, red and a spare: the order of a window's pixels, wide enough for weighted sums.
Light = NDArray[np.uint16]

# The data manual's signal levels as red, green and blue.
PALETTE = bytes.fromhex(
    "000000 000000 21C842 5EDC78 5455ED 7D76FC D4524D 42EBF5"
    "FC5554 FF7978 D4C154 E6CE80 21B03B C95BBA CCCCCC FFFFFF"
)

_LIGHT = np.zeros((16, 4), np.uint16)
_LIGHT[:, 2::-1] = np.frombuffer(PALETTE, np.uint8).reshape(16, 3)
_BRIGHTNESS = (_LIGHT * [0.114, 0.587, 0.299, 0]).sum(axis=1, keepdims=True).round()
_LUMA = (_BRIGHTNESS * [1, 1, 1, 0]).astype(np.int16)
_CHROMA = _LIGHT.astype(np.int16) - _LUMA


def plain_light(frame: Indices) -> Light:
    return _LIGHT.take(frame, axis=0)


def composite_light(frame: Indices, averages_lines: bool) -> Light:
    """Brightness stays sharp, while colour spreads a dot to each side and, on PAL, a line down."""
    widened = np.concatenate([frame[:, :1], frame, frame[:, -1:]], axis=1)
    chroma = _CHROMA.take(widened, axis=0)
    spread = (chroma[:, :-2] + chroma[:, 2:]) * 5 + chroma[:, 1:-1] * 6
    spread += np.concatenate([spread[:1], spread[:-1]]) if averages_lines else spread
    spread >>= 5
    spread += _LUMA.take(frame, axis=0)
    light: Light = spread.clip(np.int16(0), np.int16(255), out=spread).view(np.uint16)
    return light
