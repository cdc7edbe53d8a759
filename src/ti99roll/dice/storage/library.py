"""Saved games. One that cannot be stored now is tried again, and is never dropped in silence."""

import contextlib
import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, islice, starmap
from pathlib import Path
from weakref import WeakKeyDictionary

from ti99roll.dice.rules.match import Match
from ti99roll.dice.storage import unsaved
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.game_file import dump_match, outline, parse_match
from ti99roll.dice.storage.game_rows import (
    ERASED,
    UNFINISHED,
    Place,
    find_twin,
    is_intact,
    person,
    write_game,
)
from ti99roll.dice.storage.records import GameHandle, Listing, SavedGame
from ti99roll.dice.storage.repeats import Sitting, first_games_with


class Library:
    def __init__(self, database: Database, report: Callable[[str], None]) -> None:
        self._database, self._report = database, report
        self._places: WeakKeyDictionary[GameHandle, Place] = WeakKeyDictionary()
        self._unsaved: dict[GameHandle, Match] = {}  # oldest first
        self._files: dict[GameHandle, Path] = {}  # in which some of those were waiting
        self._unreadable: set[int | None] = set()
        if database.path:
            for file, match, place in unsaved.waiting(database.path, report):
                handle = GameHandle()
                self._unsaved[handle] = match
                self._files[handle] = file
                self._places[handle] = place
            self.save_pending()

    @property
    def lasts(self) -> bool:
        return self._database.path is not None and not self._unsaved

    def holds(self, saved: SavedGame) -> bool:
        return self._place(saved.handle).key is not None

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
                file = unsaved.keep(database, match, self._place(handle))
            except OSError as error:
                self._report(f"The last moves of a game are lost: {error.strerror}")
            else:
                self._forget_pending(handle)
                self._report(f"A game is not yet saved. It waits in {file} for the next start.")

    def adopt(self, match: Match) -> SavedGame:
        """The stored game that is the same as this one, so that an import counts only once."""
        handle, twin = GameHandle(), self._database.run(partial(find_twin, match=match))
        self._places[handle] = twin or Place(is_copy=True)
        return SavedGame(match, handle)

    def open(self, listing: Listing) -> SavedGame | None:
        """Replay a listed game. None means that the rules refuse it, which has been reported."""
        try:
            return SavedGame(parse_match(listing.document), listing.handle)
        except ValueError as error:
            self._pass_over(self._place(listing.handle).key, error)
            return None

    def erase(self, listing: Listing) -> None:
        self._forget_pending(listing.handle)
        key, checksum, _ = self._place(listing.handle)
        update = "UPDATE games SET finished = ? WHERE key = ? AND checksum = ?"
        self._database.rows(update, ERASED, key, checksum)

    def repeating_seats(self, saved: SavedGame) -> set[int]:
        """Those of the people who had already begun a game with the same dice."""
        setup, key = saved.match.setup, self._place(saved.handle).key
        first_games = self._database.run(partial(first_games_with, seeds={setup.seed})) or {}
        return {
            number
            for number, seat in enumerate(setup.seats)
            if first_games.get(Sitting.of(setup.rules.id, setup.seed, number, seat.name), key)
            != key
            and not seat.level
        }

    def unfinished(self, count: int, skip: int = 0) -> list[Listing]:
        """The latest first."""
        pending = [
            Listing(match.setup, match.game.turn_number, handle, dump_match(match))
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
        """The documents of a person's latest finished games, latest first, with the seat in each.

        None is replayed, and a damaged one is left out.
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

    def unreviewed(self, game: str, count: int) -> list[Listing]:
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

    def _place(self, handle: GameHandle) -> Place:
        return self._places.get(handle, Place())

    def _forget_pending(self, handle: GameHandle) -> None:
        self._unsaved.pop(handle, None)
        if file := self._files.pop(handle, None):
            with contextlib.suppress(OSError):
                file.unlink()

    def _listings(
        self, clauses: str, *values: object, limit: int = 1, skip: int = 0
    ) -> list[Listing]:
        def read(database: sqlite3.Connection) -> list[Listing]:
            query = f"SELECT key, checksum, document FROM {clauses}"
            with contextlib.closing(database.execute(query, values)) as rows:
                games = (row for row, _ in groupby(rows))  # a join gives one row for each seat
                readable = (row for row in games if row[0] not in self._unreadable)
                wanted = islice(readable, skip, None)
                return list(islice(filter(None, starmap(self._listing, wanted)), limit))

        return self._database.run(read) or []

    def _listing(self, key: int, checksum: int, document: str) -> Listing | None:
        try:
            if not is_intact(document, checksum):
                raise ValueError("it is damaged")
            listing = Listing(*outline(document), GameHandle(), document)
        except ValueError as error:
            self._pass_over(key, error)
            return None
        self._places[listing.handle] = Place(key, checksum)
        return listing

    def _pass_over(self, key: int | None, error: ValueError) -> None:
        """A game that cannot be read is reported once, and left as it is."""
        self._unreadable.add(key)
        self._report(f"Saved game {key} is passed over: {error}")
