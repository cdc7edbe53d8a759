"""Writes a game into the database's tables, and finds the games that are like it."""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.setup import person
from ti99roll.dice.storage.game_file import dump_match, parse_match, setup_in
from ti99roll.dice.storage.records import Result
from ti99roll.dice.storage.summaries import Summary, summarise, write_summary
from ti99roll.system import calendar

# Whether a game is a repeat is not stored, since it follows from the other games.
RESULT_COLUMNS = tuple(field for field in Result._fields if field != "repeat")
# The values of the column `finished`. An erased game is in no list, but its dice have been seen.
UNFINISHED, FINISHED, ERASED = 0, 1, 2

# Two facts about a game, as SQL. Many builds of SQLite have no JSON functions, so these search the
# text that `dump_match` writes. No name can be mistaken for it, since a name's quotes are escaped.
SEED = """CAST(substr(document, instr(document, '"seed": ') + 8, 10) AS INTEGER)"""
HAS_OPPONENTS = """instr(document, '}, {"name": ') > 0"""
_NEXT_ORDER = "(SELECT IFNULL(MAX(saved_order), 0) + 1 FROM games)"

_SEEDS_A_QUERY = 500  # SQLite before 3.32 takes 999 values at most


class StoredAt(NamedTuple):
    """The row in which a game was last saved.

    Its checksum shows if another window has played on.
    """

    key: int | None = None
    checksum: int = 0
    is_copy: bool = False  # it was loaded from a file, or split off in a second window


def write_game(database: sqlite3.Connection, match: Match, place: StoredAt) -> StoredAt:
    """Store a game and its results, and tell where it now lies."""
    place = _write_document(database, match, place)
    for table in ("results", "summaries", "feats"):
        database.execute(f"DELETE FROM {table} WHERE key = ?", (place.key,))
    may_count_twice = place.is_copy and match.game.over
    if may_count_twice and (twin := find_twin(database, match, other_than=place.key)):
        database.execute("DELETE FROM games WHERE key = ?", (place.key,))
        return twin
    marks = ", ".join("?" * (3 + len(RESULT_COLUMNS)))
    rows = [
        (place.key, seat, person(result.name), *result[: len(RESULT_COLUMNS)])
        for seat, result in _results(match)
    ]
    database.executemany(f"INSERT INTO results VALUES ({marks})", rows)
    if rows and place.key:
        write_summaries(database, {place.key: summarise(match)})
    return place


def write_summaries(database: sqlite3.Connection, summaries: dict[int, Summary]) -> None:
    """Store finished games' summaries, by their keys, but no feat that was done in a repeat."""
    query = "SELECT game, seed, seat, name FROM results WHERE key = ? AND NOT assisted"
    sittings = {
        key: [Sitting.of(*row) for row in database.execute(query, (key,))] for key in summaries
    }
    seeds = {sitting.seed for each in sittings.values() for sitting in each}
    first_games = first_games_with(database, seeds)
    for key, summary in summaries.items():
        fair = {each.seat: each.person for each in sittings[key] if first_games[each] == key}
        write_summary(database, key, summary, fair)


def find_twin(
    database: sqlite3.Connection, match: Match, other_than: int | None = None
) -> StoredAt | None:
    """Find where the same game is stored. Its text may differ, if an earlier version wrote it."""
    alike = (
        "SELECT key, checksum, document FROM games"
        f" WHERE {SEED} = ? AND instr(document, ?) > 0 AND key IS NOT ?"
    )
    moves = json.dumps([move.words for move in match.moves])
    rows = database.execute(alike, (match.setup.seed, moves, other_than)).fetchall()
    for key, checksum, document in rows:
        with contextlib.suppress(ValueError):
            if is_intact(document, checksum) and parse_match(document) == match:
                return StoredAt(key, checksum, is_copy=True)
    return None


def _write_document(database: sqlite3.Connection, match: Match, place: StoredAt) -> StoredAt:
    """Update the game's own row or, if another window has played on there, keep both."""
    document, is_finished = dump_match(match), match.game.over
    checksum = _checksum_of(document)
    updated = database.execute(
        "UPDATE games SET finished = ?, document = ?, checksum = ?,"
        f" saved_order = {_NEXT_ORDER} WHERE key = ? AND checksum IN (?, ?)",
        (is_finished, document, checksum, place.key, place.checksum, checksum),
    )
    if updated.rowcount:
        return place._replace(checksum=checksum)
    inserted = database.execute(
        "INSERT INTO games (finished, document, checksum, saved_order)"
        f" VALUES (?, ?, ?, {_NEXT_ORDER})",
        (is_finished, document, checksum),
    )
    return StoredAt(inserted.lastrowid, checksum, is_copy=place.is_copy or place.key is not None)


def _checksum_of(document: str) -> int:
    return zlib.crc32(document.encode())


def is_intact(document: object, checksum: int) -> bool:
    return isinstance(document, str) and _checksum_of(document) == checksum


def _results(match: Match) -> list[tuple[int, Result]]:
    """List each person's seat and result, once the game is over."""
    game, results = match.game, []
    for number, seat in enumerate(game.setup.seats):
        if game.over and not seat.level:
            result = Result(
                game=game.rules.id,
                name=seat.name,
                total=game.totals[number],
                assisted=match.is_assisted(number),
                won=number in game.winners,
                yahtzees=sum(card.yahtzees for card in game.sheets[number]),
                seed=game.setup.seed,
                date=calendar.today().isoformat(),
                mistakes=None,
            )
            results.append((number, result))
    return results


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
    found = [*_finished_sittings(database, list(seeds)), *unfinished_sittings(database, seeds)]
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


def unfinished_sittings(
    database: sqlite3.Connection, seeds: set[int]
) -> Iterator[tuple[int, Sitting]]:
    query = f"SELECT key, {SEED}, document FROM games WHERE finished IN (?, ?)"
    for key, seed, document in database.execute(query, (UNFINISHED, ERASED)):
        if seed in seeds and (setup := setup_in(document)):
            for number, seat in enumerate(setup.seats):
                if not seat.level:
                    yield key, Sitting.of(setup.rules.id, seed, number, seat.name)
