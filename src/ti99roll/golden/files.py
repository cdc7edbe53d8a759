"""A golden frame's file: its name, which suits any disk, and its contents, an indexed PNG."""

import hashlib
import io
import os
import re
import unicodedata
from itertools import cycle, dropwhile, islice
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PIL.PngImagePlugin import Disposal, PngInfo

from ti99roll.machine.chips.colours import PALETTE, Colour
from ti99roll.machine.television.images import frame_image, frame_png, has_our_palette
from ti99roll.machine.television.standards import Indices
from ti99roll.system.files import FileError, replace_file

_VERSION_KEY, _VERSION = "ti99roll golden frames", "1"  # a file that does not say is of version 1
_FRAME_RATE = 60
_MOST_BYTES = 120  # which leaves room for the folders in Windows' 260
_KEPT_LETTERS = 60


def file_for(test: pytest.Item, name: str) -> Path:
    """Name a frame's file after its test. A name that will not do is cut, and ends in a digest."""
    folder = test.path.with_suffix("")
    present = {file.name for file in folder.glob("*.png")}
    plain, shortened = _file_names(_test_name(test), name)
    # A file that is there may be named by the node's id, to which xdist can add "@group".
    for known in (shortened, plain, *_file_names(test.nodeid.partition("::")[2], name)):
        if known in present:
            return folder / known
    neighbours = (other for other in test.session.items if other.path == test.path)
    others = present | {_file_names(_test_name(other), name)[0] for other in neighbours} - {plain}
    fits = len(plain.encode()) <= _MOST_BYTES and _folded(plain) not in map(_folded, others)
    return folder / (plain if fits else shortened)


def name_pattern(test: pytest.Item) -> str:
    """Return a regular expression that matches the path of any frame named after a test."""
    plain, shortened = _file_names(_test_name(test), "")
    stem, start = plain.removesuffix(".png"), shortened.rpartition("~")[0]
    folder = re.escape(f"{test.path.with_suffix('').resolve()}{os.sep}")
    return rf"{folder}({re.escape(stem)}([-@].*)?|{re.escape(start)}.*~\w+)\.png"


def is_stored_frame(file: Path) -> bool:
    """Tell a golden frame from any other picture that lies beside it."""
    try:
        with Image.open(file) as image:
            return has_our_palette(image)
    except (OSError, Image.DecompressionBombError):
        return False


def _test_name(test: pytest.Item) -> str:
    """Such as "TestMenu::test_title[pal]"."""
    inside_file = dropwhile(lambda node: not isinstance(node, pytest.File), test.listchain())
    return "::".join(node.name for node in list(inside_file)[1:])


def _file_names(test_name: str, frame_name: str) -> tuple[str, str]:
    """The plain name and the shortened one. Signs that a file name cannot hold are spelt out."""
    words = re.sub(r"^(\w+)::", r"\1.", test_name) + (f"-{frame_name}" if frame_name else "")
    stem = re.sub(r'[\x00-\x1f%/\\:*?"<>|]', lambda sign: quote(sign[0], safe=""), words)
    start = stem.encode("ascii", "ignore").decode()[:_KEPT_LETTERS]
    digest = hashlib.sha256(stem.encode()).hexdigest()[:12]
    return f"{stem}.png", f"{start}~{digest}.png"


def _folded(name: str) -> str:
    """Reduce a name to what the disks of Windows and macOS compare."""
    return unicodedata.normalize("NFD", name).casefold()


def write_frames(frames: Indices, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    replace_file(file, [frame_png(frames[0]) if len(frames) == 1 else _animated_png(frames)])


def _animated_png(frames: Indices) -> bytes:
    """Pillow stores only what looks different from the frame before, so it is given two hints."""
    images = [frame_image(frame) for frame in frames]
    for image in images:  # so that it tells transparent from black; the file itself stays opaque
        image.info["transparency"] = int(Colour.TRANSPARENT)
    # It merges equal frames unless their disposals differ, and the picture is the same with either.
    disposals = list(islice(cycle([Disposal.OP_NONE, Disposal.OP_PREVIOUS]), len(frames)))
    png, notes = io.BytesIO(), PngInfo()
    notes.add_text(_VERSION_KEY, _VERSION)
    images[0].save(
        png,
        "PNG",
        save_all=True,
        bits=8,  # Pillow 10 cannot animate fewer
        append_images=images[1:],
        duration=1000 / _FRAME_RATE,
        disposal=disposals,
        transparency=None,
        pnginfo=notes,
    )
    return png.getvalue()


def read_frames(file: Path, like: Indices) -> Indices:
    """Read a stored file as an array of frames.

    A file that has been through an optimiser cannot tell black from transparent, and there it
    is taken to agree with `like`.
    """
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
