"""The coach of one game, and its advice on a position."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.audit import model_of
from ti99roll.dice.coach.cache import solved_table
from ti99roll.dice.coach.hands import HOLD_ALL, HOLDS, Ints, Values
from ti99roll.dice.coach.levels import LEVEL_NAMED, PERFECT, Level
from ti99roll.dice.coach.solver import Progress
from ti99roll.dice.coach.triple import fitted_estimate, one_card
from ti99roll.dice.coach.turn import REFUSED, ROUNDING, Future, Plan, Turn, best_slots
from ti99roll.dice.rules.card import Cards
from ti99roll.dice.rules.dice import ROLLS, Hand
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Move, Roll, Score
from ti99roll.dice.rules.variants import Rules

Choice = Hold | Score  # a hold stands for holding those dice and rolling the rest

_HOLD_MOVES = [Hold(frozenset(np.flatnonzero(bits).tolist())) for bits in HOLDS[:HOLD_ALL]]


class Advice(NamedTuple):
    best: Choice
    values: dict[Choice, float]  # the points still to come after each legal choice
    turn: Plan  # from which they were worked out

    def cost(self, choice: Choice) -> float:
        lost = self.values[self.best] - self.values[choice]
        return lost if lost > ROUNDING else 0.0

    def in_order(self) -> list[Choice]:
        """The best first, and then by cost."""
        return sorted(self.values, key=lambda choice: (choice != self.best, self.cost(choice)))


def choice_of(move: Roll | Score, game: Game) -> Choice:
    return move if isinstance(move, Score) else Hold(game.held)


def advice_from(turn: Plan, hand: Hand, rolls_left: int, level: Level = PERFECT) -> Advice:
    """The plan is for one position."""
    dice = np.array([[die.kind for die in hand]])
    scores: list[Choice] = [Score(box.id, card) for card, box in turn.slots]
    score_values = turn.score_values(dice)[0]
    best = scores[best_slots(score_values)]
    values = dict(zip(scores, score_values.tolist(), strict=True))
    if rolls_left:
        hold_values = turn.hold_values(dice, rolls_left)[0, :HOLD_ALL]
        values.update(zip(_HOLD_MOVES, hold_values.tolist(), strict=True))
        if (hold := level.holds(turn, dice, rolls_left)[0]) != HOLD_ALL:
            best = _HOLD_MOVES[hold]
    return Advice(
        best, {choice: value for choice, value in values.items() if value > REFUSED}, turn
    )


def moves_to(game: Game, choice: Choice) -> list[Move]:
    """A score, or a roll after changing the holds one at a time."""
    if isinstance(choice, Score):
        return [choice]
    changes = sorted(game.held ^ choice.places)
    holds = [Hold(game.held ^ set(changes[: done + 1])) for done in range(len(changes))]
    return [*holds, Roll()]


def is_solvable(rules: Rules) -> bool:
    return not rules.has_several_cards


class Coach:
    """Making one takes seconds, unless its table is in the cache."""

    def __init__(self, rules: Rules, cache: Path, progress: Progress) -> None:
        self.model = model_of(rules)
        self.is_exact = is_solvable(rules)
        table = solved_table(model_of(rules if self.is_exact else one_card(rules)), cache, progress)
        self.table = table  # of one card in a game of its own

        def exact(cards: Sequence[Ints]) -> Values:
            return table.take(cards[0])

        self.future: Future = exact if self.is_exact else fitted_estimate(self.model, table)

    def to_come(self, cards: Cards) -> float:
        """The points expected from the start of a turn."""
        return float(self.future(list(self.position(cards)))[0])

    def advise(self, cards: Cards, hand: Hand, rolls_left: int, level: Level = PERFECT) -> Advice:
        turn = Turn(self.model, self.position(cards), level.view_of(self.future))
        return advice_from(turn, hand, rolls_left, level)

    def advise_in(self, game: Game, level: Level = PERFECT) -> Advice:
        """Only what lies on the table goes in: never the game number or the loaded dice."""
        return self.advise(game.cards, game.dice, ROLLS - game.rolls, level)

    def computer_moves(self, game: Game) -> list[Move]:
        """The next roll or score of the seat's level, playing for points."""
        if not game.dice:
            return [Roll()]
        return moves_to(game, self.advise_in(game, LEVEL_NAMED[game.seat.level]).best)

    def position(self, cards: Cards) -> Ints:
        return np.array([[self.model.encode(card)] for card in cards])
