"""What is remembered of games: saved matches, people's results and their careers."""

from collections.abc import Sequence
from typing import NamedTuple

from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.setup import Seat, Setup

PLACES_OF_FAME = 8
RECENT_GAMES = 14  # from which a career's trend is judged


class GameHandle:
    """Stands for one game through all of its moves. Only storage knows where that game lies."""


class SavedGame(NamedTuple):
    """A match, and the handle under which each of its moves is saved."""

    match: Match
    handle: GameHandle


class ListedGame(NamedTuple):
    """What a list shows of a stored game. It is quick to read, since no dice are rolled for it."""

    setup: Setup
    turn: int  # the current player's, from 1
    handle: GameHandle
    document: str


class Result(NamedTuple):
    """How one person did in one finished game."""

    game: str
    name: str
    total: int
    assisted: bool
    won: bool
    yahtzees: int
    seed: int
    date: str
    mistakes: float | None  # unknown until the coach has reviewed the game
    repeat: bool = False  # they had already begun a game with these dice

    @property
    def is_fair(self) -> bool:
        return not (self.assisted or self.repeat)


class SeatResult(NamedTuple):
    """A result, with the stored game and the seat that it belongs to."""

    key: int  # of the stored game
    seat: int
    result: Result


class PastGame(NamedTuple):
    """A finished game, as the records list it."""

    key: int
    results: list[Result]  # the best first
    seats: tuple[Seat, ...] = ()  # with the computers, which have no results
    totals: Sequence[int] = ()  # of those seats; unknown until an old game has been summed up


class Career(NamedTuple):
    """One person's results in one of the games."""

    name: str
    games: int
    wins: int
    best: int
    mean: float
    yahtzees: int
    mistakes: float | None
    recent_mistakes: list[float]  # oldest first, of reviewed games in which the person had no help
