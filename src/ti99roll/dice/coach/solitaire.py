"""Many one-player games side by side, with the dice that their game numbers give on screen."""

from typing import cast

import numpy as np

from ti99roll.dice.coach.hands import HOLD_ALL, HOLDS, Ints
from ti99roll.dice.coach.levels import Level
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.coach.turn import Future, Plan, Turn, best_slots
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import DICE, MAX_SEED, ROLLS, mix, roll_word

_VALUES_A_BATCH = 130_000


class Solitaires:
    def __init__(self, model: CardModel, seeds: Ints, seat: int = 0) -> None:
        self._seat = seat
        self._model = model
        self._seeds = seeds.astype(np.uint64)
        self._turn_number = 0
        self.codes = np.full((len(model.rules.multipliers), len(seeds)), model.encode(Card()))
        self.playing = np.arange(len(seeds))
        self.totals = np.zeros(len(seeds), np.int64)

    @property
    def positions(self) -> Ints:
        """Of the games still being played."""
        return self.codes[:, self.playing]

    def roll_out(self, turn: Plan, level: Level) -> Ints:
        """Make this turn's rolls with the level's holds, and return the dice to be scored."""
        dice = self._throw(0)
        holds = np.zeros(len(dice), np.int64)
        for roll in range(1, ROLLS):
            holds = np.where(holds == HOLD_ALL, HOLD_ALL, level.holds(turn, dice, ROLLS - roll))
            dice = np.where(HOLDS[holds], dice, self._throw(roll))
        return dice

    def score(self, turn: Plan, dice: Ints, choices: Ints) -> None:
        """End the turn, each game in the slot of its choice."""
        model = self._model
        hands = model.space.hand_rows(dice)
        for choice, (card, box) in enumerate(turn.slots):
            games = self.playing[choices == choice]
            pays = model.rows[box].pay_of_hand[hands[choices == choice]]
            _, gain, self.codes[card, games] = model.score(self.codes[card, games], box, pays)
            self.totals[games] += gain * model.rules.multipliers[card]
        self.playing = self.playing[~model.is_full(self.positions).all(axis=0)]
        self._turn_number += 1

    def _throw(self, roll: int) -> Ints:
        # The generator's arithmetic suits an array as it does one number. Only its second draw,
        # made for one die in 10**18, is left out.
        words = roll_word(cast(int, self._seeds[self.playing]), self._seat, self._turn_number, roll)
        dice = np.column_stack([mix(words, place) for place in range(DICE)])
        kinds: Ints = (dice % np.uint64(self._model.space.kinds)).astype(np.int64)
        return kinds


def game_numbers(seed: int, count: int) -> Ints:
    """Scattered, so that neighbouring seeds do not share their games."""
    return np.array([mix(mix(0, seed), game) % (MAX_SEED + 1) for game in range(count)])


def batch_size(model: CardModel) -> int:
    return max(64, _VALUES_A_BATCH // len(model.space.hands))


def final_scores(
    model: CardModel, future: Future, level: Level, seeds: Ints, progress: Progress
) -> Ints:
    scores = []
    stride = batch_size(model)
    for start in range(0, len(seeds), stride):
        games = Solitaires(model, seeds[start : start + stride])
        while games.playing.size:
            turn = Turn(model, games.positions, level.view_of(future))
            dice = games.roll_out(turn, level)
            games.score(turn, dice, best_slots(turn.score_values(dice)))
        scores.append(games.totals)
        progress(min(1, (start + stride) / len(seeds)))
    return np.concatenate(scores)
