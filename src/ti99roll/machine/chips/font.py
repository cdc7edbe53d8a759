"""The console's own font, as patterns of eight bytes, and reading the screen back as text."""

from collections.abc import Mapping

import numpy as np
from anyascii import anyascii

from ti99roll.machine.chips.vdp import Vdp, patterns_of
from ti99roll.system.assets import pictures

Font = dict[str, bytes]


def read_font(file: str, prefix: str = "") -> Font:
    """Make a font of the pictures in an art file whose names are the prefix and one character."""
    font = {}
    for name, glyph in pictures(file).items():
        if name[:-1] == prefix:
            lines = np.packbits(glyph, axis=1) >> 1  # one dot from the left
            font[name[-1]] = lines.tobytes().rjust(8, b"\0")
    return font


FONT: Font = {" ": bytes(8)} | read_font("font.txt")
_CHARACTERS = {pattern: character for character, pattern in FONT.items() if character.isascii()}


def transliterate(text: str) -> str:
    """Spell text with the nearest letters that the font has: Zoë is Zoe, and Иван is Ivan."""
    return "".join(character if character in FONT else "?" for character in anyascii(text))


def screen_text(vdp: Vdp, more_characters: Mapping[bytes, str]) -> list[str]:
    """Read the screen as a string for each row. A pattern that is no known character reads as #."""
    characters = {**_CHARACTERS, **more_characters}
    rows = patterns_of(vdp)
    return ["".join(characters.get(cell.tobytes(), "#") for cell in row) for row in rows]
