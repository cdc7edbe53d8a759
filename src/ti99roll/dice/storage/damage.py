"""Tells a damaged database from any other failure, and saves what can be saved of one."""

import contextlib
import shutil
import sqlite3
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path

from ti99roll.dice.storage.connecting import FAILURES, connect, error_name, open_connection
from ti99roll.dice.storage.game_file import parse_match
from ti99roll.dice.storage.game_rows import FINISHED, UNFINISHED, StoredAt, is_intact, write_game
from ti99roll.dice.storage.raw_pages import rows_in
from ti99roll.dice.storage.schema import TABLES, TRIM_PERSONS, bring_up_to_date, lacks_columns
from ti99roll.system.files import create_numbered

_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_LEAST_ROW_BYTES = 100  # with its indexes
# The types of a row of `results`, up to `mistakes`, which may be NULL.
_RESULT_TYPES = [int, int, str, str, str, int, int, int, int, int, str]


def suggests_damage(error: Exception) -> bool:
    return isinstance(error, UnicodeDecodeError) or error_name(error).startswith(_SIGNS_OF_DAMAGE)


def is_damaged(path: Path) -> bool:
    """Examine the file itself, since a mistake in one of our statements gives the same errors."""
    try:
        with contextlib.closing(open_connection(path)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return True
            return lacks_columns(connection)
    except FAILURES as error:
        return suggests_damage(error)


def set_aside(path: Path) -> str:
    """Rename the file, start a new one with the games that can be read, and say what was done."""
    aside = create_numbered(path.parent, path.stem + ".damaged-{}" + path.suffix)
    try:
        path.replace(aside)
    except PermissionError:  # Windows will not rename a file that another program has open
        _copy_and_empty(path, aside)
    except OSError:
        aside.unlink()
        raise
    else:
        for suffix in ("-wal", "-shm"):
            with contextlib.suppress(FileNotFoundError):
                Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
    with contextlib.closing(connect(path, seconds_to_wait=1)) as fresh, fresh:
        if not _copy_readable_rows(aside, fresh):
            _copy_rows_from_pages(aside, fresh)
        finished_keys = "SELECT key FROM games WHERE finished = ?"
        fresh.execute(f"DELETE FROM results WHERE key NOT IN ({finished_keys})", (FINISHED,))
        fresh.execute(TRIM_PERSONS)  # the damaged file may be of an earlier version
        _rebuild_lost_results(fresh)
        _copy_feats(aside, fresh)
        kept = _count_games(fresh)
    return f"The saved games were damaged. {kept} The file is set aside as {aside}"


def _count_games(fresh: sqlite3.Connection) -> str:
    rows = fresh.execute("SELECT finished, document, checksum FROM games")
    counts = Counter(state for state, document, checksum in rows if is_intact(document, checksum))
    return f"Games kept: {counts[FINISHED]} finished and {counts[UNFINISHED]} unfinished."


def _copy_and_empty(path: Path, aside: Path) -> None:
    """Copy the file aside and empty it, under the write lock so that it agrees with its log."""
    log, copied_log = Path(f"{path}-wal"), Path(f"{aside}-wal")
    try:
        with contextlib.closing(open_connection(path, 1)) as damaged:
            damaged.execute("PRAGMA writable_schema = ON")
            damaged.execute("BEGIN IMMEDIATE")
            shutil.copyfile(path, aside)
            with contextlib.suppress(FileNotFoundError):
                shutil.copyfile(log, copied_log)
            damaged.rollback()
            (page_size,) = damaged.execute("PRAGMA page_size").fetchone()
            with contextlib.closing(open_connection(":memory:")) as empty:
                empty.execute(f"PRAGMA page_size = {page_size}")  # or the backup is refused
                bring_up_to_date(empty, None)
                empty.backup(damaged)
    except FAILURES:
        aside.unlink()
        copied_log.unlink(missing_ok=True)
        raise


def _copy_readable_rows(damaged: Path, fresh: sqlite3.Connection) -> bool:
    """Copy row by row, since a scan would stop at the first bad page. Tell whether all came."""
    is_complete = True
    with contextlib.closing(open_connection(damaged)) as source:
        source.execute("PRAGMA writable_schema = ON")  # or a file that is cut short is refused
        for table in TABLES:
            last_rowid = damaged.stat().st_size // _LEAST_ROW_BYTES
            with contextlib.suppress(*FAILURES):
                last_rowid = source.execute(f"SELECT MAX(rowid) FROM {table}").fetchone()[0] or 0
            for rowid in range(1, min(last_rowid, damaged.stat().st_size) + 1):
                try:
                    for row in source.execute(f"SELECT * FROM {table} WHERE rowid = ?", (rowid,)):
                        _insert(fresh, table, rowid, row)
                except FAILURES:
                    is_complete = False
    return is_complete


def _copy_rows_from_pages(damaged: Path, fresh: sqlite3.Connection) -> None:
    """Add the rows that SQLite could not reach. Where a page has a stale copy, the later wins."""
    games, results = [], []
    for rowid, row in rows_in(damaged.read_bytes()):
        match row:
            case [None, int(checksum), int(order), int(state), str(document)]:
                if is_intact(document, checksum):
                    games.append((order, state, rowid, checksum, document))
            case [*columns, _] if list(map(type, columns)) == _RESULT_TYPES:
                results.append((rowid, row))
    for order, state, key, checksum, document in sorted(games, reverse=True):
        _insert(fresh, "games", key, (key, checksum, order, state, document))
    for rowid, row in sorted(results, key=itemgetter(0), reverse=True):
        _insert(fresh, "results", rowid, row)


def _copy_feats(damaged: Path, fresh: sqlite3.Connection) -> None:
    """Keep the feats that can be read. A replay would not find the rivals beaten in a race."""
    insert = (
        "INSERT OR IGNORE INTO feats"
        " SELECT key, person, ? FROM results WHERE key = ? AND person = ?"
    )
    with contextlib.suppress(*FAILURES), contextlib.closing(open_connection(damaged)) as source:
        source.execute("PRAGMA writable_schema = ON")
        for row in source.execute("SELECT feat, key, person FROM feats"):
            fresh.execute(insert, row)


def _insert(fresh: sqlite3.Connection, table: str, rowid: int, row: Sequence[object]) -> None:
    """Add a row that is not there yet. It keeps its rowid, by which results are ordered."""
    columns = ", ".join(name for _, name, *_ in fresh.execute(f"PRAGMA table_info({table})"))
    marks = ", ".join("?" * len(row))
    insert = f"INSERT OR IGNORE INTO {table} (rowid, {columns}) VALUES (?, {marks})"
    fresh.execute(insert, (rowid, *row))


def _rebuild_lost_results(fresh: sqlite3.Connection) -> None:
    """Work lost results out again from their games. Only their dates cannot be recovered."""
    lacking = (
        "SELECT key, checksum, document FROM games"
        " WHERE finished = ? AND key NOT IN (SELECT key FROM results)"
    )
    for key, checksum, document in fresh.execute(lacking, (FINISHED,)).fetchall():
        if is_intact(document, checksum):
            with contextlib.suppress(ValueError):
                write_game(fresh, parse_match(document), StoredAt(key, checksum))
