"""Solved tables on disk. One that is missing, damaged, stale or unwritable costs a new solve."""

import contextlib
import os
import zlib
from pathlib import Path

import numpy as np

from ti99roll.dice.coach.hands import Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.solver import Progress, solve

_VERSION = 1


def solved_table(
    model: CardModel, folder: Path, progress: Progress, afresh: bool = False
) -> Values:
    path = folder / f"{model.rules.id}.table"
    table = None if afresh else _read(path, model)
    if table is None:
        table = solve(model, progress)
        _write(path, model, table)
    return table


def _seal(model: CardModel, table: Values) -> bytes:
    """A first line that only these rules and these values give."""
    return f"ti99roll-table {_VERSION} {model.fingerprint} {zlib.crc32(table.data)}\n".encode()


def _read(path: Path, model: CardModel) -> Values | None:
    table = np.zeros(model.size)
    try:
        with path.open("rb") as file:
            seal = file.readline(100)
            size = file.readinto(table.data)
    except OSError:
        return None
    return table if size == table.nbytes and seal == _seal(model, table) else None


def _write(path: Path, model: CardModel, table: Values) -> None:
    draft = path.with_suffix(f".{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_seal(model, table) + table.tobytes())
        draft.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()
