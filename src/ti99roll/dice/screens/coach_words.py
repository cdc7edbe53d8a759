"""The coach's moves and reasons, in plain words and whole points."""

import textwrap
from fractions import Fraction
from typing import NamedTuple

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Measure, Option, Outcome, kept_dice
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.coach.turn import ROUNDING
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold
from ti99roll.dice.screens.words import SUIT_SIGNS, whole_points

BOARD_WIDTH, SPEECH_WIDTH = 20, 27  # letters
SPEECH_LINES = 3

_LONGEST_ODDS = 100
_ODDS_LEEWAY = 0.25  # of a cost, by which what the odds are worth may miss it


class Lesson(NamedTuple):
    """Why the best move beats another. Any points in it add up to those of the verdict."""

    speech: str
    verdict: str = ""
    of_best: str = ""  # each move's odds, or the points that it should bring now
    of_other: str = ""

    @property
    def has_odds(self) -> bool:
        return ":" in self.of_best

    def said_after(self, *openings: str) -> str:
        """Return the speech, after the first of these openings that leaves it room."""
        speeches = [f"{opening} {self.speech}" for opening in openings]
        fitting = (s for s in speeches if len(textwrap.wrap(s, SPEECH_WIDTH)) <= SPEECH_LINES)
        return next(fitting, self.speech)


def move_words(choice: Choice, game: Game) -> str:
    if isinstance(choice, Hold):
        kept = (f"{die.face}{SUIT_SIGNS[die.suit]}" for die in kept_dice(choice, game.dice))
        the = "THE " if len(choice.places) == 1 else ""  # or it would pass for that die's key
        return f"KEEP {the}{' '.join(kept)}" if choice.places else "ROLL ALL FIVE"
    card = f" x{choice.card + 1}" if game.rules.has_several_cards else ""
    return f"{game.offers(choice.card)[choice.box]} IN {game.rules.box(choice.box).name}{card}"


def lesson_on(other: Option | None) -> Lesson:
    """Explain a move's cost by its odds if they account for it, or else by points that do."""
    if not (other and (reason := other.reason)):
        return Lesson("THESE DICE LEAVE YOU NO CHOICE.")
    is_equal = other.cost < LEAST_COST
    verdict = "JUST AS GOOD" if is_equal else f"{whole_points(other.cost)} BETTER"
    best_now, now = round(reason.best_now), round(reason.now)
    aim = "MY WAY GETS"
    if reason.outcome and not is_equal:
        name, advice = _outcome_words(reason.outcome)
        odds = _odds(reason.against), _odds(reason.figure)
        adds_up = abs(reason.worth - other.cost) <= max(1, _ODDS_LEEWAY * other.cost)
        if reason.is_chance and adds_up and odds[0] != odds[1]:
            of_best, of_other = (f"{name}: {each}" for each in odds)
            return Lesson(f"{advice}.", verdict, of_best, of_other)
        aim = f"{advice}:"
    # Later turns take up what was lost in rounding, so that the two add up to the verdict.
    gains = _gain_words(best_now - now, round(other.cost) - (best_now - now))
    speech = f"{aim} {gains}." if gains else "THERE IS HARDLY ANYTHING IN IT."
    return Lesson(speech, verdict, f"ABOUT {best_now} NOW", f"ABOUT {now} NOW")


def _gain_words(now: int, later: int) -> str:
    parts = [
        f"{abs(points)} {'MORE' if points > 0 else 'LESS'} {when}"
        for points, when in ((now, "NOW"), (later, "LATER"))
        if points
    ]
    return ", ".join(parts)


def _outcome_words(outcome: Outcome) -> tuple[str, str]:
    """Return an outcome's name for the board, and the coach's advice about it."""
    measure, box, count = outcome
    if measure is Measure.ZERO:
        name = "A JOKER" if box else "A ZERO"
        return name, f"STEER CLEAR OF {name}"
    if not box:
        return "BONUS", "MIND THE BONUS"
    if count:
        return f"{count}+ {box.name}", f"GO FOR THE {box.name}"
    article = "" if box.id.endswith(("_kind", "pair")) else "A "
    return box.name, f"GO FOR {article}{box.spoken.upper()}"


def _odds(chance: float) -> str:
    """Say a chance in small numbers. Nothing is made to look certain or hopeless that is not."""
    if min(chance, 1 - chance) < ROUNDING:
        return "SURE" if round(chance) else "NO WAY"
    if chance < 1 / (_LONGEST_ODDS - 1):
        return "RARE"
    if chance < 0.1:
        return f"1 IN {round(1 / chance)}"
    odds = min(Fraction(chance).limit_denominator(10), Fraction(9, 10))
    return f"{odds.numerator} IN {odds.denominator}"
