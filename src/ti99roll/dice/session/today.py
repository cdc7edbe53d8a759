"""The game of each day: which game that is, who has played it, and on how many days in a row."""

from dataclasses import dataclass
from functools import cached_property

from ti99roll.dice.rules.setup import Seat, Setup, default_name, person
from ti99roll.dice.rules.variants import GAMES, RollFive
from ti99roll.dice.session.dealer import number_of, todays_number
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.record_book import RecordBook
from ti99roll.dice.storage.records import ListedGame, SeatResult
from ti99roll.system import calendar
from ti99roll.system.calendar import ONE_DAY, Day

RULES = GAMES[RollFive.id]

_UNFINISHED_SEARCHED = 20
_FIRST_DAY = Day(1983, 1, 1)  # a smaller game number is only a number


@dataclass
class Entrant:
    """A person of the household, who may or may not have played today's game."""

    name: str
    played: SeatResult | None  # their first go
    unfinished: ListedGame | None
    _records: RecordBook

    @cached_property
    def days(self) -> dict[Day, bool]:
        """The days on which they played that day's game, and for each whether it was fairly."""
        days: dict[Day, bool] = {}
        numbers = number_of(_FIRST_DAY), todays_number()
        for number, date, is_fair in self._records.first_goes_between(
            RULES.id, self.name, *numbers
        ):
            if day := day_played(number, date):
                days[day] = days.get(day) or is_fair
        return days

    @cached_property
    def streak(self) -> int:
        """Their fair days in a row. It is not broken while today's game is yet to be played."""
        today, count = calendar.today(), 0
        latest = today if self.days.get(today) else today - ONE_DAY
        while self.days.get(latest - count * ONE_DAY):
            count += 1
        return count


def is_todays(setup: Setup) -> bool:
    return setup.rules is RULES and setup.seed == todays_number()


def day_of(setup: Setup) -> Day | None:
    """Return the day whose game this is, if it is one. It stays so when it is continued later."""
    day = _day_numbered(setup.seed) if setup.rules is RULES and not setup.loaded else None
    return day if day and _FIRST_DAY <= day <= calendar.today() else None


def day_played(number: int, date: str) -> Day | None:
    """Return a game's day if it was finished then, or on the next, as it may run past midnight."""
    day = _day_numbered(number)
    return day if day and date in (day.isoformat(), (day + ONE_DAY).isoformat()) else None


def _day_numbered(number: int) -> Day | None:
    try:
        return Day(number // 10_000, number // 100 % 100, number % 100)
    except ValueError:
        return None


def first_goes(records: RecordBook, number: int) -> dict[str, SeatResult]:
    """Return each person's first result in the game of one day, the earliest first."""
    goes: dict[str, SeatResult] = {}
    for each in records.with_number(RULES.id, number):
        goes.setdefault(person(each.result.name), each)
    return goes


def household(
    records: RecordBook, library: Library, last_seated: tuple[Seat, ...]
) -> list[Entrant]:
    """List those who have begun today's game, the latest first, and then other known people."""
    played = first_goes(records, todays_number())
    begun = [each for each in library.unfinished(_UNFINISHED_SEARCHED) if is_todays(each.setup)]
    going_on = [(seat.name, each) for each in begun for seat in each.setup.seats if not seat.level]
    known = [
        *(each.result.name for each in reversed(played.values())),
        *(name for name, _ in going_on),
        *records.everyone(),
        *(seat.name for seat in last_seated if not seat.level),
    ]
    names: dict[str, str] = {}
    for name in known or [default_name(0)]:
        names.setdefault(person(name), name)
    unfinished = {person(name): listing for name, listing in reversed(going_on)}
    return [
        Entrant(name, played.get(who), unfinished.get(who), records) for who, name in names.items()
    ]
