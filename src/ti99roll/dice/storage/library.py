"""Saved games. One that cannot be stored now is tried again, and is never dropped in silence."""

import contextlib
import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.records import SavedGame, Ticket
from ti99roll.dice.storage import unsaved
from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.game_file import dump_match, parse_match
from ti99roll.dice.storage.game_rows import Place, checksum_of, write_game


class Library:
    def __init__(self, database: Database, report: Callable[[str], None]) -> None:
        self._database, self._report = database, report
        self._places: WeakKeyDictionary[Ticket, Place] = WeakKeyDictionary()
        self._unsaved: dict[Ticket, Match] = {}  # oldest first
        self._files: dict[Ticket, Path] = {}  # in which some of those were waiting
        self._unreadable: set[int] = set()
        if database.path:
            for file, match, place in unsaved.waiting(database.path, report):
                ticket = Ticket()
                self._unsaved[ticket], self._files[ticket], self._places[ticket] = (
                    match,
                    file,
                    place,
                )
            self.save_pending()

    @property
    def lasts(self) -> bool:
        return self._database.path is not None and not self._unsaved

    def holds(self, saved: SavedGame) -> bool:
        return self._place(saved.ticket).key is not None

    def save(self, saved: SavedGame) -> None:
        self._unsaved[saved.ticket] = saved.match
        self.save_pending()

    def save_pending(self) -> None:
        for ticket, match in list(self._unsaved.items()):
            place = self._database.run(partial(write_game, match=match, place=self._place(ticket)))
            if place is None:
                return
            self._places[ticket] = place
            self._forget_pending(ticket)

    def close(self) -> None:
        self.save_pending()
        if self._database.path:
            self._keep_pending_beside(self._database.path)
        self._database.close()

    def _keep_pending_beside(self, database: Path) -> None:
        for ticket, match in list(self._unsaved.items()):
            try:
                file = unsaved.keep(database, match, self._place(ticket))
            except OSError as error:
                self._report(f"The last moves of a game are lost: {error.strerror}")
            else:
                self._forget_pending(ticket)
                self._report(f"A game is not yet saved. It waits in {file} for the next start.")

    def adopt(self, match: Match) -> SavedGame:
        """The stored game that is the same as this one, so that an import counts only once."""
        twins = self._games("WHERE document = ?", dump_match(match))
        saved = twins[0] if twins else SavedGame(match, Ticket())
        self._places[saved.ticket] = self._place(saved.ticket)._replace(is_copy=True)
        return saved

    def erase(self, saved: SavedGame) -> None:
        self._forget_pending(saved.ticket)
        key, checksum, _ = self._place(saved.ticket)
        self._database.rows("DELETE FROM games WHERE key = ? AND checksum = ?", key, checksum)

    def unfinished(self, count: int, skip: int = 0) -> list[SavedGame]:
        """The latest first."""
        pending = [SavedGame(match, ticket) for ticket, match in reversed(self._unsaved.items())]
        pending = [saved for saved in pending if not saved.match.game.over]
        outdated = [self._place(ticket).key or 0 for ticket in self._unsaved]
        clauses = f"WHERE NOT finished AND key NOT IN ({', '.join('?' * len(outdated))})"
        page = pending[skip : skip + count]
        return page + self._games(
            f"{clauses} ORDER BY saved_order DESC",
            *outdated,
            limit=count - len(page),
            skip=max(skip - len(pending), 0),
        )

    def unreviewed(self, game: str, count: int) -> list[SavedGame]:
        keys = "SELECT key FROM results WHERE game = ? AND mistakes IS NULL"
        return self._games(f"WHERE key IN ({keys}) ORDER BY key DESC", game, limit=count)

    def save_mistakes(self, saved: SavedGame, mistakes: Sequence[float]) -> bool:
        update = (
            "UPDATE results SET mistakes = ? WHERE seat = ?"
            " AND key = (SELECT key FROM games WHERE key = ? AND checksum = ?)"
        )
        key, checksum, _ = self._place(saved.ticket)
        rows = [(lost, seat, key, checksum) for seat, lost in enumerate(mistakes)]
        return bool(self._database.run(lambda tables: tables.executemany(update, rows).rowcount))

    def _place(self, ticket: Ticket) -> Place:
        return self._places.get(ticket, Place())

    def _forget_pending(self, ticket: Ticket) -> None:
        self._unsaved.pop(ticket, None)
        if file := self._files.pop(ticket, None):
            with contextlib.suppress(OSError):
                file.unlink()

    def _games(
        self, clauses: str, *values: object, limit: int = 1, skip: int = 0
    ) -> list[SavedGame]:
        def read(database: sqlite3.Connection) -> list[SavedGame]:
            games: list[SavedGame] = []
            to_skip = skip
            query = f"SELECT key, checksum, document FROM games {clauses}"
            with contextlib.closing(database.execute(query, values)) as rows:
                for key, checksum, document in rows:
                    if len(games) == limit:
                        break
                    if to_skip and key not in self._unreadable:
                        to_skip -= 1
                    elif saved := self._read(key, checksum, document):
                        games.append(saved)
            return games

        return self._database.run(read) or []

    def _read(self, key: int, checksum: int, document: object) -> SavedGame | None:
        """A game that cannot be read is reported once, passed over and left as it is."""
        try:
            if not isinstance(document, str) or checksum_of(document) != checksum:
                raise ValueError("it is damaged")
            saved = SavedGame(parse_match(document), Ticket())
        except ValueError as error:
            if key not in self._unreadable:
                self._report(f"Saved game {key} is passed over: {error}")
            self._unreadable.add(key)
            return None
        self._places[saved.ticket] = Place(key, checksum)
        return saved
