"""A golden frame's file: an indexed PNG, which is animated if there are several frames."""

import io
import itertools
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence
from PIL.PngImagePlugin import putchunk

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.television.images import frame_png, has_our_palette
from ti99roll.machine.television.palette import PALETTE, PALETTE_BYTES
from ti99roll.machine.television.standards import Indices
from ti99roll.system.files import FileError, replace_file

_VERSION_KEY, _VERSION = "ti99roll golden frames", "1"  # a file that does not say is of version 1
_FRAME_RATE = 60


def write_frames(frames: Indices, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    replace_file(file, [frame_png(frames[0]) if len(frames) == 1 else _animated_png(frames)])


def _animated_png(frames: Indices) -> bytes:
    """Pillow's own writer would merge frames that look alike, as black and transparent do."""
    count, height, width = frames.shape
    png, sequence = io.BytesIO(), itertools.count()
    png.write(b"\x89PNG\r\n\x1a\n")
    putchunk(png, b"IHDR", struct.pack(">IIBBxxx", width, height, 8, 3))  # 8 bits, indexed
    putchunk(png, b"PLTE", PALETTE_BYTES)
    putchunk(png, b"tEXt", f"{_VERSION_KEY}\0{_VERSION}".encode())
    putchunk(png, b"acTL", struct.pack(">II", count, 0))  # it loops for ever
    for number, frame in enumerate(frames):
        left, top, right, bottom = 0, 0, width, height
        if number:
            changes = Image.fromarray(frame != frames[number - 1])
            left, top, right, bottom = changes.getbbox() or (0, 0, 1, 1)
        area = (right - left, bottom - top, left, top)
        putchunk(png, b"fcTL", struct.pack(">5IHHxx", next(sequence), *area, 1, _FRAME_RATE))
        lines = np.pad(frame[top:bottom, left:right], ((0, 0), (1, 0)))  # each starts with filter 0
        if number:
            putchunk(png, b"fdAT", next(sequence).to_bytes(4), zlib.compress(lines.tobytes()))
        else:
            putchunk(png, b"IDAT", zlib.compress(lines.tobytes()))
    putchunk(png, b"IEND")
    return png.getvalue()


def read_frames(file: Path, like: Indices) -> Indices:
    """An optimised file cannot tell black from transparent, so there it agrees with `like`."""
    try:
        with Image.open(file) as image:
            if (version := image.info.get(_VERSION_KEY, _VERSION)) != _VERSION:
                raise FileError(f"{file} is of version {version!r}, and needs a newer ti99roll")
            is_exact = has_our_palette(image)
            read = np.asarray if is_exact else _by_colour
            frames = np.stack([read(frame) for frame in ImageSequence.Iterator(image)])
    except (OSError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        raise FileError(f"{file} cannot be read ({error})") from None
    if frames.max() >= len(PALETTE):
        raise FileError(f"{file} has colours that are not the TI's")
    if not is_exact and frames.shape[1:] == like.shape[1:]:
        stored, got = frames[: len(like)], like[: len(frames)]
        stored[(stored == Colour.BLACK) & (got == Colour.TRANSPARENT)] = Colour.TRANSPARENT
    return frames


def _by_colour(image: Image.Image) -> Indices:
    pixels = np.asarray(image.convert("RGBA")).view(np.uint32)[..., 0]
    frame = np.full(pixels.shape, len(PALETTE), np.uint8)
    for index, colour in enumerate(PALETTE):
        frame[pixels == np.frombuffer(bytes([*colour, 255]), np.uint32)] = index
    return frame
