"""Sets up whatever must watch a whole run of `basic` or `run`, and shows how far that has got."""

import signal
import sys
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Self

from ti99roll.commands.outputs import Maker, picture_makers
from ti99roll.machine.chips.vdp import dump_of
from ti99roll.machine.losses import LossWatch, LostCell
from ti99roll.machine.machine import Machine
from ti99roll.machine.recorders import GifRecorder, SoundRecorder, WavFile
from ti99roll.machine.report.page import Report
from ti99roll.machine.script import Recorder
from ti99roll.system.terminal import UsageError, progress_bar, show_status, shows_progress
from ti99roll.system.values import clock_time

if TYPE_CHECKING:
    from ti99roll.machine.video import VideoRecorder

# Given the frames that have passed, it estimates the share of the run that is done. 0 is no guess.
Share = Callable[[int], float]

_LONG_WORK = {"gif", "wav", "video", "report"}
_FRAMES_BETWEEN_NEWS = 60


class Capture:
    """The recorders that a run's outputs need. Run the machine inside its `with` block."""

    def __init__(
        self, machine: Machine, outputs: Collection[str], has_json: bool, share: Share
    ) -> None:
        self._machine = machine
        self._video = _video_recorder(machine) if "video" in outputs else None
        self._gif = GifRecorder() if "gif" in outputs else None
        self._wav = WavFile() if "wav" in outputs else None
        listeners = [file.hear for file in (self._wav, self._video) if file]
        self._sound = SoundRecorder(listeners) if listeners else None
        self._seconds_of_sound = 0.0
        self._report = Report(machine) if "report" in outputs else None
        self.recorders: list[Recorder] = [
            each for each in (self._gif, self._video, self._sound, self._report) if each
        ]
        self._watch = self._report.watch if self._report else None
        if has_json and not self._watch:
            self._watch = LossWatch(machine)
        is_watched = shows_progress() and not _LONG_WORK.isdisjoint(outputs)
        self._progress = _Progress(machine, share) if is_watched else None

    def __enter__(self) -> Self:
        if self._video:  # so that a kill, too, deletes its temporary file
            self._on_kill = signal.signal(signal.SIGTERM, self._give_up)
        return self

    def _give_up(self, signal_number: int, frame: object) -> None:
        """Exit now, and again at the next frame, since a library's callback may swallow this."""
        status = 128 + signal_number
        self._machine.watchers.append(lambda seconds: sys.exit(status))
        sys.exit(status)

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if not error:
            try:
                self._finish()
            except OSError as late_error:
                error = late_error
        if self._progress:
            self._progress.wipe()
        if error and self._video:
            self._video.discard()
        if self._video:
            signal.signal(signal.SIGTERM, self._on_kill)
        if isinstance(error, OSError):
            raise UsageError(f"cannot write in the temporary folder: {error.strerror}") from None

    def _finish(self) -> None:
        if self._sound:
            self._seconds_of_sound = self._sound.finish()
        if self._wav:
            self._wav.finish()
        if self._video:
            self._video.finish(self._machine)

    def makers(self, error: str | None = None, remarks: Sequence[str] = ()) -> dict[str, Maker]:
        """How to make each output, by its flag, once the run is over. See `Report.page`."""
        machine = self._machine
        makers = picture_makers(machine) | {"dump": lambda: [dump_of(machine.vdp)]}
        if gif := self._gif:
            makers["gif"] = lambda: [gif.finish(machine, self._seconds_of_sound)]
        if report := self._report:
            makers["report"] = lambda: [report.page(error, remarks)]
        if self._wav:
            makers["wav"] = self._wav.pieces
        if self._video:
            makers["video"] = self._video.pieces
        return makers

    def losses(self) -> dict[str, list[LostCell]]:
        """The field that the run adds to `--json`."""
        return {"ever_lost": self._watch.ever_lost()} if self._watch else {}


def share_of(frames_expected: int) -> Share:
    """Estimate a run by its frames. One that outlasts them, or expects none, has no estimate."""
    return lambda frames: frames / frames_expected if frames < frames_expected else 0


def _video_recorder(machine: Machine) -> "VideoRecorder":
    try:
        from ti99roll.machine.video import VideoRecorder
    except ImportError as error:
        raise UsageError(
            f"--video needs the extra `video` ({error}). The app leaves it out. In a clone of"
            ' ti99roll, get it with: pip install ".[video]"'
        ) from None
    return VideoRecorder(machine.tuning.standard.frame_rate)


class _Progress:
    """Shows a bar on the terminal or, while the end cannot be foreseen, the time played."""

    def __init__(self, machine: Machine, share: Share) -> None:
        self._share, self._bar = share, progress_bar("Running")
        self._frames, self._seconds = 0, 0.0
        machine.watchers.append(self._count)

    def _count(self, seconds: float) -> None:
        self._frames += bool(seconds)
        self._seconds += seconds
        if not seconds or self._frames % _FRAMES_BETWEEN_NEWS:
            return
        if share := self._share(self._frames):
            self._bar(min(share, 0.99))
        else:
            self._bar(1)
            show_status(f"Running: {clock_time(self._seconds)} played")

    def wipe(self) -> None:
        self._bar(1)
        show_status("")
