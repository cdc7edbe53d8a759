"""The console's own character set, as patterns of eight bytes, and the screen read back by it."""

from collections.abc import Mapping

import numpy as np

from ti99roll.machine.chips.vdp import Vdp, patterns_of
from ti99roll.system.assets import pictures

Font = dict[str, bytes]


def read_font(file: str, prefix: str = "") -> Font:
    """The pictures in an art file that are named by the prefix and one character."""
    font = {}
    for name, glyph in pictures(file).items():
        if name[:-1] == prefix:
            lines = np.packbits(glyph, axis=1) >> 1  # one dot from the left
            font[name[-1]] = lines.tobytes().rjust(8, b"\0")
    return font


FONT: Font = {" ": bytes(8)} | read_font("font.txt")
_CHARACTERS = {pattern: character for character, pattern in FONT.items() if character.isascii()}


def screen_text(vdp: Vdp, more_characters: Mapping[bytes, str]) -> list[str]:
    """A string for each row. A cell whose pattern is no known character reads as #."""
    characters = {**_CHARACTERS, **more_characters}
    rows = patterns_of(vdp)
    return ["".join(characters.get(cell.tobytes(), "#") for cell in row) for row in rows]
