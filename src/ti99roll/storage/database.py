"""The SQLite file: its tables and version, and what happens when it or its disk fails."""

import contextlib
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ti99roll.storage.files import RefusedFileError, create_numbered

VERSION = 1

# A game's document is the truth. Its results are worked out from it whenever it is saved, so that
# the records need not replay every game.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    checksum INTEGER NOT NULL,
    saved_order INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    document TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_order ON games (saved_order);
CREATE INDEX IF NOT EXISTS unfinished_games ON games (saved_order) WHERE NOT finished;
CREATE TABLE IF NOT EXISTS results (
    key INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    person TEXT NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    total INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    won INTEGER NOT NULL,
    yahtzees INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    date TEXT NOT NULL,
    mistakes REAL,
    UNIQUE (key, seat)
);
CREATE INDEX IF NOT EXISTS results_by_total ON results (game, assisted, total DESC);
CREATE INDEX IF NOT EXISTS results_by_person ON results (game, person);
CREATE INDEX IF NOT EXISTS unreviewed_results ON results (game, key) WHERE mistakes IS NULL;
PRAGMA user_version = {VERSION};
COMMIT;
"""
# SQLite's complaint about a damaged schema may quote bytes that Python cannot decode.
_FAILURES = (sqlite3.DatabaseError, UnicodeDecodeError, OSError)
# SQLITE_ERROR from our own statements means that a table or column is gone.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_SECONDS_TO_WAIT_FOR_ANOTHER_WINDOW = 3

_Result = TypeVar("_Result")


class Database:
    """With no path, or none that can be used, it lives in memory until the program ends."""

    def __init__(self, path: Path | None, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report
        self._has_complained = False
        self._connection = self._open(path) if path else _in_memory()

    @property
    def is_on_disk(self) -> bool:
        return self._path is not None

    def run(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result | None:
        """Do some work as one transaction. None means that it could not be done."""
        for is_retry in (False, True):
            try:
                with self._connection:
                    return work(self._connection)
            except _FAILURES as error:
                if is_retry or not (self._path and _is_damage(error)):
                    self._complain(error)
                    self._connection.execute("PRAGMA busy_timeout = 0")  # wait only the once
                    break
                self._connection.close()
                self._connection = self._open(self._path, is_damaged=True)
        return None

    def close(self) -> None:
        self._connection.close()

    def _open(self, path: Path, is_damaged: bool = False) -> sqlite3.Connection:
        try:
            if is_damaged:
                self._set_aside(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            return _connect(path)
        except _FAILURES as error:
            if _is_damage(error) and not is_damaged:
                return self._open(path, is_damaged=True)
            self._complain(error)
            self._path = None
            return _copy_in_memory(path)

    def _set_aside(self, path: Path) -> None:
        aside = create_numbered(path.parent, path.stem + ".damaged-{}" + path.suffix)
        path.replace(aside)
        for suffix in ("-wal", "-shm"):
            with contextlib.suppress(FileNotFoundError):
                Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
        self._report(f"The saved games were damaged. The file is set aside as {aside}")

    def _complain(self, error: Exception) -> None:
        if not self._has_complained:
            self._has_complained = True
            cause = getattr(error, "strerror", None) or error
            self._report(f"Cannot save games in {self._path}: {cause}. Play goes on.")


def _is_damage(error: Exception) -> bool:
    # Python gives no code when it cannot decode the text that it was handed.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    return not isinstance(error, OSError) and code & 0xFF in _DAMAGE


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT_FOR_ANOTHER_WINDOW)
    try:
        version = _checked_version(connection, path)
        # The write-ahead log survives a kill without making each move wait for the disk. Two
        # windows may race to switch it on, and the loser does as well without trying again.
        with contextlib.suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        if version < VERSION:
            connection.executescript(_SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise RefusedFileError(
            f"{path} is from a newer version of ti99roll (format {version}), and is left untouched"
        )
    return version


def _in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:")
    connection.executescript(_SCHEMA)
    return connection


def _copy_in_memory(path: Path) -> sqlite3.Connection:
    """On a read-only or full disk, earlier games can still be continued and looked at."""
    memory = _in_memory()
    address = Path(os.path.realpath(path)).as_uri()
    # The first way reads the log that a killed program left. The second suits a read-only disk.
    for options in ("mode=rw", "mode=ro&immutable=1"):
        with (
            contextlib.suppress(*_FAILURES),
            contextlib.closing(
                sqlite3.connect(f"{address}?{options}", timeout=0, uri=True)
            ) as source,
        ):
            source.execute("PRAGMA locking_mode = EXCLUSIVE")  # needs no shared-memory file
            if _checked_version(source, path) == VERSION:
                source.backup(memory)
            break
    return memory
