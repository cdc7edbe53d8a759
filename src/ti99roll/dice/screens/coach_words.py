"""What the coach says: its hints at the table, and its reasons on the blackboard."""

import textwrap
from fractions import Fraction
from typing import NamedTuple

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Measure, Option, Outcome, kept_dice
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.coach.turn import ROUNDING
from ti99roll.dice.rules.boxes import FACE_BOXES
from ti99roll.dice.rules.dice import ROLLS
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.screens.words import SUIT_SIGNS, box_name, counted, whole_points
from ti99roll.dice.session.hint import Hint, Price

BOARD_WIDTH, SPEECH_WIDTH = 20, 27  # letters
SPEECH_LINES = 3

_COUNTS = {2: "TWO", 3: "THREE", 4: "FOUR", 5: "FIVE"}
_LONGEST_ODDS = 100
_ODDS_LEEWAY = 0.25  # odds are shown only if they explain a move's cost to within this share


class Worth(NamedTuple):
    """What a move brings, in whole points."""

    now: int  # in this turn
    later: int  # in the turns after it, beyond what the other move would


class Lesson(NamedTuple):
    """The coach's explanation of why the best move beats another, in odds or in points."""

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


def hint_remarks(hint: Hint, game: Game, price: Price | None) -> tuple[str, str]:
    """Name the best move, and say how much better it is than the player's own."""
    if not hint.best:
        return "NOTHING TO CHOOSE YET", "ROLL THE DICE FIRST"
    best = ("" if hint.is_exact else "MY ESTIMATE:\n") + _move_words(hint.best, game)
    if not price:
        return best, ""
    if price.is_nothing:
        return best, "YOU HAVE IT!"
    return best, f"{whole_points(price.points)} BETTER"


def _move_words(choice: Choice, game: Game) -> str:
    """Name a move, in words that keep a die's face from being taken for its key."""
    if isinstance(choice, Score):
        name = box_name(game.rules, game.rules.box(choice.box))
        return f"SCORE {_on_its_card(name, choice, game)}"
    kept = kept_dice(choice, game.dice)
    if not kept:
        return "ROLL ALL FIVE"
    if len(kept) > 1 and len(set(kept)) == 1 and not game.rules.suited:
        return f"KEEP {_COUNTS[len(kept)]} {FACE_BOXES[kept[0].face - 1].name}"
    the = "THE " if len(kept) == 1 else ""
    return f"KEEP {the}{' '.join(f'{die.face}{SUIT_SIGNS[die.suit]}' for die in kept)}"


def hint_prompt(hint: Hint, game: Game, price: Price | None) -> str:
    """Say what to do in order to follow a hint."""
    if not hint.advice:
        return "{SPACE} OR {ENTER} ROLLS"
    if price and price.is_nothing:
        return f"NOW PRESS {{{price.key}}}  {{W}} WHY"
    if isinstance(hint.best, Score):
        return "{↑↓←→} POINT AT THE ★  {W} WHY"
    what = "KEEP ONLY THE ★ DICE" if hint.dice_to_keep(game) else "KEEP NONE, AND ROLL"
    return f"{what}  {{W}} WHY"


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
        return f"TAKE {_box_words(best, game)} NOW"
    return f"SAVE {_box_words(other, game)} FOR LATER"


def _box_words(score: Score, game: Game) -> str:
    return _on_its_card(game.rules.box(score.box).name, score, game)


def _on_its_card(name: str, score: Score, game: Game) -> str:
    return f"{name} x{score.card + 1}" if game.rules.has_several_cards else name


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
