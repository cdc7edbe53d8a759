"""The console's 48 keys, under the strip that names what FCTN makes of the top row."""

from collections.abc import Iterator

import numpy as np

from ti99roll.dice.screens.drawing.canvas import HEAVY, LEFT, THIN, Area, Canvas, centred_column
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.font import FONT
from ti99roll.machine.chips.keyboard import (
    ALPHA_LOCK,
    CHORD_OF_CODE,
    CTRL,
    ENTER,
    FCTN,
    SHIFT,
    SPACE,
    Chord,
    Key,
    scan,
    scanned_key,
)
from ti99roll.system.assets import Bits

_STRIP = (
    (Key.DEL, Key.INS, Key.ERASE, Key.CLEAR),
    (Key.BEGIN, Key.PROCD, Key.AID),
    (Key.REDO, Key.BACK, Key.QUIT),
)
LEGENDS: dict[int, str] = {
    key: key.name.replace("PROCD", "PROC'D") for row in _STRIP for key in row
}
_WIDTHS = {SPACE: 11, ENTER: 5, SHIFT: 5, ALPHA_LOCK: 5, CTRL: 4, FCTN: 4}
_NARROW_SHIFT = 4  # the left one
_STRIP_YS, _FIRST_Y, _PITCH = (20, 32, 44), 65, 16
# Each row's first column and its keys. A cell between two keys holds the edges of both.
_ROWS = (
    (3, [*"1234567890="]),
    (4, [*"QWERTYUIOP/"]),
    (5, [*"ASDFGHJKL;", ENTER]),
    (2, [SHIFT, *"ZXCVBNM,.", SHIFT]),
    (2, [ALPHA_LOCK, CTRL, SPACE, FCTN]),
)


def key_name(key: str) -> str:
    return {SPACE: "SPACE", ENTER: "ENTER", ALPHA_LOCK: "ALPHA"}.get(key, key)


def draw_keyboard(canvas: Canvas, lit: Chord) -> list[tuple[str, Area]]:
    """Returns where each key lies."""
    _draw_strip(canvas, scan(lit))
    canvas.fill(Area.band(_FIRST_Y - 8, _FIRST_Y + len(_ROWS) * _PITCH), BLACK)
    places = list(_places())
    for key, column, y, width in places:
        cap = _cap(column, y, width)
        canvas.fill(cap, GOLD if key in lit else Colour.GREY)
        # A cell cannot hold gold, grey and the black between them, so the gaps are sprites.
        for x in (cap.left - 2, cap.right) if key in lit else ():
            canvas.sprite(x, cap.top, np.ones((cap.bottom - cap.top, 2), np.bool_), BLACK)
    for key, column, y, width in places:
        if len(name := key_name(key)) > width:
            canvas.picture(column * 8, y - 1, _condensed(name), BLACK)
        else:
            canvas.text(column + (width - len(name)) // 2, y, name, THIN if width > 1 else HEAVY)
    return [(key, _cap(*place)) for key, *place in places]


def _places() -> Iterator[tuple[str, int, int, int]]:
    """Each key with its column, line and width."""
    for number, (column, keys) in enumerate(_ROWS):
        for key in keys:
            width = _NARROW_SHIFT if (key, column) == (SHIFT, LEFT) else _WIDTHS.get(key, 1)
            yield key, column, _FIRST_Y + _PITCH * number, width
            column += width + 1


def _cap(column: int, y: int, width: int) -> Area:
    return Area.of_line(column, y, width, reach=3).widened(3)


def _condensed(name: str) -> Bits:
    patterns = (np.frombuffer(FONT[sign], np.uint8) for sign in name)
    return np.hstack([np.unpackbits(lines).reshape(8, 8)[:, 1:7] for lines in patterns]) > 0


def _draw_strip(canvas: Canvas, code: int | None) -> None:
    for y, keys in zip(_STRIP_YS, _STRIP, strict=True):
        names = [f"{scanned_key(CHORD_OF_CODE[key])} {LEGENDS[key]}" for key in keys]
        gap = 1 if len(keys) > 3 else 2
        column = centred_column(sum(map(len, names)) + gap * (len(keys) - 1))
        for key, name in zip(keys, names, strict=True):
            if key == code:
                canvas.plate(column, y, len(name), GOLD)
            canvas.text(column, y, name, THIN)
            canvas.text(column, y, name[0])
            column += len(name) + gap
