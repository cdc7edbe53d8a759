"""A tube's maps can take several frames to work out, so that is done beside the frame loop."""

from functools import partial

import numpy as np

from ti99roll.machine.jobs import Job, Progress, in_background
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.painters import painter_for
from ti99roll.machine.television.standards import Indices, Tuning

_FRAMES_HELD = 4  # so short a pause is noticed less than a flash of the plain picture


class WarmUp:
    def __init__(self) -> None:
        self._painter: Painter | None = None
        self._job: Job[Painter] | None = None
        self._frames_waited = 0

    @property
    def is_waiting(self) -> bool:
        return self._frames_waited > 0

    def painter(self, tuning: Tuning, window: tuple[int, int], frame: Indices) -> Painter | None:
        """The best that is ready, asked for once a frame. With None, the last picture stays."""
        if not _suits(self._painter, tuning, window):
            if not (self._painter and tuning.tube):
                self._painter, self._job = painter_for(tuning, window), None
            elif tube := self._warm_tube(tuning, window, frame):
                self._painter = tube
            else:
                self._frames_waited += 1
                return self._stand_in(self._painter, tuning, window)
        self._frames_waited = 0
        return self._painter

    def _warm_tube(self, tuning: Tuning, window: tuple[int, int], frame: Indices) -> Painter | None:
        """One is made at a time, however fast the window is dragged."""
        if self._job and (tube := self._job.result):
            self._job = None
            if _suits(tube, tuning, window):
                return tube
        if not self._job:
            self._job = Job("Warming up", partial(_warmed, tuning, window, frame))
            in_background(self._job)
        return None

    def _stand_in(self, last: Painter, tuning: Tuning, window: tuple[int, int]) -> Painter | None:
        if last.window == window and last.tuning.visible == tuning.visible:
            return last
        if last.window == window and self._frames_waited <= _FRAMES_HELD:
            return None
        self._painter = painter_for(tuning._replace(tube=False), window)
        return self._painter


def _suits(painter: Painter | None, tuning: Tuning, window: tuple[int, int]) -> bool:
    return painter is not None and (painter.tuning, painter.window) == (tuning, window)


def _warmed(tuning: Tuning, window: tuple[int, int], frame: Indices, progress: Progress) -> Painter:
    """It paints once unseen, since the first use of its memory is the slowest."""
    tube = painter_for(tuning, window)
    tube.paint(frame, np.empty(window[::-1], np.uint32))
    tube.forget()
    return tube
