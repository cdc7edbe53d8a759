"""Hands each new game its number and loaded dice."""

import os

from ti99roll.dice.rules.dice import MAX_SEED, Hand, mix
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.setup import Seat, Setup, default_name
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.storage.records import GameHandle, SavedGame
from ti99roll.system import calendar
from ti99roll.system.values import as_word, read_number


def number_of(day: calendar.Day) -> int:
    """Return a day's game number. It is the date, such as 19831225, so that all can agree on it."""
    return int(f"{day:%Y%m%d}")


def todays_number() -> int:
    return number_of(calendar.today())


def read_seed(value: object) -> int:
    return todays_number() if as_word(value) == "today" else read_number(value, 0, MAX_SEED)


class Dealer:
    """Sets up new games.

    `--seed` and `--dice` go to the first, and later numbers follow from it.
    """

    def __init__(self, seed: int | None, loaded: Hand) -> None:
        self._word = int.from_bytes(os.urandom(8)) if seed is None else seed
        self._loaded = loaded

    def deal(
        self, rules: Rules, seats: tuple[Seat, ...] | None, seed: int | None = None
    ) -> SavedGame:
        """Start a game, by default for one person and with the next game number."""
        seats = seats or (Seat(default_name(0)),)
        next_seed, self._word = self._word % (MAX_SEED + 1), mix(self._word, 0)
        loaded: Hand = ()
        if all(bool(die.suit) == rules.suited for die in self._loaded):
            loaded, self._loaded = self._loaded, ()
        setup = Setup(rules, seats, next_seed if seed is None else seed, loaded)
        return SavedGame(Match.start(setup), GameHandle())
