"""The console's own character set, as patterns of eight bytes."""

import numpy as np

from ti99roll.system.assets import pictures

Font = dict[str, bytes]


def read_font(file: str, prefix: str = "", lines_below: int = 0) -> Font:
    """The pictures in an art file that are named by the prefix and one character."""
    font = {}
    for name, glyph in pictures(file).items():
        if name[:-1] == prefix:
            lines = np.packbits(glyph, axis=1) >> 1  # one dot from the left
            font[name[-1]] = (lines.tobytes() + bytes(lines_below)).rjust(8, b"\0")
    return font


FONT: Font = {" ": bytes(8)} | read_font("font.txt")
