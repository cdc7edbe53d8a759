"""The middle layer between the screens and the rules. Every move is made and saved here."""

from typing import NamedTuple

from ti99roll.dice.coach.advice import Coach, choice_of, moves_to
from ti99roll.dice.coach.reasons import ranked
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import IllegalMoveError, Move, Roll, Score
from ti99roll.dice.rules.setup import CHAMPION
from ti99roll.dice.session.banter import Banter
from ti99roll.dice.session.coaches import ChampionMoves
from ti99roll.dice.session.events import Event, GameEnded, events_of, opening_of_turn
from ti99roll.dice.session.hint import Hint
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.records import SavedGame


class TakenBack(NamedTuple):
    """The score that a take-back undoes."""

    score: Score
    points: int
    seat: int
    turn: int
    followed_a_roll: bool  # the person had just rolled, and may have meant to undo that


class Session:
    """One game in play. It makes each move, saves it, and returns the events that follow."""

    def __init__(
        self,
        saved: SavedGame,
        library: Library,
        coach: Coach | None = None,
        champion: ChampionMoves | None = None,
    ) -> None:
        """`coach` is needed only if a computer has a seat, and `champion` for that level."""
        self.saved = saved
        self._library, self._coach, self._champion = library, coach, champion
        self._banter = Banter()

    @property
    def match(self) -> Match:
        return self.saved.match

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def awaits_computer(self) -> bool:
        return bool(self.game.seat.level) and not self.game.over

    def begin(self, replay: bool = False) -> list[Event]:
        """Make this the latest saved game, and return its opening events, or with `replay` all."""
        if not (self.game.over and self._library.holds(self.saved)):
            self._store(self.match)
        events = self._banter.added_to(opening_of_turn(Game.start(self.match.setup)))
        # Even if they are not to be shown, since a computer must know what it has said.
        has_computer = any(seat.level for seat in self.match.setup.seats)
        for game, move in self.match.history() if replay or has_computer else ():
            if replay or isinstance(move, Score):
                events += self._banter.added_to(events_of(game, move, game.after(move)))
        if self.match.moves and not replay:
            return [GameEnded(self.game)] if self.game.over else []
        return events

    def check(self, move: Move) -> None:
        """Raise `IllegalMoveError` if `make` would refuse this move."""
        self._require_person()
        self.game.after(move)

    def make(self, move: Move) -> list[Event]:
        """Make a person's move. One that changes nothing is not kept."""
        self._require_person()
        if self.game.after(move) == self.game:
            return []
        return self._apply([move])

    def play_computer(self) -> list[Event]:
        """Make the computer's next roll, with the holds before it, or its score.

        While a champion is still thinking, nothing happens.
        """
        if not (self.awaits_computer and self._coach):
            raise IllegalMoveError("it is not the computer's turn")
        game = self.game
        if self._champion and game.seat.level == CHAMPION and game.dice:
            choice = self._champion.choice_in(game)
            return self._apply(moves_to(game, choice)) if choice else []
        return self._apply(self._coach.computer_moves(game))

    @property
    def last_score(self) -> TakenBack | None:
        """What taking back would undo."""
        try:
            return self._undoing(*self.match.take_back())
        except IllegalMoveError:
            return None

    def take_back(self) -> TakenBack:
        """Return to just before the last score that a person made."""
        match, score = self.match.take_back()
        undone = self._undoing(match, score)
        self._store(match)
        return undone

    def _undoing(self, earlier: Match, score: Score) -> TakenBack:
        then, now = earlier.game, self.game
        followed_a_roll = now.rolls > now.rules.rolls_first and not now.seat.level
        points = then.offers(score.card)[score.box]
        return TakenBack(score, points, then.player, then.turn_number, followed_a_roll)

    def ask(self, coach: Coach) -> Hint:
        """Give a hint, which marks the player as assisted."""
        self.mark_helped()
        game = self.game
        advice = coach.advise_in(game) if game.dice else None
        to_come = advice.values[advice.best] if advice else coach.to_come(game.cards)
        options = ranked(coach, game, advice) if advice else []
        return Hint(advice, game.rules.total(game.cards) + to_come, coach.is_exact, options)

    def warning_for(self, move: Roll | Score, limit: float, coach: Coach) -> float | None:
        """Return what a move would cost, if that is over a tutor's limit. That counts as help."""
        cost = coach.advise_in(self.game).cost(choice_of(move, self.game))
        if cost <= limit:
            return None
        self.mark_helped()
        return cost

    def mark_helped(self) -> None:
        """Make the person whose turn it is assisted, as a hint or a tutor's warning does."""
        self._require_person()
        self._store(self.match.with_hint_for(self.game.player))

    def _require_person(self) -> None:
        if self.game.over:
            raise IllegalMoveError("the game is over")
        if self.awaits_computer:
            raise IllegalMoveError("it is the computer's turn")

    def _apply(self, moves: list[Move]) -> list[Event]:
        match, events = self.match, []
        for move in moves:
            before, match = match.game, match.after(move)
            events += self._banter.added_to(events_of(before, move, match.game))
        self._store(match)
        return events

    def _store(self, match: Match) -> None:
        self.saved = self.saved._replace(match=match)
        self._library.save(self.saved)
