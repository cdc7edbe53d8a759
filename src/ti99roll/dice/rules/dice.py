"""Dice, their notation, and the generator that makes a game number the same game for good."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

DICE = 5
FACES = 6
ROLLS = 3
SUITS = "HSCD"
MAX_SEED = 999_999_999

KINDS = FACES * len(SUITS)
_WORD = 2**64
_FAIR_LIMIT = _WORD - _WORD % KINDS


class Die(NamedTuple):
    """One die as it lies. Only Poker Yahtzee's dice have a suit."""

    face: int
    suit: str = ""

    def __str__(self) -> str:
        return f"{self.face}{self.suit}"

    @property
    def kind(self) -> int:
        """This die's number among the 24; a die with no suit is one of the first six."""
        return SUITS.index(self.suit) * FACES + self.face - 1

    @classmethod
    def of_kind(cls, kind: int, suited: bool) -> "Die":
        suit, face = divmod(kind, FACES)
        return cls(face + 1, SUITS[suit] if suited else "")


Hand = tuple[Die, ...]


def mix(word: int, number: int) -> int:
    """Stir a number into a 64-bit word with SplitMix64's constants.

    Saved games hold no dice, only their number, so this must never change.
    """
    word = (word + ((number + 1) * 0x9E3779B97F4A7C15 & _WORD - 1)) & (_WORD - 1)
    word = ((word ^ word >> 30) * 0xBF58476D1CE4E5B9) & (_WORD - 1)
    word = ((word ^ word >> 27) * 0x94D049BB133111EB) & (_WORD - 1)
    return word ^ word >> 31


def kind_of_word(word: int) -> int:
    """Turn a random word into one of the 24 kinds of die, each as likely as the rest.

    The 16 highest words would favour some kinds, so they are drawn again.
    """
    while word >= _FAIR_LIMIT:
        word = mix(word, 0)
    return word % KINDS


def roll_word(seed: int, seat: int, turn: int, roll: int) -> int:
    """Return the random word behind one roll's dice. Seats, turns and rolls count from 0."""
    return mix(mix(mix(mix(0, seed), seat), turn), roll)


def thrown_kind(word: int, place: int) -> int:
    return kind_of_word(mix(word, place))


@lru_cache(maxsize=512)  # a whole game's, which an undo or its results go through again
def thrown(seed: int, seat: int, turn: int, roll: int, suited: bool) -> Hand:
    """Return the die that each place would get in one roll."""
    word = roll_word(seed, seat, turn, roll)
    return tuple(Die.of_kind(thrown_kind(word, place), suited) for place in range(DICE))


def parse_dice(text: str) -> Hand:
    """Read "65512" or "6H 5s, 5C". Spaces, commas and letter case do not matter."""
    dice = []
    for face, suit in re.findall(r"(.)([A-Z]?)", re.sub(r"[\s,]", "", text).upper()):
        if face not in "123456":
            raise ValueError(f"{face + suit!r} is not a die: faces are 1 to 6")
        if suit not in SUITS:
            raise ValueError(f"{face + suit!r} is not a die: suits are H, S, C and D")
        dice.append(Die(int(face), suit))
    return tuple(dice)


def format_dice(dice: Iterable[Die]) -> str:
    return " ".join(map(str, dice))
