"""An estimate of the points to come in Triple Yahtzee, which is too large to solve.

It starts from each card's exact worth in a game of its own. A small neural network adds what the
cards gain by sharing their turns. `tools/fit_triple.py` fits its weights.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.models import FACE_SETS, TOPS, CardModel, UnmodelledGameError
from ti99roll.dice.rules.card import BONUS_TOP
from ti99roll.dice.rules.dice import FACES
from ti99roll.dice.rules.variants import GAMES, Rules

Floats = NDArray[np.float32]

WEIGHTS_FILE = Path(__file__).with_name("triple_weights.npz")
UPPER_CODES = FACE_SETS * TOPS
POINTS_A_UNIT = 50  # of the network's output


def one_card(rules: Rules) -> Rules:
    """Return the game that one of Triple's cards would be alone. No other has an estimate."""
    if rules is not GAMES["triple"]:
        raise UnmodelledGameError(rules, "it has several cards, and no estimate is fitted to it")
    return GAMES["yahtzee"]


def card_features(model: CardModel, table: Values) -> tuple[Floats, Floats]:
    """Return the network's inputs for each code of a card's upper half, and of its lower."""
    uppers, lowers = np.arange(UPPER_CODES), np.arange(model.size // UPPER_CODES)
    tops = (uppers % TOPS)[:, np.newaxis]
    open_faces = (uppers // TOPS)[:, np.newaxis] >> np.arange(FACES) & 1
    bonus_is_open = tops < BONUS_TOP
    # How far the top score is ahead of three of each face.
    lead = tops + 3 * open_faces @ np.arange(1, FACES + 1)[:, np.newaxis] - BONUS_TOP
    # The bonus's worth with none, a few and all of the lower boxes still to play.
    codes = uppers[:, np.newaxis] + np.array([0, 0b0010011, 0b1111111]) * UPPER_CODES
    worth = ((table[codes] - table[codes | BONUS_TOP]) / model.rules.bonus_points).clip(0, 1)
    upper = np.hstack(
        [
            open_faces,
            open_faces * bonus_is_open,
            open_faces * worth[:, 2:],
            open_faces.sum(axis=1, keepdims=True) == np.arange(FACES + 1),
            bonus_is_open,
            worth,
            4 * worth * (1 - worth),
            (lead == np.arange(-12, 13)) * bonus_is_open,
        ]
    )
    lower = lowers[:, np.newaxis] >> np.arange(8) & 1
    return upper.astype(np.float32), lower.astype(np.float32)


class TripleEstimate:
    """Estimates the points still to come when it is called with three cards' codes."""

    def __init__(self, model: CardModel, table: Values, weights: Mapping[str, Floats]) -> None:
        self._model, self._table = model, table
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}
        # The first layer is linear, so each half of each card adds a row that can be looked up.
        upper, lower = card_features(model, table)
        first = self._weights["first"].reshape(3, upper.shape[1] + lower.shape[1], -1)
        self._upper = upper @ first[:, : upper.shape[1]]
        self._lower = lower @ first[:, upper.shape[1] :] + self._weights["first_bias"] / 3

    def apart(self, cards: Sequence[Ints]) -> Values:
        """Return what the cards would bring in three separate games."""
        pairs = zip(cards, self._model.rules.multipliers, strict=True)
        return np.asarray(sum(self._table.take(codes) * times for codes, times in pairs))

    def __call__(self, cards: Sequence[Ints]) -> Values:
        inputs = [
            rows[card].take(half, axis=0)
            for card, codes in enumerate(cards)
            for rows, half in zip(
                (self._lower, self._upper), divmod(codes, UPPER_CODES), strict=True
            )
        ]
        inputs.sort(key=np.size)  # the cards that stay the same are added up before they broadcast
        hidden = np.maximum(sum(inputs[1:], inputs[0]), 0)
        weights = self._weights
        hidden = np.maximum(hidden @ weights["second"] + weights["second_bias"], 0)
        shared = (hidden @ weights["last"]) * POINTS_A_UNIT
        first, second, third = map(self._model.is_full, cards)
        return np.where(first & second & third, 0.0, self.apart(cards) + shared)


def fitted_estimate(model: CardModel, table: Values) -> TripleEstimate:
    with np.load(WEIGHTS_FILE) as weights:
        return TripleEstimate(model, table, weights)
