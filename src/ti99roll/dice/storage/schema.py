"""The database's tables, and the steps that lead from each version to the next.

All of the program's SQL keeps to SQLite 3.7.15, the oldest with which Python 3.11 can be built.
"""

import filecmp
import sqlite3
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from ti99roll.system.files import RefusedFileError, temporary_file

TABLES = ("games", "results")  # that are rescued from a damaged file
_OTHER_TABLES = ("summaries", "feats", "celebrations")

# A game's document is the truth. Its results are worked out from it whenever it is saved, so that
# the records need not replay every game.
_VERSION_1 = (
    """CREATE TABLE IF NOT EXISTS games (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        checksum INTEGER NOT NULL,
        saved_order INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        document TEXT NOT NULL
    )""",
    "CREATE INDEX IF NOT EXISTS games_by_order ON games (saved_order)",
    """CREATE TABLE IF NOT EXISTS results (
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
    )""",
    "CREATE INDEX IF NOT EXISTS results_by_total ON results (game, assisted, total DESC)",
    "CREATE INDEX IF NOT EXISTS results_by_person ON results (game, person)",
)
# Documents may be of the export's version 2, and `results.assisted` is each person's own. No
# row changes: an old document says that it is one, and its mark was rightly everyone's. So every
# checksum still holds, for the games in unsaved/ and for an older program that has the file open.
_VERSION_2 = ()
# A `person` has no spaces around it, which an edited export could once bring in.
TRIM_PERSONS = "UPDATE results SET person = TRIM(person) WHERE person <> TRIM(person)"
_VERSION_3 = (
    TRIM_PERSONS,
    # Files of the earlier versions have these two partial indexes, which need SQLite 3.8.
    "DROP INDEX IF EXISTS unfinished_games",
    "DROP INDEX IF EXISTS unreviewed_results",
    "CREATE INDEX IF NOT EXISTS games_by_state ON games (finished, saved_order)",
    "CREATE INDEX IF NOT EXISTS results_by_mistakes ON results (game, mistakes, key)",
    "CREATE INDEX IF NOT EXISTS results_by_seed ON results (seed, game)",
)
# A finished game has a summary, and a row for each feat of a person with no help and no repeat.
# The games of earlier versions get theirs when they are first needed, since that replays them.
_VERSION_4 = (
    "CREATE TABLE IF NOT EXISTS summaries (key INTEGER PRIMARY KEY, totals TEXT NOT NULL)",
    """CREATE TABLE IF NOT EXISTS feats (
        key INTEGER NOT NULL REFERENCES games,
        person TEXT NOT NULL,
        feat TEXT NOT NULL,
        UNIQUE (key, person, feat)
    )""",
    "CREATE INDEX IF NOT EXISTS feats_by_person ON feats (person, feat, key)",
    """CREATE TABLE IF NOT EXISTS celebrations (
        person TEXT NOT NULL,
        honour TEXT NOT NULL,
        UNIQUE (person, honour)
    )""",
)
# The statements that make each version out of the one before. A new version is one more entry.
MIGRATIONS: list[tuple[str, ...]] = [_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4]


def version_of(connection: sqlite3.Connection, path: Path | None) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise RefusedFileError(
            f"{path} is from a newer version of ti99roll (format {version}), and is left untouched"
        )
    return max(version, 0)


def bring_up_to_date(connection: sqlite3.Connection, path: Path | None) -> None:
    """Migrate the database in one transaction, after putting a copy of an older file beside it."""
    if version_of(connection, path) == len(MIGRATIONS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = version_of(connection, path)  # another program may have been quicker
        if path and 0 < version < len(MIGRATIONS):
            _require_sound(connection)
            connection.execute(f"PRAGMA user_version = {version}")  # a read-only file stops here
            _keep_copy(path, version)
        for statement in chain(*MIGRATIONS[version:]):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _keep_copy(path: Path, version: int) -> None:
    """Copy the file before a migration.

    An earlier copy that differs may hold other games, and stays.
    """
    copy, number = path.with_stem(f"{path.stem}.version-{version}"), 1
    with temporary_file(copy.with_name(f"{copy.name}.part")) as draft:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            source.backup(target)
        while copy.exists() and not filecmp.cmp(draft, copy, shallow=False):
            number += 1
            copy = path.with_stem(f"{path.stem}.version-{version}-{number}")
        draft.replace(copy)


def _require_sound(connection: sqlite3.Connection) -> None:
    """Refuse to migrate a damaged file, which is to be set aside just as it was found."""
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        error = sqlite3.DatabaseError("database disk image is malformed")
        error.sqlite_errorname = "SQLITE_CORRUPT"
        raise error


def lacks_columns(connection: sqlite3.Connection) -> bool:
    """Tell whether a table or column that the file's own version must have is gone."""
    with closing(sqlite3.connect(":memory:")) as model:
        for statement in chain(*MIGRATIONS[: version_of(connection, None)]):
            with suppress(sqlite3.Error):  # a mistake of ours says nothing about the file
                model.execute(statement)
        return not _columns(model) <= _columns(connection)


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return {
        (table, column)
        for table in (*TABLES, *_OTHER_TABLES)
        for _, column, *_ in connection.execute(f"PRAGMA table_info({table})")
    }
