"""Turns a phrase into bytes for the speech chip, from the words in `assets/words.txt`."""

import re
from binascii import a2b_base64
from collections.abc import Iterator
from functools import cache

from ti99roll.system.assets import asset_text

# A zero byte is two silent frames, and 0x0F is the stop.
_SHORT_PAUSE, _LONG_PAUSE = bytes(3) + b"\x0f", bytes(6) + b"\x0f"
PAUSES = {",": _SHORT_PAUSE, ":": _SHORT_PAUSE, ".": _LONG_PAUSE, "!": _LONG_PAUSE}

# Each file is read only when it is first spoken from.
DICE_WORDS, BASIC_WORDS = "words.txt", "basic_words.txt"

LARGEST = 999_999
_MOST_WORDS_IN_AN_ENTRY = 4
_UNDER_TWENTY = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


@cache
def recordings(file: str = DICE_WORDS) -> dict[str, bytes]:
    """Map each entry of a vocabulary, which is a word or a few, to its bytes for the chip."""
    lines = asset_text(file).partition("\n\n")[2].splitlines()
    return {entry: a2b_base64(code) for entry, code in (line.split(": ") for line in lines)}


def coded(phrase: str) -> list[bytes]:
    """Turn a phrase into pieces to feed the chip, one after another."""
    return [PAUSES.get(entry) or recordings()[entry] for entry in entries(phrase)]


def entries(phrase: str) -> Iterator[str]:
    """Split a phrase into entries of the vocabulary and pauses, taking the longest that fits."""
    words = spoken_words(phrase)
    while words:
        starts = (" ".join(words[:count]) for count in range(_MOST_WORDS_IN_AN_ENTRY, 0, -1))
        entry = next((start for start in starts if start in recordings() or start in PAUSES), None)
        if not entry:
            raise ValueError(f"the vocabulary lacks {words[0]!r}, which is in {phrase!r}")
        yield entry
        del words[: len(entry.split())]


def spoken_words(phrase: str) -> list[str]:
    """Split a phrase into words and punctuation marks, with numbers spelt out."""
    words: list[str] = []
    for token in re.findall(r"[\w']+|\S", phrase):
        words += spelt(int(token)) if token.isdecimal() else [token]
    return words


def spelt(number: int) -> list[str]:
    """Spell a number out as in America, with no "and": 105 is one hundred five."""
    if not 0 <= number <= LARGEST:
        raise ValueError(f"only numbers from 0 to {LARGEST} can be spoken, not {number}")
    if number < 20:
        return [_UNDER_TWENTY[number]]
    if number < 100:
        words, rest = [_TENS[number // 10 - 2]], number % 10
    elif number < 1000:
        words, rest = [*spelt(number // 100), "hundred"], number % 100
    else:
        words, rest = [*spelt(number // 1000), "thousand"], number % 1000
    return words + spelt(rest) if rest else words
