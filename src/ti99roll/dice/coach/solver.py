"""Exact dynamic programming: the points still to come from every card, with perfect play."""

from collections.abc import Callable

import numpy as np

from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.turn import Turn

Progress = Callable[[float], None]  # told the share of the work that is done

_VALUES_A_BATCH = 100_000  # more would outgrow the processor's cache
_TOLERANCE = 1e-7


def solve(model: CardModel, progress: Progress) -> Values:
    """Return a table of the points still to come, indexed by a card's code."""
    table = np.zeros(model.size)
    layers = model.layers()
    total, done = sum(map(len, layers)), 0
    batch_size = _VALUES_A_BATCH // len(model.space.hands)

    def expected(codes: Ints) -> Values:
        return Turn(model, codes[np.newaxis], lambda cards: table.take(cards[0])).expected

    for layer in layers:
        for start in range(0, len(layer), batch_size):
            codes = layer[start : start + batch_size]
            table[codes] = expected(codes)
            _settle_repeats(table, codes[model.may_repeat(codes)], expected)
            done += len(codes)
            progress(done / total)
    return table


def _settle_repeats(table: Values, codes: Ints, expected: Callable[[Ints], Values]) -> None:
    """Find the fixed point for the cards that can repeat, which depend on their own value.

    The dependence is made of straight pieces, which the secant method crosses in a few steps.
    """
    last_guess, last_error = np.zeros(len(codes)), table[codes]
    while len(codes):
        guess = table[codes]
        error = expected(codes) - guess
        unsettled = abs(error) > _TOLERANCE
        codes, guess, error = codes[unsettled], guess[unsettled], error[unsettled]
        slope = (error - last_error[unsettled]) / (guess - last_guess[unsettled])
        table[codes] = guess - error / slope
        last_guess, last_error = guess, error
