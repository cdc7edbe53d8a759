"""A tube's maps can take several frames to work out, so that is done beside the frame loop."""

from functools import partial
from typing import NamedTuple

import numpy as np

from ti99roll.machine.jobs import Job, Progress, in_background
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.painters import painter_for
from ti99roll.machine.television.pixels import Pixels
from ti99roll.machine.television.standards import Indices, Tuning

_FRAMES_HELD = 4  # so short a pause is noticed less than a flash of the plain picture


class _Warmed(NamedTuple):
    tube: Painter
    pixels: Pixels  # into which it has painted


class WarmUp:
    def __init__(self) -> None:
        self._painter: Painter | None = None
        self._job: Job[_Warmed] | None = None
        self._painted: Pixels | None = None
        self._frames_waited = 0

    @property
    def is_waiting(self) -> bool:
        return self._frames_waited > 0

    def painter(self, tuning: Tuning, window: tuple[int, int], frame: Indices) -> Painter | None:
        """The best that is ready, asked for once a frame. With None, the last picture stays."""
        if not _suits(self._painter, tuning, window):
            if not tuning.tube:
                self._painter, self._job = painter_for(tuning, window), None
            elif tube := self._warm_tube(tuning, window, frame):
                self._painter = tube
            else:
                self._frames_waited += 1
                return self._stand_in(tuning, window)
        self._frames_waited = 0
        return self._painter

    def take_pixels(self) -> Pixels | None:
        """What the tube that was just handed out has painted. It paints on from there."""
        painted, self._painted = self._painted, None
        return painted

    def _warm_tube(self, tuning: Tuning, window: tuple[int, int], frame: Indices) -> Painter | None:
        """One is made at a time, however fast the window is dragged."""
        if self._job and (warmed := self._job.result):
            self._job = None
            if _suits(warmed.tube, tuning, window):
                self._painted = warmed.pixels
                return warmed.tube
        if not self._job:
            self._job = Job("Warming up", partial(_warmed, tuning, window, frame))
            in_background(self._job)
        return None

    def _stand_in(self, tuning: Tuning, window: tuple[int, int]) -> Painter | None:
        if not (last := self._painter):  # the set has just been switched on, and stays dark
            return None
        if last.window == window and last.tuning.visible == tuning.visible:
            return last
        if last.window == window and self._frames_waited <= _FRAMES_HELD:
            return None
        self._painter = painter_for(tuning._replace(tube=False), window)
        return self._painter


def _suits(painter: Painter | None, tuning: Tuning, window: tuple[int, int]) -> bool:
    return painter is not None and (painter.tuning, painter.window) == (tuning, window)


def _warmed(tuning: Tuning, window: tuple[int, int], frame: Indices, progress: Progress) -> _Warmed:
    """It paints its first picture too, which takes longest."""
    tube, pixels = painter_for(tuning, window), np.empty(window[::-1], np.uint32)
    tube.paint(frame, pixels)
    return _Warmed(tube, pixels)
