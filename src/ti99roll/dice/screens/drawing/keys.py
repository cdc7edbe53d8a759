"""Text that names keys. A key's name stands in braces, and clicking its phrase presses it."""

import re
from functools import lru_cache
from typing import NamedTuple

from ti99roll.dice.screens.drawing.canvas import Canvas, Cells, Hotspot, centred_column
from ti99roll.dice.screens.drawing.font import MIDDLE
from ti99roll.dice.screens.drawing.theme import BLACK, ink_on
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

EDITION_KEY = 133  # CTRL + E
_CODES: dict[str, int] = {
    **{
        "ENTER": Key.ENTER,
        "SPACE": Key.SPACE,
        "ALT+=": Key.QUIT,
        "F3": Key.ERASE,
        "CTRL+E": EDITION_KEY,
    },
    **{"F6": Key.PROCD, "F7": Key.AID, "F8": Key.REDO, "F9": Key.BACK},
    **{"←": Key.LEFT, "→": Key.RIGHT, "↑": Key.UP, "↓": Key.DOWN},
}
_ARROWS = (Key.LEFT, Key.RIGHT, Key.UP, Key.DOWN)
# A key, and the words after it as far as the next key or a double space.
_PHRASE = re.compile(r"\{(.+?)\}( ?[^{ ]+(?: [^{ ]+)*)?")


class _Phrase(NamedTuple):
    offset: int
    key: str
    length: int
    code: int | None  # None where the name stands for several keys


def without_braces(line: str) -> str:
    return line.replace("{", "").replace("}", "")


def keyed_text(
    canvas: Canvas, column: int, row: int, line: str, paper: Colour = BLACK, drop: int = MIDDLE
) -> None:
    ink = ink_on(paper)
    canvas.text(column, row, without_braces(line), ink, thin="{" in line, drop=drop)
    for offset, key, _, _ in _phrases(line):
        canvas.text(
            column + offset, row, key, canvas.theme.key if paper == BLACK else ink, drop=drop
        )
    canvas.hotspots += key_hotspots(column, row, line)


def key_hotspots(column: int, row: int, line: str) -> list[Hotspot]:
    return [
        Hotspot(Cells(column + offset, row, length), code, repeats=code in _ARROWS)
        for offset, _, length, code in _phrases(line)
        if code is not None
    ]


def centred_keys(
    canvas: Canvas, row: int, line: str, paper: Colour = BLACK, drop: int = MIDDLE
) -> None:
    keyed_text(canvas, centred_column(len(without_braces(line))), row, line, paper, drop)


@lru_cache(maxsize=64)
def _phrases(line: str) -> list[_Phrase]:
    phrases = []
    for found in _PHRASE.finditer(line):
        key, offset = found[1], len(without_braces(line[: found.start()]))
        code = _CODES.get(key, ord(key) if len(key) == 1 else None)
        phrases.append(_Phrase(offset, key, len(without_braces(found[0])), code))
    return phrases
