"""Compares a test's frames with the stored ones, says how they differ, and stores new ones."""

import contextlib
import os
from itertools import zip_longest
from pathlib import Path

import numpy as np
import pytest
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ti99roll.golden.files import file_for, read_frames, write_frames
from ti99roll.golden.usage import FrameLog
from ti99roll.machine.chips.colours import PALETTE, Colour
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.chips.vdp import Vdp, picture_of
from ti99roll.machine.console import BASIC_SCREENS, BasicScreen, Console, frame_without_guides
from ti99roll.machine.television.standards import Indices
from ti99roll.machine.television.television import frame_corners
from ti99roll.system.files import FileError
from ti99roll.system.values import check_kind

_FAILURES = "golden-failures"  # in pytest's root folder, where a CI job can collect it
_MOST_CELLS_NAMED = 12
_ZOOM, _GAP, _HEADING = 2, 8, 20
_MISSING = len(PALETTE)  # stands for the dots that the smaller frame lacks
_RGB = np.array([*PALETTE, (64, 64, 64)], np.uint8)
_MARK = np.array([255, 0, 255], np.uint8)


class GoldenFrames:
    """The callable that the `golden_frame` fixture gives to one test."""

    def __init__(self, request: pytest.FixtureRequest, log: FrameLog) -> None:
        self._test, self._root, self._log = request.node, request.config.rootpath, log
        self._refreshes = request.config.getoption("regen_all", False)
        self._forces = request.config.getoption("force_regen", False)
        self._used: set[Path] = set()

    def __call__(
        self, screen: object, name: str = "", *, path: str | os.PathLike[str] | None = None
    ) -> None:
        """Check a screen. `name` tells a test's frames apart, and `path` chooses the file."""
        __tracebackhide__ = True  # pytest then points at the test's own line
        frames, basic = _frames(screen), _basic_behind(screen)
        check_kind("name", name, str, "text")
        file = Path(path) if path else file_for(self._test, name)
        if file in self._used:
            raise ValueError(f"name: this test has used {file.name}; give each frame its own name=")
        self._used.add(file)
        self._log.used.append(file.resolve())
        with contextlib.suppress(OSError):
            self._picture_for(file).unlink()  # of an earlier run
        difference = self._compare(frames, file, bool(basic)) if file.exists() else "it is new"
        if not difference:
            return
        cause = f"The BASIC program stopped with {basic.error}\n" if basic and basic.error else ""
        if file.exists() and not (self._refreshes or self._forces):
            raise AssertionError(cause + difference)
        write_frames(frames, file)
        (self._log.refreshed if self._refreshes else self._log.stored).append(file)
        self._log.cause = cause or self._log.cause

    def _compare(self, frames: Indices, file: Path, is_basic: bool) -> str:
        """Describe how the frames differ from the file, or return "" if they match."""
        try:
            expected = read_frames(file, like=frames)
        except FileError as error:
            return f"{error}. Nothing was compared: bring the file back as it was stored."
        if np.array_equal(expected, frames):
            return ""
        picture = self._picture_for(file)
        try:
            picture.parent.mkdir(parents=True, exist_ok=True)
            (self._root / _FAILURES / ".gitignore").write_text("*\n")
            difference_picture(*_first_difference(expected, frames)).save(picture, "PNG")
            advice = f"Look at expected, got and the difference: {picture}"
        except OSError as error:
            advice = f"Cannot write the picture of the difference, {picture}: {error.strerror}"
        return (
            f"{_describe_frames(expected, frames, is_basic)}\n{advice}\n"
            f"If all that you see there is meant, --regen-all stores it as {file}"
        )

    def _picture_for(self, file: Path) -> Path:
        """Place a difference picture among the failures as its stored frame is in the project."""
        real, root = file.resolve(), self._root.resolve()
        inside = real.relative_to(root) if real.is_relative_to(root) else Path(*real.parts[1:])
        return self._root / _FAILURES / inside


# What a test may hand to the fixture


def _frames(screen: object) -> Indices:
    """Turn one screen or a list of them into an array of frames."""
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


def _basic_behind(screen: object) -> BasicScreen | None:
    """Tell of the BASIC program that drew a screen or an animation's last frame, if one did."""
    if isinstance(screen, list | tuple):
        screen = screen[-1]
    return BASIC_SCREENS.get(id(screen.vdp if isinstance(screen, Console) else screen))


def _is_animation(screen: object) -> bool:
    """Tell several frames from one, which may itself be a list of rows."""
    if isinstance(screen, np.ndarray):
        return screen.ndim == 3 and screen.size > 0 and screen.shape[2] > 4  # or it is RGB
    if not (isinstance(screen, list | tuple) and screen):
        return False
    return isinstance(screen[0], Console | Vdp) or np.ndim(screen[0]) == 2


def _frame(screen: object, name: str) -> Indices:
    if isinstance(screen, Console):
        return frame_without_guides(screen)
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


# How two frames differ, in words and as a picture


def _describe_frames(expected: Indices, got: Indices, is_basic: bool) -> str:
    """Say how two arrays of frames differ."""
    if len(expected) == len(got) == 1 or expected.shape[1:] != got.shape[1:]:
        return _describe_difference(expected[0], got[0], is_basic)
    numbers, length = _differing(expected, got), max(len(expected), len(got))
    words = [
        f"{len(numbers)} of {length} frames {'differs' if len(numbers) == 1 else 'differ'}."
        f" The first is frame {numbers[0]}, counting from 0."
    ]
    if len(expected) != len(got):
        words.append(f"The animation has {_counted(len(got), 'frame')}, and had {len(expected)}.")
    if numbers[0] < min(len(expected), len(got)):
        words.append(_describe_difference(*_first_difference(expected, got), is_basic))
    return "\n".join(words)


def _first_difference(expected: Indices, got: Indices) -> tuple[Indices, Indices]:
    """Return the first two frames that differ. Past an animation's end, a frame is empty."""
    number = _differing(expected, got)[0]
    was, now = (each[number] if number < len(each) else each[0, :0] for each in (expected, got))
    return was, now


def _differing(expected: Indices, got: Indices) -> list[int]:
    pairs = enumerate(zip_longest(expected, got))
    return [number for number, (was, now) in pairs if not np.array_equal(was, now)]


def _describe_difference(expected: Indices, got: Indices, is_basic: bool) -> str:
    if expected.shape != got.shape:
        sizes = [f"{frame.shape[1]} x {frame.shape[0]}" for frame in (got, expected)]
        return f"The sizes differ: the frame is {sizes[0]} dots, and the stored one {sizes[1]}."
    lines, columns = np.nonzero(expected != got)
    left, top = frame_corners().get((got.shape[1], got.shape[0]), (0, 0))  # in the chip's dots
    xs, ys = columns + left, lines + top
    inside = (xs >= 0) & (xs < WIDTH) & (ys >= 0) & (ys < HEIGHT)
    cells = sorted(set(zip((ys[inside] // 8).tolist(), (xs[inside] // 8).tolist(), strict=True)))
    places = [
        f"(row {row + 1}, column {column + 1})" if is_basic else f"(column {column}, row {row})"
        for row, column in cells[:_MOST_CELLS_NAMED]
    ]
    if len(cells) > _MOST_CELLS_NAMED:
        places.append(f"{len(cells) - _MOST_CELLS_NAMED} more")
    where = [f"in {_counted(len(cells), 'cell')}: {', '.join(places)}"] if cells else []
    if not inside.all():
        where.append("in the border")
    origin = 1 if is_basic else 0
    was, now = (_colour_name(frame[lines[0], columns[0]], origin) for frame in (expected, got))
    first = (
        f"dot-row {ys[0] + 1} and dot-column {xs[0] + 1}"
        if is_basic
        else f"x {xs[0]} and y {ys[0]}"
    )
    note = " These are BASIC's numbers, which count from 1." if is_basic else ""
    return (
        f"{_counted(len(lines), 'dot')} {'differs' if len(lines) == 1 else 'differ'},"
        f" {', and '.join(where)}.\n"
        f"The first, at {first}, was {was} and is {now}.{note}"
    )


def _counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"


def _colour_name(index: int, origin: int) -> str:
    return f"{index + origin} ({Colour(index).name.replace('_', ' ').lower()})"


def difference_picture(expected: Indices, got: Indices) -> Image.Image:
    """Draw both frames side by side, and a third panel with their differences in magenta."""
    height, width = np.maximum(expected.shape, got.shape).tolist()
    expected, got = _padded(expected, height, width), _padded(got, height, width)
    marked = np.where((expected != got)[..., np.newaxis], _MARK, _RGB[expected] // 4)
    panels: dict[str, NDArray[np.uint8]] = {
        "expected": _RGB[expected],
        "got": _RGB[got],
        "difference": marked,
    }
    pitch = width * _ZOOM + _GAP
    sheet = Image.new("RGB", (pitch * len(panels) - _GAP, height * _ZOOM + _HEADING), "white")
    for number, (heading, panel) in enumerate(panels.items()):
        ImageDraw.Draw(sheet).text((number * pitch + 4, 4), heading, "black")
        zoomed = panel.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)
        sheet.paste(Image.fromarray(zoomed), (number * pitch, _HEADING))
    return sheet


def _padded(frame: Indices, height: int, width: int) -> Indices:
    margins = ((0, height - frame.shape[0]), (0, width - frame.shape[1]))
    return np.pad(frame, margins, constant_values=_MISSING)
