"""The cartridge's letters in their four sizes, and how they are read back from VRAM as text."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, LETTER_HEIGHT, RIGHT
from ti99roll.machine.chips.font import FONT, Font, read_font
from ti99roll.machine.chips.registers import HEIGHT, Bytes
from ti99roll.machine.chips.vdp import Vdp, patterns_of
from ti99roll.system.assets import Bits

HEAVY_FACE: Font = FONT | read_font("heavy.txt")
THIN_FACE: Font = HEAVY_FACE | FONT  # the console's own, which the 1983 editions use

Letters = dict[tuple[int, int], str]  # by the left and top dots of each one's place


@lru_cache(maxsize=1024)
def lettering(words: str) -> Bits:
    """Return the dots of some words. Small letters, as in a file's name, have no heavy face."""
    face = THIN_FACE if any(map(str.islower, words.replace("x", ""))) else HEAVY_FACE
    patterns = b"".join(face[sign][-LETTER_HEIGHT:] for sign in words)
    lines = np.frombuffer(patterns, np.uint8).reshape(-1, LETTER_HEIGHT).T
    return np.unpackbits(lines, axis=1).astype(np.bool_)


def tall_lettering(words: str) -> Bits:
    return lettering(words).repeat(2, axis=0)


@lru_cache(maxsize=128)
def large_lettering(words: str) -> Bits:
    """Return the dots of words at twice the size, with the steps of their slopes smoothed."""
    return np.hstack([_smoothly_doubled(lettering(sign)) for sign in words])


@lru_cache(maxsize=32)
def giant_lettering(words: str) -> Bits:
    """Return the dots of words at four times the size. They are a picture, and do not read back."""
    letters = [large_lettering(sign).repeat(2, axis=0).repeat(2, axis=1) for sign in words]
    spaced = [np.pad(dots[:, dots.any(axis=0)], ((0, 0), (1, 2))) for dots in letters]
    return np.hstack(spaced)


def _smoothly_doubled(dots: Bits) -> Bits:
    """Light a quarter of a dark dot where the two dots beside that corner, alone, are lit."""
    padded = np.pad(dots, 1)
    above, below = padded[:-2, 1:-1], padded[2:, 1:-1]
    left, right = padded[1:-1, :-2], padded[1:-1, 2:]
    doubled = dots.repeat(2, axis=0).repeat(2, axis=1)
    for down, (near, far) in enumerate(((above, below), (below, above))):
        for across, (beside, opposite) in enumerate(((left, right), (right, left))):
            doubled[down::2, across::2] |= near & beside & ~far & ~opposite
    return doubled


def read_screen(vdp: Vdp) -> list[str]:
    """Read VRAM as 24 rows of text. A letter is in the row of its middle, and a picture is #."""
    return list(_rows_of(pattern_plane(vdp).tobytes()))


@lru_cache(maxsize=64)  # a script reads the same screen again and again
def _rows_of(plane: bytes) -> tuple[str, ...]:
    dots = np.frombuffer(plane, np.uint8).reshape(HEIGHT, COLUMNS).copy()
    letters = find_letters(dots)
    headings = list(find_headings(dots))
    for x, y, words, width in headings:
        dots[y : y + 2 * LETTER_HEIGHT, x // 8 : (x + width) // 8] = 0
        start = x // 8 + (width // 8 - len(words)) // 2
        letters |= {(column * 8, y + 4): sign for column, sign in enumerate(words, start)}
    for x, y in letters:
        dots[y : y + LETTER_HEIGHT, x // 8 : (x + 15) // 8] = 0
    dots[:, :LEFT] = dots[:, RIGHT:] = 0  # only decoration lies there
    rows = np.where(dots.reshape(-1, 8, COLUMNS).any(axis=1), "#", " ").tolist()
    for (x, y), sign in letters.items():
        row = rows[(y + LETTER_HEIGHT // 2) // 8]
        row[x // 8] = sign if sign.isascii() else "#"
        if (x + 16, y) in letters and (x + 8, y) not in letters:
            row[x // 8 + 1] = " "  # between two words, whatever else reaches into that cell
    return tuple("".join(row) for row in rows)


def pattern_plane(vdp: Vdp) -> Bytes:
    """Return the dots in VRAM, as a byte for each line and column."""
    return patterns_of(vdp).transpose(0, 2, 1).reshape(HEIGHT, COLUMNS)


def find_letters(dots: Bytes) -> Letters:
    """Find the letters that stand in the columns, or between them where a label is centred."""
    padded = np.pad(dots, ((1, 1), (0, 0)))
    letters = _letters_in_columns(padded, 0)
    for offset in (4, 2, 6):
        shifted = padded[:, :-1] << np.uint8(offset) | padded[:, 1:] >> np.uint8(8 - offset)
        for (x, y), sign in _letters_in_columns(shifted, offset).items():
            if not any((near, y) in letters for near in range(x - 6, x + 8, 2)):
                letters[x, y] = sign
    return letters


def find_headings(dots: Bytes) -> Iterator[tuple[int, int, str, int]]:
    """Find each run of tall or large letters: its left and top dots, its words and its width."""
    padded = np.pad(dots, ((1, 1), (0, 1)))
    height = 2 * LETTER_HEIGHT + 2
    is_alone = (padded[: -height + 1] == 0) & (padded[height - 1 :] == 0)
    has_ink = (padded[1 : -height + 2] | padded[7 : -height + 8] | padded[12 : -height + 13]) > 0
    found: dict[tuple[int, int], dict[int, str]] = {}  # by line and by a letter's columns
    patterns, strips = _heading_patterns(), [each.tobytes() for each in padded.T]
    for y, column in _places(is_alone & has_ink):
        lines = slice(y + 1, y + height - 1)
        left, right = strips[column][lines], strips[column + 1][lines]
        if sign := patterns.get(left + right):
            found.setdefault((y, 2), {})[column] = sign
        elif sign := patterns.get(left):
            found.setdefault((y, 1), {})[column] = sign
    for (y, columns), signs in found.items():
        if any(map(str.isalnum, signs.values())):
            yield from _runs(signs, y, columns)


def _places(marks: Bits) -> Iterator[tuple[int, int]]:
    """Yield the line and column of each mark."""
    lines, columns = marks.nonzero()
    return zip(lines.tolist(), columns.tolist(), strict=True)


def _runs(signs: dict[int, str], y: int, columns: int) -> Iterator[tuple[int, int, str, int]]:
    while signs:
        start = column = min(signs)
        words = ""
        while column in signs or (words and column + columns in signs):
            words += signs.pop(column, " ")
            column += columns
        yield start * 8, y, words, (column - start) * 8


@cache
def _heading_patterns() -> dict[bytes, str]:
    return {
        np.packbits(letters(sign), axis=1).T.tobytes(): sign
        for sign in HEAVY_FACE.keys() - " _|█"
        for letters in (tall_lettering, large_lettering)
    }


def _letters_in_columns(padded: Bytes, offset: int) -> Letters:
    """Find each letter by the blank line above and below it. The screen has one at each end."""
    inked = (padded > 0).cumsum(axis=0, dtype=np.uint8)  # how many lines, from the top down to each
    above, below = np.s_[: -LETTER_HEIGHT - 1], np.s_[LETTER_HEIGHT + 1 :]
    is_alone = (padded[above] == 0) & (padded[below] == 0) & (inked[below] > inked[above])
    signs, columns, found = _sign_of_pattern(), [each.tobytes() for each in padded.T], {}
    for y, column in _places(is_alone):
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
