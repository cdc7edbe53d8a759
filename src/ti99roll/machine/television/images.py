"""What the television shows, as PNG files."""

import io

import numpy as np
from PIL import Image

from ti99roll.machine.television.painters import painter_for
from ti99roll.machine.television.palette import PALETTE, PALETTE_BYTES
from ti99roll.machine.television.standards import Indices, Tuning


def frame_png(frame: Indices) -> bytes:
    """Indexed, one pixel a dot."""
    image = Image.fromarray(frame)
    image.putpalette(PALETTE_BYTES)
    return _png(image)


def has_our_palette(image: Image.Image) -> bool:
    """Whether its indices are the chip's, as `frame_png` writes them."""
    is_ours = image.mode == "P" and bytes(image.getpalette() or ()).startswith(PALETTE_BYTES)
    return is_ours and np.asarray(image).max() < len(PALETTE)


class Photographer:
    """Photographs frames as a window of one size shows them, without the black at its sides."""

    def __init__(self, tuning: Tuning, window: tuple[int, int]) -> None:
        self.setting = tuning, window
        self._painter = painter_for(tuning, window)
        self._pixels = np.empty(window[::-1], np.uint32)

    def picture(self, frame: Indices) -> Image.Image:
        self._painter.paint(frame, self._pixels)
        left, top, width, height = self._painter.area
        from_corner = self._pixels.ravel()[top * self._pixels.shape[1] + left :]
        stride = self._pixels.strides[0]
        return Image.frombytes("RGB", (width, height), from_corner.data, "raw", "BGRX", stride)


def picture(frame: Indices, tuning: Tuning, window: tuple[int, int]) -> Image.Image:
    return Photographer(tuning, window).picture(frame)


def picture_png(frame: Indices, tuning: Tuning, window: tuple[int, int]) -> bytes:
    return _png(picture(frame, tuning, window))


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
