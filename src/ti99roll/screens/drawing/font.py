"""The character set as patterns of eight bytes, and how any name is spelt in it."""

import numpy as np

from ti99roll.screens.drawing.assets import pictures

Font = dict[str, bytes]


def _face(file: str, prefix: str = "", lines_below: int = 0) -> Font:
    return {
        name[-1]: ((np.packbits(glyph, axis=1) >> 1).tobytes() + bytes(lines_below)).rjust(8, b"\0")
        for name, glyph in pictures(file).items()
        if name[:-1] == prefix
    }


PLAIN: Font = {" ": bytes(8)} | _face("font.txt")
_SMALL_CAPITALS = {sign: rows[1:] + b"\0" for sign, rows in PLAIN.items() if sign.islower()}
COMPACT: Font = PLAIN | _SMALL_CAPITALS | _face("compact.txt", lines_below=1)
BOLD: Font = COMPACT | _face("compact.txt", "bold", lines_below=1)
SMALL: Font = COMPACT | _face("compact.txt", "small", lines_below=1)

CHARACTER_OF_PATTERN = {
    pattern: character
    for font in (PLAIN, COMPACT, BOLD, SMALL)
    for character, pattern in font.items()
    if character.isascii()
}


def transliterate(text: str) -> str:
    """The nearest that the font has: Zoë is Zoe, and Иван is Ivan."""
    if not text.isascii():
        from anyascii import anyascii  # seldom needed, so kept out of start-up

        text = anyascii(text)
    return "".join(character if character in PLAIN else "?" for character in text)


def spell_name(name: str, width: int = 10) -> str:
    """A name in capitals, shortened to fit. A closing number stays: PLAYER 2 becomes P2."""
    spelt = " ".join(transliterate(name).upper().split()) or "?"
    if len(spelt) <= width:
        return spelt
    stem = spelt.rstrip("0123456789")
    number = spelt[len(stem) :]
    if stem and 0 < len(number) < width:
        return (stem[0] if width <= 5 else stem[: width - len(number)]) + number
    return spelt[:width].rstrip()


def spell_names(names: list[str], width: int) -> list[str]:
    """Names that would read alike end in their seat numbers instead."""
    spelt = [spell_name(name, width) for name in names]
    return [
        name if spelt.count(name) == 1 else f"{name[: width - 1]}{seat}"
        for seat, name in enumerate(spelt, start=1)
    ]
