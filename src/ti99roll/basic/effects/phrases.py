"""Turns the text of a CALL SAY into entries of the vocabulary, and those into the chip's bytes."""

import re
from collections.abc import Iterator
from functools import cache

from ti99roll.machine.chips.vocabulary import BASIC_WORDS, PAUSES, recordings, spelt

_MOST_WORDS_IN_AN_ENTRY = 4
_BEFORE_A_DIGIT = {"-": "negative", "+": "positive", ".": "point"}
_PAUSE_OF_SIGN = {**dict.fromkeys(",-;:", ","), **dict.fromkeys(".!?", ".")}
# A word, a sign that belongs to a number, or any other single digit or sign that can be heard.
_TOKEN = re.compile(r"\b(?:a|the|read)1\b|[a-z]+|(?P<sign>[-+.](?=\.?[0-9]))|[-0-9,;:.!?]")


def entries_of(phrase: str) -> Iterator[str]:
    """Take the longest entry that fits at each word, and spell a word that has none."""
    words = [_word_for(token) for token in _TOKEN.finditer(phrase.lower())]
    known = _vocabulary()
    while words:
        starts = (words[:count] for count in range(_MOST_WORDS_IN_AN_ENTRY, 0, -1))
        found = next((start for start in starts if " ".join(start) in known), [])
        yield from [" ".join(found)] if found else words[0]
        del words[: len(found) or 1]


def bytes_of(entry: str) -> bytes:
    return _vocabulary()[entry]


@cache
def _vocabulary() -> dict[str, bytes]:
    """The real synthesizer's list, and whatever the dice games can say that it cannot."""
    listed = recordings(BASIC_WORDS)
    more = {entry: code for entry, code in recordings().items() if set(entry.split()) - set(listed)}
    return listed | more | PAUSES


def _word_for(token: re.Match[str]) -> str:
    if token["sign"]:
        return _BEFORE_A_DIGIT[token[0]]
    if token[0].isdecimal():
        return spelt(int(token[0]))[0]
    return _PAUSE_OF_SIGN.get(token[0], token[0])
