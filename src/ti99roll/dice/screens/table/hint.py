"""A hint: the best move, where it should lead, and what the present choice costs."""

from typing import NamedTuple

from ti99roll.dice.coach.advice import Advice, Choice
from ti99roll.dice.rules.dice import DICE
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Move, Score
from ti99roll.dice.screens.table.cursor import Cursor

_LEAST_COST = 0.05  # less would be shown as 0.0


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

    def verdict(self, game: Game, pending: dict[str, Move], cursor: Cursor) -> str:
        if not isinstance(self.best, Score):
            move = "KEEP ★, ROLL." if self.dice_to_keep(game) else "ROLL ALL 5."
        elif self.best.card != cursor.card:
            move = f"SEE ★ ON x{game.rules.multipliers[self.best.card]}."
        elif game.can_roll and not isinstance(pending["ENTER"], Score):
            move = "HOLD ALL 5."
        else:
            move = "SCORE AT ★."
        return f"{move} {'EXPECT' if self.is_exact else 'ESTIMATE'} {self.final_score:.0f}"

    def costs(self, game: Game, pending: dict[str, Move]) -> str:
        """What the key that makes the hinted kind of move would lose, as things stand now."""
        if not (self.advice and pending):
            return ""
        alike = [
            key
            for key, move in pending.items()
            if isinstance(move, Score) == isinstance(self.best, Score)
        ]
        key = (alike or list(pending))[0]
        move = pending[key]
        cost = self.advice.cost(move if isinstance(move, Score) else Hold(game.held))
        if cost < _LEAST_COST:
            return f"THAT IS BEST. PRESS {{{key}}}"
        return f"{{{key}}} NOW LOSES {cost:.1f} POINTS"
