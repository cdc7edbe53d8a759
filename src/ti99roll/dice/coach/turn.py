"""Works one turn out backwards from its score, for many positions at once."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.hands import HOLD_ALL, Ints, Values
from ti99roll.dice.coach.models import CardModel, Flags
from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.dice import ROLLS

# The points still to come, given the codes of each of a player's cards. The codes broadcast.
Future = Callable[[Sequence[Ints]], Values]

REFUSED = -np.inf
ROUNDING = 1e-9  # values closer than this are equal


class Slot(NamedTuple):
    """A box on one of a player's cards."""

    card: int
    box: Box


class Ending(NamedTuple):
    """What follows from scoring in one slot, with a row for each of its box's pays."""

    columns: Ints  # the positions in which some hand may be scored there
    allowed: Flags
    gain: Ints  # multiplied
    cards: list[Ints]  # the codes afterwards


def endings(model: CardModel, positions: Ints) -> Iterator[tuple[Slot, Ending]]:
    """Yield what follows from scoring in each slot.

    `positions` has a row of codes for each card, and a column for each position.
    """
    for card, times in enumerate(model.rules.multipliers[: len(positions)]):
        for box in model.rules.boxes:
            columns = np.flatnonzero(model.may_score(positions[card], box))
            if columns.size:
                cards, pays = list(positions[:, columns]), model.rows[box].pays
                allowed, gain, cards[card] = model.score(cards[card], box, pays[:, np.newaxis])
                yield Slot(card, box), Ending(columns, allowed, gain * times, cards)


def worth_of(ending: Ending, values: Values, positions: int) -> Values:
    """Spread an ending's values over all the positions, with REFUSED where it is not allowed."""
    worth = np.full((len(values), positions), REFUSED)
    worth[:, ending.columns] = np.where(ending.allowed, values, REFUSED)
    return worth


def worths_of(
    model: CardModel, positions: Ints, judge: Callable[[Ending], Values]
) -> dict[Slot, Values]:
    return {
        slot: worth_of(ending, judge(ending), positions.shape[1])
        for slot, ending in endings(model, positions)
    }


def best_scores(model: CardModel, worths: dict[Slot, Values]) -> Values:
    """Return the worth of each hand in its best slot."""
    by_box: dict[Box, Values] = {}
    for (_, box), worth in worths.items():
        by_box[box] = np.maximum(by_box[box], worth) if box in by_box else worth
    best = np.full((len(model.space.hands), worth.shape[1]), REFUSED)
    for box, worth in by_box.items():
        of_hands = worth.take(model.rows[box].pay_of_hand, axis=0)
        if box is model.rules.last_resort:
            np.copyto(best, of_hands, where=best == REFUSED)
        else:
            np.maximum(best, of_hands, out=best)
    return best


class Plan:
    """The best play of a turn, given what each way of scoring is worth.

    Each slot's worths have a row for each of its box's pays and a column for each position.
    """

    def __init__(self, model: CardModel, worths: dict[Slot, Values]) -> None:
        self.model = model
        self.worths = worths
        self.slots = list(worths)
        scored = best = best_scores(model, worths)
        self._columns = np.arange(scored.shape[1])
        self.holds: dict[int, list[Values]] = {}  # by the rolls left, then by the dice held
        for rolls_left in range(1, ROLLS):
            self.holds[rolls_left] = [*model.space.before_roll(best), scored]
            best = model.space.with_best_hold(self.holds[rolls_left])
        self.expected = model.space.before_first_roll(best)

    def hold_values(self, dice: Ints, rolls_left: int) -> Values:
        """Return the value of each of the 32 holds, for each position and its dice."""
        rows = self.model.space.hold_rows(dice)
        values: Values = self.values_of_held_dice(rolls_left)[rows, self._columns[:, np.newaxis]]
        return values

    def values_of_held_dice(self, rolls_left: int) -> Values:
        """Return the value of holding each set of up to five dice, a row for each."""
        return np.concatenate(self.holds[rolls_left])

    def score_values(self, dice: Ints) -> Values:
        """Return the value of scoring in each of `slots`, for each position and its dice."""
        hands = self.model.space.hand_rows(dice)
        values = np.column_stack(
            [
                worth[self.model.rows[box].pay_of_hand[hands], self._columns]
                for (_, box), worth in self.worths.items()
            ]
        )
        if self.slots[-1].box is self.model.rules.last_resort:
            values[(values[:, :-1] > REFUSED).any(axis=1), -1] = REFUSED
        return values


class Turn(Plan):
    """A turn played for points. `positions` has a row for each card, as in `endings`."""

    def __init__(self, model: CardModel, positions: Ints, future: Future) -> None:
        worths = worths_of(model, positions, lambda ending: ending.gain + future(ending.cards))
        super().__init__(model, worths)


def best_slots(score_values: Values) -> Ints:
    """Return the best column of each row, and of equals the first."""
    best: Ints = (score_values >= score_values.max(axis=-1, keepdims=True) - ROUNDING).argmax(-1)
    return best


def best_holds(hold_values: Values) -> Ints:
    """Return the best column of each row, and of equals the last, which rolls fewest dice."""
    best: Ints = HOLD_ALL - best_slots(hold_values[..., ::-1])
    return best
