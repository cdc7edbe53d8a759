"""Whether a player is losing fewer points to mistakes than before."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal, NamedTuple

FEWEST_GAMES, MOST_GAMES = 4, 14
_LEAST_CHANGE = 1  # points a game; less is not worth a word, however regular the play

# By the number of games, the Student's t that chance alone exceeds one time in twenty.
_T_BY_CHANCE = {
    **{4: 4.30, 5: 3.18, 6: 2.78, 7: 2.57, 8: 2.45, 9: 2.36},
    **{10: 2.31, 11: 2.26, 12: 2.23, 13: 2.20, 14: 2.18},
}


class Trend(NamedTuple):
    earlier: float  # mean points lost in a game
    later: float
    verdict: Literal["improving", "steady", "slipping"]


def trend_of(mistakes: Sequence[float]) -> Trend | None:
    """The later half of the latest games against the earlier half. They come oldest first."""
    games = mistakes[-MOST_GAMES:]
    if len(games) < FEWEST_GAMES:
        return None
    halves = games[: len(games) // 2], games[len(games) // 2 :]
    earlier, later = map(_mean, halves)
    noise = _T_BY_CHANCE[len(games)] * _error_of_difference(*halves)
    if abs(later - earlier) < max(noise, _LEAST_CHANGE):
        return Trend(earlier, later, "steady")
    return Trend(earlier, later, "improving" if later < earlier else "slipping")


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)  # `statistics` would slow the start


def _error_of_difference(one: Sequence[float], other: Sequence[float]) -> float:
    squares = sum((lost - _mean(half)) ** 2 for half in (one, other) for lost in half)
    variance = squares / (len(one) + len(other) - 2)
    return sqrt(variance / len(one) + variance / len(other))
