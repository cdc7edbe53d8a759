"""Reads single values from a flag, a settings file or an argument, and writes a few for people."""

import contextlib
import numbers
import re
import reprlib
from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from typing import Any, TypeVar

_SLOWEST, _FASTEST = 0.1, 1000  # times the pace of a real console

_Value = TypeVar("_Value")

SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def as_word(value: object) -> str:
    """Turn text or a whole number into lower-case text with no stray spaces, and all else to ""."""
    return str(value).strip().lower() if isinstance(value, str | numbers.Integral) else ""


def wrong_value(value: object, wanted: str) -> ValueError:
    """Make the error for a value that is not what was wanted."""
    return ValueError(f"{reprlib.repr(value)} is not {wanted}")


def read_choice(value: object, choices: Collection[str]) -> str:
    if as_word(value) not in choices:
        raise wrong_value(value, f"one of {', '.join(choices)}")
    return as_word(value)


def read_switch(value: object) -> bool:
    if as_word(value) not in SWITCH:
        raise wrong_value(value, "true or false")
    return SWITCH[as_word(value)]


def read_number(value: object, lowest: int, highest: int) -> int:
    word = as_word(value)
    if not re.fullmatch(r"[0-9]{1,12}", word) or not lowest <= int(word) <= highest:
        raise wrong_value(value, f"a whole number from {lowest} to {highest}")
    return int(word)


def read_argument(name: str, read: Callable[..., _Value], value: object, *limits: Any) -> _Value:
    """Read an argument of a public function, and name it in any error."""
    try:
        return read(value, *limits)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def check_kind(name: str, value: object, kind: Any, wanted: str) -> None:
    """Raise TypeError unless a public function's argument is an instance of `kind`."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def read_speed(value: Any) -> float:
    """Read how many times faster than a real console BASIC is to run."""
    with contextlib.suppress(ValueError):
        if _SLOWEST <= (speed := float(value)) <= _FASTEST:
            return speed
    raise ValueError(f"{reprlib.repr(value)} is not from {_SLOWEST} to {_FASTEST}")


def runs_of(numbers: Iterable[int]) -> list[list[int]]:
    """Sort numbers into runs with no gap, so that 7, 3, 8 give [3] and [7, 8]."""
    groups = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]


def clock_time(seconds: float) -> str:
    """Write a length of time in minutes and seconds, as 3:07."""
    return "{}:{:02}".format(*divmod(int(seconds), 60))
