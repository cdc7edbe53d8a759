"""Transactions on the SQLite file, and what happens when it is locked, damaged or unwritable."""

import contextlib
import os
import sqlite3
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from ti99roll.dice.storage import damage
from ti99roll.dice.storage.connecting import FAILURES, connect, error_name, in_memory, snapshot_of
from ti99roll.system.folders import folder_lock

_SECONDS_TO_WAIT_AT_OPENING = 1
_MOST_ATTEMPTS = 3
_LOCKED = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL")

_Result = TypeVar("_Result")


class Database:
    """The SQLite file, which is made when there is first something to save.

    With no path, the database lives in memory.
    """

    def __init__(self, path: Path | None, report: Callable[[str], None]) -> None:
        self.path = path
        self.seconds_to_wait: float = _SECONDS_TO_WAIT_AT_OPENING  # for a lock
        self.is_locked = False  # the last change was kept out, so the next does not wait
        self.has_failed = False  # the last work could not be done
        self._report = report
        self._complaints: set[str] = set()
        self._connection: sqlite3.Connection | None = None
        self._snapshot: sqlite3.Connection | None = None  # is read until the file can be opened
        self._file: tuple[int, int] | None = None  # which file the path named when it was opened
        self._is_sound = False  # it has been examined, and found undamaged
        self.run(lambda connection: None)

    def run(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result | None:
        """Do some work as one transaction. None means that it could not be done."""
        self.has_failed = True
        if self.path and not os.path.lexists(self.path):
            result = self._read_snapshot(work)
            if not self.has_failed:
                return result
        for _ in range(_MOST_ATTEMPTS):
            try:
                connection = self._connected()
                changes = connection.total_changes
                with connection:
                    result = work(connection)
            except FAILURES as error:
                if not self._recover_from(error):
                    return self._read_snapshot(work)
            else:
                if connection.total_changes != changes:
                    self.is_locked = False
                if not self._was_replaced():
                    self.has_failed = False
                    return result
        return None

    def rows(self, query: str, *values: object) -> list[Any]:
        return self.run(lambda connection: connection.execute(query, values).fetchall()) or []

    def close(self) -> None:
        """Close the file. Any later work opens it again."""
        self._drop_snapshot()
        if self._connection and self.path:
            self._connection.close()
            self._connection = None

    def _connected(self) -> sqlite3.Connection:
        wait = 0 if self.is_locked else self.seconds_to_wait
        if self._was_replaced():
            self.close()
        if self._connection is None:
            self._connection = self._open(self.path, wait) if self.path else in_memory()
            self._drop_snapshot()
            # Not at exit, when the last moves may still have to be saved.
            weakref.finalize(self, self._connection.close).atexit = False
        self._connection.execute(f"PRAGMA busy_timeout = {round(wait * 1000)}")
        return self._connection

    def _open(self, path: Path, wait: float) -> sqlite3.Connection:
        self._file = _identity(path)
        if self._file:
            return connect(path, wait)
        with folder_lock(path.parent, wait):  # another program may be setting the last one aside
            connection = connect(path, wait)
            self._file = _identity(path)
        return connection

    def _read_snapshot(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result | None:
        """Try the work on a copy, which serves for reading when the file cannot be opened."""
        if self.path and not self._connection:
            with contextlib.suppress(*FAILURES):
                self._snapshot = self._snapshot or snapshot_of(self.path, self.is_locked)
                with self._snapshot:
                    result = work(self._snapshot)
                self.has_failed = False
                return result
        return None

    def _drop_snapshot(self) -> None:
        if self._snapshot:
            self._snapshot.close()
            self._snapshot = None

    def _was_replaced(self) -> bool:
        """Tell whether another program has set our file aside, so that work on it would be lost."""
        return bool(self.path and self._file and _identity(self.path) != self._file)

    def _recover_from(self, error: Exception) -> bool:
        """Deal with a failure, and tell whether the work is worth trying again."""
        path = self.path
        if path and (isinstance(error, TimeoutError) or error_name(error).startswith(_LOCKED)):
            if not self.is_locked:
                self._report(
                    f"{path} is locked by another program. Saving waits, and play goes on."
                )
            self.is_locked = True
            return False
        if self._was_replaced():
            return True
        if path and damage.suggests_damage(error):
            try:
                if self._set_aside_if_damaged(path):
                    return True
            except FAILURES as failure:
                error = failure
        self._complain(error)
        return False

    def _set_aside_if_damaged(self, path: Path) -> bool:
        if self._is_sound:
            return False
        with folder_lock(path.parent, _SECONDS_TO_WAIT_AT_OPENING * 5):
            if self._was_replaced():
                return True
            if not damage.is_damaged(path):
                self._is_sound = True
                return False
            self.close()
            self._report(damage.set_aside(path))
        return True

    def _complain(self, error: Exception) -> None:
        cause = str(getattr(error, "strerror", None) or error)
        if cause not in self._complaints:
            self._complaints.add(cause)
            self._report(f"Cannot save games in {self.path}: {cause}. Play goes on.")


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
