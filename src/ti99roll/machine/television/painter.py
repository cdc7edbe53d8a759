"""What the plain scaler and the tube have in common: they repaint only around what changed."""

from abc import ABC, abstractmethod

import numpy as np

from ti99roll.machine.television.pixels import Pixels
from ti99roll.machine.television.standards import Area, Indices, Tuning


class Painter(ABC):
    """Paints frames into a window of one size, at one tuning."""

    def __init__(self, tuning: Tuning, window: tuple[int, int]) -> None:
        self.tuning, self.window = tuning, window
        self.area = tuning.fit(*window)
        self._shown: Indices | None = None

    def paint(self, frame: Indices, pixels: Pixels) -> Area | None:
        """Bring the window's pixels up to date, and return the part that changed."""
        shown, self._shown = self._shown, frame
        if shown is None:
            pixels.fill(0)
            self._repaint(frame, Area(0, 0, *frame.shape[::-1]), pixels)
            return Area(0, 0, *self.window)
        differs = frame != shown
        lines = np.flatnonzero(differs.any(axis=1)).tolist()
        if not lines:
            return None
        left, right = np.flatnonzero(differs.any(axis=0))[[0, -1]].tolist()
        changed = Area(left, lines[0], right + 1 - left, lines[-1] + 1 - lines[0])
        return self._repaint(frame, changed, pixels)

    def forget(self) -> None:
        """The window's pixels cannot be trusted, so paint all of the next frame."""
        self._shown = None

    @abstractmethod
    def _repaint(self, frame: Indices, changed: Area, pixels: Pixels) -> Area:
        """Paint every pixel in which these dots show, and tell where that was."""
