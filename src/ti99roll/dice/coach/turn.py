"""One turn worked out backwards from its score, for many positions at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.hands import HOLD_ALL, Ints, Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.dice import ROLLS

# The points still to come, given the codes of each of a player's cards. The codes broadcast.
Future = Callable[[Sequence[Ints]], Values]

REFUSED = -np.inf
ROUNDING = 1e-9  # values closer than this are equal


class Slot(NamedTuple):
    card: int
    box: Box


class Turn:
    """`positions` has a row of codes for each card and a column for each position."""

    def __init__(self, model: CardModel, positions: Ints, future: Future) -> None:
        self._model = model
        self._columns = np.arange(positions.shape[1])
        # For each slot, a row for each of its box's pays: those points and all that follows.
        self._worths = {
            slot: worth
            for card in range(len(positions))
            for box in model.rules.boxes
            if (worth := self._worth(positions, slot := Slot(card, box), future)) is not None
        }
        self.slots = list(self._worths)
        scored = best = self._best_scores()
        self._holds: dict[int, list[Values]] = {}
        for rolls_left in range(1, ROLLS):
            self._holds[rolls_left] = [*model.space.before_roll(best), scored]
            best = model.space.with_best_hold(self._holds[rolls_left])
        self.expected = model.space.before_first_roll(best)

    def _worth(self, positions: Ints, slot: Slot, future: Future) -> Values | None:
        model, (card, box) = self._model, slot
        usable = model.may_score(positions[card], box)
        if not usable.any():
            return None
        columns = slice(None) if usable.all() else np.flatnonzero(usable)
        cards, pays = list(positions[:, columns]), model.rows[box].pays
        allowed, gain, cards[card] = model.score(cards[card], box, pays[:, np.newaxis])
        worth = np.full((len(pays), len(usable)), REFUSED)
        gain = gain * model.rules.multipliers[card]
        worth[:, columns] = np.where(allowed, gain + future(cards), REFUSED)
        return worth

    def _best_scores(self) -> Values:
        model = self._model
        by_box: dict[Box, Values] = {}
        for (_, box), worth in self._worths.items():
            by_box[box] = np.maximum(by_box[box], worth) if box in by_box else worth
        best = np.full((len(model.space.hands), len(self._columns)), REFUSED)
        for box, worth in by_box.items():
            of_hands = worth.take(model.rows[box].pay_of_hand, axis=0)
            if box is model.rules.last_resort:
                np.copyto(best, of_hands, where=best == REFUSED)
            else:
                np.maximum(best, of_hands, out=best)
        return best

    def hold_values(self, dice: Ints, rolls_left: int) -> Values:
        """For each position and its dice, the value of each of the 32 holds."""
        rows = self._model.space.hold_rows(dice)
        values: Values = self.values_of_held_dice(rolls_left)[rows, self._columns[:, np.newaxis]]
        return values

    def values_of_held_dice(self, rolls_left: int) -> Values:
        """With a row for each set of up to five dice."""
        return np.concatenate(self._holds[rolls_left])

    def score_values(self, dice: Ints) -> Values:
        """For each position and its dice, the value of scoring in each of `slots`."""
        hands = self._model.space.hand_rows(dice)
        values = np.column_stack(
            [
                worth[self._model.rows[box].pay_of_hand[hands], self._columns]
                for (_, box), worth in self._worths.items()
            ]
        )
        if self.slots[-1].box is self._model.rules.last_resort:
            values[(values[:, :-1] > REFUSED).any(axis=1), -1] = REFUSED
        return values


def best_slots(score_values: Values) -> Ints:
    """The best column of each row; of equals, the first."""
    best: Ints = (score_values >= score_values.max(axis=-1, keepdims=True) - ROUNDING).argmax(-1)
    return best


def best_holds(hold_values: Values) -> Ints:
    """The best column of each row; of equals, the last, so that nobody rolls for nothing."""
    best: Ints = HOLD_ALL - best_slots(hold_values[..., ::-1])
    return best
