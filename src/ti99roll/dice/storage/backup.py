"""The copy of a database that is put beside it before it is migrated."""

import filecmp
import sqlite3
from contextlib import closing, suppress
from pathlib import Path


def keep_copy(path: Path, version: int) -> None:
    """A copy gets its name only when it is whole. The caller holds the database's write lock."""
    draft = path.with_name(f"{path.stem}.version-{version}{path.suffix}.part")
    draft.unlink(missing_ok=True)  # a killed program's
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            source.backup(target)
        draft.replace(_name_for(draft, path, version))
    finally:
        with suppress(OSError):
            draft.unlink()


def _name_for(draft: Path, path: Path, version: int) -> Path:
    """An earlier copy that differs is kept, since it may hold games that this one lacks."""
    copy, number = path.with_stem(f"{path.stem}.version-{version}"), 1
    while copy.exists() and not filecmp.cmp(draft, copy, shallow=False):
        number += 1
        copy = path.with_stem(f"{path.stem}.version-{version}-{number}")
    return copy
