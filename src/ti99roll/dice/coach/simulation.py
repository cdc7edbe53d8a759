"""Plays many computers' games at once, with the dice that their game numbers give on screen."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from ti99roll.dice.coach.advice import PERFECT, Coach, Level
from ti99roll.dice.coach.champion import Champion, Standing
from ti99roll.dice.coach.hands import HOLD_ALL, HOLDS, Ints, Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.coach.turn import Future, Plan, Turn, best_slots
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import DICE, MAX_SEED, ROLLS, mix, roll_word

_VALUES_A_BATCH = 130_000

Player = Level | Champion


class Solitaires:
    """One seat's cards and totals in many games that are played side by side."""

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
        """The codes of the cards in the games that are still being played."""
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
    """Derive many game numbers from a seed, so that neighbouring seeds share no games."""
    return np.array([mix(mix(0, seed), game) % (MAX_SEED + 1) for game in range(count)])


def batch_size(model: CardModel) -> int:
    return max(32, _VALUES_A_BATCH // len(model.space.hands))


def final_scores(
    model: CardModel, future: Future, level: Level, seeds: Ints, progress: Progress
) -> Ints:
    """Play a game alone for each seed, and return the totals."""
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


def final_totals(coach: Coach, players: Sequence[Player], seeds: Ints) -> Ints:
    """Play a game for each seed.

    The totals have a row for each seat, and a column for each game.
    """
    seats = [Solitaires(coach.model, seeds, seat) for seat in range(len(players))]
    while any(seat.playing.size for seat in seats):
        for player, seat in zip(players, seats, strict=True):
            if seat.playing.size:
                plan = _plan(coach, player, seat, [rival for rival in seats if rival is not seat])
                dice = seat.roll_out(plan, player if isinstance(player, Level) else PERFECT)
                seat.score(plan, dice, best_slots(plan.score_values(dice)))
    return np.array([seat.totals for seat in seats])


def _plan(coach: Coach, player: Player, own: Solitaires, rivals: list[Solitaires]) -> Plan:
    if isinstance(player, Level):
        return Turn(coach.model, own.positions, player.view_of(coach.future))
    games = own.playing
    standings = [Standing(seat.codes[:, games], seat.totals[games]) for seat in (own, *rivals)]
    return player.plan(standings[0], standings[1:])


def duels(coach: Coach, player: Player, rival: Player, seeds: Ints, progress: Progress) -> Ints:
    """Return a player's totals and a rival's. The player goes first in games 0, 2, 4 and so on."""
    totals = np.zeros((2, len(seeds)), np.int64)
    stride = 2 * batch_size(coach.model)
    for start in range(0, len(seeds), stride):
        first, second = (slice(start + seat, start + stride, 2) for seat in range(2))
        totals[:, first] = final_totals(coach, (player, rival), seeds[first])
        totals[::-1, second] = final_totals(coach, (rival, player), seeds[second])
        progress(min(1, (start + stride) / len(seeds)))
    return totals


def win_shares(totals: Ints) -> Values:
    """Return the first row's share in the win of each game, which equal totals divide."""
    is_winner = totals == totals.max(axis=0)
    shares: Values = is_winner[0] / is_winner.sum(axis=0)
    return shares
