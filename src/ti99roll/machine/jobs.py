"""Slow work that a cartridge starts, and then looks in on once a frame."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from ti99roll.system.terminal import progress_bar

_Result = TypeVar("_Result")

Progress = Callable[[float], None]  # told the share of the work that is done

_between_frames = threading.Event()
_between_frames.set()
_THREAD_NAME = "job"


class Job(Generic[_Result]):
    def __init__(
        self, label: str, work: Callable[[Progress], _Result], must_finish: bool = False
    ) -> None:
        self.label = label
        self.must_finish = must_finish  # it writes a file, so the program may not end before it
        self.progress = 0.0
        self._work = work
        self._result: _Result | None = None
        self._failure: Exception | None = None

    def run(self, report: Progress | None = None) -> None:
        """Do the work. Its progress goes to `report`, or without one to `progress`."""
        try:
            self._result = self._work(report or self._report)
        except Exception as failure:  # lost on its thread, it would leave a screen waiting for ever
            self._failure = failure

    def _report(self, share: float) -> None:
        self.progress = share
        give_way()

    @property
    def result(self) -> _Result | None:
        """None until the work is done."""
        if self._failure:
            raise self._failure
        return self._result


Launcher = Callable[[Job[Any]], None]


def at_once(job: Job[Any]) -> None:
    """With no frames to keep up, slow work is simply done, and every run comes out the same."""
    job.run(progress_bar(job.label))


def in_background(job: Job[Any]) -> None:
    """Run a job on a thread. It gives way to a frame as it starts, and whenever it reports."""

    def run() -> None:
        give_way()
        job.run()

    # Closing the window does not wait for a daemon.
    threading.Thread(target=run, name=_THREAD_NAME, daemon=not job.must_finish).start()


def give_way() -> None:
    """On a job's thread, wait for the frame that is under way. Elsewhere it does nothing."""
    if threading.current_thread().name == _THREAD_NAME:
        _between_frames.wait()


@contextmanager
def ahead_of_jobs() -> Iterator[None]:
    """Mark the work of a frame, which would take twice as long if it shared Python with a job."""
    _between_frames.clear()
    try:
        yield
    finally:
        _between_frames.set()
