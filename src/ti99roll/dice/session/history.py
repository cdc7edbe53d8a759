"""What past games show: a person's trend, their wins against others, and their worst moves."""

import statistics
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import permutations
from math import sqrt
from typing import Literal, NamedTuple

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.review import Decision, review
from ti99roll.dice.rules.setup import Seat, person
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.storage.game_file import parse_match
from ti99roll.dice.storage.record_book import RecordBook
from ti99roll.dice.storage.records import RECENT_GAMES
from ti99roll.machine.jobs import Job, Progress

FEWEST_GAMES = 4  # that make a trend
_LEAST_CHANGE = 1  # points a game; less is not worth a word, however regular the play

# By the number of games, the Student's t that chance alone exceeds one time in twenty.
_T_BY_CHANCE = {
    **{4: 4.30, 5: 3.18, 6: 2.78, 7: 2.57, 8: 2.45, 9: 2.36},
    **{10: 2.31, 11: 2.26, 12: 2.23, 13: 2.20, 14: 2.18},
}

_GAMES_COUNTED = 200  # for the wins of one player against another

Wins = Counter[tuple[int, int]]  # by the winner's seat and the loser's
Player = tuple[str, str]  # a person's name, or a computer's level

GAMES_SEARCHED, _MISTAKES_PRACTISED = 30, 10


class Trend(NamedTuple):
    """Whether a player is losing fewer points to mistakes than before."""

    earlier: float  # mean points lost in a game
    later: float
    verdict: Literal["improving", "steady", "slipping"]


def trend_of(mistakes: Sequence[float]) -> Trend | None:
    """Compare the later half of the latest games with the earlier. They come oldest first."""
    games = mistakes[-RECENT_GAMES:]
    if len(games) < FEWEST_GAMES:
        return None
    halves = games[: len(games) // 2], games[len(games) // 2 :]
    earlier, later = map(statistics.fmean, halves)
    noise = _T_BY_CHANCE[len(games)] * _error_of_difference(*halves)
    if abs(later - earlier) < max(noise, _LEAST_CHANGE):
        return Trend(earlier, later, "steady")
    return Trend(earlier, later, "improving" if later < earlier else "slipping")


def _error_of_difference(one: Sequence[float], other: Sequence[float]) -> float:
    """Return the standard error of the difference between two means, with their variance pooled."""
    squares = sum(statistics.pvariance(half) * len(half) for half in (one, other))
    variance = squares / (len(one) + len(other) - 2)
    return sqrt(variance / len(one) + variance / len(other))


def counting_job(records: RecordBook, rules: Rules, seats: tuple[Seat, ...]) -> Job[Wins]:
    """Make a job that counts how often the players in these seats have beaten each other."""
    people = [seat.name for seat in seats if not seat.level]
    documents = records.games_in_company(rules.id, people, _GAMES_COUNTED)
    return Job("Counting wins", partial(_count_wins, seats, documents))


def _count_wins(seats: tuple[Seat, ...], documents: list[str], progress: Progress) -> Wins:
    """Count a win for the higher total of each pair, whoever else was playing.

    The games are replayed, since the records hold no computer's score.
    """
    wins: Wins = Counter()
    players = [_player(seat) for seat in seats]
    for done, document in enumerate(documents, start=1):
        totals = _totals(document)
        for (seat, player), (other_seat, other) in permutations(enumerate(players), 2):
            if player in totals and other in totals and totals[player] > totals[other]:
                wins[seat, other_seat] += 1
        progress(done / len(documents))
    return wins


def _player(seat: Seat) -> Player:
    return ("" if seat.level else person(seat.name), seat.level)


@lru_cache(maxsize=_GAMES_COUNTED)
def _totals(document: str) -> dict[Player, int]:
    """Return each player's total, or none for a damaged game.

    Of two equal computers, the better.
    """
    try:
        game = parse_match(document).game
    except ValueError:
        return {}
    ranked = sorted(zip(game.totals, game.setup.seats, strict=True))
    return {_player(seat): total for total, seat in ranked}


def costliest_mistakes(
    games: list[tuple[str, int]], coach: Coach, progress: Progress
) -> list[Decision]:
    """Find a person's worst decisions. Each game is a stored document and their seat in it."""
    decisions: list[Decision] = []
    for done, (document, seat) in enumerate(games, start=1):
        with suppress(ValueError):  # a game that the rules refuse has nothing to teach
            decisions += review(parse_match(document), coach)[seat].mistakes_by_cost
        progress(done / len(games))
    return sorted(decisions, key=lambda decision: -decision.cost)[:_MISTAKES_PRACTISED]
