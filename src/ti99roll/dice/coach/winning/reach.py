"""Exact dynamic programming again: each card's best chance of at least so many more points."""

import numpy as np

from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.coach.turn import Ending, Plan, endings, worths_of

_VALUES_A_BATCH = 50_000
_NEEDS_A_PASS = 16  # after each pass, the cards with no chance left drop out


class Reach:
    """A turn from any card in `layers` must lead to an earlier layer, repeat, or fill the card."""

    def __init__(
        self, model: CardModel, layers: list[Ints], highest_need: int, progress: Progress
    ) -> None:
        self._model = model
        codes = np.concatenate(layers)
        self._rows = np.zeros(model.size, np.int32)  # row 0 is for a full card
        self._rows[codes] = np.arange(1, len(codes) + 1)
        self._table = np.zeros((len(codes) + 1, highest_need + 1))
        self._table[:, 0] = 1
        done = 0
        for layer in layers:
            # A card that repeats looks up its own smaller needs, so those come first.
            stride = min(_least_repeat(model, layer) or _NEEDS_A_PASS, _NEEDS_A_PASS)
            for lowest in range(1, highest_need + 1, stride):
                needs = np.arange(lowest, min(lowest + stride, highest_need + 1))
                hopeful = layer[self._table[self._rows[layer], lowest - 1] > 0]
                self._fill(hopeful.repeat(len(needs)), np.tile(needs, len(hopeful)))
                done += len(layer) * len(needs)
                progress(done / (len(codes) * highest_need))

    def _fill(self, codes: Ints, needs: Ints) -> None:
        batch_size = _VALUES_A_BATCH // len(self._model.space.hands)
        for start in range(0, len(codes), batch_size):
            batch = slice(start, start + batch_size)
            chances = self.plan(codes[batch], needs[batch]).expected
            self._table[self._rows[codes[batch]], needs[batch]] = chances

    def chances(self, codes: Ints) -> Values:
        """A row for each card, with a column for each need from 0."""
        return self._table[self._rows[codes]]

    def plan(self, codes: Ints, needs: Ints) -> Plan:
        def chance(ending: Ending) -> Values:
            still_needed = np.maximum(needs[ending.columns] - ending.gain * ending.allowed, 0)
            chances: Values = self._table[self._rows[ending.cards[0]], still_needed]
            return chances

        return Plan(self._model, worths_of(self._model, codes[np.newaxis], chance))


def _least_repeat(model: CardModel, codes: Ints) -> int | None:
    """The fewest points of a turn that leaves one of these cards as it was."""
    gains: list[int] = []
    repeating = codes[model.may_repeat(codes)]
    for _, ending in endings(model, repeating[np.newaxis]):
        before = repeating[ending.columns]
        repeats, gain = np.broadcast_arrays(
            ending.allowed & (ending.cards[0] == before), ending.gain
        )
        gains += np.unique(gain[repeats]).tolist()
    return min(gains, default=None)
