"""The console's time, which shares each frame of the television out among statements.

Whatever takes time is a generator that yields how long each step takes, in sixtieths of a second of
the processor's work. The processor is as quick in a PAL console as in an NTSC one, so it gets more
done in PAL's longer frame. Sprites, sounds and the cursor go by frames, and so are slower there.
"""

from collections.abc import Generator, Iterator
from typing import TypeVar

from ti99roll.machine.television.standards import STANDARDS

_Result = TypeVar("_Result")

Waits = Iterator[float]  # work that is under way
Asking = Generator[float, None, _Result]  # work that is under way, and returns an answer

_EFFORT_A_FRAME = 5000  # in simple statements: at any speed, the window has time to draw
_HURRIED_SPEED = 1000
_NTSC_RATE = STANDARDS["ntsc"].frame_rate


class Clock:
    def __init__(self, speed: float) -> None:
        self.speed = speed  # how many of the console's frames pass in one of the television's
        self.is_hurrying = False
        self.now = 0.0  # in the console's frames
        self.effort_left = 0  # in this frame of the television's
        self.frame_rate = _NTSC_RATE
        self.interrupt_time = 0.0  # what moving the sprites takes out of each frame
        self._due = 0.0

    @property
    def present_speed(self) -> float:
        return _HURRIED_SPEED if self.is_hurrying else self.speed

    def run_frame(self, work: Waits) -> None:
        """Do as much of the work as fits in one frame of the television.

        If the frame's limit of steps is reached, time stops too, so no result depends on the speed.
        """
        end, self.effort_left = self.now + self.present_speed, _EFFORT_A_FRAME
        frame_length = _NTSC_RATE / self.frame_rate
        while self._due < end and self.effort_left > 0:
            self.now = self._due
            self.effort_left -= 1
            self._due += next(work) / (frame_length - self.interrupt_time)
        self.now = min(self._due, end)

    def time_of_frames(self, frames: float) -> float:
        """What to yield in order to wait for so many frames."""
        return frames * (_NTSC_RATE / self.frame_rate - self.interrupt_time)

    def time_of_a_look(self) -> float:
        """What to yield while waiting for a hand: one frame of the television's, at any speed."""
        if self.is_hurrying:
            self.end_frame()
        return self.time_of_frames(self.speed)

    def end_frame(self) -> None:
        """Do no more work until the television's next frame."""
        self.effort_left = 0

    def cancel_wait(self) -> None:
        self._due = self.now
