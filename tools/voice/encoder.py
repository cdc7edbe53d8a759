"""Codes a recording as frames for the TMS5200.

Each frame's filter is searched for among the chip's own values, so that the chip's pulse or noise
comes out of it with the recording's spectrum.
"""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.speech import (
    FRAME_SAMPLES,
    LOUDEST,
    NOISE_LEVEL,
    SPEECH_RATE,
    filtered,
)
from ti99roll.machine.chips.speech_frames import (
    CHIRP,
    ENERGIES,
    PERIODS,
    REFLECTIONS,
    SILENT,
    STOP,
    UNVOICED_KS,
    Frame,
)

Floats = NDArray[np.float64]

RECORDING_RATE = 2 * SPEECH_RATE  # so that hiss above the chip's range marks a frame unvoiced
HOP = 2 * FRAME_SAMPLES
WINDOW = np.hanning(480)
BINS = 257  # from 0 to 4 kHz
HERTZ = np.linspace(0, SPEECH_RATE / 2, BINS)

QUIET = 10 ** (-46 / 10)  # of the loudest frame's power
PERIODIC = 0.5
LOWEST_PITCH, HIGHEST_PITCH = 70, 220
USUAL_PERIOD = 78  # every entry is moved to this pitch, so that they join into one voice
VOICING_LAG = 130  # the chip changes its source at a frame's end, but glides to its filter
EVENNESS = 0.9  # loudness is raised to this power, to lift weak sounds clear of 8 bits' noise
HEARING = 0.22  # and a band's power to this one, before spectra are compared
BRIGHTNESS = 1 + (HERTZ / 1500) ** 2
LOUDEST_RMS = 520

_TABLES = [np.array(table) / 512 for table in REFLECTIONS]
_DELAYS = np.exp(-2j * np.pi * np.outer(np.arange(len(_TABLES) + 1), HERTZ / SPEECH_RATE))
_CHIRP_POWER = np.abs(np.fft.rfft(CHIRP, 2 * (BINS - 1))) ** 2


def encode(recording: Floats) -> list[Frame]:
    sound = np.pad(_trimmed(recording), 2 * HOP)
    centres = range(2 * HOP, len(sound) - 2 * HOP + HOP // 2, HOP)
    periods = _steadied([_period(sound, centre + VOICING_LAG) for centre in centres])
    # Before a change of voicing the chip holds a frame, so that it is heard later.
    held = [bool(now) != bool(after) for now, after in pairwise([*periods, 0])]
    spectra = [
        _spectrum(sound, centre + late * HOP // 4)
        for centre, late in zip(centres, held, strict=True)
    ]
    powers = np.array([spectrum.mean() for spectrum in spectra])
    powers /= powers.max()
    shapes = [_shape(spectrum, period) for spectrum, period in zip(spectra, periods, strict=True)]
    loudness = np.where(powers > QUIET, powers ** (EVENNESS / 2), 0) * LOUDEST_RMS
    while True:
        frames = [_at_loudness(*each) for each in zip(shapes, loudness, strict=True)]
        if _clipped_share(frames) < 0.003:
            return _without_outer_silence(frames)
        loudness *= 0.9


def _trimmed(recording: Floats) -> Floats:
    power = np.convolve(recording**2, np.ones(160), "same")
    heard = np.flatnonzero(power > power.max() * QUIET)
    return recording[heard[0] : heard[-1]]


def _around(sound: Floats, centre: int, length: int) -> Floats:
    return sound[centre - length // 2 : centre + length // 2]


def _period(sound: Floats, centre: int) -> float:
    """In the chip's samples, or 0 where there is no voice."""
    power = np.abs(np.fft.rfft(_around(sound, centre, len(WINDOW)) * WINDOW, 1024)) ** 2
    low, high = power[4:64].sum(), power[192:].sum()  # under 1 kHz, and over 3
    if low < high * 1.5 or low < power.sum() * 0.2:
        return 0
    window = np.hanning(720)
    wide = np.abs(np.fft.rfft(_around(sound, centre, len(window)) * window, 2048)) ** 2
    wide[:7] = wide[128:] = 0
    likeness, taper = np.fft.irfft(wide), np.fft.irfft(np.abs(np.fft.rfft(window, 2048)) ** 2)
    lags = np.arange(RECORDING_RATE // HIGHEST_PITCH, RECORDING_RATE // LOWEST_PITCH)
    peaks = likeness[lags] / (likeness[0] + 1e-12) * taper[0] / taper[lags]
    best = np.argmax(peaks - lags / 2000)  # twice the period fits as well, so favour the shorter
    # A creaky vowel is hardly periodic, but noise in its place would be a whisper.
    is_vowel = low > high * 30 and np.std(_around(sound, centre, HOP)) > np.abs(sound).max() / 25
    return lags[best] / 2 if peaks[best] > PERIODIC or is_vowel else 0


def _steadied(periods: list[float]) -> list[float]:
    """Each is the median of its voiced neighbours, moved to the usual pitch."""
    scale = USUAL_PERIOD / _voiced_median(periods)
    return [
        period and scale * _voiced_median(periods[max(place - 2, 0) : place + 3])
        for place, period in enumerate(periods)
    ]


def _voiced_median(periods: list[float]) -> float:
    return float(np.median([period for period in periods if period] or USUAL_PERIOD))


def _spectrum(sound: Floats, centre: int) -> Floats:
    """The power that the chip should have at each frequency."""
    pieces = [_around(sound, centre + shift, len(WINDOW)) for shift in (-60, 0, 60)]
    power = (np.abs(np.fft.rfft(pieces * WINDOW, 4 * (BINS - 1))) ** 2).mean(axis=0)
    return power[:BINS] * BRIGHTNESS * (HERTZ > 60) + 1e-12


@cache
def _bands() -> Floats:
    """Overlapping bands, wide enough to hide single harmonics and wider as they rise."""
    centres = 1400 * (np.geomspace(1 + 150 / 1400, 1 + 3950 / 1400, 44) - 1)
    widths = 150 + centres / 40
    weights = np.maximum(1 - np.abs(HERTZ[:, np.newaxis] - centres) / widths, 0)
    return weights / weights.sum(axis=0)


def _responses(ks: Floats) -> Floats:
    """The power gain at each frequency, of each row's filter."""
    taps = np.zeros((len(ks), ks.shape[1] + 1))
    taps[:, 0] = 1
    for order, k in enumerate(ks.T, start=1):
        taps[:, : order + 1] += k[:, np.newaxis] * taps[:, order::-1]
    return 1 / np.abs(taps @ _DELAYS[: taps.shape[1]]) ** 2


def _predicted(spectrum: Floats, order: int) -> list[int]:
    """Levinson's recursion, with each coefficient rounded to its table before the next."""
    likeness, taps, indexes = np.fft.irfft(spectrum), np.ones(1), []
    for table in _TABLES[:order]:
        forward = np.append(taps, 0)
        places = np.arange(len(forward))
        matrix = likeness[np.abs(places[:, np.newaxis] - places)]
        ideal = -(forward @ matrix @ forward[::-1]) / (forward @ matrix @ forward)
        indexes.append(int(np.abs(table - ideal).argmin()))
        taps = forward + table[indexes[-1]] * forward[::-1]
    return indexes


def _values(indexes: NDArray[np.int64]) -> Floats:
    return np.stack([table[column] for table, column in zip(_TABLES, indexes.T, strict=False)], 1)


@cache
def _nudges(order: int) -> NDArray[np.int64]:
    """No change, then every way to move one or two coefficients by one place."""
    single = np.concatenate([np.zeros((1, order)), np.eye(order), -np.eye(order)]).astype(np.int64)
    double = np.unique((single[:, np.newaxis] + single).reshape(-1, order), axis=0)
    return double[np.argsort(np.abs(double).sum(axis=1), kind="stable")]


def _shape(spectrum: Floats, period: float) -> tuple[Frame, float]:
    """The frame that sounds most like this, and its loudness for each unit of energy."""
    order = len(_TABLES) if period else UNVOICED_KS
    source = _CHIRP_POWER / period if period else np.full(BINS, float(NOISE_LEVEL**2))
    wanted = (spectrum @ _bands()) ** HEARING
    last_places = [len(table) - 1 for table in _TABLES[:order]]
    best = np.array(_predicted(spectrum / (source + source.mean() / 50), order))
    for _ in range(12):
        tried = (best + _nudges(order)).clip(0, last_places)
        outputs = _responses(_values(tried)) * source
        heard = (outputs @ _bands()) ** HEARING
        winner = np.argmax(heard @ wanted / np.linalg.norm(heard, axis=1))
        best = tried[winner]
        if winner == 0:
            break
    pitch = int(np.abs(np.array(PERIODS) - period).argmin())
    gain = np.sqrt(outputs[winner][HERTZ > 60].mean()) / 8
    return Frame(SILENT, pitch, tuple(best.tolist())), gain


def _at_loudness(shape: tuple[Frame, float], loudness: float) -> Frame:
    frame, gain = shape
    energy = int(np.abs(np.array(ENERGIES[:STOP]) - loudness / gain).argmin())
    return frame._replace(energy=energy) if energy != SILENT else Frame(SILENT)


def _clipped_share(frames: list[Frame]) -> float:
    return float(np.mean(np.abs(list(filtered(frames))) > LOUDEST))


def _without_outer_silence(frames: list[Frame]) -> list[Frame]:
    sounding = [place for place, frame in enumerate(frames) if frame.energy != SILENT]
    return frames[sounding[0] : sounding[-1] + 1]
