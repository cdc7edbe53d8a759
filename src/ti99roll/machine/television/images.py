"""Turns frames into Pillow images and PNG files."""

import io

import numpy as np
from PIL import Image

from ti99roll.machine.chips.colours import PALETTE, PALETTE_BYTES
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.standards import Indices, Tuning


def frame_image(frame: Indices) -> Image.Image:
    """Make an indexed image of a frame, with one pixel a dot."""
    image = Image.fromarray(frame)
    image.putpalette(PALETTE_BYTES)
    return image


def frame_png(frame: Indices) -> bytes:
    return _png(frame_image(frame))


def has_our_palette(image: Image.Image) -> bool:
    """Tell whether an image's indices are the chip's colours, as `frame_image` makes them."""
    is_ours = image.mode == "P" and bytes(image.getpalette() or ()).startswith(PALETTE_BYTES)
    return is_ours and np.asarray(image).max() < len(PALETTE)


class ImagePainter:
    """Makes images of frames as a window of one size shows them, without the black at its sides."""

    def __init__(self, tuning: Tuning, window: tuple[int, int]) -> None:
        self.tuning_and_size = tuning, window
        self._painter = Painter(tuning, window)
        self._pixels = np.empty(window[::-1], np.uint32)

    def picture(self, frame: Indices) -> Image.Image:
        self._painter.paint(frame, self._pixels)
        left, top, width, height = self._painter.area
        from_corner = self._pixels.ravel()[top * self._pixels.shape[1] + left :]
        stride = self._pixels.strides[0]
        return Image.frombytes("RGB", (width, height), from_corner.data, "raw", "BGRX", stride)


def picture(frame: Indices, tuning: Tuning, window: tuple[int, int]) -> Image.Image:
    """Make an RGB image of one frame, as a window of this size shows it."""
    return ImagePainter(tuning, window).picture(frame)


def picture_png(frame: Indices, tuning: Tuning, window: tuple[int, int]) -> bytes:
    return _png(picture(frame, tuning, window))


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
