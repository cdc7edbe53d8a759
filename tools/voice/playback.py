"""The chip's sound, as a recogniser takes it."""

from collections.abc import Iterable

import numpy as np
from scipy.signal import resample_poly

from ti99roll.machine.chips.speech import SPEECH_RATE, speak
from voice.encoder import RECORDING_RATE, Floats


def played(pieces: Iterable[bytes]) -> Floats:
    samples = np.concatenate([frame for piece in pieces for frame in speak(piece)])
    return resample_poly(samples / 32768, RECORDING_RATE, SPEECH_RATE)
