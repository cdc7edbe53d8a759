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


class Settings(NamedTuple):
    standard: str = "ntsc"
    overscan: int = 0
    tube: bool = False
    volume: int = USUAL_VOLUME
    speed: str = "normal"
    window: tuple[int, int] = USUAL_WINDOW
    players: tuple[Seat, ...] = ()
    contrast: str = "normal"
    signal: str = "clean"
    glass: str = "curved"
    edition: str = "cartridge"
    speech: str = "moments"


def read_edition(value: object) -> str:
    return read_choice(value, EDITIONS)


def read_speech(value: object) -> str:
    return read_choice(value, SPEECHES)


def _read_players(value: object) -> tuple[Seat, ...]:
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise wrong_value(value, 'a list of names, such as ["ANN", "cpu:novice"]')
    return parse_seats(names) if names else ()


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
    "window": read_size,
    "players": _read_players,
}
