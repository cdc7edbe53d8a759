"""A card as one number, which keeps only what matters to the rest of the game.

Every score comes from `rules`. A model adds how a score changes the number, for whole arrays of
cards at once.
"""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.coach.hands import Ints, hand_space
from ti99roll.rules.boxes import JOKER, POKER_HANDS, YAHTZEE, Box
from ti99roll.rules.card import BONUS, BONUS_TOP, Card
from ti99roll.rules.dice import DICE, FACES
from ti99roll.rules.variants import JOKERS, Poker, Rules, jokers_left

Flags = NDArray[np.bool_]


class Step(NamedTuple):
    """What scoring does. The arrays broadcast against each other."""

    allowed: Flags
    gain: Ints  # with any bonus that it earns
    code: Ints


def _has(codes: Ints, bits: int) -> Flags:
    return (codes & bits).astype(np.bool_)


class CardModel(ABC):
    size: int  # every code is below this
    last_resort: Box | None = None  # may be scored only when no other box may

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.space = hand_space(rules.suited)
        # For each box: the different points it can pay, and which of them each hand gets.
        self.pays: dict[Box, Ints] = {}
        self.pay_of_hand: dict[Box, Ints] = {}
        for box in rules.boxes:
            points = np.array([box.points(hand) for hand in self.space.hands], np.int64)
            self.pays[box], self.pay_of_hand[box] = np.unique(points, return_inverse=True)

    @property
    def fingerprint(self) -> int:
        """Changes with any rule that a solved table depends on."""
        points = [self.pays[box][self.pay_of_hand[box]].tolist() for box in self.rules.boxes]
        terms = (points, self.size, self.rules.repeat_points, BONUS, BONUS_TOP, JOKERS)
        return zlib.crc32(repr(terms).encode())

    @abstractmethod
    def encode(self, card: Card) -> int: ...

    @abstractmethod
    def score(self, codes: Ints, box: Box, points: Ints) -> Step: ...

    @abstractmethod
    def is_full(self, codes: Ints) -> Flags: ...

    @abstractmethod
    def may_score(self, codes: Ints, box: Box) -> Flags:
        """Whether some hand could be scored in this box."""

    @abstractmethod
    def may_repeat(self, codes: Ints) -> Flags:
        """Whether a turn can leave the code as it was."""

    @abstractmethod
    def layers(self) -> list[Ints]:
        """Every code met in play, grouped so that a turn leads to an earlier group or repeats."""


TOPS = BONUS_TOP + 1
FACE_SETS = 2**FACES


def reachable_tops(used_faces: Iterable[int]) -> set[int]:
    """The top scores that these faces' boxes can add up to."""
    tops = {0}
    for face in used_faces:
        tops = {top + face * count for top in tops for count in range(DICE + 1)}
    return tops


class BoxModel(CardModel):
    """From the lowest bits: the top score, a bit for each open box, and one for repeats.

    Once the bonus is won or out of reach the top score no longer matters, and stands at 63.
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._bits = {box: TOPS << place for place, box in enumerate(rules.boxes)}
        self._repeat_bit = TOPS << len(rules.boxes)
        self._all_open = self._repeat_bit - TOPS
        self.size = self._repeat_bit * (2 if rules.repeat_points else 1)
        open_faces, tops = np.divmod(np.arange(FACE_SETS * TOPS), TOPS)
        to_come = sum((open_faces >> face & 1) * (face + 1) * DICE for face in range(FACES))
        self._settled_tops = np.where(tops + to_come < BONUS_TOP, BONUS_TOP, tops)

    def encode(self, card: Card) -> int:
        open_bits = sum(bit for box, bit in self._bits.items() if not card.uses(box))
        code = self._with_top(np.array(open_bits), np.array(card.top))
        return int(code) | self._repeat_bit * self.rules.takes_repeats(card)

    def _with_top(self, open_bits: Ints, tops: Ints) -> Ints:
        upper = open_bits & (FACE_SETS - 1) * TOPS | np.minimum(tops, BONUS_TOP)
        codes: Ints = open_bits | self._settled_tops.take(upper)
        return codes

    def score(self, codes: Ints, box: Box, points: Ints) -> Step:
        is_open, closed = _has(codes, self._bits[box]), codes & ~self._bits[box]
        if box.face:
            tops = codes & BONUS_TOP
            raised = tops + points
            earns_bonus = (tops < BONUS_TOP) & (raised >= BONUS_TOP)
            return Step(
                is_open, points + BONUS * earns_bonus, self._with_top(closed - tops, raised)
            )
        if box is YAHTZEE and self.rules.repeat_points:
            repeats = self.may_repeat(codes) & (points > 0)
            gain = np.where(repeats, self.rules.repeat_points, points)
            return Step(is_open | repeats, gain, closed | self._repeat_bit * (points > 0))
        return Step(is_open, points, closed)

    def is_full(self, codes: Ints) -> Flags:
        return ~_has(codes, self._all_open)

    def may_score(self, codes: Ints, box: Box) -> Flags:
        return _has(codes, self._bits[box] | self._repeat_bit * (box is YAHTZEE))

    def may_repeat(self, codes: Ints) -> Flags:
        return _has(codes, self._repeat_bit)

    def layers(self) -> list[Ints]:
        uppers = np.unique(np.concatenate([self._uppers(faces) for faces in range(FACE_SETS)]))
        lowers = np.arange(0, self.size, FACE_SETS * TOPS)
        lowers = lowers[~self.may_repeat(lowers) | ~_has(lowers, self._bits[YAHTZEE])]
        codes = (lowers[:, np.newaxis] | uppers).ravel()
        open_counts = sum(_has(codes, bit) for bit in self._bits.values())
        return [codes[open_counts == count] for count in range(1, len(self._bits) + 1)]

    def _uppers(self, open_faces: int) -> Ints:
        tops = reachable_tops(face + 1 for face in range(FACES) if not open_faces >> face & 1)
        return self._with_top(np.array(open_faces * TOPS), np.array(list(tops)))


class PokerModel(CardModel):
    """From the lowest bits: a bit for each open row that can close, then the Jokers left."""

    _JOKER_UNIT = 1 << len(POKER_HANDS)
    size = _JOKER_UNIT * (JOKERS + 1)
    last_resort = JOKER

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._bits = {box: 1 << place for place, box in enumerate(POKER_HANDS)}

    def encode(self, card: Card) -> int:
        open_bits = sum(bit for box, bit in self._bits.items() if not card.uses(box))
        return open_bits + self._JOKER_UNIT * jokers_left(card)

    def score(self, codes: Ints, box: Box, points: Ints) -> Step:
        after = codes - self._JOKER_UNIT if box is JOKER else codes & ~self._bits.get(box, 0)
        return Step(self.may_score(codes, box) & (points > 0), points, after)

    def is_full(self, codes: Ints) -> Flags:
        return codes < self._JOKER_UNIT

    def may_score(self, codes: Ints, box: Box) -> Flags:
        return _has(codes, self._bits[box]) if box in self._bits else self.may_repeat(codes)

    def may_repeat(self, codes: Ints) -> Flags:
        return np.ones(codes.shape, np.bool_)

    def layers(self) -> list[Ints]:
        codes = np.arange(self._JOKER_UNIT, self.size)
        turns = codes // self._JOKER_UNIT + sum(_has(codes, bit) for bit in self._bits.values())
        return [codes[turns == count] for count in range(1, turns.max() + 1)]


@cache
def model_of(rules: Rules) -> CardModel:
    return PokerModel(rules) if isinstance(rules, Poker) else BoxModel(rules)
