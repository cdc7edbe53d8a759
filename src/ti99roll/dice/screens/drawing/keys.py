"""The keys that many screens share, and the key caps with which every screen names keys.

In a line of text a key's name stands in braces, with a space or the line's end on either side.
Clicking its phrase presses it. On the console, E and X bear the arrows.
"""

import re

from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot, Region, centred_column
from ti99roll.dice.screens.drawing.theme import GOLD, GREY, RAIL, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

POINTER_STEPS: dict[int, int] = {Key.UP: -1, ord("E"): -1, Key.DOWN: 1, ord("X"): 1}
SIDEWAYS_STEPS: dict[int, int] = {Key.LEFT: -1, Key.RIGHT: 1}
EDITION_KEY = 133  # CTRL + E
LAPTOP_KEYS: dict[int, int] = {ord("H"): Key.PROCD, ord("U"): Key.REDO}  # for F6 and F8

_WIDE_LETTERS = "MOW"
_NAMED: dict[str, int] = {
    **{"ENTER": Key.ENTER, "SPACE": Key.SPACE, "ALT+=": Key.QUIT, "CTRL+E": EDITION_KEY},
    **{"F3": Key.ERASE, "F6": Key.PROCD, "F7": Key.AID, "F8": Key.REDO, "F9": Key.BACK},
    **{"ESC": Key.BACK, "?": Key.AID},
    **{"←": Key.LEFT, "→": Key.RIGHT, "↑": Key.UP, "↓": Key.DOWN},
}

# A key, and the words after it as far as the next key or a double space.
_PHRASE = re.compile(r"\{(.+?)\}( ?[^{ ]+(?: [^{ ]+)*)?")


def _code_of_key(name: str) -> int | None:
    """Return the code of a key by its name on the screen. A name such as 1-5 has none."""
    return _NAMED.get(name, ord(name) if len(name) == 1 else None)


def without_braces(line: str) -> str:
    return line.replace("{", "").replace("}", "")


def draw_key_cap(canvas: Canvas, column: float, y: int, name: str, colour: Colour = WHITE) -> None:
    """Draw a key: its name at `y`, on a cap that reaches two dots above and three below."""
    reach = 4 if column % 1 else 2  # a cell that holds a letter has no room for the cap's edge
    left, right = int(column * 8) - reach, int((column + len(name)) * 8) + reach
    if name[-1] in _WIDE_LETTERS and not column % 1:
        right += 1
    canvas.tile(Region(left, y - 2, right, y + 10), colour)
    canvas.fill(Region(left + 1, y + 9, right - 1, y + 10), RAIL if colour == GOLD else GREY)
    canvas.text(column, y, name)


def draw_sign_button(canvas: Canvas, column: int, y: int, sign: str, key: int, tip: str) -> None:
    """Draw a cap with one sign on it, for the mouse or the joystick to press a key with."""
    draw_key_cap(canvas, column, y, sign)
    canvas.hotspots.append(Hotspot(Region.of_line(column, y, 1).widened(4), key, tip=tip))


def key_text(canvas: Canvas, column: int, y: int, line: str, ink: Colour | None = None) -> None:
    """Write a line with its keys as caps, each of which can be clicked."""
    place = column
    for number, part in enumerate(re.split(r"\{(.+?)\}", line)):
        if number % 2:
            draw_key_cap(canvas, place, y, part)
        else:
            canvas.text(place + len(part) - len(part.lstrip()), y, part.strip(), ink)
        place += len(part)
    for phrase in _PHRASE.finditer(line):
        start = column + len(without_braces(line[: phrase.start()]))
        if (code := _code_of_key(phrase[1])) is not None:
            area = Region.of_line(start, y, len(without_braces(phrase[0]))).widened(2)
            is_arrow = code in POINTER_STEPS or code in SIDEWAYS_STEPS
            canvas.hotspots.append(Hotspot(area, code, repeats=is_arrow))


def centred_keys(canvas: Canvas, y: int, line: str) -> None:
    key_text(canvas, centred_column(len(without_braces(line))), y, line)
