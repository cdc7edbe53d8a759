"""What the plain scaler and the tube have in common: they repaint only around what changed."""

from abc import ABC, abstractmethod

import numpy as np

from ti99roll.machine.television.pixels import Pixels
from ti99roll.machine.television.standards import Area, Indices, Tuning

_WIDEST_GAP = 16  # lines within a band. Across a narrower one, the glow of both sides would meet


class Painter(ABC):
    """Paints frames into a window of one size, at one tuning."""

    def __init__(self, tuning: Tuning, window: tuple[int, int]) -> None:
        self.tuning, self.window = tuning, window
        self.area = tuning.fit(*window)
        self._shown: Indices | None = None

    def paint(self, frame: Indices, pixels: Pixels) -> Area | None:
        """Bring the window's pixels up to date, and return a part that holds all that changed."""
        shown, self._shown = self._shown, frame
        picture = pixels[self.area.top :]
        if shown is None:
            pixels.fill(0)
            self._repaint(frame, range(len(frame)), picture)
            return Area(0, 0, *self.window)
        lines = np.flatnonzero((frame != shown).any(axis=1))
        if not lines.size:
            return None
        # One key may change places far apart, so each band of lines is painted by itself.
        bands = np.split(lines, np.flatnonzero(np.diff(lines) > _WIDEST_GAP) + 1)
        rows = [self._repaint(frame, range(band[0], band[-1] + 1), picture) for band in bands]
        top, bottom = rows[0].start, rows[-1].stop
        return self.area._replace(top=self.area.top + top, height=bottom - top)

    def forget(self) -> None:
        """The window's pixels cannot be trusted, so paint all of the next frame."""
        self._shown = None

    @abstractmethod
    def _repaint(self, frame: Indices, changed: range, picture: Pixels) -> slice:
        """Paint the rows in which these lines show, and tell which. Whole rows are the quickest.

        The rows are the window's, counted from the top of the picture.
        """
