"""The cartridge's two faces. Six lines tall, they can stand at three heights in a cell."""

from enum import Enum
from functools import cache

from ti99roll.machine.chips.font import FONT, Font, read_font

LETTER_LINES = 6
# How many lines a letter stands below the top of its cell.
HIGH, MIDDLE, LOW = 0, 1, 2

_SMALL_CAPITALS = {sign: rows[1:] + b"\0" for sign, rows in FONT.items() if sign.islower()}


class Face(Enum):
    HEAVY = "heavy.txt"
    THIN = "thin.txt"


@cache
def font_of(face: Face, drop: int) -> Font:
    return FONT | _SMALL_CAPITALS | read_font(face.value, lines_below=LOW - drop)


@cache
def character_of_pattern() -> dict[bytes, str]:
    """Of two signs that look alike at different heights, the face's own wins."""
    fonts = [_SMALL_CAPITALS]
    fonts += [read_font(face.value, lines_below=lines) for face in Face for lines in (0, 2, 1)]
    return {pattern: sign for font in fonts for sign, pattern in font.items() if sign.isascii()}


def transliterate(text: str) -> str:
    """The nearest that the font has: Zoë is Zoe, and Иван is Ivan."""
    if not text.isascii():
        from anyascii import anyascii  # seldom needed, so kept out of start-up

        text = anyascii(text)
    return "".join(character if character in FONT else "?" for character in text)
