"""A game as its set-up and moves. Saving, taking back, replaying and reviewing start here."""

from collections.abc import Iterator
from typing import NamedTuple

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import IllegalMoveError, Move, Roll, Score
from ti99roll.dice.rules.setup import Setup


class Match(NamedTuple):
    """A game with all of its moves, and a note of who has had help."""

    game: Game  # where the moves have led
    moves: tuple[Move, ...] = ()
    hinted: bool = False  # by anyone
    taken_back: bool = False
    helped: frozenset[int] = frozenset()  # the seats that are assisted

    @classmethod
    def start(cls, setup: Setup) -> "Match":
        """Begin a match. Loaded dice count as help for everyone."""
        helped = range(len(setup.seats)) if setup.loaded else ()
        return cls(Game.start(setup), helped=frozenset(helped))

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def assisted(self) -> bool:
        """Whether any player has had help."""
        return bool(self.helped)

    def is_assisted(self, seat: int) -> bool:
        return seat in self.helped

    def with_hint_for(self, seat: int) -> "Match":
        return self._replace(hinted=True, helped=self.helped | {seat})

    def after(self, move: Move) -> "Match":
        return self._replace(game=self.game.after(move), moves=(*self.moves, move))

    def history(self) -> Iterator[tuple[Game, Move]]:
        """Yield each move, with the game as it stood before it."""
        game = Game.start(self.setup)
        for move in self.moves:
            yield game, move
            game = game.after(move)

    def take_back(self) -> tuple["Match", Score]:
        """Return to just before the last score that a person made, and tell which it was."""
        helped = set(self.helped)
        for count, (game, move) in reversed(list(enumerate(self.history()))):
            if _is_persons_choice(game, move):
                helped.add(game.player)
            if isinstance(move, Score) and not game.seat.level:
                earlier = self._replace(game=game, moves=self.moves[:count])
                return earlier._replace(taken_back=True, helped=frozenset(helped)), move
        raise IllegalMoveError("no score to take back")


def _is_persons_choice(game: Game, move: Move) -> bool:
    """Tell whether taking this move back would give a person a second try.

    A first roll is forced and falls the same again, and a hold binds nobody until the next roll. A
    computer gains nothing by a second try, since it does not remember the dice that it saw.
    """
    is_reroll = isinstance(move, Roll) and game.rolls > 0
    return not game.seat.level and (is_reroll or isinstance(move, Score))
