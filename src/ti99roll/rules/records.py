"""What is remembered of games: saved matches, people's results and their careers."""

from dataclasses import dataclass
from typing import NamedTuple

from ti99roll.rules.match import Match

PLACES_OF_FAME = 8


@dataclass(eq=False)
class SavedGame:
    """A match and its place in storage. The checksum shows if another window has played on."""

    match: Match
    key: int | None = None
    checksum: int = 0
    is_copy: bool = False  # it was loaded from an export, or split off in a second window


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


class Career(NamedTuple):
    """One person's results in one of the four games."""

    name: str
    games: int
    wins: int
    best: int
    mean: float
    yahtzees: int
    mistakes: float | None
    recent: list[Result]  # oldest first
