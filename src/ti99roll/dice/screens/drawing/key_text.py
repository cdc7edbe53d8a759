"""Text that names keys. A key's name stands in braces, and clicking its phrase presses it."""

import re

from ti99roll.dice.screens.drawing.canvas import HEAVY, THIN, Area, Canvas, Hotspot, centred_column
from ti99roll.dice.screens.keys import POINTER_STEPS, SIDEWAYS_STEPS, code_of_key

# A key, and the words after it as far as the next key or a double space.
_PHRASE = re.compile(r"\{(.+?)\}( ?[^{ ]+(?: [^{ ]+)*)?")


def without_braces(line: str) -> str:
    return line.replace("{", "").replace("}", "")


def key_text(canvas: Canvas, column: int, y: int, line: str) -> None:
    """The keys are heavy and the rest is thin. A line with no key is all heavy."""
    canvas.text(column, y, without_braces(line), THIN if "{" in line else HEAVY)
    for phrase in _PHRASE.finditer(line):
        start = column + len(without_braces(line[: phrase.start()]))
        canvas.text(start, y, phrase[1])
        if (code := code_of_key(phrase[1])) is not None:
            area = Area.of_line(start, y, len(without_braces(phrase[0])))
            is_arrow = code in POINTER_STEPS or code in SIDEWAYS_STEPS
            canvas.hotspots.append(Hotspot(area, code, repeats=is_arrow))


def centred_keys(canvas: Canvas, y: int, line: str) -> None:
    key_text(canvas, centred_column(len(without_braces(line))), y, line)
