"""What the television shows, as an animated GIF."""

import numpy as np
from PIL import GifImagePlugin, Image

from ti99roll.machine.television.glass import Glass
from ti99roll.machine.television.images import image_of
from ti99roll.machine.television.standards import Indices, Tuning

_GIF_SIZE = (640, 480)
_SHORTEST_GIF_FRAME = 0.04  # seconds; viewers slow down much shorter ones


class GifEncoder:
    """Encodes the changed part of each frame as it comes, so that a long game needs no memory."""

    def __init__(self) -> None:
        header, _ = GifImagePlugin.getheader(Image.new("P", _GIF_SIZE), info={"loop": 0})
        self._chunks = list(header)
        self._pixels = np.zeros(_GIF_SIZE[::-1], np.uint32)
        self._glass: Glass | None = None
        self._pending: tuple[Image.Image, tuple[int, int]] | None = None
        self._seconds = 0.0  # for which the pending frame has been on view

    @property
    def wants_frame(self) -> bool:
        return self._pending is None or self._seconds >= _SHORTEST_GIF_FRAME

    def add(self, frame: Indices, tuning: Tuning) -> None:
        if self._glass is None or self._glass.tuning != tuning:
            self._glass = Glass(tuning, _GIF_SIZE)
        if changed := self._glass.paint(frame, self._pixels):
            self._flush()
            image = image_of(self._pixels[changed.slices]).quantize()
            self._pending = image, (changed.left, changed.top)

    def wait(self, seconds: float) -> None:
        self._seconds += seconds

    def finish(self) -> bytes:
        self._flush()
        return b"".join([*self._chunks, b";"])

    def _flush(self) -> None:
        if self._pending:
            hundredths = round(max(self._seconds, _SHORTEST_GIF_FRAME) * 100)
            self._seconds -= hundredths / 100
            image, offset = self._pending
            self._chunks += GifImagePlugin.getdata(
                image, offset, duration=hundredths * 10, include_color_table=True, disposal=1
            )
            self._pending = None
