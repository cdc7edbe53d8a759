"""The coach's moves and reasons, in plain words and whole points."""

import textwrap
from fractions import Fraction
from typing import NamedTuple

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Measure, Option, Outcome, kept_dice
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.coach.turn import ROUNDING
from ti99roll.dice.rules.dice import ROLLS
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.screens.words import SUIT_SIGNS, counted

BOARD_WIDTH, SPEECH_WIDTH = 20, 27  # letters
SPEECH_LINES = 3

_COUNTS = {3: "THREE", 4: "FOUR"}
_LONGEST_ODDS = 100
_ODDS_LEEWAY = 0.25  # of a cost, by which what the odds are worth may miss it


class Worth(NamedTuple):
    """What a move brings, in whole points."""

    now: int  # in this turn
    later: int  # in the turns after it, beyond what the other move would


class Lesson(NamedTuple):
    """Why the best move beats another: by odds, or by points that add up to the verdict."""

    speech: str
    verdict: str = ""
    outcome: str = ""  # of which these are the odds
    odds: tuple[str, str] | None = None  # the best move's, and the other's
    worths: tuple[Worth, Worth] | None = None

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
    return f"{game.offers(choice.card)[choice.box]} IN {box_words(choice, game)}"


def box_words(score: Score, game: Game) -> str:
    card = f" x{score.card + 1}" if game.rules.has_several_cards else ""
    return f"{game.rules.box(score.box).name}{card}"


def lesson_on(game: Game, options: list[Option], made: Choice | None = None) -> Lesson:
    """Explain the second option's cost by its odds if they account for it, or else by points."""
    if len(options) == 1 or not (reason := options[1].reason):
        return Lesson("THESE DICE LEAVE YOU NO CHOICE.")
    best, other = options[:2]
    margin, gain = round(other.cost), round(reason.best_now) - round(reason.now)
    later = margin - gain  # it takes up what was lost in rounding, so that the sum is exact
    worths = Worth(round(reason.best_now), max(later, 0)), Worth(round(reason.now), max(-later, 0))
    if other.cost < LEAST_COST:
        return Lesson("THERE IS NOTHING IN IT.", "JUST AS GOOD", worths=worths)
    verdict = f"{counted(margin, 'POINT') if margin else 'A LITTLE'} BETTER"
    name, advice = _outcome_words(reason.outcome) if reason.outcome else ("", "")
    if isinstance(made, Score) and made == other.choice and isinstance(best.choice, Hold):
        speech = f"YOU HAD {counted(ROLLS - game.rolls, 'ROLL')} LEFT!"
    else:
        speech = f"{advice or _points_words(game, best.choice, other.choice, gain, later)}."
    odds = _comparable_odds(reason.against, reason.figure)
    adds_up = abs(reason.worth - other.cost) <= max(1, _ODDS_LEEWAY * other.cost)
    if reason.is_chance and adds_up and odds[0] != odds[1]:
        return Lesson(speech, verdict, name, odds)
    return Lesson(speech, verdict, worths=worths)


def _points_words(game: Game, best: Choice, other: Choice, now: int, later: int) -> str:
    """Say whether the best move gains in this turn or in later ones."""
    if max(now, later) <= 0:
        return "IT IS A CLOSE THING"
    is_mostly_now = now > 2 * later
    if isinstance(best, Hold):
        return "MY WAY SHOULD SCORE MORE" if is_mostly_now else "MY WAY PAYS OFF LATER"
    if is_mostly_now or isinstance(other, Hold):
        return f"TAKE {box_words(best, game)} NOW"
    return f"SAVE {box_words(other, game)} FOR LATER"


def _outcome_words(outcome: Outcome) -> tuple[str, str]:
    """Return an outcome's name for the board, and the coach's advice about it."""
    measure, box, count = outcome
    if measure is Measure.ZERO:
        name = "A JOKER" if box else "A ZERO"
        return name, f"STEER CLEAR OF {name}"
    if not box:
        return "BONUS", "MIND THE BONUS"
    if count:
        name = f"{_COUNTS[count]} {box.name}"
        return name, f"GO FOR {name}"
    article = "" if box.id.endswith(("_kind", "pair")) else "A "
    return box.name, f"GO FOR {article}{box.spoken.upper()}"


def _comparable_odds(one: float, other: float) -> tuple[str, str]:
    """Say two chances, both in tenths where that tells them apart."""
    first, second = round(10 * one), round(10 * other)
    if first != second and min(first, second) > 0 and max(first, second) < 10:
        return f"{first} IN 10", f"{second} IN 10"
    return _odds(one), _odds(other)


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
