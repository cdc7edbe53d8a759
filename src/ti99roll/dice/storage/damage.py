"""Tells a damaged database from any other failure, and saves what can be saved of one."""

import contextlib
import re
import shutil
import sqlite3
from pathlib import Path

from ti99roll.dice.storage.connecting import (
    FAILURES,
    connect,
    error_name,
    in_memory,
    open_connection,
)
from ti99roll.dice.storage.game_file import parse_match
from ti99roll.dice.storage.game_rows import Place, is_intact, write_game
from ti99roll.dice.storage.schema import lacks_columns
from ti99roll.system.files import create_numbered

_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_DOCUMENT = re.compile(rb'\{\s*"format"[^\x00-\x09]+?"\]\s*\}')
_LEAST_ROW_BYTES = 100  # with its indexes


def suggests_damage(error: Exception) -> bool:
    return isinstance(error, UnicodeDecodeError) or error_name(error).startswith(_SIGNS_OF_DAMAGE)


def is_damaged(path: Path) -> bool:
    """Ask the file itself, since a mistake in one of our statements gives the same errors."""
    try:
        with contextlib.closing(open_connection(path)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return True
            return lacks_columns(connection)
    except FAILURES as error:
        return suggests_damage(error)


def set_aside(path: Path) -> tuple[Path, int]:
    """Rename the file, and start a new one. Returns its new name, and how many games were saved."""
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
        _copy_readable_rows(aside, fresh)
        if not fresh.execute("SELECT 1 FROM games").fetchone():
            _glean_finished_games(aside, fresh)
        _rebuild_lost_results(fresh)
        count: int = fresh.execute("SELECT COUNT(*) FROM games").fetchone()[0]
    return aside, count


def _copy_and_empty(path: Path, aside: Path) -> None:
    """The copy is made under the write lock, so that the file and its log agree."""
    log, copied_log = Path(f"{path}-wal"), Path(f"{aside}-wal")
    try:
        with contextlib.closing(open_connection(path, 1)) as damaged:
            damaged.execute("PRAGMA writable_schema = ON")
            damaged.execute("BEGIN IMMEDIATE")
            shutil.copyfile(path, aside)
            with contextlib.suppress(FileNotFoundError):
                shutil.copyfile(log, copied_log)
            damaged.rollback()
            with contextlib.closing(in_memory()) as empty:
                empty.backup(damaged)
    except FAILURES:
        aside.unlink()
        copied_log.unlink(missing_ok=True)
        raise


def _copy_readable_rows(damaged: Path, fresh: sqlite3.Connection) -> None:
    """Key by key, since a scan would stop at the first bad page."""
    with contextlib.closing(open_connection(damaged)) as source:
        source.execute("PRAGMA query_only = ON")
        source.execute("PRAGMA writable_schema = ON")  # or a file that is cut short is refused
        for table in ("games", "results"):
            last_key = damaged.stat().st_size // _LEAST_ROW_BYTES
            with contextlib.suppress(*FAILURES):
                last_key = source.execute(f"SELECT MAX(rowid) FROM {table}").fetchone()[0] or 0
            for key in range(1, min(last_key, damaged.stat().st_size) + 1):
                with contextlib.suppress(*FAILURES):
                    for row in source.execute(f"SELECT * FROM {table} WHERE rowid = ?", (key,)):
                        marks = ", ".join("?" * len(row))
                        fresh.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)
    fresh.execute("DELETE FROM results WHERE key NOT IN (SELECT key FROM games)")


def _glean_finished_games(damaged: Path, fresh: sqlite3.Connection) -> None:
    """With the table's first page gone no row can be found, but their text is still there."""
    for document in dict.fromkeys(_DOCUMENT.findall(damaged.read_bytes())):
        with contextlib.suppress(ValueError):
            if (match := parse_match(document.decode())).game.over:
                write_game(fresh, match, Place())


def _rebuild_lost_results(fresh: sqlite3.Connection) -> None:
    """They follow from the games' documents, all but for their dates."""
    lacking = (
        "SELECT key, checksum, document FROM games"
        " WHERE finished = 1 AND key NOT IN (SELECT key FROM results)"
    )
    for key, checksum, document in fresh.execute(lacking).fetchall():
        if is_intact(document, checksum):
            with contextlib.suppress(ValueError):
                write_game(fresh, parse_match(document), Place(key, checksum))
