"""The rows of the score cards: what each needs and what it pays."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ti99roll.dice.rules.dice import DICE, Hand

Need = Callable[[Hand], bool]


class Box(NamedTuple):
    id: str
    needs: Need
    premium: int = 0
    adds_dice: bool = True
    face: int = 0  # a face box adds only the dice that show this

    def points(self, hand: Hand) -> int:
        return self.wild_points(hand) if self.needs(hand) else 0

    def wild_points(self, hand: Hand) -> int:
        """As if the hand met the need."""
        counted = (die.face for die in hand if self.face in (0, die.face))
        return self.premium + (sum(counted) if self.adds_dice else 0)


@lru_cache(maxsize=8)  # each box of a card asks about the same hand
def _group_sizes(hand: Hand) -> list[int]:
    return sorted(Counter(die.face for die in hand).values(), reverse=True)


def _anything(hand: Hand) -> bool:
    return True


def _alike(count: int) -> Need:
    return lambda hand: _group_sizes(hand)[0] >= count


def _run(length: int) -> Need:
    def has_run(hand: Hand) -> bool:
        faces = {die.face for die in hand}
        return any(faces.issuperset(range(low, low + length)) for low in faces)

    return has_run


def _two_pair(hand: Hand) -> bool:
    return sum(size >= 2 for size in _group_sizes(hand)) == 2


def _full_house(hand: Hand) -> bool:
    return _group_sizes(hand) == [3, 2]


def _flush(hand: Hand) -> bool:
    return len({die.suit for die in hand}) == 1


def _in_one_suit(need: Need) -> Need:
    return lambda hand: _flush(hand) and need(hand)


FACE_BOXES = tuple(
    Box(name, _anything, face=face)
    for face, name in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), start=1)
)
YAHTZEE = Box("yahtzee", _alike(DICE), 50, adds_dice=False)
CHANCE = Box("chance", _anything)
PATTERN_BOXES = (
    Box("three_kind", _alike(3)),
    Box("four_kind", _alike(4)),
    Box("full_house", _full_house, 25, adds_dice=False),
    Box("small_straight", _run(4), 30, adds_dice=False),
    Box("large_straight", _run(5), 40, adds_dice=False),
    YAHTZEE,
)

POKER_HANDS = (
    Box("pair", _alike(2), 5),
    Box("two_pair", _two_pair, 10),
    Box("three_kind", _alike(3), 15),
    Box("small_straight", _run(4), 20),
    Box("large_straight", _run(5), 25),
    Box("flush", _flush, 30),
    Box("full_house", _full_house, 40),
    Box("four_kind", _alike(4), 50),
    Box("straight_flush", _in_one_suit(_run(5)), 100),
)
ENDLESS_HANDS = (
    Box("five_kind", _alike(DICE), 150),
    Box("flush_five", _in_one_suit(_alike(DICE)), 500),
)
JOKER = Box("joker", _anything)

FIVE_ALIKE_BOXES = (YAHTZEE, *ENDLESS_HANDS)
