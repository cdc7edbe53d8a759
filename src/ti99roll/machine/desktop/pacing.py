"""Sleeps between frames: until the next is due, or through many while nothing happens."""

import ctypes
import sys
import time
from collections.abc import Callable

import pygame

MOST_FRAMES_DOZED = 15  # what a cartridge at rest does by itself is seen this late at the worst

# The copy that pygame has loaded. Windows finds it by its name, and others through a module.
_SDL = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)


def wait_for_event(seconds: float) -> None:
    """Sleep until an event comes or the time is up, and leave the event in the queue.

    `pygame.event.wait` would wake every millisecond to look, which costs more than running frames.
    """
    _SDL.SDL_WaitEventTimeout(None, round(seconds * 1000))


class Pacer:
    """Sleeps between frames so that they come at a steady rate."""

    def __init__(
        self,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
        sleep_lightly: Callable[[float], None] = wait_for_event,
    ) -> None:
        self._clock, self._sleep, self._sleep_lightly = clock, sleep, sleep_lightly
        self._due = clock()

    def wait(self, frame_rate: float) -> None:
        """Sleep until the next frame is due.

        That is one period after the last was due, so late waking does not add up. After a stall the
        count starts afresh, so no burst of frames follows.
        """
        self._due += 1 / frame_rate
        if (early := self._due - self._clock()) > 0:
            self._sleep(early)
        if (now := self._clock()) - self._due > 0.5 / frame_rate:
            self._due = now

    def doze(self, frame_rate: float) -> int:
        """Sleep on past the frame that is due, until an event comes. Return the frames missed.

        A stall, as when the computer itself has slept, counts as no more than one doze.
        """
        self._sleep_lightly(MOST_FRAMES_DOZED / frame_rate)
        missed = round((self._clock() - self._due) * frame_rate)
        self._due += missed / frame_rate
        return min(missed, MOST_FRAMES_DOZED)
