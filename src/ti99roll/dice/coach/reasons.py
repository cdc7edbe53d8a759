"""The best few moves of a position, and why each is worse than the best."""

from typing import NamedTuple

from ti99roll.dice.coach.advice import Advice, Choice, Coach
from ti99roll.dice.coach.outcomes import Endings, Reason
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.rules.dice import Hand
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold

SHOWN = 3


class Option(NamedTuple):
    choice: Choice
    cost: float  # against the best
    reason: Reason | None  # none if it is as good as the best, or loses a little in many ways


def kept_dice(hold: Hold, dice: Hand) -> Hand:
    return tuple(sorted(dice[place] for place in hold.places))


def ranked(coach: Coach, game: Game, advice: Advice, made: Choice | None = None) -> list[Option]:
    """The best first. A move that was made is among them, in the last place if it must be."""

    def identity(choice: Choice) -> object:  # equal dice make equal holds
        return kept_dice(choice, game.dice) if isinstance(choice, Hold) else choice

    distinct = {identity(choice): choice for choice in advice.in_order()}
    if made:
        distinct[identity(made)] = made
    choices = list(distinct.values())[:SHOWN]
    if made and made not in choices:
        choices[-1] = made
    worse = [choice for choice in choices if advice.cost(choice) >= LEAST_COST]
    worse.sort(key=lambda choice: choice != made)  # the one to be explained above all comes first
    reasons = _reasons(Endings(coach, game, advice, choices), advice, worse) if worse else {}
    if first := next(iter(reasons.values()), None):
        reasons[choices[0]] = Reason(first.outcome, first.against, first.figure)
    return [Option(choice, advice.cost(choice), reasons.get(choice)) for choice in choices]


def _reasons(endings: Endings, advice: Advice, worse: list[Choice]) -> dict[Choice, Reason]:
    """For one or two moves. They share an outcome if it puts them in their true order."""
    found = [endings.explanations(choice, advice.cost(choice)) for choice in worse]
    if len(worse) == 2:
        cheaper, dearer = found if advice.cost(worse[0]) <= advice.cost(worse[1]) else found[::-1]
        for outcome in found[0]:
            if outcome in found[1] and _shortfall(cheaper[outcome]) <= _shortfall(dearer[outcome]):
                return {choice: each[outcome] for choice, each in zip(worse, found, strict=True)}
        if found[0]:
            found[1].pop(next(iter(found[0])), None)
    return {
        choice: next(iter(each.values())) for choice, each in zip(worse, found, strict=True) if each
    }


def _shortfall(reason: Reason) -> float:
    return round(abs(reason.against - reason.figure), 9)
