"""What is settled before a game's first move: the rules, the seats and the dice."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from ti99roll.dice.rules.dice import MAX_SEED, Hand
from ti99roll.dice.rules.variants import Rules

MAX_SEATS = 4
CHAMPION = "champion"
LEVELS = ("novice", "regular", "perfect", CHAMPION)
COMPUTER_PREFIX = "cpu:"


class Seat(NamedTuple):
    """One player at the table: a person, or a computer of some level."""

    name: str
    level: str = ""  # empty for a person

    def __str__(self) -> str:
        return COMPUTER_PREFIX + self.level if self.level else self.name


class Setup(NamedTuple):
    """All that is needed to start a game, and to give it the same dice again."""

    rules: Rules
    seats: tuple[Seat, ...]
    seed: int
    loaded: Hand = ()  # used up by the dice that roll before the seed takes over


def default_name(seat: int) -> str:
    return f"PLAYER {seat + 1}"


def check_seats(seats: Sequence[Seat]) -> None:
    check_seat_count(len(seats))
    for number, (name, level) in enumerate(seats, start=1):
        if not name.strip():
            raise ValueError(f"player {number} has no name")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise ValueError(f"the name {name!r} has a character that is not text")
        if level:
            _check_level(level)


def check_seat_count(count: int) -> None:
    if not 1 <= count <= MAX_SEATS:
        raise ValueError(f"a game seats 1 to {MAX_SEATS} players, not {count}")


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise ValueError(f"a game number is 0 to {MAX_SEED}, not {seed}")


def name_computers(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Call a lone computer CPU, and number several by their seats."""
    several = sum(bool(seat.level) for seat in seats) > 1
    return tuple(
        Seat(f"CPU {number}" if several else "CPU", seat.level) if seat.level else seat
        for number, seat in enumerate(seats, start=1)
    )


def parse_seats(entries: Sequence[str]) -> tuple[Seat, ...]:
    """Read names, among which "cpu:LEVEL" is a computer player."""
    seats = name_computers([_parse_seat(entry.strip()) for entry in entries])
    check_seats(seats)
    return seats


def read_players(text: str) -> tuple[Seat, ...]:
    """Read a count of people, or names between commas."""
    if not re.fullmatch(r"\s*[-+]?[0-9]{1,12}\s*", text):
        return parse_seats(text.split(","))
    check_seat_count(int(text))
    return tuple(Seat(default_name(seat)) for seat in range(int(text)))


def _parse_seat(entry: str) -> Seat:
    if not entry.lower().startswith(COMPUTER_PREFIX):
        return Seat(entry)
    level = entry[len(COMPUTER_PREFIX) :].strip().lower()
    _check_level(level)
    return Seat("", level)


def _check_level(level: str) -> None:
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level; the levels are {', '.join(LEVELS)}")


def person(name: str) -> str:
    """Return the form by which names are compared, in which Ann and ANN are one player."""
    return unicodedata.normalize("NFC", name).casefold().strip(" ")
