"""The coach of one game, its advice on a position, and the levels of computer that it plays."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.audit import model_of
from ti99roll.dice.coach.hands import HOLD_ALL, HOLDS, Ints, Values
from ti99roll.dice.coach.models import Flags
from ti99roll.dice.coach.solver import Progress, solved_table
from ti99roll.dice.coach.triple import fitted_estimate, one_card
from ti99roll.dice.coach.turn import REFUSED, ROUNDING, Future, Plan, Turn, best_holds, best_slots
from ti99roll.dice.rules.card import Cards
from ti99roll.dice.rules.dice import FACES, ROLLS, Hand
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Move, Roll, Score
from ti99roll.dice.rules.setup import LEVELS
from ti99roll.dice.rules.variants import Rules

Choice = Hold | Score  # a hold stands for holding those dice and rolling the rest

_HOLD_MOVES = [Hold(frozenset(np.flatnonzero(bits).tolist())) for bits in HOLDS[:HOLD_ALL]]
_PLANS_KEPT = 64  # one serves all three rolls of a turn, and then its review


class Level(NamedTuple):
    """How well a computer plays. The weaker ones err as people do, by not looking far ahead."""

    foresight: float  # what later turns count for, beside this turn's points
    only_collects: bool = False  # holds nothing but the commonest face
    rolls_foreseen: int = ROLLS - 1

    def view_of(self, future: Future) -> Future:
        return lambda cards: future(cards) * self.foresight

    def holds(self, turn: Plan, dice: Ints, rolls_left: int) -> Ints:
        values = turn.hold_values(dice, min(rolls_left, self.rolls_foreseen))
        if self.only_collects:
            values = np.where(_collecting_holds(dice), values, REFUSED)
        return best_holds(values)


def _collecting_holds(dice: Ints) -> Flags:
    """Mark the holds that keep every die of a commonest face, or that score the hand as it lies."""
    shows_face = dice[:, np.newaxis] % FACES == np.arange(FACES)[:, np.newaxis]
    counts = shows_face.sum(axis=2)
    hands, faces = np.nonzero(counts == counts.max(axis=1, keepdims=True))
    allowed = np.zeros((len(dice), len(HOLDS)), np.bool_)
    allowed[hands, shows_face[hands, faces] @ (1 << np.arange(dice.shape[1]))] = True
    allowed[:, HOLD_ALL] = True
    return allowed


NOVICE = Level(foresight=0, only_collects=True, rolls_foreseen=1)
REGULAR = Level(foresight=0.2)
PERFECT = Level(foresight=1)

# How each plays with no rival in view. Against rivals, the champion is in `winning`.
LEVEL_NAMED = dict(zip(LEVELS, (NOVICE, REGULAR, PERFECT, PERFECT), strict=True))


class Advice(NamedTuple):
    """The best choice in a position, and the value of every legal one."""

    best: Choice
    values: dict[Choice, float]  # the points still to come after each legal choice
    turn: Plan  # from which they were worked out

    def cost(self, choice: Choice) -> float:
        lost = self.values[self.best] - self.values[choice]
        return lost if lost > ROUNDING else 0.0

    def in_order(self) -> list[Choice]:
        """List the choices from the best to the costliest."""
        return sorted(self.values, key=lambda choice: (choice != self.best, self.cost(choice)))


def choice_of(move: Roll | Score, game: Game) -> Choice:
    return move if isinstance(move, Score) else Hold(game.held)


def advice_from(turn: Plan, hand: Hand, rolls_left: int, level: Level = PERFECT) -> Advice:
    """Read the advice for a hand from a plan that was made for one position."""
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
    """List the moves that carry a choice out: a score, or holds one at a time and a roll."""
    if isinstance(choice, Score):
        return [choice]
    changes = sorted(game.held ^ choice.places)
    holds = [Hold(game.held ^ set(changes[: done + 1])) for done in range(len(changes))]
    return [*holds, Roll()]


def is_solvable(rules: Rules) -> bool:
    return not rules.has_several_cards


class Coach:
    """Knows the value of every position in one game. Making one takes seconds, unless cached."""

    def __init__(self, rules: Rules, cache: Path, progress: Progress) -> None:
        self.model = model_of(rules)
        self.is_exact = is_solvable(rules)
        table = solved_table(model_of(rules if self.is_exact else one_card(rules)), cache, progress)
        self.table = table  # of one card in a game of its own

        def exact(cards: Sequence[Ints]) -> Values:
            return table.take(cards[0])

        self.future: Future = exact if self.is_exact else fitted_estimate(self.model, table)
        self._plan = lru_cache(_PLANS_KEPT)(self._make_plan)

    def to_come(self, cards: Cards) -> float:
        """Return the points still to be expected at the start of a turn."""
        return float(self.future(list(self.position(cards)))[0])

    def advise(self, cards: Cards, hand: Hand, rolls_left: int, level: Level = PERFECT) -> Advice:
        turn = self._plan(tuple(map(self.model.encode, cards)), level)
        return advice_from(turn, hand, rolls_left, level)

    def _make_plan(self, codes: tuple[int, ...], level: Level) -> Turn:
        return Turn(self.model, np.array(codes)[:, np.newaxis], level.view_of(self.future))

    def advise_in(self, game: Game, level: Level = PERFECT) -> Advice:
        """Advise by what lies on the table alone, never by the game number or loaded dice."""
        return self.advise(game.cards, game.dice, ROLLS - game.rolls, level)

    def computer_moves(self, game: Game) -> list[Move]:
        """List the moves up to the next roll or score of a computer that plays for points."""
        if not game.dice:
            return [Roll()]
        return moves_to(game, self.advise_in(game, LEVEL_NAMED[game.seat.level]).best)

    def position(self, cards: Cards) -> Ints:
        return np.array([[self.model.encode(card)] for card in cards])
