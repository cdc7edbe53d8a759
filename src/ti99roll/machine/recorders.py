"""Records a run without a window: its pictures as a GIF, and its sound as a WAV."""

import io
import wave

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
    def __init__(self) -> None:
        self._sound = bytearray()  # it runs on past the present while a sound is playing
        self._seconds = 0.0

    def record(self, machine: Machine, seconds: float) -> None:
        if (samples := machine.take_samples(SAMPLE_RATE)) is not None:
            self._fill_with_silence()
            self._sound[self._present :] = samples.tobytes()
        self._seconds += seconds

    def finish(self) -> bytes:
        self._fill_with_silence()
        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, _BYTES_A_SAMPLE, SAMPLE_RATE, 0, "NONE", ""))
            writer.writeframes(self._sound)
        return file.getvalue()

    @property
    def _present(self) -> int:
        return round(self._seconds * SAMPLE_RATE) * _BYTES_A_SAMPLE

    def _fill_with_silence(self) -> None:
        self._sound += bytes(max(self._present - len(self._sound), 0))
