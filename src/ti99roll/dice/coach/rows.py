"""What the coach knows of each row of a card. It finds all of it out by asking the rules."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Ints
from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import Hand
from ti99roll.dice.rules.variants import Rules

Flags = NDArray[np.bool_]

SHUT = -1  # in place of points, where the rules allow no score


class Row(NamedTuple):
    """Hands that are worth the same in a box are one *pay*. The last five have an item for each."""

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


def study_row(rules: Rules, box: Box, hands: list[Hand]) -> Row:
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
        return Row(pay_of_hand, examples, points, points, points, np.ones(len(points), np.bool_))
    after_each_pay = np.array([offers(Card().with_entry(box, paid)) for paid in points.tolist()])
    leaves_open = (after_each_pay != SHUT).any(axis=1)
    return Row(
        pay_of_hand, examples, points, offers(Card()), after_each_pay.max(axis=0), leaves_open
    )
