"""The beam: how the decoded samples of a line become light on rows of pixels.

The same shade is taken from every colour between the lines. That is a small part of a bright
line and most of a dark one, so bright lines are the wider. They also spill into dark neighbours.
"""

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.pixels import GREY_STEP, Pixels, Scratch, divide_channels
from ti99roll.machine.television.signal import Levels

Floats = NDArray[np.float32]
Places = NDArray[np.intp]
Weights = NDArray[np.uint16]

BLENDS = 8  # the steps from one line to the next
_FULL_WEIGHT = 224  # leaves room in 16 bits for a gain of more than 1
_MEAN_SHADE = 17  # of 255. With more, white would keep less than 85% of its light
_SEAM_ROWS, _SEAM_LINES = 2, 0.5  # two lines are blended over the wider of these
# With about two rows to a cycle a wave would beat against them, so between these it fades in.
_ROWS_A_CYCLE = (2.15, 2.8)


def fade(pixels: float, none_at: float, whole_at: float) -> float:
    """How strong an effect can be with so many pixels to show it, from 0 to 1."""
    return min(max((pixels - none_at) / (whole_at - none_at), 0), 1)


class Beam:
    """Draws lines of light at one size. Heights are in lines, from the middle of the first."""

    def __init__(self, rows_a_line: float) -> None:
        self._rows_a_line = rows_a_line
        self._mean_shade = round(_MEAN_SHADE * fade(rows_a_line, *_ROWS_A_CYCLE))
        self._scratch = Scratch()

    # Worked out once

    def shades(self, heights: Floats) -> Pixels:
        """Return the grey to subtract at each height, which darkens the gaps between lines.

        It is two cosines, with no other harmonics to make moire. The second narrows the gap.
        """
        gap = (1 - np.cos(2 * np.pi * heights)) / 2
        narrowing = fade(self._rows_a_line / 2, *_ROWS_A_CYCLE)
        shape = (1 - narrowing) * 2 * gap + narrowing * 8 / 3 * gap**2  # its mean is 1
        shades: Pixels = (self._mean_shade * shape).round().astype(np.uint32)
        return shades * np.uint32(GREY_STEP)

    def blends(self, heights: Floats) -> tuple[Places, Places]:
        """For each height, return the line above it and how many steps it lies towards the next."""
        lines, offsets = np.divmod(heights.clip(0), 1)
        seam = min(max(_SEAM_ROWS / self._rows_a_line, _SEAM_LINES), 1)
        shares = np.clip((offsets - 0.5) / seam + 0.5, 0, 1)
        # The two rows of a seam round at different points, so that their errors do not add up.
        steps = (lines + shares) * BLENDS + np.sign(shares - 0.5) / 4
        return np.divmod(steps.round().astype(np.intp), BLENDS)

    def weights(self, samples: Floats, gains: Floats) -> Weights:
        """Return the weights of the two samples around each of these places, in each channel."""
        light = _FULL_WEIGHT * (1 - self._mean_shade / 255)
        both = (gains * np.array([light, light, light, 0], np.float32) + 0.5).astype(np.uint16)
        shares = ((samples - np.floor(samples)) * 128).astype(np.uint16)
        right = both * shares[..., np.newaxis] >> 7
        return np.stack([both - right, right])

    # For each frame

    def draw_lines(self, pairs: Levels, weights: Weights, blends: Pixels) -> None:
        """Fill `blends` with each line and its steps towards the next. `pairs` is overwritten."""
        pairs *= weights
        light, from_right = pairs.reshape(2, len(blends[0]), -1)
        light += from_right
        light //= _FULL_WEIGHT
        # What the shade will take away is given first, but black stays black.
        channels, spare = blends[:2].view(np.uint8)  # the second blend is not made yet
        channels[...] = light.clip(np.uint16(0), np.uint16(255 - self._mean_shade), light)
        channels += channels.clip(np.uint8(0), np.uint8(self._mean_shade), spare)
        self._blend(blends)

    def _blend(self, blends: Pixels) -> None:
        """Fill in the steps between lines, with the brighter line reaching further.

        A channel makes three quarters of a rise in the first half, and of a fall in the last.
        A step is negative in some channels, and borrows from the next. The sums pay that back.
        """
        upper, lower = blends[0, :-1], blends[0, 1:]
        rise, fall, step = changes = self._scratch.array(np.uint32, 3, *upper.shape)
        brighter = step  # until the first step is known
        np.maximum(upper.view(np.uint8), lower.view(np.uint8), out=brighter.view(np.uint8))
        np.subtract(brighter, upper, out=rise)
        np.subtract(brighter, lower, out=fall)
        divide_channels(changes[:2], 4, out=changes[:2])  # in sixteenths
        np.subtract(np.multiply(rise, 3, out=step), fall, out=step)
        for number in range(1, BLENDS):
            upper = np.add(upper, step, out=blends[number, :-1])
            if number == BLENDS // 2:
                np.subtract(rise, np.multiply(fall, 3, out=step), out=step)


def darken(light: Pixels, shades: Pixels, out: Pixels) -> None:
    """Subtract the shades from the light, into `out`. No channel goes below black."""
    np.maximum(light.view(np.uint8), shades.view(np.uint8), out=light.view(np.uint8))
    np.subtract(light, shades, out=out)


def middles(count: int) -> Floats:
    """Split the range from -1 to 1 into equal parts, and return the middle of each."""
    return (np.arange(1 - count, count, 2) / count).astype(np.float32)


def heights_of(down: Floats, lines: int) -> Floats:
    """Convert places down the picture, from -1 to 1, to lines from the middle of the first."""
    return (down + 1) * (lines / 2) - 0.5
