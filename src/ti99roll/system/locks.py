"""Lets several running copies of the program take turns in one folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

LOCK_NAME = ".ti99roll.lock"


@contextmanager
def turn_in(folder: Path, seconds_to_wait: float) -> Iterator[None]:
    """An empty database serves as the lock: it works on every system, and a kill releases it."""
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / LOCK_NAME, timeout=seconds_to_wait)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
        yield
