"""Finds who has already seen some dice, from the games that are stored, finished or not."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from ti99roll.dice.storage.game_file import setup_in
from ti99roll.dice.storage.game_rows import ERASED, SEED, UNFINISHED, person

_SEEDS_A_QUERY = 500  # SQLite before 3.32 takes 999 values at most


class Sitting(NamedTuple):
    """A person in a seat of a numbered game. Two equal sittings get the same dice."""

    game: str
    seed: int
    seat: int
    person: str

    @classmethod
    def of(cls, game: str, seed: int, seat: int, name: str) -> "Sitting":
        return cls(game, seed, seat, person(str(name)))


def first_games_with(database: sqlite3.Connection, seeds: set[int]) -> dict[Sitting, int]:
    """Find the key of the game in which each sitting was first begun. Any later one is a repeat."""
    found = [*_finished_sittings(database, list(seeds)), *_unfinished_sittings(database, seeds)]
    first_games: dict[Sitting, int] = {}
    for key, sitting in found:
        first_games[sitting] = min(key, first_games.get(sitting, key))
    return first_games


def _finished_sittings(
    database: sqlite3.Connection, seeds: list[int]
) -> Iterator[tuple[int, Sitting]]:
    for start in range(0, len(seeds), _SEEDS_A_QUERY):
        some = seeds[start : start + _SEEDS_A_QUERY]
        marks = ", ".join("?" * len(some))
        query = f"SELECT key, game, seed, seat, name FROM results WHERE seed IN ({marks})"
        for key, *sitting in database.execute(query, some):
            yield key, Sitting.of(*sitting)


def _unfinished_sittings(
    database: sqlite3.Connection, seeds: set[int]
) -> Iterator[tuple[int, Sitting]]:
    query = f"SELECT key, {SEED}, document FROM games WHERE finished IN (?, ?)"
    for key, seed, document in database.execute(query, (UNFINISHED, ERASED)):
        if seed in seeds and (setup := setup_in(document)):
            for number, seat in enumerate(setup.seats):
                if not seat.level:
                    yield key, Sitting.of(setup.rules.id, seed, number, seat.name)
