"""How likely each way of ending a turn is, when the turn is played for points."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.turn import REFUSED, Plan, best_scores, endings, worth_of
from ti99roll.dice.rules.dice import ROLLS

# A value carries its row's number in its lowest bits, so that a maximum says where it came from.
_ROW_BITS = 2**16 - 1


class Outcomes(NamedTuple):
    """An item for each way that a turn can end, in the order of the cards that it starts from."""

    columns: Ints  # the place of that card
    chances: Values
    gains: Ints
    afters: Ints  # the card's code afterwards


def outcomes(model: CardModel, table: Values, codes: Ints) -> Outcomes:
    """Of a turn played for points."""
    found = dict(endings(model, codes[np.newaxis]))
    worths = {
        slot: worth_of(ending, ending.gain + table.take(ending.cards[0]), len(codes))
        for slot, ending in found.items()
    }
    odds = _odds(model, Plan(model, worths))
    gains, afters = np.zeros((2, *odds.shape), np.int64)
    blocks = (_split_as(rows, list(worths.values())) for rows in (gains, afters))
    for ending, gain, after in zip(found.values(), *blocks, strict=True):
        gain[:, ending.columns], after[:, ending.columns] = ending.gain, ending.cards[0]
    columns, rows = np.nonzero(odds.T)
    return Outcomes(columns, odds[rows, columns], gains[rows, columns], afters[rows, columns])


def _odds(model: CardModel, plan: Plan) -> Values:
    """The chance of each pay of each slot, with a column for each position."""
    space = model.space
    nothing_held = np.eye(space.sets, 1)
    hands = space.after_roll(nothing_held).repeat(len(plan.expected), axis=1)
    for rolls_left in reversed(range(1, ROLLS)):
        best = space.with_best_hold(_numbered(plan.holds[rolls_left]))
        hands = space.after_roll(_gathered(hands, best, space.sets))
    worths = list(plan.worths.values())
    numbered = _numbered(worths)
    for marked, worth in zip(numbered, worths, strict=True):
        marked[worth == REFUSED] = REFUSED  # an infinity has no bits to spare
    best = best_scores(model, dict(zip(plan.slots, numbered, strict=True)))
    return _gathered(hands, best, sum(map(len, worths)))


def _numbered(blocks: list[Values]) -> list[Values]:
    values = np.concatenate(blocks)
    bits = values.view(np.int64)
    bits &= ~_ROW_BITS
    bits |= np.arange(len(values))[:, np.newaxis]
    return _split_as(values, blocks)


def _split_as(values: NDArray[Any], blocks: list[Values]) -> list[NDArray[Any]]:
    return np.split(values, np.cumsum([len(block) for block in blocks[:-1]], dtype=np.int64))


def _gathered(hands: Values, best: Values, rows: int) -> Values:
    """Add up the chances of the hands that choose each row."""
    positions = hands.shape[1]
    places = best.view(np.int64) & _ROW_BITS
    places *= positions
    places += np.arange(positions)
    totals = np.bincount(places.ravel(), hands.ravel(), rows * positions)
    return np.asarray(totals, np.float64).reshape(rows, positions)
