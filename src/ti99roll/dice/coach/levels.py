"""The computer players. The weaker ones err as people do, by not looking far enough ahead."""

from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.hands import HOLD_ALL, HOLDS, Ints
from ti99roll.dice.coach.rows import Flags
from ti99roll.dice.coach.turn import REFUSED, Future, Plan, best_holds
from ti99roll.dice.rules.dice import FACES, ROLLS
from ti99roll.dice.rules.setup import LEVELS


class Level(NamedTuple):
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
    """For each hand, the holds that keep every die of a commonest face, or score as it lies."""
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
