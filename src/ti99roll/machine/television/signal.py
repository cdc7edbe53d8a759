"""Decodes a frame as a television decodes the composite signal, with its blur and false colour.

Colour rides on a carrier with the brightness, and the set cannot part them cleanly. On NTSC three
dots last exactly two cycles of the carrier, so fine stripes come out as a rainbow that stands
still. All of this is linear and repeats with every trio of dots, so tables can hold what each
possible trio adds to itself and to its two neighbours.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.pixels import CHANNELS, Scratch
from ti99roll.machine.television.standards import (
    DOT_CLOCK,
    SIGNALS,
    Indices,
    Signal,
    Standard,
    Tuning,
)

Levels = NDArray[np.uint16]  # four channels a sample, from 0 to 255
_Sums = NDArray[np.int16]  # four channels a sample, which may stray outside black and white
_Wave = NDArray[np.complex128]

_TRIO = 3
SAMPLES_A_DOT = 4
_FRACTION_BITS = 5
_FINE = 2 * SAMPLES_A_DOT  # samples a dot while the tables are made
_TRIOS = 7  # in the line that is simulated
_WIDEST_PAL_COLOUR = 0.7e6

_BLUE, _GREEN, _RED, _SPARE = np.eye(4)
_Y = 0.299 * _RED + 0.587 * _GREEN + 0.114 * _BLUE
_TO_YUV = np.array([_Y, 0.492 * (_BLUE - _Y), 0.877 * (_RED - _Y)])
_FROM_YUV = np.linalg.pinv(_TO_YUV).T


class Decoder:
    """Turns lines of dots into samples of red, green and blue, by three look-ups a trio."""

    def __init__(self, tuning: Tuning) -> None:
        self._is_pal = tuning.standard.is_pal
        self._tables = _trio_tables(tuning.standard, tuning.signal)
        self._width = tuning.visible.width
        # Trios are counted from the chip's dot 0, so that overscan moves no rainbow.
        early = tuning.visible.left % _TRIO
        self._dots = range(-early, self._width + -(early + self._width) % _TRIO)
        self.samples = len(self._dots) * SAMPLES_A_DOT
        self._scratch = Scratch()

    def samples_at(self, across: NDArray[np.float32]) -> NDArray[np.float32]:
        """Convert places across the frame, from -1 to 1, to positions among a line's samples."""
        dots = (across + 1) * (self._width / 2) - self._dots.start
        samples: NDArray[np.float32] = dots * SAMPLES_A_DOT - 0.5
        return samples.clip(0, self.samples - 1.001)

    def dots_around(self, frame: Indices, lines: range, down: int, across: int) -> Indices:
        """Return these lines' dots with a margin. Beyond the frame, its edges are repeated."""
        rows = frame.take(np.arange(lines.start - down, lines.stop + down), 0, mode="clip")
        columns = np.arange(self._dots.start - across, self._dots.stop + across)
        return rows.take(columns, 1, mode="clip")

    def decode(self, frame: Indices, lines: range) -> tuple[Levels, NDArray[np.intp]]:
        """Return the decoded lines, and for each line that was asked for its index among them.

        A line that is like the two above it, as in the border, is not decoded again.
        """
        dots = self.dots_around(frame, lines, 1, _TRIO)[:-1]
        is_new = np.r_[True, (dots[1:] != dots[:-1]).any(axis=1)]
        is_new[1:] |= is_new[:-1]
        new = dots[is_new].astype(np.uint16)
        trios = new[:, 0::3] << 8 | new[:, 1::3] << 4 | new[:, 2::3]
        leftwards, own, rightwards = self._tables
        shape = (len(trios), len(self._dots) // _TRIO, own.shape[1])
        sums, spare = self._scratch.array(np.int16, 2, *shape)
        own.take(trios[:, 1:-1], 0, sums, "wrap")
        sums += leftwards.take(trios[:, 2:], 0, spare, "wrap")
        sums += rightwards.take(trios[:, :-2], 0, spare, "wrap")
        sums = _through_delay_line(sums, spare[1:]) if self._is_pal else sums[1:]
        sums >>= _FRACTION_BITS
        sums.clip(np.int16(0), np.int16(255), sums)
        return sums.view(np.uint16).reshape(len(sums), -1, 4), is_new[1:].cumsum() - 1


def _through_delay_line(sums: _Sums, out: _Sums) -> _Sums:
    """PAL adds half the colour of two lines to the brightness, which comes in the spare channel."""
    brightness = np.right_shift(sums[1:].view(np.uint64), 48, out=out.view(np.uint64))
    brightness *= 0x1_0001_0001  # a copy in each of the others
    out += sums[1:]
    out += sums[:-1]
    return out


@lru_cache(maxsize=2)
def _trio_tables(standard: Standard, signal: str) -> _Sums:
    """For each of the 4096 trios: what it adds to the trio on its left, to itself and rightwards.

    On PAL they hold half the colour, and the brightness apart in the spare channel.
    """
    # For each place in the middle trio and each colour, a line with only that dot lit.
    places = np.arange(_TRIOS * _TRIO * _FINE) // _FINE - _TRIOS // 2 * _TRIO
    is_lit = places == np.arange(_TRIO).reshape(-1, 1, 1)
    y, u, v = (_TO_YUV @ CHANNELS.T)[..., np.newaxis]
    luma, chroma = _received(is_lit * y, is_lit * (u + 1j * v), standard, SIGNALS[signal])
    tint = np.stack([chroma.real, chroma.imag], axis=-1) @ _FROM_YUV[1:]
    tint, grey = (tint / 2, _SPARE) if standard.is_pal else (tint, _RED + _GREEN + _BLUE)
    tables = _of_every_trio(tint + np.multiply.outer(luma.real, grey))
    half = grey.astype(np.int16) << _FRACTION_BITS - 1
    tables[1] += np.tile(half, _TRIO * SAMPLES_A_DOT)  # so that dropping the fraction rounds
    return tables


def _received(
    luma: _Wave, chroma: _Wave, standard: Standard, signal: Signal
) -> tuple[_Wave, _Wave]:
    """Simulate the signal, and return the brightness and the colour (U + iV) that arrive."""
    count, rate = luma.shape[-1], DOT_CLOCK * _FINE
    hertz = np.abs(np.fft.fftfreq(count, 1 / rate))
    if standard.is_pal:  # its carrier drifts against the dots, so to the eye the two do not mix
        wire, demodulated = luma, chroma
        chroma_width = min(signal.chroma, _WIDEST_PAL_COLOUR)
    else:
        phase = 2 * np.pi * standard.carrier * (np.arange(count) + 0.5) / rate
        carrier = np.sin(phase) + 1j * np.cos(phase)
        wire = luma + (chroma * carrier.conj()).real
        demodulated, chroma_width = 2 * wire * carrier, signal.chroma
    trap = 1 - _bell(hertz - standard.carrier, signal.trap)
    luma = luma + signal.crosstalk * (_filtered(wire, trap) - luma)
    chroma = chroma + signal.crosstalk * (demodulated - chroma)
    # With none of the carrier itself let through, a flat colour has no ripple.
    chroma_gains = _bell(hertz, chroma_width) * (hertz < 0.99 * standard.carrier)
    return _filtered(luma, _bell(hertz, signal.luma)), _filtered(chroma, chroma_gains)


def _bell(hertz: NDArray[np.floating], width: float) -> NDArray[np.floating]:
    gains: NDArray[np.floating] = 2 ** (-((hertz / width) ** 2) / 2)
    return gains


def _filtered(wave: _Wave, gains: NDArray[np.floating]) -> _Wave:
    return np.fft.ifft(np.fft.fft(wave) * gains)


def _of_every_trio(of_single_dots: NDArray[np.float64]) -> _Sums:
    """Add up the effects of single dots into those of all 4096 trios."""
    by_trio = of_single_dots.reshape(_TRIO, 16, _TRIOS, _TRIO * SAMPLES_A_DOT, -1, 4).mean(axis=4)
    near = by_trio[:, :, _TRIOS // 2 - 1 : _TRIOS // 2 + 2].copy()
    # What reaches further is folded into the middle, so that flat colours come out true.
    near[:, :, 1] += by_trio.sum(axis=2) - near.sum(axis=2)
    fixed = (near * 2**_FRACTION_BITS).round().astype(np.int16)
    first, second, third = fixed.reshape(_TRIO, 16, 3, -1).transpose(0, 2, 1, 3)
    sums = first[:, :, None, None] + second[:, None, :, None] + third[:, None, None, :]
    return np.ascontiguousarray(sums.reshape(3, 16**_TRIO, -1))
