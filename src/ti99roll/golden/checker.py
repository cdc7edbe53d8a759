"""Keeps one test's golden frames: where each lies, and whether it still matches."""

import os
import re
from pathlib import Path
from urllib.parse import quote

import numpy as np
from PIL import Image

from ti99roll.golden.difference import describe_difference, difference_picture
from ti99roll.machine.chips.vdp import Vdp, picture_of
from ti99roll.machine.console import Console
from ti99roll.machine.television.images import frame_png
from ti99roll.machine.television.palette import PALETTE_BYTES
from ti99roll.machine.television.standards import Indices
from ti99roll.system.values import check_kind


class GoldenFrames:
    def __init__(self, folder: Path, test_name: str, failures: Path, refreshes: bool) -> None:
        self.new_files: list[Path] = []
        self._folder, self._test_name = folder, test_name
        self._failures, self._refreshes = failures, refreshes
        self._used: set[Path] = set()

    def __call__(
        self, screen: object, name: str = "", *, path: str | os.PathLike[str] | None = None
    ) -> None:
        """`name` tells several frames of one test apart. `path` names the file outright."""
        __tracebackhide__ = True  # pytest then points at the test's own line
        frame = _indices(screen)
        check_kind("name", name, str, "text")
        file = Path(path) if path else self._folder / _file_name(self._test_name, name)
        if file in self._used:
            raise ValueError(f"name: this test has used {file.name}; give each frame its own name=")
        self._used.add(file)
        if self._refreshes or not file.exists():
            self._store(frame, file)
            return
        expected = _read(file)
        if not np.array_equal(expected, frame):
            picture = self._failures / file.name
            difference_picture(expected, frame).save(picture, "PNG")
            raise AssertionError(
                f"{describe_difference(expected, frame)}\n"
                f"Expected, got and the difference: {picture}\n"
                f"If the change is meant, refresh {file} with --regen-all."
            )

    def _store(self, frame: Indices, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(frame_png(frame))
        if not self._refreshes:
            self.new_files.append(file)


def _file_name(test_name: str, name: str) -> str:
    """Signs that a file name cannot hold are spelt out, so that no two tests share a file."""
    words = re.sub(r"^(\w+)::", r"\1.", test_name) + (f"-{name}" if name else "")
    return re.sub(r'[\x00-\x1f%/\\:*?"<>|]', lambda sign: quote(sign[0], safe=""), words) + ".png"


def _indices(screen: object) -> Indices:
    if isinstance(screen, Console):
        return screen.frame()
    if isinstance(screen, Vdp):
        return picture_of(screen)
    check_kind("screen", screen, np.ndarray | list, "a Vdp, a Console or an array of indices")
    array = np.asarray(screen)
    if array.ndim != 2 or not array.size or array.dtype.kind not in "iu":
        raise ValueError(
            f"screen must be rows of whole numbers, not {array.dtype} in the shape {array.shape}"
        )
    if array.min() < 0 or array.max() > 15:
        raise ValueError(f"screen has {array.min()} to {array.max()}; colour indices are 0 to 15")
    return array.astype(np.uint8)


def _read(file: Path) -> Indices:
    __tracebackhide__ = True
    try:
        with Image.open(file) as image:
            indices, colours = np.asarray(image), bytes(image.getpalette() or b"")
    except OSError as error:
        raise AssertionError(f"{file} cannot be read ({error}); try --regen-all") from None
    if not colours.startswith(PALETTE_BYTES) or indices.max() > 15:
        raise AssertionError(f"{file} is not an indexed PNG in the TI's colours; try --regen-all")
    return indices
