"""Advice for a player who needs so many more points, and gains nothing by any beyond them."""

import numpy as np

from ti99roll.dice.coach.advice import Advice, advice_from
from ti99roll.dice.coach.hands import Ints
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.coach.turn import endings
from ti99roll.dice.coach.winning.reach import Reach
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import Hand

_MOST_WORK = 600_000_000  # cards x needs x hands: about ten seconds


class TooLargeError(ValueError):
    def __init__(self, need: int) -> None:
        super().__init__(
            f"a need of {need} is too large to work out with so many boxes open;"
            " ask again with fewer open, or for fewer points"
        )


def advise_for_need(
    model: CardModel, card: Card, hand: Hand, rolls_left: int, need: int, progress: Progress
) -> Advice:
    """Its values are chances."""
    code = model.encode(card)
    reach = Reach(model, _layers_from(model, code, need), need, progress)
    advice = advice_from(reach.plan(np.array([code]), np.array([need])), hand, rolls_left)
    return advice._replace(
        values={move: min(chance, 1.0) for move, chance in advice.values.items()}
    )


def _layers_from(model: CardModel, code: int, need: int) -> list[Ints]:
    """The model's layers, with only the cards that this one can become."""
    most_cards = _MOST_WORK // (max(need, 1) * len(model.space.hands))
    is_met = np.zeros(model.size, np.bool_)
    is_met[code] = True
    layers: list[Ints] = []
    for layer in reversed(model.layers()):
        layers.insert(0, layer[is_met[layer]])
        if sum(map(len, layers)) > most_cards:
            raise TooLargeError(need)
        for _, ending in endings(model, layers[0][np.newaxis]):
            allowed, after = np.broadcast_arrays(ending.allowed, ending.cards[0])
            is_met[after[allowed]] = True
    return layers
