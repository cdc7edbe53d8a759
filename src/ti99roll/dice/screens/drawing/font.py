"""The heavy and thin typefaces, and how their letters are read back from VRAM as text."""

from collections import Counter
from functools import cache, lru_cache

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, LETTER_HEIGHT, RIGHT, enlarged
from ti99roll.machine.chips.font import FONT, Font, read_font
from ti99roll.machine.chips.registers import HEIGHT, Bytes
from ti99roll.machine.chips.vdp import Vdp, patterns_of
from ti99roll.system.assets import Bits

HEAVY_FACE: Font = FONT | read_font("heavy.txt")
THIN_FACE: Font = HEAVY_FACE | FONT  # the console's own

Letters = dict[tuple[int, int], str]  # by the left and top dots of each one's place


@lru_cache(maxsize=512)
def lettering(words: str, is_heavy: bool) -> Bytes:
    """Return the dots of some words, as a byte for each line and letter."""
    face = HEAVY_FACE if is_heavy else THIN_FACE
    patterns = b"".join(face[sign][-LETTER_HEIGHT:] for sign in words)
    return np.frombuffer(patterns, np.uint8).reshape(-1, LETTER_HEIGHT).T.copy()


def large_letters(words: str) -> Bits:
    return enlarged(np.unpackbits(lettering(words, True), axis=1) > 0)


def read_screen(vdp: Vdp) -> list[str]:
    """Read VRAM as 24 rows of text. A letter is in the row of its middle, and a picture is #."""
    dots = pattern_plane(vdp)
    letters = find_letters(dots)
    letters |= _large_digits(dots)
    for x, y in letters:
        dots[y : y + LETTER_HEIGHT, x // 8 : (x + 15) // 8] = 0
    dots[:, :LEFT] = dots[:, RIGHT:] = 0  # only decoration lies there
    rows = np.where(dots.reshape(-1, 8, COLUMNS).any(axis=1), "#", " ").tolist()
    for (x, y), sign in letters.items():
        row = rows[(y + LETTER_HEIGHT // 2) // 8]
        row[x // 8] = sign if sign.isascii() else "#"
        if (x + 16, y) in letters and (x + 8, y) not in letters:
            row[x // 8 + 1] = " "  # between two words, whatever else reaches into that cell
    return ["".join(row) for row in rows]


def pattern_plane(vdp: Vdp) -> Bytes:
    """Return the dots in VRAM, as a byte for each line and column."""
    return patterns_of(vdp).transpose(0, 2, 1).reshape(HEIGHT, COLUMNS)


def find_letters(dots: Bytes) -> Letters:
    """Find the letters that stand in the columns, or between them where a label is centred."""
    letters = _letters_in_columns(dots, 0)
    for offset in (4, 2, 6):
        shifted = dots[:, :-1] << np.uint8(offset) | dots[:, 1:] >> np.uint8(8 - offset)
        for (x, y), sign in _letters_in_columns(shifted, offset).items():
            if not any((near, y) in letters for near in range(x - 6, x + 8, 2)):
                letters[x, y] = sign
    return letters


def _large_digits(dots: Bytes) -> Letters:
    """Find the digits of twice the size, each as if it stood in the middle of its place."""
    pairs = np.stack([dots[:, :-1], dots[:, 1:]], axis=-1).transpose(1, 0, 2)
    found = {}
    for column, lines in enumerate(map(np.ndarray.tobytes, pairs)):
        for digit, pattern in _large_patterns().items():
            if (place := lines.find(pattern)) >= 0:
                found[column * 8, place // 2 + 4] = digit
    return found


@cache
def _large_patterns() -> dict[str, bytes]:
    return {digit: np.packbits(large_letters(digit), axis=1).tobytes() for digit in "0123456789"}


def _letters_in_columns(dots: Bytes, offset: int) -> Letters:
    """Find the letters in these columns, by the blank line above and below each."""
    padded = np.pad(dots, ((1, 1), (0, 0)))
    inked = (padded > 0).cumsum(axis=0, dtype=np.uint8)  # how many lines, from the top down to each
    above, below = np.s_[: -LETTER_HEIGHT - 1], np.s_[LETTER_HEIGHT + 1 :]
    is_alone = (padded[above] == 0) & (padded[below] == 0) & (inked[below] > inked[above])
    signs, columns, found = _sign_of_pattern(), [each.tobytes() for each in padded.T], {}
    for y, column in np.argwhere(is_alone).tolist():
        if sign := signs.get(columns[column][y : y + LETTER_HEIGHT + 1]):
            found[column * 8 + offset, y] = sign
    # A small mark fits at several heights, as - and _ do, so it counts only beside a tall sign.
    lines = {y for (_, y), sign in found.items() if THIN_FACE[sign][1] and THIN_FACE[sign][-1]}
    small = Counter(y for (_, y), sign in found.items() if sign.islower())
    lines |= {y for y, count in small.items() if count > 2}  # or in a word of small letters
    return {(x, y): sign for (x, y), sign in found.items() if y in lines}


@cache
def _sign_of_pattern() -> dict[bytes, str]:
    return {pattern: sign for face in (HEAVY_FACE, THIN_FACE) for sign, pattern in face.items()}
