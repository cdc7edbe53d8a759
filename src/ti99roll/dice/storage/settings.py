"""The settings, and how each is read from what a person wrote."""

from collections.abc import Callable
from typing import NamedTuple

from ti99roll.dice.rules.setup import Seat, parse_seats
from ti99roll.machine.knobs import FULL_VOLUME, USUAL_VOLUME
from ti99roll.machine.television.television import (
    USUAL_WINDOW,
    read_glass,
    read_overscan,
    read_signal,
    read_size,
    read_standard,
)
from ti99roll.system.values import read_choice, read_number, read_switch, wrong_value

PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.5, "none": 0.0}  # multiply an animation's length
CONTRASTS = ("normal", "high")
EDITIONS = ("cartridge", "1983", "1983-uk")
SPEECHES = ("off", "moments", "all")


class Tutor(NamedTuple):
    name: str  # of the person who has it
    points: int  # that a move may cost without a warning

    def __str__(self) -> str:
        return f"{self.name}:{self.points}"


class Settings(NamedTuple):
    standard: str = "ntsc"
    overscan: int = 0
    tube: bool | None = None  # until a person chooses, it is on in the window only
    volume: int = USUAL_VOLUME
    speed: str = "normal"
    window: tuple[int, int] = USUAL_WINDOW
    players: tuple[Seat, ...] = ()
    contrast: str = "normal"
    signal: str = "clean"
    glass: str = "curved"
    edition: str = "cartridge"
    speech: str = "moments"
    tutors: tuple[Tutor, ...] = ()
    caution: bool = True  # the window asks before a slip


def read_edition(value: object) -> str:
    return read_choice(value, EDITIONS)


def read_speech(value: object) -> str:
    return read_choice(value, SPEECHES)


def _read_list(value: object, example: str) -> list[str]:
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise wrong_value(value, f"a list of names, such as {example}")
    return items


def _read_players(value: object) -> tuple[Seat, ...]:
    names = _read_list(value, '["ANN", "cpu:novice"]')
    return parse_seats(names) if names else ()


def _read_tutors(value: object) -> tuple[Tutor, ...]:
    tutors = []
    for item in _read_list(value, '["ANN:3"]'):
        name, _, points = item.rpartition(":")
        if not name.strip():
            raise wrong_value(item, 'a name and some points, such as "ANN:3"')
        tutors.append(Tutor(name.strip(), read_number(points, 1, 99)))
    return tuple(tutors)


READERS: dict[str, Callable[[object], object]] = {
    "standard": read_standard,
    "overscan": read_overscan,
    "tube": read_switch,
    "signal": read_signal,
    "glass": read_glass,
    "volume": lambda value: read_number(value, 0, FULL_VOLUME),
    "speed": lambda value: read_choice(value, PACES),
    "contrast": lambda value: read_choice(value, CONTRASTS),
    "edition": read_edition,
    "speech": read_speech,
    "caution": read_switch,
    "window": read_size,
    "players": _read_players,
    "tutors": _read_tutors,
}
