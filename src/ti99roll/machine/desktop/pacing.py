"""Keeps frames at the television's true rate."""

import time
from collections.abc import Callable


class Pacer:
    def __init__(
        self,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._due = clock()

    def wait(self, frame_rate: float) -> None:
        """Each frame is due one period after the last was due, so late waking does not add up.

        After a stall the count starts afresh, so no burst of frames follows.
        """
        self._due += 1 / frame_rate
        if (early := self._due - self._clock()) > 0:
            self._sleep(early)
        if (now := self._clock()) - self._due > 0.5 / frame_rate:
            self._due = now
