"""Wears a cassette's sound out, as age and a poor recorder do, for the tests and the benchmark."""

import numpy as np

from ti99roll.system.tape import as_sent, records_of
from ti99roll.system.tape_signal import TAPE_RATE, Signal, sound_of

SAMPLES_A_BYTE = 8 * 32


def fresh(data: bytes) -> Signal:
    """The console's plain square wave, from -1 to 1."""
    return np.sign(sound_of(as_sent(records_of(data)))).astype(float)


def copy_of(record: int, copy: int) -> slice:
    """Where the bytes of one copy of a record lie in a fresh tape. Both count from 1."""
    start = 771 + 74 * (2 * (record - 1) + copy - 1) + 9
    return slice(start * SAMPLES_A_BYTE, (start + 64) * SAMPLES_A_BYTE)


def worn(
    sound: Signal,
    seed: int = 0,
    speed: float = 1,
    wow: float = 0,
    spikes: bool = False,
    dull: bool = False,
    fading: float = 0,
    hum: float = 0,
    hiss: float = 0,
) -> Signal:
    """Wow and fading are shares of the speed and level. Hum and hiss are in the signal's units."""
    seconds = np.arange(round(len(sound) / speed)) / TAPE_RATE
    speeds = speed * (1 + wow * np.sin(2 * np.pi * 2 * seconds))
    sound = np.interp(speeds.cumsum(), np.arange(len(sound)), sound)
    if spikes:
        sound = np.convolve(np.diff(sound, prepend=0), 0.75 ** np.arange(20), "same")
    if dull:
        sound = np.convolve(sound, np.hanning(25) / 12, "same")
    sound *= 1 - fading * np.sin(2 * np.pi * 0.35 * seconds) ** 2
    sound += hum * (np.sin(2 * np.pi * 50 * seconds) + np.sin(2 * np.pi * 150 * seconds) / 3)
    sound += np.random.default_rng(seed).normal(0, hiss, len(sound))
    return sound / np.abs(sound).max()
