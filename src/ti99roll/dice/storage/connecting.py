"""Opens the database file in the way that its disk allows."""

import contextlib
import os
import sqlite3
from pathlib import Path
from urllib.parse import quote

from ti99roll.dice.storage.schema import bring_up_to_date, version_of

# SQLite's complaint about a damaged schema may quote bytes that Python cannot decode.
FAILURES = (sqlite3.DatabaseError, UnicodeDecodeError, OSError)

_NO_SHARED_MEMORY = ("SQLITE_CANTOPEN", "SQLITE_IOERR_SHM", "SQLITE_READONLY")


def error_name(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


def open_connection(address: Path | str, seconds_to_wait: float = 0) -> sqlite3.Connection:
    is_uri = isinstance(address, str)
    # Only one thread uses it, but the one that collects garbage may close it.
    connection = sqlite3.connect(
        address, timeout=seconds_to_wait, uri=is_uri, check_same_thread=False
    )
    # A damaged byte in one game then fails that game's checksum, and no more.
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def connect(path: Path, seconds_to_wait: float) -> sqlite3.Connection:
    """Open the database for writing, and bring it up to date.

    The write-ahead log survives a kill without making each move wait for the disk. It needs shared
    memory, though, so on a network share the plain journal serves instead.
    """
    try:
        return _connect(path, seconds_to_wait, "WAL")
    except sqlite3.OperationalError as error:
        if not error_name(error).startswith(_NO_SHARED_MEMORY):
            raise
    with contextlib.closing(open_connection(path, seconds_to_wait)) as connection:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # reads a log without sharing it
        version_of(connection, path)
        connection.execute("PRAGMA journal_mode = DELETE")
    return _connect(path, seconds_to_wait, "DELETE")


def _connect(path: Path, seconds_to_wait: float, journal: str) -> sqlite3.Connection:
    connection = open_connection(path, seconds_to_wait)
    try:
        version_of(connection, path)
        # Two programs may race to switch it, and the loser does as well without trying again.
        with contextlib.suppress(sqlite3.OperationalError):
            connection.execute(f"PRAGMA journal_mode = {journal}")
        connection.execute("PRAGMA synchronous = NORMAL")
        bring_up_to_date(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def in_memory() -> sqlite3.Connection:
    memory = open_connection(":memory:")
    bring_up_to_date(memory, None)
    return memory


def snapshot_of(path: Path, is_locked: bool) -> sqlite3.Connection:
    """Make a read-only copy in memory of a file that cannot be opened for writing."""
    memory = open_connection(":memory:")
    try:
        if os.path.lexists(path):
            try:  # this way reads the log that a killed program left
                _copy(path, "mode=rw", "NORMAL" if is_locked else "EXCLUSIVE", memory)
            except FAILURES:
                if is_locked:
                    raise
                _copy(path, "mode=ro&immutable=1", "EXCLUSIVE", memory)  # for a read-only disk
        bring_up_to_date(memory, None)
        memory.execute("PRAGMA query_only = ON")
    except BaseException:
        memory.close()
        raise
    return memory


def _copy(path: Path, options: str, locking: str, memory: sqlite3.Connection) -> None:
    address = f"{file_uri(os.path.realpath(path))}?{options}"
    with contextlib.closing(open_connection(address)) as source:
        source.execute(f"PRAGMA locking_mode = {locking}")
        source.execute("BEGIN")
        version_of(source, path)  # fails if readers are locked out, where a backup would wait
        source.backup(memory)


def file_uri(path: str, separator: str = os.sep) -> str:
    """Turn a path into a URI. SQLite takes no host, so a share's server stays in the path."""
    slashed = path.replace(separator, "/")
    return "file://" + quote(os.fsencode(slashed if slashed[0] == "/" else f"/{slashed}"), "/:")
