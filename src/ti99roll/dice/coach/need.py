"""Advice for a player who needs so many more points, and gains nothing by any beyond them."""

import numpy as np

from ti99roll.dice.coach.advice import Advice, advice_from
from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.coach.turn import Ending, Plan, endings, worths_of
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import Hand

_MOST_WORK = 600_000_000  # cards x needs x hands: about ten seconds

_VALUES_A_BATCH = 50_000
_NEEDS_A_PASS = 16  # after each pass, the cards with no chance left drop out


class NeedTooLargeError(ValueError):
    """The chances of so many points would take too long to work out."""

    def __init__(self, need: int) -> None:
        super().__init__(
            f"a need of {need} is too large to work out with so many boxes open;"
            " ask again with fewer open, or for fewer points"
        )


def advise_for_need(
    model: CardModel, card: Card, hand: Hand, rolls_left: int, need: int, progress: Progress
) -> Advice:
    """Advise for the best chance of `need` more points. The advice's values are chances."""
    code = model.encode(card)
    reach = Reach(model, _layers_from(model, code, need), need, progress)
    advice = advice_from(reach.plan(np.array([code]), np.array([need])), hand, rolls_left)
    return advice._replace(
        values={move: min(chance, 1.0) for move, chance in advice.values.items()}
    )


def _layers_from(model: CardModel, code: int, need: int) -> list[Ints]:
    """Return the model's layers, with only the cards that this one can become."""
    most_cards = _MOST_WORK // (max(need, 1) * len(model.space.hands))
    is_met = np.zeros(model.size, np.bool_)
    is_met[code] = True
    layers: list[Ints] = []
    for layer in reversed(model.layers()):
        layers.insert(0, layer[is_met[layer]])
        if sum(map(len, layers)) > most_cards:
            raise NeedTooLargeError(need)
        for _, ending in endings(model, layers[0][np.newaxis]):
            allowed, after = np.broadcast_arrays(ending.allowed, ending.cards[0])
            is_met[after[allowed]] = True
    return layers


class Reach:
    """Each card's best chance of at least so many more points, by exact dynamic programming.

    A turn from any card in `layers` must lead to an earlier layer, repeat, or fill the card.
    """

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
        """Return a row of chances for each card, with a column for each need from 0."""
        return self._table[self._rows[codes]]

    def plan(self, codes: Ints, needs: Ints) -> Plan:
        def chance(ending: Ending) -> Values:
            still_needed = np.maximum(needs[ending.columns] - ending.gain * ending.allowed, 0)
            chances: Values = self._table[self._rows[ending.cards[0]], still_needed]
            return chances

        return Plan(self._model, worths_of(self._model, codes[np.newaxis], chance))


def _least_repeat(model: CardModel, codes: Ints) -> int | None:
    """Return the fewest points of a turn that leaves one of these cards as it was."""
    gains: list[int] = []
    repeating = codes[model.may_repeat(codes)]
    for _, ending in endings(model, repeating[np.newaxis]):
        before = repeating[ending.columns]
        repeats, gain = np.broadcast_arrays(
            ending.allowed & (ending.cards[0] == before), ending.gain
        )
        gains += np.unique(gain[repeats]).tolist()
    return min(gains, default=None)
