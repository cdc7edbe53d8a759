"""The computer player who plays for the best chance of winning.

It works the present turn out exactly, and estimates its chance after that from each card's outlook.
The estimate is exact for two players with one box left in Roll Five or Boxed Yahtzee, if the other
has finished or plays for points. Against several it tries to beat the best of them, assumes that
they all play for points, and counts a win shared by three as a quarter. Once its expected lead or
deficit reaches half the outlooks' period, the game is as good as over, and it plays for points.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.advice import Choice, Coach, advice_from
from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.outlooks import Outlooks, Race, Spread
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.coach.survey import survey
from ti99roll.dice.coach.turn import Ending, Plan, Turn, worths_of
from ti99roll.dice.rules.dice import ROLLS
from ti99roll.dice.rules.game import Game

# Points still count for a little, so that it plays on sensibly in a game that is won or lost.
_POINTS_A_WIN = 30_000
_HARMONICS_OF_SEVERAL = 64  # cards, whose estimate is no finer than these


class Standing(NamedTuple):
    """One seat's cards and totals in many games."""

    positions: Ints  # a row of codes for each card, and a column for each game
    totals: Ints


class Champion:
    """Chooses the move that most often wins. Making one takes seconds, unless it is cached."""

    def __init__(self, coach: Coach, cache: Path, progress: Progress) -> None:
        self._coach = coach
        self._survey = survey(coach, cache, progress)

    def choose(self, game: Game) -> Choice:
        """Choose by what lies on the table alone, never by the game number or loaded dice."""
        seats = [
            Standing(self._coach.position(cards), np.array([total]))
            for cards, total in zip(game.sheets, game.totals, strict=True)
        ]
        own = seats.pop(game.player)
        return advice_from(self.plan(own, seats), game.dice, ROLLS - game.rolls).best

    def plan(self, own: Standing, rivals: Sequence[Standing]) -> Plan:
        """Plan a turn in many games at once, for the best chance against these rivals."""
        coach, (period, own_outlooks, rival_outlooks) = self._coach, self._survey
        every_card = np.concatenate([seat.positions for seat in (own, *rivals)])
        is_race = own_outlooks.knows(every_card).all(axis=0)
        if not rivals or not is_race.any():
            return Turn(coach.model, own.positions, coach.future)
        finals = [self._final(rival_outlooks, list(cards), totals) for cards, totals in rivals]
        race = Race(period, finals)
        lead = own.totals + coach.future(list(own.positions)) - race.mark
        is_race &= abs(lead) < period.points / 2

        def worth(ending: Ending) -> Values:
            games = ending.columns
            final = self._final(own_outlooks, ending.cards, own.totals[games] + ending.gain)
            winning = race.chance(games, final) * is_race[games]
            return ending.gain + coach.future(ending.cards) + winning * _POINTS_A_WIN

        return Plan(coach.model, worths_of(coach.model, own.positions, worth))

    def _final(self, outlooks: Outlooks, cards: Sequence[Ints], totals: Ints) -> Spread:
        period = self._survey.period
        if len(cards) == 1:
            return period.plus(outlooks.of(cards[0]), totals)
        # Several cards are taken to be independent, and moved to the mean of the coach's estimate.
        mean, waves, shared = np.zeros(1), np.ones(1, np.complex128), self._coach.future(cards)
        for codes, times in zip(cards, self._coach.model.rules.multipliers, strict=True):
            card = outlooks.of(codes, _HARMONICS_OF_SEVERAL, times)
            mean, waves = mean + card.mean, waves * card.waves
            shared = shared - self._coach.table.take(codes) * times
        return period.plus(Spread(mean, waves), totals + shared.round().astype(np.int64))
