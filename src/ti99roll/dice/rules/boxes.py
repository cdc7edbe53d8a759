"""The rows of the score cards: what each needs and what it pays."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap

from ti99roll.dice.rules.dice import DICE, Hand

Requirement = Callable[[Hand], bool]


def _all_dice(hand: Hand) -> int:
    return sum(die.face for die in hand)


def _no_dice(hand: Hand) -> int:
    return 0


@dataclass(frozen=True, eq=False)
class Box:
    """One row of a score card: the dice that it needs, and the points that it pays."""

    id: str
    name: str  # on the screen, in 11 letters at most
    short_name: str  # where room is short
    spoken: str  # in words of the vocabulary
    needs: Requirement
    premium: int = 0
    adds: Callable[[Hand], int] = _all_dice  # to the premium
    face: int = 0  # of a box that counts one face

    def points(self, hand: Hand) -> int:
        return self.wild_points(hand) if self.needs(hand) else 0

    def wild_points(self, hand: Hand) -> int:
        """Return what the box pays for a joker, which need not meet its requirement."""
        return self.premium + self.adds(hand)

    def paying(self, premium: int, adds: Callable[[Hand], int] = _all_dice) -> "Box":
        return replace(self, premium=premium, adds=adds)


@lru_cache(maxsize=8)  # each box of a card asks about the same hand
def _group_sizes(hand: Hand) -> list[int]:
    return sorted(Counter(die.face for die in hand).values(), reverse=True)


def _anything(hand: Hand) -> bool:
    return True


def _alike(count: int) -> Requirement:
    return lambda hand: _group_sizes(hand)[0] >= count


def _run(length: int) -> Requirement:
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


def _in_one_suit(need: Requirement) -> Requirement:
    return lambda hand: _flush(hand) and need(hand)


def _face_box(face: int, word: str) -> Box:
    def dice_of_face(hand: Hand) -> int:
        return sum(face for die in hand if die.face == face)

    return Box(word, word.upper(), word.upper(), f"the {word}", _anything, 0, dice_of_face, face)


FACE_BOXES = tuple(
    starmap(_face_box, enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), start=1))
)
PAIR = Box("pair", "PAIR", "PAIR", "one pair", _alike(2))
TWO_PAIR = Box("two_pair", "TWO PAIR", "2 PAIR", "two pair", _two_pair)
THREE_KIND = Box("three_kind", "3 OF A KIND", "3 KIND", "three of a kind", _alike(3))
FOUR_KIND = Box("four_kind", "4 OF A KIND", "4 KIND", "four of a kind", _alike(4))
FULL_HOUSE = Box("full_house", "FULL HOUSE", "HOUSE", "full house", _full_house)
SMALL_STRAIGHT = Box("small_straight", "SM STRAIGHT", "SM STR", "small straight", _run(4))
LARGE_STRAIGHT = Box("large_straight", "LG STRAIGHT", "LG STR", "large straight", _run(5))
YAHTZEE = Box("yahtzee", "YAHTZEE", "YAHTZ", "yahtzee", _alike(DICE), 50, _no_dice)
CHANCE = Box("chance", "CHANCE", "CHANCE", "chance", _anything)
JOKER = Box("joker", "JOKER", "JOKER", "joker", _anything)

PATTERN_BOXES = (
    THREE_KIND,
    FOUR_KIND,
    FULL_HOUSE.paying(25, _no_dice),
    SMALL_STRAIGHT.paying(30, _no_dice),
    LARGE_STRAIGHT.paying(40, _no_dice),
    YAHTZEE,
)
POKER_HANDS = (
    PAIR.paying(5),
    TWO_PAIR.paying(10),
    THREE_KIND.paying(15),
    SMALL_STRAIGHT.paying(20),
    LARGE_STRAIGHT.paying(25),
    Box("flush", "FLUSH", "FLUSH", "flush", _flush, 30),
    FULL_HOUSE.paying(40),
    FOUR_KIND.paying(50),
    Box("straight_flush", "ST FLUSH", "ST FLUSH", "straight flush", _in_one_suit(_run(5)), 100),
)
ENDLESS_HANDS = (
    Box("five_kind", "FIVE ALIKE", "5 KIND", "five of a kind", _alike(DICE), 150),
    Box("flush_five", "FLUSH FIVE", "FLUSH 5", "flush five", _in_one_suit(_alike(DICE)), 500),
)
FIVE_ALIKE_BOXES = (YAHTZEE, *ENDLESS_HANDS)
