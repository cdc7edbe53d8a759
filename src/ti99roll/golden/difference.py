"""How two frames differ, in words and as a picture."""

from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.machine.television.palette import PALETTE
from ti99roll.machine.television.standards import Indices
from ti99roll.machine.television.television import frame_corners

_MOST_CELLS_NAMED = 12
_ZOOM, _GAP, _HEADING = 2, 8, 20
_MISSING = len(PALETTE)  # stands for the dots that the smaller frame lacks
_RGB = np.array([*PALETTE, (64, 64, 64)], np.uint8)
_MARK = np.array([255, 0, 255], np.uint8)


def describe_frames(expected: Indices, got: Indices) -> str:
    """Each is one frame or an animation."""
    if len(expected) == len(got) == 1 or expected.shape[1:] != got.shape[1:]:
        return _describe_difference(expected[0], got[0])
    numbers, length = _differing(expected, got), max(len(expected), len(got))
    words = [
        f"{len(numbers)} of {length} frames {'differs' if len(numbers) == 1 else 'differ'}."
        f" The first is frame {numbers[0]}, counting from 0."
    ]
    if len(expected) != len(got):
        words.append(f"The animation has {_counted(len(got), 'frame')}, and had {len(expected)}.")
    if numbers[0] < min(len(expected), len(got)):
        words.append(_describe_difference(*first_difference(expected, got)))
    return "\n".join(words)


def first_difference(expected: Indices, got: Indices) -> tuple[Indices, Indices]:
    """The two frames. One that an animation lacks has no dots."""
    number = _differing(expected, got)[0]
    was, now = (each[number] if number < len(each) else each[0, :0] for each in (expected, got))
    return was, now


def _differing(expected: Indices, got: Indices) -> list[int]:
    pairs = enumerate(zip_longest(expected, got))
    return [number for number, (was, now) in pairs if not np.array_equal(was, now)]


def _describe_difference(expected: Indices, got: Indices) -> str:
    if expected.shape != got.shape:
        sizes = [f"{frame.shape[1]} x {frame.shape[0]}" for frame in (got, expected)]
        return f"The sizes differ: the frame is {sizes[0]} dots, and the stored one {sizes[1]}."
    lines, columns = np.nonzero(expected != got)
    left, top = frame_corners().get((got.shape[1], got.shape[0]), (0, 0))  # in the chip's dots
    xs, ys = columns + left, lines + top
    inside = (xs >= 0) & (xs < WIDTH) & (ys >= 0) & (ys < HEIGHT)
    cells = sorted(set(zip((ys[inside] // 8).tolist(), (xs[inside] // 8).tolist(), strict=True)))
    places = [f"(column {column}, row {row})" for row, column in cells[:_MOST_CELLS_NAMED]]
    if len(cells) > _MOST_CELLS_NAMED:
        places.append(f"{len(cells) - _MOST_CELLS_NAMED} more")
    where = [f"in {_counted(len(cells), 'cell')}: {', '.join(places)}"] if cells else []
    if not inside.all():
        where.append("in the border")
    was, now = (Colour(frame[lines[0], columns[0]]) for frame in (expected, got))
    return (
        f"{_counted(len(lines), 'dot')} {'differs' if len(lines) == 1 else 'differ'},"
        f" {', and '.join(where)}.\n"
        f"The first, at x {xs[0]} and y {ys[0]}, was {_named(was)} and is {_named(now)}."
    )


def _counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"


def _named(colour: Colour) -> str:
    return f"{colour.value} ({colour.name.replace('_', ' ').lower()})"


def difference_picture(expected: Indices, got: Indices) -> Image.Image:
    """Three panels side by side. In the last, the dots that differ are magenta."""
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
