"""The cartridge's faces. Six lines tall or less, they can stand at three heights in a cell."""

from enum import Enum
from functools import cache

from ti99roll.machine.chips.font import FONT, Font, read_font
from ti99roll.system.assets import pictures

LETTER_LINES = 6
# How many lines a letter stands below the top of its cell.
HIGH, MIDDLE, LOW = 0, 1, 2

_SMALL_CAPITALS = {sign: rows[1:] + b"\0" for sign, rows in FONT.items() if sign.islower()}


class Face(Enum):
    """Each face's art files. A later one overrides an earlier."""

    HEAVY = ("heavy.txt",)
    THIN = ("thin.txt",)
    SHORT_HEAVY = ("heavy.txt", "short-heavy.txt")
    SHORT_THIN = ("thin.txt", "short-thin.txt")


@cache
def font_of(face: Face, drop: int) -> Font:
    font = FONT | _SMALL_CAPITALS
    for file in face.value:
        font |= _art_at(file, drop)
    return font


@cache
def _art_at(file: str, drop: int) -> Font:
    """HIGH letters touch the top of their cell and LOW ones its bottom, however tall they are."""
    spare_lines = 8 - len(pictures(file)["A"])
    return read_font(file, lines_below=spare_lines * (LOW - drop) // LOW)


@cache
def character_of_pattern() -> dict[bytes, str]:
    """Of two signs that look alike at different heights, the face's own wins."""
    fonts = [_SMALL_CAPITALS]
    fonts += [_art_at(face.value[-1], drop) for face in Face for drop in (LOW, HIGH, MIDDLE)]
    return {pattern: sign for font in fonts for sign, pattern in font.items() if sign.isascii()}


def transliterate(text: str) -> str:
    """The nearest that the font has: Zoë is Zoe, and Иван is Ivan."""
    if not text.isascii():
        from anyascii import anyascii  # seldom needed, so kept out of start-up

        text = anyascii(text)
    return "".join(character if character in FONT else "?" for character in text)
