"""Tells luck from skill in a finished game: expected + luck - mistakes = the final score.

A player's prospects, the points made plus those to come, change in only two ways. A roll moves
them up or down, which is luck. A choice other than the best lowers them, which is a mistake.
"""

from typing import NamedTuple

from ti99roll.dice.coach.advice import Choice, Coach, choice_of
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Hold, Score

LEAST_COST = 0.05  # less would be shown as 0.0


class Decision(NamedTuple):
    """One choice that a player made in a game, and what it cost."""

    game: Game  # as it stood
    made: Choice
    best: Choice
    luck: float  # of the roll that led here
    cost: float


class Review(NamedTuple):
    """One player's game, as the score expected at the start and every decision since."""

    expected: float
    decisions: list[Decision]

    @property
    def luck(self) -> float:
        return sum(decision.luck for decision in self.decisions)

    @property
    def mistakes(self) -> float:
        return sum(decision.cost for decision in self.decisions)

    @property
    def mistakes_by_cost(self) -> list[Decision]:
        """The decisions that lost points, the worst first."""
        mistakes = (decision for decision in self.decisions if decision.cost >= LEAST_COST)
        return sorted(mistakes, key=lambda decision: -decision.cost)


def review(match: Match, coach: Coach, progress: Progress = lambda share: None) -> list[Review]:
    """Review a game, and return a `Review` for each seat."""
    expected = coach.to_come(Game.start(match.setup).cards)
    reviews = [Review(expected, []) for _ in match.setup.seats]
    prospects = [expected for _ in reviews]
    for done, (game, move) in enumerate(match.history(), start=1):
        progress(done / len(match.moves))
        if isinstance(move, Hold) or not game.dice:
            continue
        made = choice_of(move, game)
        advice = coach.advise_in(game)
        at_best = game.rules.total(game.cards) + advice.values[advice.best]
        cost = advice.cost(made)
        luck = at_best - prospects[game.player]
        reviews[game.player].decisions.append(Decision(game, made, advice.best, luck, cost))
        if isinstance(move, Score):  # by the card as it truly is, so that the sum checks the coach
            cards = game.after(move).sheets[game.player]
            prospects[game.player] = game.rules.total(cards) + coach.to_come(cards)
        else:
            prospects[game.player] = game.rules.total(game.cards) + advice.values[made]
    return reviews


def mistakes_by_seat(match: Match, coach: Coach) -> list[float]:
    return [seat.mistakes for seat in review(match, coach)]
