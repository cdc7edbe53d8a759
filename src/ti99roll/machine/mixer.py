"""Mixes the sound chip and the speech chip by the console's own time, with no speaker."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ti99roll.machine.chips.sound import Pcm, Tune
from ti99roll.machine.chips.speech import SpeechPlayer
from ti99roll.machine.machine import Machine

SAMPLE_RATE = 44_100
_SILENCE = np.zeros(0, np.int16)


class _Cue(NamedTuple):
    """The sound and speech that began at one sample."""

    sample: int
    tune: Tune | None
    cuts_speech_off: bool
    speech: list[Iterator[Pcm]]
    loudness: float


class Mixer:
    """Notes when each sound begins, and makes the samples only when they are asked for."""

    def __init__(self) -> None:
        self._cues: list[_Cue] = []
        self._seconds, self._samples_taken, self._loudness = 0.0, 0, 0.0
        self._voice = SpeechPlayer(keeps_words=False)
        self._tones = self._speech = _SILENCE  # each runs on from the last sample taken

    def record(self, machine: Machine, seconds: float) -> None:
        """Note what the machine has begun to play, and then let so many seconds pass."""
        speech, loudness = machine.speech, machine.knobs.loudness
        cue = _Cue(
            self._present, machine.take_tune(), speech.take_cut_off(), speech.take_all(), loudness
        )
        if cue.tune or cue.cuts_speech_off or cue.speech:
            self._cues.append(cue)
        self._seconds += seconds

    @property
    def _present(self) -> int:
        return round(self._seconds * SAMPLE_RATE)

    def take(self) -> Pcm:
        """Return the samples from the last call up to the present."""
        pieces = []
        for cue in self._cues:
            pieces.append(self._mix_until(cue.sample))
            if cue.tune:
                self._tones = cue.tune.samples(SAMPLE_RATE)
            if cue.cuts_speech_off:
                self._voice.cut_off()
                self._speech = _SILENCE
            self._voice.queue(cue.speech)
            self._loudness = cue.loudness
        self._cues.clear()
        return np.concatenate([*pieces, self._mix_until(self._present)])

    def take_rest(self) -> Pcm:
        """Return the samples of whatever is still sounding, up to its end."""
        self._speak(math.inf)
        return self._mix_until(self._samples_taken + max(len(self._tones), len(self._speech)))

    def _speak(self, length: float) -> None:
        while len(self._speech) < length:
            if (piece := self._voice.take_piece(SAMPLE_RATE, self._loudness)) is None:
                return
            self._speech = np.concatenate([self._speech, piece])

    def _mix_until(self, end: int) -> Pcm:
        length, self._samples_taken = end - self._samples_taken, end
        self._speak(length)
        mixed = np.zeros(length, np.int32)
        for track in (self._tones, self._speech):
            mixed[: len(track)] += track[:length]
        self._tones, self._speech = self._tones[length:], self._speech[length:]
        return mixed.clip(-(2**15), 2**15 - 1).astype(np.int16)
