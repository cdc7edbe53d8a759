"""Solved tables on disk. One that is missing, damaged, stale or unwritable costs a new solve."""

import contextlib
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.solver import Progress, solve
from ti99roll.system.files import FileError, replace_file

Arrays = Sequence[NDArray[Any]]

_VERSION = 1


def solved_table(
    model: CardModel, folder: Path, progress: Progress, afresh: bool = False
) -> Values:
    path = folder / f"{model.rules.id}.table"
    table = None if afresh else _read(path, model)
    if table is None:
        table = solve(model, progress)
        write_sealed(path, _label(model), [table])
    return table


def _read(path: Path, model: CardModel) -> Values | None:
    table = np.zeros(model.size)
    return table if read_sealed(path, _label(model), [table]) else None


def _label(model: CardModel) -> str:
    return f"ti99roll-table {_VERSION} {model.fingerprint}"


def _seal(label: str, arrays: Arrays) -> bytes:
    """A first line that only this label and these values give."""
    checksum = 0
    for array in arrays:
        checksum = zlib.crc32(array.view(np.uint8).data, checksum)
    return f"{label} {checksum}\n".encode()


def read_sealed(path: Path, label: str, arrays: Arrays) -> bool:
    """Fill the arrays from a file, and say whether it was sound. If not, they may hold anything."""
    try:
        with path.open("rb") as file:
            seal = file.readline(100)
            size = sum(file.readinto(array.view(np.uint8).data) for array in arrays)
    except OSError:
        return False
    return size == sum(array.nbytes for array in arrays) and seal == _seal(label, arrays)


def write_sealed(path: Path, label: str, arrays: Arrays) -> None:
    with contextlib.suppress(OSError, FileError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, [_seal(label, arrays), *(array.view(np.uint8).data for array in arrays)])
