"""Saves and lists games. One that cannot be saved now is tried again, and never lost in silence.

What the database has not taken by closing time waits beside it, as an export. That file's name
holds the game's row, so that the next start puts it back there.
"""

import contextlib
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice, starmap
from pathlib import Path
from weakref import WeakKeyDictionary

from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.setup import person
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.game_file import dump_match, load_match, outline, parse_match
from ti99roll.dice.storage.game_rows import (
    ERASED,
    UNFINISHED,
    Sitting,
    StoredAt,
    find_twin,
    first_games_with,
    is_intact,
    write_game,
)
from ti99roll.dice.storage.records import GameHandle, ListedGame, SavedGame
from ti99roll.system.files import FileError, create_numbered
from ti99roll.system.folders import unsaved_folder

_WAITING_FILE = re.compile(r"game-(?P<key>[0-9]{1,18})-(?P<checksum>[0-9]{1,10})-[0-9]+\.json")


class Library:
    """All the stored games, finished or not, and those that are still waiting to be saved."""

    def __init__(self, database: Database, report: Callable[[str], None]) -> None:
        self._database, self._report = database, report
        self._places: WeakKeyDictionary[GameHandle, StoredAt] = WeakKeyDictionary()
        self._unsaved: dict[GameHandle, Match] = {}  # oldest first
        self._files: dict[GameHandle, Path] = {}  # in which some of those were waiting
        self._unreadable: set[int | None] = set()
        if database.path:
            for file, match, place in _waiting_games(database.path, report):
                handle = GameHandle()
                self._unsaved[handle] = match
                self._files[handle] = file
                self._places[handle] = place
            self.save_pending()

    @property
    def is_all_on_disk(self) -> bool:
        return self._database.path is not None and not self._unsaved

    def holds(self, saved: SavedGame) -> bool:
        return self.key_of(saved) is not None

    def key_of(self, saved: SavedGame) -> int | None:
        return self._place(saved.handle).key

    def save(self, saved: SavedGame) -> None:
        self._unsaved[saved.handle] = saved.match
        self.save_pending()

    def save_pending(self) -> None:
        for handle, match in list(self._unsaved.items()):
            place = self._database.run(partial(write_game, match=match, place=self._place(handle)))
            if place is None:
                return
            self._places[handle] = place
            self._forget_pending(handle)

    def close(self) -> None:
        self.save_pending()
        if self._database.path:
            self._keep_pending_beside(self._database.path)
        self._database.close()

    def _keep_pending_beside(self, database: Path) -> None:
        for handle, match in list(self._unsaved.items()):
            try:
                file = _write_waiting_file(database, match, self._place(handle))
            except OSError as error:
                self._report(f"The last moves of a game are lost: {error.strerror}")
            else:
                self._forget_pending(handle)
                self._report(f"A game is not yet saved. It waits in {file} for the next start.")

    def adopt(self, match: Match) -> SavedGame:
        """Take in an imported game. If the same game is stored already, it counts only once."""
        handle, twin = GameHandle(), self._database.run(partial(find_twin, match=match))
        self._places[handle] = twin or StoredAt(is_copy=True)
        return SavedGame(match, handle)

    def open(self, listing: ListedGame) -> SavedGame | None:
        """Replay a listed game. None means that the rules refuse it, which has been reported."""
        try:
            return SavedGame(parse_match(listing.document), listing.handle)
        except ValueError as error:
            self._skip_unreadable(self._place(listing.handle).key, error)
            return None

    def erase(self, listing: ListedGame) -> None:
        self._forget_pending(listing.handle)
        key, checksum, _ = self._place(listing.handle)
        update = "UPDATE games SET finished = ? WHERE key = ? AND checksum = ?"
        self._database.rows(update, ERASED, key, checksum)

    def repeating_seats(self, saved: SavedGame) -> set[int]:
        """Return the seats of the people who had already begun a game with the same dice."""
        setup, key = saved.match.setup, self._place(saved.handle).key
        first_games = self._database.run(partial(first_games_with, seeds={setup.seed})) or {}
        return {
            number
            for number, seat in enumerate(setup.seats)
            if first_games.get(Sitting.of(setup.rules.id, setup.seed, number, seat.name), key)
            != key
            and not seat.level
        }

    def unfinished(self, count: int, skip: int = 0) -> list[ListedGame]:
        """List a page of the games that can be continued, the latest first."""
        pending = [
            ListedGame(match.setup, match.game.turn_number, handle, dump_match(match))
            for handle, match in reversed(self._unsaved.items())
            if not match.game.over
        ]
        outdated = [self._place(handle).key or 0 for handle in self._unsaved]
        clauses = f"games WHERE finished = ? AND key NOT IN ({', '.join('?' * len(outdated))})"
        page = pending[skip : skip + count]
        return page + self._listings(
            f"{clauses} ORDER BY saved_order DESC",
            UNFINISHED,
            *outdated,
            limit=count - len(page),
            skip=max(skip - len(pending), 0),
        )

    def latest_unfinished(self) -> SavedGame | None:
        while listings := self.unfinished(1):
            if saved := self.open(listings[0]):
                return saved
        return None

    def finished(self, key: int) -> SavedGame | None:
        listings = self._listings("games WHERE key = ? AND finished", key)
        return self.open(listings[0]) if listings else None

    def games_of(self, game: str, name: str, count: int) -> list[tuple[str, int]]:
        """List the documents of a person's latest finished games, with their seat in each.

        The latest comes first. None is replayed, and a damaged one is left out.
        """
        theirs = (
            "SELECT rowid AS position, key, seat FROM results WHERE game = ? AND person = ?"
            " ORDER BY rowid DESC LIMIT ?"
        )
        query = (
            f"SELECT document, checksum, seat FROM ({theirs}) JOIN games USING (key)"
            " ORDER BY position DESC"
        )
        rows = self._database.rows(query, game, person(name), count)
        return [(text, seat) for text, checksum, seat in rows if is_intact(text, checksum)]

    def unreviewed(self, game: str, count: int) -> list[ListedGame]:
        """List the finished games whose mistakes are not yet known, the latest first."""
        theirs = "WHERE game = ? AND mistakes IS NULL ORDER BY results.key DESC"
        return self._listings(f"results JOIN games USING (key) {theirs}", game, limit=count)

    def save_mistakes(self, handle: GameHandle, mistakes: Sequence[float]) -> bool:
        update = (
            "UPDATE results SET mistakes = ? WHERE seat = ?"
            " AND key = (SELECT key FROM games WHERE key = ? AND checksum = ?)"
        )
        key, checksum, _ = self._place(handle)
        rows = [(lost, seat, key, checksum) for seat, lost in enumerate(mistakes)]
        return bool(self._database.run(lambda tables: tables.executemany(update, rows).rowcount))

    def _place(self, handle: GameHandle) -> StoredAt:
        return self._places.get(handle, StoredAt())

    def _forget_pending(self, handle: GameHandle) -> None:
        self._unsaved.pop(handle, None)
        if file := self._files.pop(handle, None):
            with contextlib.suppress(OSError):
                file.unlink()

    def _listings(
        self, clauses: str, *values: object, limit: int = 1, skip: int = 0
    ) -> list[ListedGame]:
        def read(database: sqlite3.Connection) -> list[ListedGame]:
            query = f"SELECT key, checksum, document FROM {clauses}"
            with contextlib.closing(database.execute(query, values)) as rows:
                games = (row for row, _ in groupby(rows))  # a join gives one row for each seat
                readable = (row for row in games if row[0] not in self._unreadable)
                wanted = islice(readable, skip, None)
                return list(islice(filter(None, starmap(self._listing, wanted)), limit))

        return self._database.run(read) or []

    def _listing(self, key: int, checksum: int, document: str) -> ListedGame | None:
        try:
            if not is_intact(document, checksum):
                raise ValueError("it is damaged")
            listing = ListedGame(*outline(document), GameHandle(), document)
        except ValueError as error:
            self._skip_unreadable(key, error)
            return None
        self._places[listing.handle] = StoredAt(key, checksum)
        return listing

    def _skip_unreadable(self, key: int | None, error: ValueError) -> None:
        """Report once that a game cannot be read, and leave it as it is."""
        self._unreadable.add(key)
        self._report(f"Saved game {key} is passed over: {error}")


def _write_waiting_file(database: Path, match: Match, place: StoredAt) -> Path:
    name = f"game-{place.key or 0}-{place.checksum}-{{}}.json"
    return create_numbered(unsaved_folder(database), name, dump_match(match).encode())


def _waiting_games(
    database: Path, report: Callable[[str], None]
) -> Iterator[tuple[Path, Match, StoredAt]]:
    for file in sorted(unsaved_folder(database).glob("game-*.json")):
        if name := _WAITING_FILE.fullmatch(file.name):
            place = StoredAt(int(name["key"]) or None, int(name["checksum"]), is_copy=True)
            try:
                yield file, load_match(file, report), place
            except FileError as error:
                if file.exists():  # or another program has just put it back
                    report(f"An unsaved game is passed over: {error}")
                    with contextlib.suppress(OSError):  # so that it is told of only once
                        file.replace(file.with_suffix(".unreadable"))
