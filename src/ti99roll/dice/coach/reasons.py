"""The best few moves of a position, and what each is after."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.advice import Advice, Choice, Coach
from ti99roll.dice.coach.hands import HandSpace, Ints, Values
from ti99roll.dice.coach.rows import Flags
from ti99roll.dice.coach.turn import ROUNDING, best_holds, best_slots
from ti99roll.dice.rules.boxes import YAHTZEE, Box
from ti99roll.dice.rules.dice import ROLLS, Hand
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score

SHOWN = 3


class Aim(NamedTuple):
    """What a hold goes for: the likeliest of the ways in which its turn can end well."""

    box: Box
    least_points: int  # 0 where meeting the box's need is enough
    chance: float  # that the turn ends with such dice, when the rest of it is played best


class Option(NamedTuple):
    choice: Choice
    cost: float  # against the best
    aim: Aim | None = None  # of a hold, if one ending is better than another
    box_worth: float = 0  # of a score: by how much using its box lowers the points to come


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
    aims = _aims(coach, game, advice, [choice for choice in choices if isinstance(choice, Hold)])
    return [
        Option(choice, advice.cost(choice), aim=aims[choice])
        if isinstance(choice, Hold)
        else Option(choice, advice.cost(choice), box_worth=_box_worth(coach, game, advice, choice))
        for choice in choices
    ]


def _box_worth(coach: Coach, game: Game, advice: Advice, score: Score) -> float:
    gain = game.after(score).totals[game.player] - game.totals[game.player]
    return coach.to_come(game.cards) - (advice.values[score] - gain)


def _aims(coach: Coach, game: Game, advice: Advice, holds: list[Hold]) -> dict[Hold, Aim | None]:
    if not holds:
        return {}
    endings = _Endings(coach, game, advice)
    return {hold: endings.aim_of(hold, advice.values[hold]) for hold in holds}


class _Endings:
    """Every hand with which this turn can end, and where the best play would score it."""

    def __init__(self, coach: Coach, game: Game, advice: Advice) -> None:
        self._model, self._game, turn = coach.model, game, advice.turn
        self._space, boxes = coach.model.space, game.rules.boxes
        dice, self._hold_rows = every_hand(self._space)
        values = turn.score_values(dice)
        self._values = values.max(axis=1)
        self._boxes = np.array([boxes.index(slot.box) for slot in turn.slots])[best_slots(values)]
        if game.rules.joker_order(self._space.hands[0]):  # a joker is sought as a Yahtzee
            self._boxes[self._points(YAHTZEE) > 0] = boxes.index(YAHTZEE)
        points = np.array([self._points(box) for box in boxes])
        self._meets_its_box = points[self._boxes, np.arange(len(dice))] > 0
        last_holds = best_holds(turn.values_of_held_dice(1)[self._hold_rows, 0])
        self._last_holds = self._hold_rows[np.arange(len(dice)), last_holds]

    def aim_of(self, hold: Hold, mean: float) -> Aim | None:
        chances = self._chances(hold)
        sought = (chances > 0) & self._meets_its_box & self._suits(hold)
        if (good := sought & (self._values > mean + ROUNDING)).any():
            sought = good
        if not sought.any():
            return None
        number = int(np.bincount(self._boxes[sought], chances[sought]).argmax())
        box = self._game.rules.boxes[number]
        points = self._points(box)
        # How many points matters only for a face, or where the need is sure to be met.
        is_sure = chances[points == 0].sum() < ROUNDING
        counts_points = box.face or (box.adds_dice and is_sure)
        least = int(points[sought & (self._boxes == number)].min()) if counts_points else 0
        return Aim(box, least, float(chances[points >= max(least, 1)].sum()))

    def _suits(self, hold: Hold) -> Flags:
        """Dice that are kept do not go for the box of another face, and none go for a Joker."""
        rules, kept = self._game.rules, {die.face for die in kept_dice(hold, self._game.dice)}
        suits = [
            box is not rules.last_resort and (not box.face or not kept or box.face in kept)
            for box in rules.boxes
        ]
        by_hand: Flags = np.array(suits)[self._boxes]
        return by_hand

    def _points(self, box: Box) -> Ints:
        row = self._model.rows[box]
        return row.points.take(row.pay_of_hand)

    def _chances(self, hold: Hold) -> Values:
        """Of each hand at the end."""
        dice = np.array([[die.kind for die in self._game.dice]])
        held = np.zeros(self._space.sets)
        held[self._space.hold_rows(dice)[0, sum(1 << place for place in hold.places)]] = 1
        chances = self._space.after_roll(held)
        if self._game.rolls < ROLLS - 1:
            held[:] = np.bincount(self._last_holds, chances, len(held))
            chances = self._space.after_roll(held)
        return chances


@cache
def every_hand(space: HandSpace) -> tuple[Ints, Ints]:
    """The dice of each hand, and the rows of its 32 holds."""
    dice = np.array([[die.kind for die in hand] for hand in space.hands])
    return dice, space.hold_rows(dice)
