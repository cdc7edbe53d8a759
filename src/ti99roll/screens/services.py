"""What the cartridge needs from the machine that it is plugged into."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ti99roll.rules.records import Career, Result, SavedGame
from ti99roll.rules.setup import Seat
from ti99roll.rules.variants import Rules
from ti99roll.screens.jobs import Job


class Library(Protocol):
    """Where games are kept."""

    @property
    def lasts(self) -> bool:
        """Whether what has been saved will outlive the program."""

    def save(self, saved: SavedGame) -> None: ...
    def erase(self, saved: SavedGame) -> None: ...
    def unfinished(self, count: int, skip: int = 0) -> list[SavedGame]: ...
    def hall_of_fame(self, game: str, count: int) -> list[Result]: ...
    def names(self, game: str) -> list[str]: ...
    def career(self, game: str, name: str) -> Career | None: ...
    def unreviewed(self, game: str, count: int) -> list[SavedGame]: ...
    def save_mistakes(self, saved: SavedGame, mistakes: Sequence[float]) -> bool: ...


class Preferences(Protocol):
    """The settings: standard, overscan, tube, volume and speed."""

    @property
    def pace(self) -> float:
        """What an animation's length is multiplied by."""

    @property
    def players(self) -> tuple[Seat, ...]: ...
    def remember_players(self, seats: tuple[Seat, ...]) -> None: ...
    def reading(self, knob: str) -> str: ...
    def turn(self, knob: str, step: int) -> None: ...


class Dealer(Protocol):
    def deal(self, rules: Rules, seats: tuple[Seat, ...], seed: int | None = None) -> SavedGame:
        """A new game, with the dealer's next number unless one is given."""


class Services(NamedTuple):
    library: Library
    preferences: Preferences
    dealer: Dealer
    cache: Path
    launch: Callable[[Job[Any]], None]  # runs slow work, off the frame loop if it can
