"""Paints frames into a window's pixels, plainly or through the tube, and only where they change."""

import numpy as np

from ti99roll.machine.television.pixels import Mapper, Pixels
from ti99roll.machine.television.scaler import Scaler
from ti99roll.machine.television.standards import Indices, Rect, Tuning
from ti99roll.machine.television.tube import CurvedTube, FlatTube

_WIDEST_GAP = 16  # lines within a band. Across a narrower one, the glow of both sides would meet


class Painter:
    """Paints frames into a window of one size, at one tuning."""

    def __init__(self, tuning: Tuning, window: tuple[int, int], mapper: Mapper = map) -> None:
        """With a thread pool's `mapper`, the curved tube paints several strips at a time."""
        self.tuning, self.window = tuning, window
        self.area = tuning.fit(*window)
        self._shown: Indices | None = None
        # Each has `repaint(frame, changed, picture)`. That paints the rows of pixels in which the
        # changed lines show, and returns them, counted from the top of the picture.
        self._method: Scaler | FlatTube | CurvedTube
        if not tuning.tube:
            self._method = Scaler(tuning, self.area, window[0])
        elif tuning.glass == "flat":
            self._method = FlatTube(tuning, self.area)
        else:
            self._method = CurvedTube(tuning, self.area, mapper)

    def paint(self, frame: Indices, pixels: Pixels) -> Rect | None:
        """Bring the window's pixels up to date, and return a part that holds all that changed."""
        shown, self._shown = self._shown, frame
        picture = pixels[self.area.top :]
        if shown is None:
            pixels.fill(0)
            self._method.repaint(frame, range(len(frame)), picture)
            return Rect(0, 0, *self.window)
        lines = np.flatnonzero((frame != shown).any(axis=1))
        if not lines.size:
            return None
        # One key may change places far apart, so each band of lines is painted by itself.
        bands = np.split(lines, np.flatnonzero(np.diff(lines) > _WIDEST_GAP) + 1)
        rows = [
            self._method.repaint(frame, range(band[0], band[-1] + 1), picture) for band in bands
        ]
        top, bottom = rows[0].start, rows[-1].stop
        return self.area._replace(top=self.area.top + top, height=bottom - top)

    def forget(self) -> None:
        """Paint the whole of the next frame, because the window's pixels have been lost."""
        self._shown = None
