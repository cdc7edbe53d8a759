"""Draws a screen of the report twice, whole and as overscan cuts it, as HTML that loads nothing."""

import base64
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from ti99roll.machine.chips.registers import WIDTH
from ti99roll.machine.chips.vdp import Vdp, load_dump
from ti99roll.machine.losses import Still
from ti99roll.machine.report.causes import background_of
from ti99roll.machine.television.images import frame_png
from ti99roll.machine.television.standards import (
    STANDARDS,
    Indices,
    Rect,
    Tuning,
    colour_of_lost_dots,
    lost_dots,
)
from ti99roll.machine.television.television import backdrop_of
from ti99roll.system.values import clock_time

_AMERICAN = Tuning(STANDARDS["ntsc"])
_ENLARGEMENT = 3  # so that a browser's own scaling keeps the dots sharp and even
_RING_MARGIN, _WIDEST_GAP = 4, 16  # in dots: around the marks, and between two in one ring


def side_by_side(still: Still, boxes: Iterable[Rect], marks_background: bool = False) -> str:
    """Show a screen whole, with the lost dots in these boxes marked, and as overscan cuts it."""
    load_dump(vdp := Vdp(), still.dump)
    picture, backdrop, tuning = vdp.render(), backdrop_of(vdp), still.tuning
    marks = np.zeros(picture.shape, np.bool_)
    for box in boxes:
        marks[max(box.top, 0) : box.bottom, max(box.left, 0) : box.right] = True
    marks &= lost_dots(picture, backdrop, tuning)
    if not marks_background and (shapes := marks & (picture != background_of(picture))).any():
        marks = shapes  # or a letter would be marked as a block
    marked = np.where(marks, np.uint8(colour_of_lost_dots(backdrop)), picture)
    rings = list(_rings(marks))

    whole = _image(_AMERICAN.frame(marked, backdrop), "The whole picture, with lost dots marked")
    whole += "".join(_overlay("ring", ring, _AMERICAN) for ring in rings)
    cut = _image(tuning.frame(picture, backdrop), "The same picture, cut by overscan")
    cut += "".join(
        _overlay("notch left" if ring.left < WIDTH // 2 else "notch right", ring, tuning)
        for ring in rings
    )
    remark = f"at {clock_time(still.seconds)}" + (", lost dots marked" if rings else "")
    left, right = (
        ("American", "British") if tuning.standard.is_pal else ("Whole picture", "American")
    )
    return (
        f'<div class="sets">{_figure(whole, _AMERICAN, left, remark)}'
        f"{_figure(cut, tuning, right, f'{tuning.overscan}% overscan')}</div>"
    )


def _rings(marks: NDArray[np.bool_]) -> Iterator[Rect]:
    """Find a rectangle around each group of marks, at either edge."""
    for offset, half in zip((0, WIDTH // 2), np.hsplit(marks, 2), strict=True):
        lines = np.flatnonzero(half.any(axis=1))
        for group in np.split(lines, np.flatnonzero(np.diff(lines) > _WIDEST_GAP) + 1):
            if group.size:
                xs = offset + np.flatnonzero(half[group].any(axis=0))
                width, height = xs[-1] + 1 - xs[0], group[-1] + 1 - group[0]
                yield Rect(xs[0], group[0], width, height).grown(_RING_MARGIN)


def _image(frame: Indices, description: str) -> str:
    png = frame_png(frame.repeat(_ENLARGEMENT, axis=0).repeat(_ENLARGEMENT, axis=1))
    return f'<img alt="{description}" src="data:image/png;base64,{base64.b64encode(png).decode()}">'


def _overlay(style: str, area: Rect, tuning: Tuning) -> str:
    """Place an element over some of the chip's dots, at whatever size the picture is shown."""
    visible = tuning.visible
    left, top, width, height = area.moved(-visible.left, -visible.top)
    return (
        f'<span class="{style}" style="--left:{left / visible.width:.2%};'
        f"--top:{top / visible.height:.2%};--width:{width / visible.width:.2%};"
        f'--height:{height / visible.height:.2%}"></span>'
    )


def _figure(contents: str, tuning: Tuning, name: str, remark: str) -> str:
    shape = tuning.visible.width * tuning.standard.pixel_aspect / tuning.visible.height
    return (
        f'<figure style="--shape:{shape:.3f}"><div class="glass">{contents}</div>'
        f"<figcaption><b>{name}</b> {remark}</figcaption></figure>"
    )
