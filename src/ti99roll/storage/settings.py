"""The settings, and how each is read from what a person wrote, in a file or as a flag."""

import re
import reprlib
from collections.abc import Callable, Collection
from typing import NamedTuple

from ti99roll.rules.setup import Seat, parse_seats

STANDARD_NAMES = ("ntsc", "pal")
PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.5, "none": 0.0}
PERIOD_OVERSCAN, MOST_OVERSCAN = 12, 16
FULL_VOLUME = 10
_WINDOW_SIDES = range(1, 16_385)
_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


class Settings(NamedTuple):
    standard: str = "ntsc"
    overscan: int = 0
    tube: bool = False
    volume: int = 7
    speed: str = "normal"
    window: tuple[int, int] = (960, 720)
    players: tuple[Seat, ...] = ()


def _word(value: object) -> str:
    return str(value).strip().lower() if isinstance(value, str | int) else ""


def _wrong(value: object, wanted: str) -> ValueError:
    return ValueError(f"{reprlib.repr(value)} is not {wanted}")


def read_choice(value: object, choices: Collection[str]) -> str:
    if _word(value) not in choices:
        raise _wrong(value, f"one of {', '.join(choices)}")
    return _word(value)


def read_standard(value: object) -> str:
    return read_choice(value, STANDARD_NAMES)


def read_overscan(value: object) -> int:
    word = _word(value)
    if word in _SWITCH:
        return PERIOD_OVERSCAN if _SWITCH[word] else 0
    percent = re.fullmatch(r"([0-9]{1,2}) ?%?", word)
    if not percent or int(percent[1]) > MOST_OVERSCAN:
        raise _wrong(value, f"off, on or a whole percentage from 1 to {MOST_OVERSCAN}")
    return int(percent[1])


def _read_switch(value: object) -> bool:
    if _word(value) not in _SWITCH:
        raise _wrong(value, "true or false")
    return _SWITCH[_word(value)]


def _read_volume(value: object) -> int:
    if _word(value) not in map(str, range(FULL_VOLUME + 1)):
        raise _wrong(value, f"a whole number from 0 to {FULL_VOLUME}")
    return int(_word(value))


def _read_window(value: object) -> tuple[int, int]:
    text = "x".join(map(_word, value)) if isinstance(value, list) else _word(value)
    size = re.fullmatch(r"([0-9]{1,5}) ?[x,] ?([0-9]{1,5})", text)
    if not size or any(int(side) not in _WINDOW_SIDES for side in size.groups()):
        raise _wrong(value, "a width and a height, such as [960, 720]")
    return int(size[1]), int(size[2])


def _read_players(value: object) -> tuple[Seat, ...]:
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise _wrong(value, 'a list of names, such as ["ANN", "cpu:novice"]')
    return parse_seats(names) if names else ()


READERS: dict[str, Callable[[object], object]] = {
    "standard": read_standard,
    "overscan": read_overscan,
    "tube": _read_switch,
    "volume": _read_volume,
    "speed": lambda value: read_choice(value, PACES),
    "window": _read_window,
    "players": _read_players,
}
