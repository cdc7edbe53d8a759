"""Records a run without a window: its pictures as a GIF, and its sound as a WAV."""

import io
import math
import wave

import numpy as np

from ti99roll.machine.machine import Machine
from ti99roll.machine.television.gif import GifEncoder

SAMPLE_RATE = 44_100
_BYTES_A_SAMPLE = 2
_SECONDS_AT_THE_END = 2.0  # before a GIF loops


class Camera:
    def __init__(self) -> None:
        self._gif = GifEncoder()

    def record(self, machine: Machine, seconds: float) -> None:
        if self._gif.wants_frame or not machine.busy:
            self._gif.add(machine.frame(), machine.tuning)
        self._gif.wait(seconds)

    def finish(self) -> bytes:
        self._gif.wait(_SECONDS_AT_THE_END)
        return self._gif.finish()


class Tape:
    """The sound chip and the speech chip each have a track, which may run on past the present."""

    def __init__(self) -> None:
        self._tones, self._speech = bytearray(), bytearray()
        self._seconds = 0.0
        self._machine: Machine | None = None

    def record(self, machine: Machine, seconds: float) -> None:
        self._machine, start = machine, _bytes_in(self._seconds)
        self._seconds += seconds
        for track in (self._tones, self._speech):
            track += bytes(max(start - len(track), 0))
        if (samples := machine.take_samples(SAMPLE_RATE)) is not None:
            self._tones[start:] = samples.tobytes()
        if machine.speech.take_cut_off():
            del self._speech[start:]
        self._listen(machine, _bytes_in(self._seconds))

    def _listen(self, machine: Machine, end: float) -> None:
        while len(self._speech) < end:
            piece = machine.speech.take_piece(SAMPLE_RATE, machine.knobs.loudness)
            if piece is None:
                return
            self._speech += piece.tobytes()

    def finish(self) -> bytes:
        if self._machine:
            self._listen(self._machine, math.inf)
        length = max(len(self._tones), len(self._speech), _bytes_in(self._seconds))
        mixed = np.zeros(length // _BYTES_A_SAMPLE, np.int32)
        for track in (self._tones, self._speech):
            mixed[: len(track) // _BYTES_A_SAMPLE] += np.frombuffer(track, np.int16)
        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, _BYTES_A_SAMPLE, SAMPLE_RATE, 0, "NONE", ""))
            writer.writeframes(mixed.clip(-(2**15), 2**15 - 1, mixed).astype(np.int16).data)
        return file.getvalue()


def _bytes_in(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE) * _BYTES_A_SAMPLE
