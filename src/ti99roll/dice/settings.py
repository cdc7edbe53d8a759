"""The dice cartridge's own settings. The machine's are in `Television` and `Knobs`."""

import re
from typing import NamedTuple

from ti99roll.dice.rules.setup import Seat, parse_seats, person
from ti99roll.machine.knobs import MACHINE_SETTINGS
from ti99roll.system.setting import OFF_AND_ON, Line, Setting, settings_of
from ti99roll.system.values import read_choice, read_number, wrong_value

ANIMALS = ("fox", "frog", "bear", "panda", "cat", "rabbit")

_TUTOR_LIMITS = (10, 3, 1)  # from lenient to strict
_PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.5, "none": 0.0}


class Tutor(NamedTuple):
    """A person's wish to be warned of costly moves."""

    name: str  # of the person who has it
    points: int  # that a move may cost without a warning

    def __str__(self) -> str:
        return f"{self.name}:{self.points}"


class Animal(NamedTuple):
    """The face that a person has chosen for themselves."""

    name: str  # of the person
    kind: str

    def __str__(self) -> str:
        return f"{self.name}:{self.kind}"


def _read_list(value: object, example: str) -> list[str]:
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise wrong_value(value, f"a list of names, such as {example}")
    return items


def _read_players(value: object) -> tuple[Seat, ...]:
    if isinstance(value, tuple):  # the game's own, since a file holds lists
        return value
    names = _read_list(value, '["ANN", "cpu:novice"]')
    return parse_seats(names) if names else ()


def _read_tutors(value: object) -> tuple[Tutor, ...]:
    if isinstance(value, tuple):
        return value
    tutors = []
    for item in _read_list(value, '["ANN:3", "BOB:1"]'):
        name, _, points = item.rpartition(":")
        if not name.strip() or re.search(r":\s*\d+[\s,;]", name):
            raise wrong_value(item, 'one name and its points, such as "ANN:3"')
        tutors.append(Tutor(name.strip(), read_number(points, 1, 99)))
    return tuple(tutors)


def _read_animals(value: object) -> tuple[Animal, ...]:
    if isinstance(value, tuple):
        return value
    animals = []
    for item in _read_list(value, '["ANN:fox", "BOB:frog"]'):
        name, _, kind = item.rpartition(":")
        if not name.strip():
            raise wrong_value(item, 'a name and an animal, such as "ANN:fox"')
        animals.append(Animal(name.strip(), read_choice(kind, ANIMALS)))
    return tuple(animals)


class Settings:
    """The settings that belong to the games, in the order in which OPTIONS lists them."""

    speed = Setting("normal", _PACES, Line("ANIMATION", "HOW FAST THE GAME MOVES"))
    contrast = Setting("normal", ("normal", "high"), Line("CONTRAST", "HIGH IS WHITE ON BLACK"))
    edition = Setting(
        "cartridge",
        ("cartridge", "1983", "1983-uk"),
        Line("EDITION", "1983 IS PLAIN ROLL FIVE"),
        flag="the look of Roll Five's table",
    )
    speech = Setting(
        "moments",
        ("off", "moments", "all"),
        Line("SPEECH", "HOW MUCH THE GAME TALKS"),
        flag="how much the Speech Synthesizer says",
    )
    caution = Setting(True, OFF_AND_ON, Line("WARNINGS", "ASKS BEFORE A LIKELY SLIP"))
    players = Setting[tuple[Seat, ...]]((), read=_read_players)  # those last seated
    tutors = Setting[tuple[Tutor, ...]]((), read=_read_tutors)
    animals = Setting[tuple[Animal, ...]]((), read=_read_animals)

    @property
    def pace(self) -> float:
        """The number by which an animation's length is multiplied."""
        return _PACES[self.speed]

    def chosen_animal(self, name: str) -> str | None:
        return next((each.kind for each in self.animals if person(each.name) == person(name)), None)

    def with_animal(self, name: str, kind: str) -> tuple[Animal, ...]:
        """Return the animals, with this one as this person's."""
        others = [each for each in self.animals if person(each.name) != person(name)]
        return (*others, Animal(name, kind))

    def tutors_limit(self, name: str) -> int | None:
        """Return the points that this person's moves may cost unwarned, or None with no tutor."""
        return next(
            (each.points for each in self.tutors if person(each.name) == person(name)), None
        )

    def with_next_tutor(self, name: str) -> tuple[Tutor, ...]:
        """Return the tutors with this person's one step stricter. After the last comes none."""
        limit = self.tutors_limit(name)
        stricter = [Tutor(name, step) for step in _TUTOR_LIMITS if limit is None or step < limit]
        others = [each for each in self.tutors if person(each.name) != person(name)]
        return (*others, *stricter[:1])


ALL_SETTINGS = MACHINE_SETTINGS | settings_of(Settings)
