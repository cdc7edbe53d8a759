"""Records a run without a window: its pictures as a GIF, and its sound as a WAV."""

import tempfile
import wave
from collections.abc import Iterator
from functools import partial

from ti99roll.machine.machine import Machine
from ti99roll.machine.mixer import SAMPLE_RATE, Mixer
from ti99roll.machine.television.gif import GifEncoder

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
    """It winds on to a temporary file, since an hour of sound is 300 MB."""

    def __init__(self) -> None:
        self._mixer = Mixer()
        self._spool = tempfile.SpooledTemporaryFile(_PIECE)  # noqa: SIM115
        self._writer = wave.Wave_write(self._spool)
        self._writer.setparams((1, _BYTES_A_SAMPLE, SAMPLE_RATE, 0, "NONE", ""))

    def record(self, machine: Machine, seconds: float) -> None:
        self._mixer.record(machine, seconds)
        self._writer.writeframesraw(self._mixer.take().tobytes())

    def finish(self) -> Iterator[bytes]:
        """The file, in pieces."""
        self._writer.writeframesraw(self._mixer.take_rest().tobytes())
        self._writer.close()
        self._spool.seek(0)
        return iter(partial(self._spool.read, _PIECE), b"")
