"""What the television shows, as PNG and GIF files."""

import io

import numpy as np
from PIL import GifImagePlugin, Image

from ti99roll.television.colour import PALETTE, Pixels
from ti99roll.television.glass import Glass
from ti99roll.television.standards import Indices, Tuning

_GIF_SIZE = (640, 480)
_SHORTEST_GIF_FRAME = 0.04  # seconds; viewers slow down much shorter ones


def frame_png(frame: Indices) -> bytes:
    """Indexed, one pixel a dot."""
    image = Image.fromarray(frame)
    image.putpalette(PALETTE)
    return _png(image)


def picture(frame: Indices, tuning: Tuning, window: tuple[int, int]) -> Image.Image:
    """As a window of this size shows it, without the black at its sides."""
    glass = Glass(tuning, window)
    pixels = np.empty(window[::-1], np.uint32)
    glass.paint(frame, pixels)
    return _image(pixels[glass.area.slices])


def picture_png(frame: Indices, tuning: Tuning, window: tuple[int, int]) -> bytes:
    return _png(picture(frame, tuning, window))


def _image(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", pixels.shape[::-1], pixels.tobytes(), "raw", "BGRX")


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


class GifRecorder:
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
            image = _image(self._pixels[changed.slices]).quantize()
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
