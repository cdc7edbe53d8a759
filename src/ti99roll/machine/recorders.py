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


class GifRecorder:
    """Records a run's pictures."""

    def __init__(self) -> None:
        self._gif = GifEncoder()

    def record(self, machine: Machine, seconds: float) -> None:
        is_pause = seconds > 1 / machine.tuning.standard.frame_rate
        if self._gif.wants_frame or is_pause:
            self._gif.add(machine.frame(), machine.tuning)
        self._gif.wait(seconds)

    def finish(self, machine: Machine, least_seconds: float = 0) -> bytes:
        """Return the file. It ends on the machine's last picture, held to `least_seconds`."""
        self._gif.add(machine.frame(), machine.tuning)
        self._gif.wait(max(least_seconds - self._gif.seconds, 0))
        return self._gif.finish()


class WavRecorder:
    """Records a run's sound, into a temporary file, since an hour of it is 300 MB."""

    def __init__(self) -> None:
        self._mixer = Mixer()
        self._spool = tempfile.SpooledTemporaryFile(_PIECE)  # noqa: SIM115
        self._writer = wave.Wave_write(self._spool)
        self._writer.setparams((1, _BYTES_A_SAMPLE, SAMPLE_RATE, 0, "NONE", ""))

    def record(self, machine: Machine, seconds: float) -> None:
        self._mixer.record(machine, seconds)
        self._writer.writeframesraw(self._mixer.take().tobytes())

    def finish(self) -> float:
        """Let the last sound and speech play to their end, and return the length in seconds."""
        self._writer.writeframesraw(self._mixer.take_rest().tobytes())
        self._writer.close()
        return self._writer.getnframes() / SAMPLE_RATE

    def pieces(self) -> Iterator[bytes]:
        """Read the finished file."""
        self._spool.seek(0)
        return iter(partial(self._spool.read, _PIECE), b"")
