"""Today's game: who has played it, their streaks, and what the computers make of the same dice."""

from typing import NamedTuple

from ti99roll.dice.coach.advice import LEVEL_NAMED, Coach
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.setup import LEVELS, Seat, Setup, default_name, person
from ti99roll.dice.rules.variants import GAMES, RollFive
from ti99roll.dice.session.dealer import number_of, todays_number
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.record_book import RecordBook
from ti99roll.dice.storage.records import ListedGame, SeatResult
from ti99roll.machine.jobs import Progress
from ti99roll.system import calendar
from ti99roll.system.calendar import ONE_DAY, Day

RULES = GAMES[RollFive.id]

_UNFINISHED_SEARCHED = 20


class Entrant(NamedTuple):
    """A person on the list of today's game, who may or may not have played it."""

    name: str
    played: SeatResult | None  # their first go
    unfinished: ListedGame | None
    streak: int


def is_todays(setup: Setup) -> bool:
    return setup.rules is RULES and setup.seed == todays_number()


def household(
    records: RecordBook, library: Library, last_seated: tuple[Seat, ...], most: int
) -> list[Entrant]:
    """List those who have begun today's game, the latest first, and then other known people."""
    played = records.with_number(RULES.id, todays_number())
    begun = [each for each in library.unfinished(_UNFINISHED_SEARCHED) if is_todays(each.setup)]
    going_on = [(seat.name, each) for each in begun for seat in each.setup.seats if not seat.level]
    known = [
        *(each.result.name for each in reversed(played)),
        *(name for name, _ in going_on),
        *records.everyone(),
        *(seat.name for seat in last_seated if not seat.level),
    ]
    names: dict[str, str] = {}
    for name in known or [default_name(0)]:
        names.setdefault(person(name), name)
    return [
        Entrant(
            name,
            next((each for each in played if person(each.result.name) == who), None),
            next((listing for each, listing in going_on if person(each) == who), None),
            streak_of(records, name),
        )
        for who, name in list(names.items())[:most]
    ]


def streak_of(records: RecordBook, name: str) -> int:
    """Count the days in a row on which a person played that day's game fairly, up to today.

    A streak is not broken while today's game is yet to be played.
    """
    ends = {
        (each.seed, each.date) for each in records.numbered_by_date(RULES.id, name) if each.is_fair
    }

    def has_played(day: Day) -> bool:  # a game may run past midnight
        return any((number_of(day), end.isoformat()) in ends for end in (day, day + ONE_DAY))

    today, days = calendar.today(), 0
    latest = today if has_played(today) else today - ONE_DAY
    while has_played(latest - days * ONE_DAY):
        days += 1
    return days


def rivals_scores(coach: Coach, seed: int, seat: int, progress: Progress) -> list[int]:
    """Play this seat's dice at each level of computer. Alone, a champion plays for points."""
    scores = {}
    for level in LEVELS:
        if LEVEL_NAMED[level] not in scores:
            game = Game.start(Setup(RULES, (Seat("CPU", level),) * (seat + 1), seed))
            while not game.over:
                if game.player == seat:
                    moves = coach.computer_moves(game)
                else:  # what the other seats do changes none of its dice
                    moves = [Score(next(iter(game.offers(0))))]
                for move in moves:
                    game = game.after(move)
            scores[LEVEL_NAMED[level]] = game.totals[seat]
    return [scores[LEVEL_NAMED[level]] for level in LEVELS]
