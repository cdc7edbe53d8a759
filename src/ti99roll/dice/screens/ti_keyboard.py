"""The TI's own keyboard, on which a PC key lights the keys that it presses."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Hotspot, Region, centred_column
from ti99roll.dice.screens.drawing.parts import draw_old_page
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, HEAVY, THIN
from ti99roll.dice.screens.stack import Host, Screen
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

_MODIFIERS = (CTRL, FCTN, SHIFT, ALPHA_LOCK)
_ARROWS: dict[int, str] = {Key.UP: "UP", Key.LEFT: "LEFT", Key.RIGHT: "RIGHT", Key.DOWN: "DOWN"}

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


class TiKeys(Screen):
    """Shows the TI's 48 keys, and lights those that each key of the PC presses."""

    help_topic = ""
    needs_bitmap = takes_every_key = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._switches = host.services.hardware.switches
        self._held = self._switches.held
        self._lit: Chord = frozenset()

    def press(self, code: int) -> None:
        if code == Key.BACK and scan(self._lit) == code:
            self.host.close()
        self._lit = self._switches.struck

    def tick(self) -> bool:
        """Watch for a modifier key, which sends no code of its own."""
        before, self._held = self._held, self._switches.held
        if not self._held - before - {ALPHA_LOCK} or scanned_key(self._held):
            return False
        self._lit = self._held
        return True

    def _touch(self, key: str) -> None:
        """Light a key that is clicked. A modifier stays down for the next."""
        waiting = frozenset() if scanned_key(self._lit) else self._lit
        self._lit = waiting ^ {key}

    def draw(self, canvas: Canvas) -> None:
        code = scan(self._lit)
        prompt = f"{{F9}} {'AGAIN' if code == Key.BACK else 'TWICE'} GOES BACK"
        draw_old_page(canvas, "THE TI'S KEYS", "", prompt)
        canvas.hotspots[0] = canvas.hotspots[0]._replace(action=self.host.close, is_home=True)
        for key, area in draw_keyboard(canvas, self._lit):
            canvas.hotspots.append(Hotspot(area, partial(self._touch, key), repeats=True))
        if self._lit:
            in_order = sorted(self._lit, key=lambda key: (key not in _MODIFIERS, key))
            canvas.centred(154, "+".join(map(key_name, in_order))[-28:])
            canvas.centred(167, "NO CODE ALONE" if code is None else _meaning(code), THIN)
        else:
            canvas.centred(154, "PRESS ANY KEY TO SEE IT HERE")
            canvas.centred(167, "ALT IS FCTN. F1 IS FCTN+1", THIN)


def _meaning(code: int) -> str:
    names: dict[int, str] = {**LEGENDS, **_ARROWS, Key.ENTER: "ENTER", Key.SPACE: "SPACE"}
    name = names.get(code, chr(code) if ord("!") <= code <= ord("~") else "")
    return f"{name} IS KEY CODE {code}" if name else f"KEY CODE {code}"


def key_name(key: str) -> str:
    return {SPACE: "SPACE", ENTER: "ENTER", ALPHA_LOCK: "ALPHA"}.get(key, key)


def draw_keyboard(canvas: Canvas, lit: Chord) -> list[tuple[str, Region]]:
    """Draw the keys under the strip that names FCTN's top row, and return where each lies."""
    _draw_strip(canvas, scan(lit))
    canvas.fill(Region.band(_FIRST_Y - 8, _FIRST_Y + len(_ROWS) * _PITCH), BLACK)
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
    """Yield each key with its column, line and width."""
    for number, (column, keys) in enumerate(_ROWS):
        for key in keys:
            width = _NARROW_SHIFT if (key, column) == (SHIFT, LEFT) else _WIDTHS.get(key, 1)
            yield key, column, _FIRST_Y + _PITCH * number, width
            column += width + 1


def _cap(column: int, y: int, width: int) -> Region:
    return Region.of_line(column, y, width, reach=3).widened(3)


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
