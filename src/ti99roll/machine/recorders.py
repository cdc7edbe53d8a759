"""Records a run without a window: its pictures as a GIF, and its sound as a WAV."""

import math
import tempfile
import wave
from collections.abc import Iterator
from functools import partial

import numpy as np

from ti99roll.machine.machine import Machine
from ti99roll.machine.television.gif import GifEncoder

SAMPLE_RATE = 44_100
_BYTES_A_SAMPLE = 2
_PIECE = 2**20  # bytes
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
    """The sound chip and the speech chip each have a track, which may run on past the present.

    What is past is mixed into a temporary file, since an hour of it is 300 MB.
    """

    def __init__(self) -> None:
        self._spool = tempfile.SpooledTemporaryFile(_PIECE)  # noqa: SIM115
        self._writer = wave.Wave_write(self._spool)
        self._writer.setparams((1, _BYTES_A_SAMPLE, SAMPLE_RATE, 0, "NONE", ""))
        self._tones, self._speech = bytearray(), bytearray()  # from the present on
        self._seconds = 0.0
        self._machine: Machine | None = None

    def record(self, machine: Machine, seconds: float) -> None:
        length = _bytes_in(self._seconds + seconds) - _bytes_in(self._seconds)
        self._machine, self._seconds = machine, self._seconds + seconds
        if (samples := machine.take_samples(SAMPLE_RATE)) is not None:
            self._tones[:] = samples.tobytes()
        if machine.speech.take_cut_off():
            self._speech.clear()
        self._listen(machine, length)
        self._mix(length)

    def _listen(self, machine: Machine, length: float) -> None:
        while len(self._speech) < length:
            piece = machine.speech.take_piece(SAMPLE_RATE, machine.knobs.loudness)
            if piece is None:
                return
            self._speech += piece.tobytes()

    def _mix(self, length: int) -> None:
        mixed = np.zeros(length // _BYTES_A_SAMPLE, np.int32)
        for track in (self._tones, self._speech):
            samples = np.frombuffer(track[:length], np.int16)
            mixed[: len(samples)] += samples
            del track[:length]
        self._writer.writeframesraw(mixed.clip(-(2**15), 2**15 - 1).astype(np.int16).data)

    def finish(self) -> Iterator[bytes]:
        """The file, in pieces."""
        if self._machine:
            self._listen(self._machine, math.inf)
        self._mix(max(len(self._tones), len(self._speech)))
        self._writer.close()
        self._spool.seek(0)
        return iter(partial(self._spool.read, _PIECE), b"")


def _bytes_in(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE) * _BYTES_A_SAMPLE
