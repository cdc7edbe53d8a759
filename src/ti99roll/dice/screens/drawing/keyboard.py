"""The console's 48 keys, under the strip that names what FCTN makes of the top row."""

from collections.abc import Iterator

import numpy as np

from ti99roll.dice.screens.drawing.canvas import LEFT, SAFE_WIDTH, Canvas, Cells, centred_column
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, ink_on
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
_STRIP_ROW, _FIRST_ROW = 2, 8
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


def draw_keyboard(canvas: Canvas, lit: Chord) -> list[tuple[str, Cells]]:
    """Returns where each key lies."""
    _draw_strip(canvas, scan(lit))
    places = list(_places())
    for key, cells in sorted(places, key=lambda place: place[0] in lit):
        _draw_key(canvas, key, cells, key in lit)
    return places


def _places() -> Iterator[tuple[str, Cells]]:
    for number, (column, keys) in enumerate(_ROWS):
        for key in keys:
            width = _NARROW_SHIFT if (key, column) == (SHIFT, LEFT) else _WIDTHS.get(key, 1)
            yield key, Cells(column, _FIRST_ROW + 2 * number, width)
            column += width + 1


def _draw_key(canvas: Canvas, key: str, cells: Cells, is_lit: bool) -> None:
    """A cell has only one ink, so a lit key takes those at its sides for itself."""
    top, bottom, cap = cells.row * 8 - 3, cells.row * 8 + 11, GOLD if is_lit else Colour.GREY
    canvas.fill_lines(cells.column, cells.width, top, bottom, cap)
    for column, edge, lit_edge in ((cells.column - 1, 0x03, 0x07), (cells.right, 0xE0, 0xF0)):
        dots = canvas.dots[top + 1 : bottom - 1, column]
        dots[:] = lit_edge if is_lit else dots | edge
        canvas.ink[top:bottom, column] = int(cap)
    name = key_name(key)
    if len(name) > cells.width:
        canvas.picture(cells.column, cells.row * 8, _condensed(name), BLACK)
    else:
        column = cells.column + (cells.width - len(name)) // 2
        canvas.text(column, cells.row, name, BLACK, thin=key in _WIDTHS)


def _condensed(name: str) -> Bits:
    patterns = (np.frombuffer(FONT[sign], np.uint8) for sign in name)
    return np.hstack([np.unpackbits(lines).reshape(8, 8)[:, 1:7] for lines in patterns]) > 0


def _draw_strip(canvas: Canvas, code: int | None) -> None:
    canvas.fill_lines(LEFT, SAFE_WIDTH, 12, 59, canvas.theme.bar)
    for number, keys in enumerate(_STRIP):
        row = _STRIP_ROW + 2 * number
        names = [f"{scanned_key(CHORD_OF_CODE[key])} {LEGENDS[key]}" for key in keys]
        gap = 1 if len(keys) > 3 else 2
        column = centred_column(sum(map(len, names)) + gap * (len(keys) - 1))
        for key, name in zip(keys, names, strict=True):
            paper = GOLD if key == code else canvas.theme.bar
            canvas.fill_lines(column, len(name), row * 8 - 2, row * 8 + 10, paper)
            canvas.text(column, row, name[0], ink_on(paper))
            canvas.text(column + 1, row, name[1:], ink_on(paper), thin=True)
            column += len(name) + gap
