"""Compares one test's frames with those that are stored, and stores those that are not."""

import os
from pathlib import Path

import numpy as np
import pytest

from ti99roll.golden.difference import describe_frames, difference_picture, first_difference
from ti99roll.golden.file_names import file_for
from ti99roll.golden.plugin import News
from ti99roll.golden.stored import read_frames, write_frames
from ti99roll.machine.chips.vdp import Vdp, picture_of
from ti99roll.machine.console import Console
from ti99roll.machine.television.standards import Indices
from ti99roll.system.files import FileError
from ti99roll.system.values import check_kind


class GoldenFrames:
    def __init__(self, request: pytest.FixtureRequest, failures: Path, news: News) -> None:
        self._test, self._failures, self._news = request.node, failures, news
        self._refreshes = request.config.getoption("regen_all", False)
        self._forces = request.config.getoption("force_regen", False)
        self._used: set[Path] = set()

    def __call__(
        self, screen: object, name: str = "", *, path: str | os.PathLike[str] | None = None
    ) -> None:
        """`name` tells several frames of one test apart. `path` names the file outright."""
        __tracebackhide__ = True  # pytest then points at the test's own line
        frames = _frames(screen)
        check_kind("name", name, str, "text")
        file = Path(path) if path else file_for(self._test, name)
        if file in self._used:
            raise ValueError(f"name: this test has used {file.name}; give each frame its own name=")
        self._used.add(file)
        fault = self._fault(frames, file) if file.exists() else "it is new"
        if not fault:
            return
        if file.exists() and not (self._refreshes or self._forces):
            raise AssertionError(fault)
        write_frames(frames, file)
        (self._news.refreshed if self._refreshes else self._news.stored).append(file)

    def _fault(self, frames: Indices, file: Path) -> str:
        try:
            expected = read_frames(file, like=frames)
        except FileError as error:
            return f"{error}. Nothing was compared: bring the file back as it was stored."
        if np.array_equal(expected, frames):
            return ""
        picture = self._failures / file.name
        difference_picture(*first_difference(expected, frames)).save(picture, "PNG")
        return (
            f"{describe_frames(expected, frames)}\n"
            f"Look at expected, got and the difference: {picture}\n"
            f"If all that you see there is meant, --force-regen stores it as {file}"
        )


def _frames(screen: object) -> Indices:
    """One frame or several, as one array."""
    if not _is_animation(screen):
        return _frame(screen, "screen")[np.newaxis]
    assert isinstance(screen, list | tuple | np.ndarray)
    frames = [_frame(each, f"frame {number}") for number, each in enumerate(screen)]
    machines = [id(each) for each in screen if isinstance(each, Console | Vdp)]
    if len(set(machines)) < len(machines):
        raise ValueError(
            "screen has the same Console or Vdp twice, and that shows only its last picture;"
            " collect console.frame() or vdp.render() instead"
        )
    for number, frame in enumerate(frames):
        if frame.shape != frames[0].shape:
            raise ValueError(f"frame {number} has another size than frame 0; an animation has one")
    return np.stack(frames)


def _is_animation(screen: object) -> bool:
    """A list may also be the rows of one frame."""
    if isinstance(screen, np.ndarray):
        return screen.ndim == 3 and screen.size > 0 and screen.shape[2] > 4  # or it is RGB
    if not (isinstance(screen, list | tuple) and screen):
        return False
    return isinstance(screen[0], Console | Vdp) or np.ndim(screen[0]) == 2


def _frame(screen: object, name: str) -> Indices:
    if isinstance(screen, Console):
        return screen.frame()
    if isinstance(screen, Vdp):
        return picture_of(screen)
    check_kind(name, screen, np.ndarray | list, "a Vdp, a Console or an array of indices")
    array = np.asarray(screen)
    if not array.size:
        raise ValueError(f"{name} is empty")
    if array.ndim != 2 or array.dtype.kind not in "iu":
        raise ValueError(
            f"{name} must be rows of whole numbers, not {array.dtype} in the shape {array.shape}"
        )
    if array.min() < 0 or array.max() > 15:
        raise ValueError(f"{name} has {array.min()} to {array.max()}; colour indices are 0 to 15")
    return array.astype(np.uint8)
