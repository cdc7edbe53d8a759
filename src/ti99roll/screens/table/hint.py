"""The words of a hint: the best move, where it should lead, and what the present choice costs."""

from typing import NamedTuple

from ti99roll.coach.advice import Advice, Choice, Coach
from ti99roll.coach.turn import ROUNDING
from ti99roll.rules.game import Game
from ti99roll.rules.moves import Hold, Move, Score


class Hint(NamedTuple):
    advice: Advice | None  # before a turn's first roll there is nothing to choose
    final_score: float
    is_exact: bool

    @classmethod
    def given(cls, coach: Coach, game: Game) -> "Hint":
        advice = coach.advise_in(game) if game.dice else None
        to_come = advice.values[advice.best] if advice else coach.to_come(game.cards)
        return cls(advice, game.rules.total(game.cards) + to_come, coach.is_exact)

    def best(self, game: Game) -> Choice | None:
        """Of two equal holds, the one already made."""
        if not self.advice:
            return None
        made = Hold(game.held)
        is_as_good = made in self.advice.values and self.advice.cost(made) <= ROUNDING
        return made if is_as_good and isinstance(self.advice.best, Hold) else self.advice.best

    def lines(self, game: Game, pending: dict[str, Move]) -> tuple[str, str]:
        """The footer: the verdict, then the cost of each key that would end the choice."""
        best = self.best(game)
        if isinstance(best, Score):
            verdict = "SCORE AT ★"
        else:
            verdict = "KEEP ★, ROLL" if best and best.places else "ROLL ALL 5"
        outlook = "EXPECT" if self.is_exact else "ESTIMATE"
        upper = f"{verdict}  {outlook} {self.final_score:.{int(self.is_exact)}f}"
        if not (self.advice and pending):
            return upper, ""
        costs = {
            key: self.advice.cost(move if isinstance(move, Score) else Hold(game.held))
            for key, move in pending.items()
        }
        if len(costs) == 1:
            doing = "SCORES" if isinstance(pending["ENTER"], Score) else "ROLLS"
            return upper, f"{{ENTER}} {doing}, COSTS {costs['ENTER']:.1f}"
        return upper, "COST: " + " ".join(f"{{{key}}} {cost:.1f}" for key, cost in costs.items())
