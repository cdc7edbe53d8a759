"""Models a card as one number, its *code*, which keeps only what matters to the rest of the game.

`study_row` asks the rules what each box pays and whether it closes. A model adds how a score
changes the code, for whole arrays of cards at once.
"""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Ints, hand_space
from ti99roll.dice.rules.boxes import FACE_BOXES, YAHTZEE, Box
from ti99roll.dice.rules.card import BONUS_TOP, Card
from ti99roll.dice.rules.dice import DICE, FACES, Hand
from ti99roll.dice.rules.variants import Rules
from ti99roll.machine.jobs import give_way

TOPS = BONUS_TOP + 1
FACE_SETS = 2**FACES
_MOST_LIVES = 10

Flags = NDArray[np.bool_]

SHUT = -1  # in place of points, where the rules allow no score


class RowPays(NamedTuple):
    """What one box pays for every hand. Hands that are worth the same there are one *pay*.

    Every field but the first has an item for each pay.
    """

    pay_of_hand: Ints
    examples: list[Hand]
    points: Ints  # by the box alone, whatever the card
    first: Ints  # the points while the box is unused
    again: Ints  # the points once it has been scored and left open
    leaves_open: Flags

    @property
    def pays(self) -> Ints:
        return np.arange(len(self.examples))

    @property
    def can_repeat(self) -> bool:
        return bool(self.leaves_open.any())


def study_row(rules: Rules, box: Box, hands: list[Hand]) -> RowPays:
    """Find out what a box pays by asking the rules about every hand."""
    give_way()
    # Each hand that can be wild is a pay of its own.
    kinds = [(box.points(hand), hand[0].face if rules.joker_order(hand) else 0) for hand in hands]
    distinct, first_hands, pay_of_hand = np.unique(
        kinds, return_index=True, return_inverse=True, axis=0
    )
    points, pay_of_hand = distinct[:, 0], pay_of_hand.ravel()
    examples = [hands[number] for number in first_hands]

    def offers(card: Card) -> Ints:
        offered = (rules.offer(card, box, hand) for hand in examples)
        return np.array([SHUT if offer is None else offer for offer in offered])

    if box is rules.last_resort:  # whether it may be scored depends on the other rows alone
        return RowPays(
            pay_of_hand, examples, points, points, points, np.ones(len(points), np.bool_)
        )
    after_each_pay = np.array([offers(Card().with_entry(box, paid)) for paid in points.tolist()])
    leaves_open = (after_each_pay != SHUT).any(axis=1)
    return RowPays(
        pay_of_hand, examples, points, offers(Card()), after_each_pay.max(axis=0), leaves_open
    )


class UnmodelledGameError(ValueError):
    """The coach has no model that fits a game's rules."""

    def __init__(self, rules: Rules, reason: str) -> None:
        super().__init__(f"the coach cannot model {rules.name}: {reason}")


class Step(NamedTuple):
    """The result of scoring in one box. The arrays broadcast against each other."""

    allowed: Flags
    gain: Ints  # with any bonus that it earns
    code: Ints


def _has(codes: Ints, bits: int | Ints) -> Flags:
    return (codes & bits).astype(np.bool_)


class CardModel(ABC):
    """How one game's cards are coded as numbers, and how a score changes the number."""

    size: int  # every code is below this

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.space = hand_space(rules.suited)
        self.rows = {box: study_row(rules, box, self.space.hands) for box in rules.boxes}
        tops = range(TOPS + DICE * FACES)
        self._bonus_at = np.array([rules.bonus(Card(top=top)) for top in tops])

    @property
    def fingerprint(self) -> int:
        """A checksum that changes with any rule that a solved table depends on."""
        terms = [self.size, self._bonus_at.tolist()]
        for row in self.rows.values():
            terms += [part.tolist() for part in (row.pay_of_hand, row.first, row.again)]
            terms.append(row.leaves_open.tolist())
        return zlib.crc32(repr(terms).encode())

    @abstractmethod
    def encode(self, card: Card) -> int: ...

    @abstractmethod
    def score(self, codes: Ints, box: Box, pays: Ints) -> Step: ...

    @abstractmethod
    def is_full(self, codes: Ints) -> Flags: ...

    @abstractmethod
    def may_score(self, codes: Ints, box: Box) -> Flags:
        """Tell for each card whether some hand could be scored in this box."""

    @abstractmethod
    def may_repeat(self, codes: Ints) -> Flags:
        """Tell for each card whether a turn can leave its code as it was."""

    @abstractmethod
    def layers(self) -> list[Ints]:
        """Group every code met in play, so that a turn leads to an earlier group or repeats."""


def reachable_tops(used_faces: Iterable[int]) -> set[int]:
    """Return the top scores that these faces' boxes can add up to."""
    tops = {0}
    for face in used_faces:
        tops = {top + face * count for top in tops for count in range(DICE + 1)}
    return tops


class BoxModel(CardModel):
    """The model of a game that ends when every box is used.

    From its lowest bits, a code has the top score, a bit for each open box, and one for repeats.
    Once the bonus is won or out of reach the top score no longer matters, and stands at 63.
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._repeating = [box for box, row in self.rows.items() if row.can_repeat]
        if len(self._repeating) > 1:
            raise UnmodelledGameError(rules, "more than one of its boxes can repeat")
        if rules.boxes[:FACES] != FACE_BOXES:
            raise UnmodelledGameError(rules, "its card does not start with the six face boxes")
        self._bits = {box: TOPS << place for place, box in enumerate(rules.boxes)}
        self._repeat_bit = TOPS << len(rules.boxes)
        self._all_open = self._repeat_bit - TOPS
        self._repeating_bits = sum(self._bits[box] for box in self._repeating)
        self.size = self._repeat_bit * (2 if self._repeating else 1)
        open_faces, tops = np.divmod(np.arange(FACE_SETS * TOPS), TOPS)
        to_come = sum((open_faces >> face & 1) * (face + 1) * DICE for face in range(FACES))
        self._settled_tops = np.where(tops + to_come < BONUS_TOP, BONUS_TOP, tops)

    def encode(self, card: Card) -> int:
        open_bits = sum(bit for box, bit in self._bits.items() if not card.uses(box))
        code = self._with_top(np.array(open_bits), np.array(card.top))
        return int(code) | self._repeat_bit * any(
            self._repeats(card, box) for box in self._repeating
        )

    def _repeats(self, card: Card, box: Box) -> bool:
        offers = (self.rules.offer(card, box, hand) for hand in self.rows[box].examples)
        return card.uses(box) > 0 and any(offer is not None for offer in offers)

    def _with_top(self, open_bits: Ints, tops: Ints) -> Ints:
        upper = open_bits & (FACE_SETS - 1) * TOPS | np.minimum(tops, BONUS_TOP)
        codes: Ints = open_bits | self._settled_tops.take(upper)
        return codes

    def score(self, codes: Ints, box: Box, pays: Ints) -> Step:
        row = self.rows[box]
        points = row.first.take(pays)
        is_open, closed = _has(codes, self._bits[box]), codes & ~self._bits[box]
        if box.face:
            tops = codes & BONUS_TOP
            raised = tops + points
            bonus = self._bonus_at.take(raised) - self._bonus_at.take(tops)
            return Step(is_open, points + bonus, self._with_top(closed - tops, raised))
        if row.can_repeat:
            again = row.again.take(pays)
            repeats = self.may_repeat(codes) & (again != SHUT)
            after = closed | self._repeat_bit * row.leaves_open.take(pays)
            return Step(is_open | repeats, np.where(repeats, again, points), after)
        return Step(is_open, points, closed)

    def is_full(self, codes: Ints) -> Flags:
        return ~_has(codes, self._all_open)

    def may_score(self, codes: Ints, box: Box) -> Flags:
        return _has(codes, self._bits[box] | self._repeat_bit * (box in self._repeating))

    def may_repeat(self, codes: Ints) -> Flags:
        return _has(codes, self._repeat_bit)

    def layers(self) -> list[Ints]:
        uppers = np.unique(np.concatenate([self._uppers(faces) for faces in range(FACE_SETS)]))
        lowers = np.arange(0, self.size, FACE_SETS * TOPS)
        if self._repeating_bits:  # a box repeats only once it has been used
            lowers = lowers[~_has(lowers, self._repeat_bit) | ~_has(lowers, self._repeating_bits)]
        codes = (lowers[:, np.newaxis] | uppers).ravel()
        open_counts = sum(_has(codes, bit) for bit in self._bits.values())
        return [codes[open_counts == count] for count in range(1, len(self._bits) + 1)]

    def _uppers(self, open_faces: int) -> Ints:
        give_way()
        tops = reachable_tops(face + 1 for face in range(FACES) if not open_faces >> face & 1)
        return self._with_top(np.array(open_faces * TOPS), np.array(list(tops)))


class JokerModel(BoxModel):
    """The model of a game with jokers. The bit for repeats says that they earn extra points."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._repeating_bits, self.size = self._bits[YAHTZEE], self._repeat_bit * 2
        self._jokers = {box: self._study_jokers(box) for box in rules.boxes}

    def _study_jokers(self, box: Box) -> Ints:
        """Find for each pay the boxes that a joker must try first, and the points that it adds."""
        earner, found = Card().with_entry(YAHTZEE, YAHTZEE.premium), []
        for hand in self.rows[box].examples:
            groups = self.rules.joker_order(hand)
            earlier = chain(*takewhile(lambda group: box not in group, groups))
            raised = box.wild_points(hand) - box.points(hand) if groups else 0
            extra = self.rules.extra_points(earner, hand)
            found.append((sum({self._bits[other] for other in earlier}), raised, extra))
        return np.array(found).T

    @property
    def fingerprint(self) -> int:
        jokers = repr([table.tolist() for table in self._jokers.values()])
        return zlib.crc32(jokers.encode(), super().fingerprint)

    def encode(self, card: Card) -> int:
        return super().encode(card) | self._repeat_bit * self.rules.takes_repeats(card)

    def score(self, codes: Ints, box: Box, pays: Ints) -> Step:
        is_open, gain, after = super().score(codes, box, pays)
        if box is YAHTZEE:
            return Step(is_open, gain, after | self._repeat_bit * (gain > 0))
        earlier, raised, extra = self._jokers[box].take(pays, axis=1)
        is_wild = ~_has(codes, self._bits[YAHTZEE])
        gain = gain + is_wild * raised + _has(codes, self._repeat_bit) * extra
        return Step(is_open & ~(is_wild & _has(codes, earlier)), gain, after)

    def may_repeat(self, codes: Ints) -> Flags:
        return np.zeros(codes.shape, np.bool_)


class LivesModel(CardModel):
    """The model of a game that ends once its last resort has been used so often.

    From its lowest bits, a code has a bit for each open row that can close, and then the lives that
    are left.
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        closing = [box for box, row in self.rows.items() if not row.can_repeat]
        self._bits = {box: 1 << place for place, box in enumerate(closing)}
        self._life = 1 << len(closing)
        self._last_resort = rules.boxes[-1]
        self._lives = self._count_lives()
        self.size = self._life * (self._lives + 1)

    def _count_lives(self) -> int:
        card = Card()
        for lives in range(1, _MOST_LIVES + 1):
            card = card.with_entry(self._last_resort, 0)
            if self.rules.is_full(card):
                return lives
        raise UnmodelledGameError(self.rules, "its last row does not end the game")

    def encode(self, card: Card) -> int:
        open_bits = sum(bit for box, bit in self._bits.items() if not card.uses(box))
        return open_bits + self._life * (self._lives - card.uses(self._last_resort))

    def score(self, codes: Ints, box: Box, pays: Ints) -> Step:
        points = self.rows[box].first.take(pays)
        after = codes - self._life if box is self._last_resort else codes & ~self._bits.get(box, 0)
        return Step(self.may_score(codes, box) & (points != SHUT), points, after)

    def is_full(self, codes: Ints) -> Flags:
        return codes < self._life

    def may_score(self, codes: Ints, box: Box) -> Flags:
        return _has(codes, self._bits[box]) if box in self._bits else self.may_repeat(codes)

    def may_repeat(self, codes: Ints) -> Flags:
        return np.ones(codes.shape, np.bool_)

    def layers(self) -> list[Ints]:
        codes = np.arange(self._life, self.size)
        turns = codes // self._life + sum(_has(codes, bit) for bit in self._bits.values())
        return [codes[turns == count] for count in range(1, turns.max() + 1)]
