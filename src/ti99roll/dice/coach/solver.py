"""Exact dynamic programming: the points still to come from every card, with perfect play.

Solved tables are kept in a cache. One that is missing, damaged or stale is solved again.
"""

import contextlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.coach.hands import Ints, Values
from ti99roll.dice.coach.models import CardModel
from ti99roll.dice.coach.turn import Turn
from ti99roll.system.files import temporary_file

Progress = Callable[[float], None]  # told the share of the work that is done

_VALUES_A_BATCH = 100_000  # more would outgrow the processor's cache
_TOLERANCE = 1e-7

Arrays = Sequence[NDArray[Any]]

_CACHE_VERSION = 1


def solve(model: CardModel, progress: Progress) -> Values:
    """Return a table of the points still to come, indexed by a card's code."""
    table = np.zeros(model.size)
    layers = model.layers()
    total, done = sum(map(len, layers)), 0
    batch_size = _VALUES_A_BATCH // len(model.space.hands)

    def expected(codes: Ints) -> Values:
        return Turn(model, codes[np.newaxis], lambda cards: table.take(cards[0])).expected

    for layer in layers:
        for start in range(0, len(layer), batch_size):
            codes = layer[start : start + batch_size]
            table[codes] = expected(codes)
            _settle_repeats(table, codes[model.may_repeat(codes)], expected)
            done += len(codes)
            progress(done / total)
    return table


def _settle_repeats(table: Values, codes: Ints, expected: Callable[[Ints], Values]) -> None:
    """Find the fixed point for the cards that can repeat, which depend on their own value.

    The dependence is made of straight pieces, which the secant method crosses in a few steps.
    """
    last_guess, last_error = np.zeros(len(codes)), table[codes]
    while len(codes):
        guess = table[codes]
        error = expected(codes) - guess
        unsettled = abs(error) > _TOLERANCE
        codes, guess, error = codes[unsettled], guess[unsettled], error[unsettled]
        slope = (error - last_error[unsettled]) / (guess - last_guess[unsettled])
        table[codes] = guess - error / slope
        last_guess, last_error = guess, error


def solved_table(
    model: CardModel, folder: Path, progress: Progress, afresh: bool = False
) -> Values:
    """Return the points still to come from every card, from the cache unless `afresh`."""
    path, label = folder / f"{model.rules.id}.table", f"{_CACHE_VERSION} {model.fingerprint}"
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
        with temporary_file(path.with_name(f"{path.name}.{os.getpid()}.part")) as draft:
            with draft.open("wb") as file:
                np.savez(file, *arrays, label=label)
            draft.replace(path)
