"""Reads a PNG, GIF or BMP of a screen, with or without a border."""

import io
import re
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, UnidentifiedImageError

from ti99roll.machine.chips.colours import PALETTE, Colour
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.television.images import has_our_palette
from ti99roll.machine.television.standards import Indices
from ti99roll.machine.television.television import frame_corners
from ti99roll.system.files import FileError
from ti99roll.viewer.contents import Contents, bitmap_registers, bitmap_vram

SUFFIXES = (".png", ".gif", ".bmp")

_EMULATORS = ((WIDTH, HEIGHT), (272, 208), (304, 240), (320, 240))  # their borders are centred
_FARTHEST = 40  # in RGB. No colour of an emulator's own palette is more than 37 from ours


def has_signature(data: bytes) -> bool:
    """Tell whether the bytes begin as a PNG, GIF or BMP does."""
    return bool(re.match(rb"\x89PNG|GIF8[79]a|BM.{4}\0{4}.{4}.\0{3}", data, re.DOTALL))


def read_image(path: Path, data: bytes) -> Contents:
    image, (left, top) = _opened(path, data)
    frame, remark = _in_our_colours(path, image)
    if top:
        backdrop = int(np.bincount(frame[0]).argmax())
    elif has_our_palette(image) and not frame.all():
        backdrop = Colour.TRANSPARENT  # or the chip would not have shown that colour
    else:
        backdrop = Colour.BLACK
    # Overscan may have cut dots off one of our own frames.
    margin = WIDTH
    dots = np.pad(frame, margin, constant_values=backdrop)
    dots = dots[margin - top :, margin - left :][:HEIGHT, :WIDTH]
    return _as_bitmap(dots, backdrop)._replace(remark=remark)


def _opened(path: Path, data: bytes) -> tuple[Image.Image, tuple[int, int]]:
    """Return the image, and where its corner lies in the chip's dots. A wrong size is refused."""
    corners = frame_corners() | {
        (width, height): ((WIDTH - width) // 2, (HEIGHT - height) // 2)
        for width, height in _EMULATORS
    }
    if not has_signature(data):
        raise FileError(f"{path} is not a PNG, GIF or BMP picture, whatever its name says")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "GIF", "BMP"))
            if image.size in corners:
                image.load()
                return image, corners[image.size]
    except Image.DecompressionBombError:
        raise FileError(f"{path} is too large: it would unpack to a huge picture") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = "its header" if isinstance(error, UnidentifiedImageError) else error
        raise FileError(f"{path} is cut short or damaged ({cause})") from None
    sizes = ", ".join(f"{width}x{height}" for width, height in _EMULATORS)
    raise FileError(
        f"{path} is {'too large' if image.width > 320 else 'the wrong size'} for a screen: it is"
        f" {image.width}x{image.height}. Use one pixel a dot: {sizes}, or a file from --frame"
    )


def _in_our_colours(path: Path, image: Image.Image) -> tuple[Indices, str]:
    """Return the chip's nearest colour to each pixel, and a remark if some are far off."""
    if has_our_palette(image):  # which alone tells black from transparent
        return np.asarray(image), ""
    pixels = np.asarray(image.convert("RGBA"))
    is_seen = pixels[..., 3] >= 128
    distances = np.linalg.norm(pixels[..., np.newaxis, :3] - np.array(PALETTE[1:]), axis=-1)
    frame = np.where(is_seen, distances.argmin(axis=-1) + 1, Colour.TRANSPARENT)
    far = np.count_nonzero(is_seen & (distances.min(axis=-1) > _FARTHEST))
    remark = f"{path} has colours far from the chip's, in {far} pixels; the nearest are shown"
    return frame.astype(np.uint8), remark if far else ""


def _as_bitmap(dots: Indices, backdrop: int) -> Contents:
    lines = dots.reshape(24, 8, 32, 8).transpose(0, 2, 1, 3).reshape(-1, 8)
    inks, papers = lines.max(axis=1), lines.min(axis=1)
    patterns = np.packbits(lines != papers[:, np.newaxis])
    vram = bytes(bitmap_vram(patterns.tobytes(), (inks << 4 | papers).tobytes()))
    undrawable = dots if colour_clashes(dots) else None
    return Contents("image", vram, bitmap_registers(backdrop), dots=undrawable)


def colour_clashes(dots: Indices) -> list[tuple[int, int]]:
    """List the x and y of each run of eight dots with more colours than the chip's two."""
    ordered = np.sort(dots.reshape(HEIGHT, -1, 8), axis=2)
    changes = np.count_nonzero(np.diff(ordered, axis=2), axis=2)
    return [(8 * column, y) for y, column in np.argwhere(changes > 1).tolist()]
