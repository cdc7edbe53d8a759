"""Prepares the picture tube without holding up the frame loop, and fades its picture in.

The tube needs tables for each size of window, and those take several frames to work out.
"""

import os
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pygame

from ti99roll.machine.jobs import Job, Launcher, Progress
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.pixels import Mapper, Pixels
from ti99roll.machine.television.standards import Indices, Tuning

_FRAMES_HELD = 4  # so short a pause is noticed less than a flash of the plain picture
_MOST_PIXELS_FOR_ONE_THREAD = 3_000_000  # more could not all be painted within a frame
_MOST_THREADS = 4  # more would only wait for memory

BLOOM_FRAMES = 32
_BLOOM_GRID = (320, 240)  # the light is worked out at this size, and then scaled up
# How far the sides and the top lag behind the middle, against the time that a place takes to rise.
_LAG_ACROSS, _LAG_DOWN = 0.2, 0.55


class _Warmed(NamedTuple):
    """A tube that is ready, with its first picture."""

    tube: Painter
    pixels: Pixels  # into which it has painted


class WarmUp:
    """Supplies the painter for each frame, and makes do with another while a tube is prepared."""

    def __init__(self, launch: Launcher) -> None:
        self._launch = launch
        self._painter: Painter | None = None
        self._job: Job[_Warmed] | None = None
        self._painted: Pixels | None = None
        self._frames_waited = 0

    @property
    def is_waiting(self) -> bool:
        return self._frames_waited > 0

    def painter(self, tuning: Tuning, window: tuple[int, int], frame: Indices) -> Painter | None:
        """Return the best painter that is ready, or None to leave the last picture as it is.

        Call it once a frame.
        """
        if not _suits(self._painter, tuning, window):
            if not tuning.tube:
                self._painter, self._job = Painter(tuning, window), None
            elif tube := self._finished_tube(tuning, window, frame):
                self._painter = tube
            else:
                self._frames_waited += 1
                return self._painter_meanwhile(tuning, window)
        self._frames_waited = 0
        return self._painter

    def take_pixels(self) -> Pixels | None:
        """Return the first picture of a tube that has just become ready, and otherwise None.

        That tube paints only what differs from this picture.
        """
        painted, self._painted = self._painted, None
        return painted

    def _finished_tube(
        self, tuning: Tuning, window: tuple[int, int], frame: Indices
    ) -> Painter | None:
        """Return the tube if its job is done, and otherwise see that a job is under way.

        Only one is made at a time, however fast the window is dragged.
        """
        if self._job and (warmed := self._job.result):
            self._job = None
            if _suits(warmed.tube, tuning, window):
                self._painted = warmed.pixels
                return warmed.tube
        if not self._job:
            self._job = Job("Warming up", partial(_warmed, tuning, window, frame))
            self._launch(self._job)
        return None

    def _painter_meanwhile(self, tuning: Tuning, window: tuple[int, int]) -> Painter | None:
        """Choose between the old tube, a pause and the plain picture."""
        if not (last := self._painter):  # the set has just been switched on, and stays dark
            return None
        if last.window == window and last.tuning.visible == tuning.visible:
            return last
        if last.window == window and self._frames_waited <= _FRAMES_HELD:
            return None
        self._painter = Painter(tuning._replace(tube=False), window)
        return self._painter


def _suits(painter: Painter | None, tuning: Tuning, window: tuple[int, int]) -> bool:
    return painter is not None and (painter.tuning, painter.window) == (tuning, window)


def _warmed(tuning: Tuning, window: tuple[int, int], frame: Indices, progress: Progress) -> _Warmed:
    """Make a tube and paint its first picture, which is the slowest to paint."""
    is_large = window[0] * window[1] > _MOST_PIXELS_FOR_ONE_THREAD
    tube = Painter(tuning, window, _map_on_threads() if is_large else map)
    pixels = np.empty(window[::-1], np.uint32)
    tube.paint(frame, pixels)
    return _Warmed(tube, pixels)


@cache
def _map_on_threads() -> Mapper:
    from concurrent.futures import ThreadPoolExecutor  # kept out of start-up

    return ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS), "painter").map


def draw_bloom(picture: pygame.Surface, frames_left: int, window: pygame.Surface) -> None:
    """Draw one frame of the bloom, in which the picture brightens from the middle outwards."""
    across, down = (np.linspace(-1, 1, count, dtype=np.float32) for count in _BLOOM_GRID)
    lag = np.add.outer(_LAG_ACROSS * across**2, _LAG_DOWN * down**2)
    rise = np.clip((1 - frames_left / BLOOM_FRAMES) * (1 + _LAG_ACROSS + _LAG_DOWN) - lag, 0, 1)
    greys = (255 * rise**2 * (3 - 2 * rise)).round().astype(np.uint8)
    light = pygame.surfarray.make_surface(np.dstack([greys] * 3))
    pygame.transform.scale(light.convert(window), window.get_size(), window)
    window.blit(picture, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
