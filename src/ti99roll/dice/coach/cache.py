"""Keeps solved tables on disk. One that is missing, damaged or stale is solved again."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.solver import Progress, solve
from ti99roll.system.files import drafting

Arrays = Sequence[NDArray[Any]]

_VERSION = 1


def solved_table(
    model: CardModel, folder: Path, progress: Progress, afresh: bool = False
) -> Values:
    """Return the points still to come from every card, from the cache unless `afresh`."""
    path, label = folder / f"{model.rules.id}.table", f"table {_VERSION} {model.fingerprint}"
    table = np.zeros(model.size)
    if afresh or not load_arrays(path, label, [table]):
        table = solve(model, progress)
        save_arrays(path, label, [table])
    return table


def load_arrays(path: Path, label: str, arrays: Arrays) -> bool:
    """Fill the arrays from a file with this label, and tell whether that worked.

    If it did not, they may hold anything.
    """
    try:
        with path.open("rb") as file, np.load(file) as saved:
            for number, array in enumerate(arrays):
                np.copyto(array, saved[f"arr_{number}"], casting="no")
            return str(saved["label"]) == label
    except Exception:  # numpy and zipfile raise a dozen kinds for a damaged file
        return False


def save_arrays(path: Path, label: str, arrays: Arrays) -> None:
    """Write the file whole, or not at all if the cache cannot be written."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafting(path.with_name(f"{path.name}.{os.getpid()}.part")) as draft:
            with draft.open("wb") as file:
                np.savez(file, *arrays, label=label)
            draft.replace(path)
