"""What there is to say of what is at stake, and of a game's end."""

from typing import NamedTuple

from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.words.names import seat_names
from ti99roll.dice.session.moments import Hope, can_reach, fits_nothing, need_in, offered

_CONSOLING = 20  # points
_CLOSE = 0.08  # of the coach's mean score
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
    is_close: bool = False


def hope_words(hope: Hope) -> str:
    faces = " OR ".join(map(str, hope.faces))
    if not hope.box:
        return f"ONE MORE {faces} FOR THE BONUS..."
    return f"A {faces} FOR {hope.box.name}..."


def miss_words(game: Game, was_close: bool) -> str:
    """In proportion to what the dice are still worth."""
    if fits_nothing(game):
        return "OUCH! AND NOTHING ELSE FITS" if was_close else "OH DEAR. NOTHING FITS"
    most = max(
        points // game.rules.multipliers[score.card] for score, points in offered(game).items()
    )
    return f"NO, BUT {max(offered(game).values())} WILL DO" if most >= _CONSOLING else "SO CLOSE!"


def need_words(game: Game) -> str:
    """On a last turn. A player who is alone has the coach's average to beat, if it is in reach."""
    if len(game.sheets) == 1 and game.open_boxes == 1:
        points = game.rules.means.perfect + 1 - game.totals[0]
        return f"NEED {points} TO BEAT THE COACH" * (points > 0 and can_reach(game, points))
    if not (need := need_in(game)):
        return ""
    if need.points <= 0:
        return "LAST TURN. " * (game.open_boxes == 1) + f"AHEAD BY {1 - need.points}"
    name = seat_names(game.setup.seats)[game.player]
    if not can_reach(game, need.points):
        return f"{name} CANNOT CATCH UP" if game.seat.level else "LAST TURN. GO OUT IN STYLE!"
    who = f"{name} NEEDS" if game.seat.level else "NEED"
    return f"{who} {need.points} TO {'WIN' if need.is_to_win else 'LEAD'}"


def verdict_on(game: Game) -> Verdict:
    seats, totals, winners = game.setup.seats, game.totals, game.winners
    if len(seats) == 1:
        share = totals[0] / game.rules.means.perfect
        remark = next(words for least, words in _PRAISE if share >= least)
        return Verdict(f"{totals[0]} POINTS", remark, share >= 1)
    people = [number for number, seat in enumerate(seats) if not seat.level]
    is_triumph = not people or any(winner in people for winner in winners)
    if len(winners) > 1:
        return Verdict("A TIE!", "THE WIN IS SHARED", is_triumph, is_close=True)
    best, second = sorted(totals, reverse=True)[:2]
    margin = "ONE POINT" if best - second == 1 else f"{best - second} POINTS"
    name = seat_names(seats)[winners[0]]
    return Verdict(
        name, f"WINS BY {margin}", is_triumph, best - second <= _CLOSE * game.rules.means.perfect
    )
