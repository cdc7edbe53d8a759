"""The TI's own keyboard, on which a PC key lights the keys that it presses."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import COACH, draw_face
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_bubble,
    draw_heading,
    draw_prompt,
    draw_room,
)
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, WHITE
from ti99roll.dice.screens.stack import Host, Screen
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
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import Bits, painting

LESSON_TOP = 67  # under the coach, on a page of help

_MODIFIERS = (CTRL, FCTN, SHIFT, ALPHA_LOCK)
_ARROWS: dict[int, str] = {Key.UP: "UP", Key.LEFT: "LEFT", Key.RIGHT: "RIGHT", Key.DOWN: "DOWN"}

# What FCTN makes of the top row, as the strip above it says.
_STRIP = (
    (Key.DEL, Key.INS, Key.ERASE),
    (Key.CLEAR, Key.BEGIN),
    (Key.PROCD, Key.AID),
    (Key.REDO, Key.BACK, Key.QUIT),
)
_LEGENDS: dict[int, str] = {
    key: key.name.replace("PROCD", "PROC'D") for row in _STRIP for key in row
}
_WIDTHS = {SPACE: 11, ENTER: 5, SHIFT: 5, ALPHA_LOCK: 5, CTRL: 4, FCTN: 4}
_NARROW_SHIFT = 4  # the left one
_FIRST_Y, _PITCH = 97, 15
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
        again = "AGAIN" if scan(self._lit) == Key.BACK else "TWICE"
        draw_prompt(canvas, f"{{ESC}} {again} GOES BACK")
        canvas.hotspots[0] = canvas.hotspots[0]._replace(action=self.host.close, is_home=True)
        draw_room(canvas, _FIRST_Y)
        draw_teacher(canvas, "TI KEYBOARD", _speech(self._lit))
        for key, area in _draw_keyboard(canvas, self._lit):
            canvas.hotspots.append(Hotspot(area, partial(self._touch, key), repeats=True))


def draw_teacher(canvas: Canvas, title: str, speech: Sequence[str], drop: int = 0) -> None:
    """Draw the top of any page of help: its heading, and the coach with something to say."""
    draw_room(canvas, LESSON_TOP + drop)
    draw_heading(canvas, 3 if canvas.is_plain else 3 + min(drop, 3), title)
    draw_face(canvas, 1, LESSON_TOP + drop - 48, COACH)
    if canvas.is_plain:
        for y, line in zip(canvas.lines(len(speech), 24, 56, most=8), speech, strict=True):
            canvas.centred(y, line)
        canvas.rule(LESSON_TOP - 8)
        return
    height = max(10 * len(speech) + 4, 38)
    bubble = Region(68, 43 + drop - height // 2, 244, 43 + drop + height // 2)
    draw_bubble(canvas, bubble, speech, tail=(58, 47 + drop))


def _speech(lit: Chord) -> list[str]:
    if not lit:
        return ["PRESS ANY KEY TO", "SEE IT ON THE TI.", "ALT IS ITS FCTN KEY"]
    if lit - {ALPHA_LOCK} == {FCTN}:
        return [
            " ".join(f"{scanned_key(CHORD_OF_CODE[key])} {_LEGENDS[key]}" for key in row)
            for row in _STRIP
        ]
    in_order, code = sorted(lit, key=lambda key: (key not in _MODIFIERS, key)), scan(lit)
    chord = "+".join(map(_key_name, in_order))[-20:]
    return [chord, "NO CODE ALONE" if code is None else _meaning(code)]


def _meaning(code: int) -> str:
    names: dict[int, str] = {**_LEGENDS, **_ARROWS, Key.ENTER: "ENTER", Key.SPACE: "SPACE"}
    name = names.get(code, chr(code) if ord("!") <= code <= ord("~") else "")
    return f"{name} IS CODE {code}" if name else f"KEY CODE {code}"


def _key_name(key: str) -> str:
    return {SPACE: "SPACE", ENTER: "ENTER", ALPHA_LOCK: "ALPHA"}.get(key, key)


def _draw_keyboard(canvas: Canvas, lit: Chord) -> list[tuple[str, Region]]:
    """Draw the console, and return where each of its keys lies."""
    back = painting("console.png")
    canvas.painting(0, LESSON_TOP - 4, back)
    canvas.fill(Region(0, LESSON_TOP - 4 + len(back), WIDTH, SET_BOTTOM - 4), GREY)
    canvas.fill(Region(4, SET_BOTTOM - 4, WIDTH - 4, SET_BOTTOM), BLACK)
    canvas.text(LEFT + 1, LESSON_TOP + 9, "TI-99/4A")
    canvas.fill(Region.band(_FIRST_Y - 6, _FIRST_Y + len(_ROWS) * _PITCH - 2), BLACK)
    places = list(_places())
    for key, column, y, width in places:
        cap = _cap(column, y, width)
        canvas.tile(cap, WHITE)
        canvas.fill(Region(cap.left + 1, cap.bottom - 1, cap.right - 1, cap.bottom), GREY)
        if key in lit:
            # A cell cannot hold gold, white and the black between them, so the gaps are sprites.
            face = Region(cap.left - 2, cap.top + 1, cap.right + 2, cap.bottom - 1)
            canvas.fill(face, GOLD)
            for x in (face.left, cap.right):
                canvas.sprite(x, face.top, np.ones((face.bottom - face.top, 2), np.bool_), BLACK)
    for key, column, y, width in places:
        if len(name := _key_name(key)) > width:
            canvas.picture(column * 8, y - 1, _condensed(name), BLACK)
        else:
            canvas.text(column + (width - len(name)) // 2, y, name)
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
