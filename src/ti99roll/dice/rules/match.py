"""A game as its set-up and moves. Saving, taking back, replaying and reviewing start here."""

from collections.abc import Iterator
from typing import NamedTuple

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import IllegalMoveError, Move, Score
from ti99roll.dice.rules.setup import Setup


class Match(NamedTuple):
    game: Game  # where the moves have led
    moves: tuple[Move, ...] = ()
    hinted: bool = False
    taken_back: bool = False

    @classmethod
    def start(cls, setup: Setup) -> "Match":
        return cls(Game.start(setup))

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def assisted(self) -> bool:
        return self.hinted or self.taken_back or bool(self.setup.loaded)

    def after(self, move: Move) -> "Match":
        return self._replace(game=self.game.after(move), moves=(*self.moves, move))

    def history(self) -> Iterator[tuple[Game, Move]]:
        """Each move, with the state in which it was made."""
        game = Game.start(self.setup)
        for move in self.moves:
            yield game, move
            game = game.after(move)

    def take_back(self) -> tuple["Match", Score]:
        """Return to just before the last score that a person made, and tell which it was."""
        for count, (game, move) in reversed(list(enumerate(self.history()))):
            if isinstance(move, Score) and not game.seat.level:
                return self._replace(game=game, moves=self.moves[:count], taken_back=True), move
        raise IllegalMoveError("no score to take back")
