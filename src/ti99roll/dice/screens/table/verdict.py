"""What there is to say of a finished game."""

from typing import NamedTuple

from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.names import seat_names

# The mean score of the coach's own play, to the nearest point.
PAR = {"roll-five": 246, "yahtzee": 253, "triple": 1918, "poker": 402, "boxed": 255}
# For a game played alone, by the least share of that.
_PRAISE = (
    (1.2, "A GAME TO REMEMBER!"),
    (1.0, "A GREAT GAME!"),
    (0.8, "A GOOD GAME"),
    (0.6, "A FAIR GAME"),
    (0.0, "THE REVIEW MAY HELP"),
)


class Verdict(NamedTuple):
    headline: str
    remark: str
    is_triumph: bool  # and so has a cup, sparks and a tune


def verdict_on(game: Game) -> Verdict:
    seats, totals, winners = game.setup.seats, game.totals, game.winners
    if len(seats) == 1:
        share = totals[0] / PAR[game.rules.id]
        remark = next(words for least, words in _PRAISE if share >= least)
        return Verdict(f"{totals[0]} POINTS", remark, share >= 1)
    people = [number for number, seat in enumerate(seats) if not seat.level]
    is_triumph = not people or any(winner in people for winner in winners)
    if len(winners) > 1:
        return Verdict("A TIE!", "THE WIN IS SHARED", is_triumph)
    best, second = sorted(totals, reverse=True)[:2]
    margin = "ONE POINT" if best - second == 1 else f"{best - second} POINTS"
    return Verdict(seat_names(seats)[winners[0]], f"WINS BY {margin}", is_triumph)
