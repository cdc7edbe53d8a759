"""The signal: colour rides on a carrier with the brightness, and the set parts them again.

It cannot do so cleanly. On NTSC three dots last exactly two cycles of the carrier, so fine stripes
come out as a rainbow that stands still. All of this is linear and repeats with every trio of dots,
so what each possible trio adds to itself and to its two neighbours can be kept in tables.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.television.pixels import CHANNELS
from ti99roll.machine.television.standards import DOT_CLOCK, SIGNALS, Signal, Standard

Sums = NDArray[np.int16]  # four channels a sample, which may stray outside black and white
_Wave = NDArray[np.complex128]

TRIO = 3
SAMPLES_A_DOT = 4
FRACTION_BITS = 5
_FINE = 2 * SAMPLES_A_DOT  # samples a dot while the tables are made
_TRIOS = 7  # in the line that is simulated
_WIDEST_PAL_COLOUR = 0.7e6

_BLUE, _GREEN, _RED, _SPARE = np.eye(4)
_Y = 0.299 * _RED + 0.587 * _GREEN + 0.114 * _BLUE
_TO_YUV = np.array([_Y, 0.492 * (_BLUE - _Y), 0.877 * (_RED - _Y)])
_FROM_YUV = np.linalg.pinv(_TO_YUV).T


@lru_cache(maxsize=2)
def trio_tables(standard: Standard, signal: str) -> Sums:
    """For each of the 4096 trios: what it adds to the trio on its left, to itself and rightwards.

    On PAL they hold half the colour, and the brightness apart in the spare channel.
    """
    # For each place in the middle trio and each colour, a line with only that dot lit.
    places = np.arange(_TRIOS * TRIO * _FINE) // _FINE - _TRIOS // 2 * TRIO
    is_lit = places == np.arange(TRIO).reshape(-1, 1, 1)
    y, u, v = (_TO_YUV @ CHANNELS.T)[..., np.newaxis]
    luma, chroma = _received(is_lit * y, is_lit * (u + 1j * v), standard, SIGNALS[signal])
    tint = np.stack([chroma.real, chroma.imag], axis=-1) @ _FROM_YUV[1:]
    tint, grey = (tint / 2, _SPARE) if standard.is_pal else (tint, _RED + _GREEN + _BLUE)
    tables = _of_every_trio(tint + np.multiply.outer(luma.real, grey))
    half = grey.astype(np.int16) << FRACTION_BITS - 1
    tables[1] += np.tile(half, TRIO * SAMPLES_A_DOT)  # so that dropping the fraction rounds
    return tables


def _received(
    luma: _Wave, chroma: _Wave, standard: Standard, signal: Signal
) -> tuple[_Wave, _Wave]:
    """Brightness, and colour as U + iV, after their journey to the set."""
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


def _of_every_trio(of_single_dots: NDArray[np.float64]) -> Sums:
    by_trio = of_single_dots.reshape(TRIO, 16, _TRIOS, TRIO * SAMPLES_A_DOT, -1, 4).mean(axis=4)
    near = by_trio[:, :, _TRIOS // 2 - 1 : _TRIOS // 2 + 2].copy()
    # What reaches further is folded into the middle, so that flat colours come out true.
    near[:, :, 1] += by_trio.sum(axis=2) - near.sum(axis=2)
    fixed = (near * 2**FRACTION_BITS).round().astype(np.int16)
    first, second, third = fixed.reshape(TRIO, 16, 3, -1).transpose(0, 2, 1, 3)
    sums = first[:, :, None, None] + second[:, None, :, None] + third[:, None, None, :]
    return np.ascontiguousarray(sums.reshape(3, 16**TRIO, -1))
