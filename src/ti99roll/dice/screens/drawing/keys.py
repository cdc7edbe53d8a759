"""The keys that many screens share, and text that names keys.

A key's name stands in braces, and clicking its phrase presses it. On the console, E and X bear the
arrows.
"""

import re

from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot, Region, centred_column
from ti99roll.dice.screens.drawing.theme import HEAVY, THIN
from ti99roll.machine.chips.keyboard import Key

POINTER_STEPS: dict[int, int] = {Key.UP: -1, ord("E"): -1, Key.DOWN: 1, ord("X"): 1}
SIDEWAYS_STEPS: dict[int, int] = {Key.LEFT: -1, Key.RIGHT: 1}
EDITION_KEY = 133  # CTRL + E
LAPTOP_KEYS: dict[int, int] = {ord("H"): Key.PROCD, ord("U"): Key.REDO}  # for F6 and F8

_NAMED: dict[str, int] = {
    **{"ENTER": Key.ENTER, "SPACE": Key.SPACE, "ALT+=": Key.QUIT, "CTRL+E": EDITION_KEY},
    **{"F3": Key.ERASE, "F6": Key.PROCD, "F7": Key.AID, "F8": Key.REDO, "F9": Key.BACK},
    **{"←": Key.LEFT, "→": Key.RIGHT, "↑": Key.UP, "↓": Key.DOWN},
}

# A key, and the words after it as far as the next key or a double space.
_PHRASE = re.compile(r"\{(.+?)\}( ?[^{ ]+(?: [^{ ]+)*)?")


def code_of_key(name: str) -> int | None:
    """Return the code of a key by its name on the screen. A name such as 1-5 has none."""
    return _NAMED.get(name, ord(name) if len(name) == 1 else None)


def without_braces(line: str) -> str:
    return line.replace("{", "").replace("}", "")


def key_text(canvas: Canvas, column: int, y: int, line: str) -> None:
    """Write a line with its keys heavy and the rest thin. A line with no key is all heavy."""
    canvas.text(column, y, without_braces(line), THIN if "{" in line else HEAVY)
    for phrase in _PHRASE.finditer(line):
        start = column + len(without_braces(line[: phrase.start()]))
        canvas.text(start, y, phrase[1])
        if (code := code_of_key(phrase[1])) is not None:
            area = Region.of_line(start, y, len(without_braces(phrase[0])))
            is_arrow = code in POINTER_STEPS or code in SIDEWAYS_STEPS
            canvas.hotspots.append(Hotspot(area, code, repeats=is_arrow))


def centred_keys(canvas: Canvas, y: int, line: str) -> None:
    key_text(canvas, centred_column(len(without_braces(line))), y, line)
