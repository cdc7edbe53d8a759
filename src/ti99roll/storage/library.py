"""Saved games, and the records that come from them."""

import datetime
import sqlite3
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice, starmap
from pathlib import Path
from typing import Any

from ti99roll.rules.match import Match
from ti99roll.rules.records import Career, Result, SavedGame
from ti99roll.storage.database import Database
from ti99roll.storage.game_file import dump_match, parse_match

_RESULTS = f"SELECT {', '.join(Result._fields)} FROM results"
_GAMES = "SELECT key, checksum, document FROM games"
_NEXT_ORDER = "(SELECT IFNULL(MAX(saved_order), 0) + 1 FROM games)"
_RECENT_GAMES = 14


class Library:
    def __init__(self, path: Path | None, report: Callable[[str], None]) -> None:
        self._database, self._report = Database(path, report), report
        self._unsaved: list[SavedGame] = []  # tried again with every save
        self._unreadable: set[int] = set()

    def close(self) -> None:
        self._flush()
        self._database.close()

    @property
    def lasts(self) -> bool:
        return self._database.is_on_disk and not self._unsaved

    def save(self, saved: SavedGame) -> None:
        if saved not in self._unsaved:
            self._unsaved.append(saved)
        self._flush()

    def _flush(self) -> None:
        while self._unsaved and (stored := self._database.run(partial(_write, self._unsaved[0]))):
            saved = self._unsaved.pop(0)
            saved.key, saved.checksum = stored

    def adopt(self, match: Match) -> SavedGame:
        """The stored game that is the same as this one, so that an import counts only once."""
        twins = self._games("WHERE document = ?", dump_match(match))
        return replace(twins[0] if twins else SavedGame(match), is_copy=True)

    def erase(self, saved: SavedGame) -> None:
        if saved in self._unsaved:
            self._unsaved.remove(saved)
        self._rows("DELETE FROM games WHERE key = ? AND checksum = ?", saved.key, saved.checksum)

    def unfinished(self, count: int, skip: int = 0) -> list[SavedGame]:
        """The latest first."""
        held_back = [saved for saved in reversed(self._unsaved) if not saved.match.game.over]
        outdated = {saved.key for saved in self._unsaved}
        wanted = skip + count + len(outdated)
        stored = self._games("WHERE NOT finished ORDER BY saved_order DESC", limit=wanted)
        games = held_back + [saved for saved in stored if saved.key not in outdated]
        return games[skip : skip + count]

    def unreviewed(self, game: str, count: int) -> list[SavedGame]:
        keys = "SELECT key FROM results WHERE game = ? AND mistakes IS NULL"
        return self._games(f"WHERE key IN ({keys}) ORDER BY key DESC", game, limit=count)

    def save_mistakes(self, saved: SavedGame, mistakes: Sequence[float]) -> bool:
        update = (
            "UPDATE results SET mistakes = ? WHERE seat = ?"
            " AND key = (SELECT key FROM games WHERE key = ? AND checksum = ?)"
        )
        rows = [(lost, seat, saved.key, saved.checksum) for seat, lost in enumerate(mistakes)]
        return bool(
            self._database.run(lambda database: database.executemany(update, rows).rowcount)
        )

    def results(self) -> list[Result]:
        """The best first."""
        return self._results("ORDER BY total DESC, rowid")

    def hall_of_fame(self, game: str, count: int) -> list[Result]:
        best_first = "ORDER BY total DESC, rowid LIMIT ?"
        return self._results(f"WHERE game = ? AND assisted = 0 {best_first}", game, count)

    def names(self, game: str) -> list[str]:
        """Everyone who has finished this game, the latest first, spelt as they last were."""
        latest = "SELECT MAX(rowid) FROM results WHERE game = ? GROUP BY person"
        query = f"SELECT name FROM results WHERE rowid IN ({latest}) ORDER BY rowid DESC"
        return [name for (name,) in self._rows(query, game)]

    def career(self, game: str, name: str) -> Career | None:
        theirs, values = "WHERE game = ? AND person = ?", (game, _person(name))
        recent = self._results(f"{theirs} ORDER BY rowid DESC LIMIT {_RECENT_GAMES}", *values)
        figures = "COUNT(*), SUM(won), MAX(total), AVG(total), SUM(yahtzees), AVG(mistakes)"
        rows = self._rows(f"SELECT {figures} FROM results {theirs}", *values)
        return Career._make((name, *rows[0], recent[::-1])) if recent and rows else None

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._database.run(lambda database: database.execute(query, values).fetchall()) or []

    def _results(self, clauses: str, *values: object) -> list[Result]:
        results = map(Result._make, self._rows(f"{_RESULTS} {clauses}", *values))
        return [r._replace(assisted=bool(r.assisted), won=bool(r.won)) for r in results]

    def _games(self, clauses: str, *values: object, limit: int = 1) -> list[SavedGame]:
        def first_readable(database: sqlite3.Connection) -> list[SavedGame]:
            with closing(database.execute(f"{_GAMES} {clauses}", values)) as rows:
                return list(islice(filter(None, starmap(self._read, rows)), limit))

        return self._database.run(first_readable) or []

    def _read(self, key: int, checksum: int, document: object) -> SavedGame | None:
        """A game that cannot be read is reported once, passed over and left as it is."""
        try:
            if not isinstance(document, str) or _checksum(document) != checksum:
                raise ValueError("it is damaged")
            return SavedGame(parse_match(document), key, checksum)
        except ValueError as error:
            if key not in self._unreadable:
                self._report(f"Saved game {key} is passed over: {error}")
            self._unreadable.add(key)
            return None


def _write(saved: SavedGame, database: sqlite3.Connection) -> tuple[int, int]:
    """Store a game and its results. Returns the key and checksum under which it now lies."""
    document = dump_match(saved.match)
    key = _write_document(saved, document, database)
    database.execute("DELETE FROM results WHERE key = ?", (key,))
    twins = "SELECT key FROM games WHERE document = ? AND key != ?"
    may_count_twice = saved.is_copy and saved.match.game.over
    if may_count_twice and (twin := database.execute(twins, (document, key)).fetchone()):
        database.execute("DELETE FROM games WHERE key = ?", (key,))
        return twin[0], _checksum(document)
    database.executemany(
        f"INSERT INTO results VALUES ({', '.join('?' * (3 + len(Result._fields)))})",
        [(key, seat, _person(result.name), *result) for seat, result in _results_of(saved.match)],
    )
    return key, _checksum(document)


def _write_document(saved: SavedGame, document: str, database: sqlite3.Connection) -> int:
    """Update the game's own row or, if another window has played on there, keep both."""
    row = (saved.match.game.over, document, _checksum(document))
    updated = database.execute(
        "UPDATE games SET finished = ?, document = ?, checksum = ?,"
        f" saved_order = {_NEXT_ORDER} WHERE key = ? AND checksum = ?",
        (*row, saved.key, saved.checksum),
    )
    if saved.key is not None and updated.rowcount:
        return saved.key
    saved.is_copy |= saved.key is not None
    columns = "finished, document, checksum, saved_order"
    inserted = database.execute(
        f"INSERT INTO games ({columns}) VALUES (?, ?, ?, {_NEXT_ORDER})", row
    )
    return inserted.lastrowid or 0


def _checksum(document: str) -> int:
    return zlib.crc32(document.encode())


def _person(name: str) -> str:
    """Ann and ANN are one player."""
    return unicodedata.normalize("NFC", name).casefold()


def _results_of(match: Match) -> list[tuple[int, Result]]:
    game, today = match.game, datetime.date.today().isoformat()
    return [
        (
            number,
            Result(
                game=game.rules.id,
                name=seat.name,
                total=game.totals[number],
                assisted=match.assisted,
                won=number in game.winners,
                yahtzees=sum(card.yahtzees for card in game.sheets[number]),
                seed=game.setup.seed,
                date=today,
                mistakes=None,
            ),
        )
        for number, seat in enumerate(game.setup.seats)
        if game.over and not seat.level
    ]
