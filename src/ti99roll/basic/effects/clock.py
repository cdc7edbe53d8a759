"""The console's time, in its own frames."""

from collections.abc import Generator, Iterator
from typing import TypeVar

_Result = TypeVar("_Result")

Waits = Iterator[float]  # something under way, which yields the frames that each part of it takes
Asking = Generator[float, None, _Result]  # likewise, with an answer at the end

_EFFORT_A_FRAME = 5000  # in simple statements: at any speed, the window has time to draw


class Clock:
    def __init__(self, speed: float) -> None:
        self.speed = speed  # how many of these frames pass in one of the television's
        self.now = 0.0
        self.effort_left = 0  # in this frame of the television's
        self._due = 0.0

    def run_frame(self, work: Waits) -> None:
        """Where the effort runs out, time waits too, so a run is the same at every speed."""
        end, self.effort_left = self.now + self.speed, _EFFORT_A_FRAME
        while self._due < end and self.effort_left > 0:
            self.now = self._due
            self.effort_left -= 1
            self._due += next(work)
        self.now = min(self._due, end)

    def end_frame(self) -> None:
        self.effort_left = 0

    def start_afresh(self) -> None:
        self._due = self.now
