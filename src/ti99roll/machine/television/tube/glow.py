"""Glow: light that scatters inside the glass. It shows wherever the picture is darker than it."""

import numpy as np

from ti99roll.machine.television.pixels import CHANNELS
from ti99roll.machine.television.standards import Indices
from ti99roll.machine.television.tube.decoder import Levels
from ti99roll.machine.television.tube.signal import SAMPLES_A_DOT

REACH = 7  # dots and lines
_STRIDES = (1, 2, 4, 1, 2, 4)  # adding a shifted copy at each of these blurs, and multiplies by 64
_STRENGTH = 0.36
_BRIGHTEST = 42  # which keeps black letters black on a bright ground

# A dot's four channels lie in one word, and none grows enough to carry into the next.
_SCATTERED = (CHANNELS * _STRENGTH).round().astype(np.uint16).view(np.uint64)[:, 0]


def glow(dots: Indices) -> Levels:
    """At the decoder's samples, for all but a margin of REACH around the dots."""
    lines, width = dots.shape
    # As one long line, which is quicker. What runs over the ends falls in the margins.
    light = _SCATTERED.take(dots.ravel())
    channels = light.view(np.uint16)
    for distance in (width, 1):
        for stride in _STRIDES:
            light[: -stride * distance] += light[stride * distance :]
        channels >>= len(_STRIDES)
    channels.clip(np.uint16(0), np.uint16(_BRIGHTEST), channels)
    inside = channels.reshape(lines, width, 4)[: -2 * REACH, : -2 * REACH]
    return inside.repeat(SAMPLES_A_DOT, axis=1)
