"""A hint: the best move, where it should lead, and what the present choice costs."""

from typing import NamedTuple

from ti99roll.dice.coach.advice import Advice, Choice
from ti99roll.dice.rules.dice import DICE
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Move, Score


class Hint(NamedTuple):
    advice: Advice | None  # before a turn's first roll there is nothing to choose
    final_score: float
    is_exact: bool

    @property
    def best(self) -> Choice | None:
        return self.advice.best if self.advice else None

    def dice_to_keep(self, game: Game) -> frozenset[int]:
        """Of two equal holds, the one already made. To score early is to keep all five."""
        if not (self.advice and isinstance(self.best, Hold)):
            return frozenset(range(DICE) if self.advice and game.can_roll else ())
        made = Hold(game.held)
        is_as_good = made in self.advice.values and not self.advice.cost(made)
        return made.places if is_as_good else self.best.places

    def verdict(self, game: Game, pending: dict[str, Move]) -> str:
        if not isinstance(self.best, Score):
            move = "KEEP ★, ROLL" if self.dice_to_keep(game) else "ROLL ALL 5"
        elif game.can_roll and not isinstance(pending["ENTER"], Score):
            move = "HOLD ALL FOR ★"
        else:
            move = "SCORE AT ★"
        outlook = "{EXPECT}" if self.is_exact else "{ESTIMATE}"
        return f"{move} {outlook} {self.final_score:.{int(self.is_exact)}f}"

    def costs(self, game: Game, pending: dict[str, Move]) -> str:
        """What each key that would end the choice loses against the best move."""
        if not (self.advice and pending):
            return ""
        costs = {
            key: self.advice.cost(move if isinstance(move, Score) else Hold(game.held))
            for key, move in pending.items()
        }
        if len(costs) == 1:
            doing = "SCORES" if isinstance(pending["ENTER"], Score) else "ROLLS"
            return f"{{ENTER}} {doing}, LOSING {costs['ENTER']:.1f}"
        return f"{{SPACE}} LOSES {costs['SPACE']:.1f} {{ENTER}} {costs['ENTER']:.1f}"
