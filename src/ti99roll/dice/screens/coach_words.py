"""The coach's moves, reasons and hints in plain words. Each fits on one line."""

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Measure, Option, Outcome, Reason, kept_dice
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.coach.turn import ROUNDING
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold
from ti99roll.dice.screens.words import SUIT_SIGNS

_LINE = 28  # letters
_MEASURES = {
    Measure.PACE: ("BONUS PACE", "PACE"),
    Measure.NOW: ("POINTS THIS TURN", "THIS TURN"),
    Measure.LATER: ("LATER TURNS", "LATER"),
}


def move_words(choice: Choice, game: Game) -> str:
    if isinstance(choice, Hold):
        kept = (f"{die.face}{SUIT_SIGNS[die.suit]}" for die in kept_dice(choice, game.dice))
        the = "THE " if len(choice.places) == 1 else ""  # or it would pass for that die's key
        return f"KEEP {the}{' '.join(kept)}" if choice.places else "ROLL ALL FIVE"
    card = f" x{choice.card + 1}" if game.rules.has_several_cards else ""
    return f"{game.offers(choice.card)[choice.box]} IN {game.rules.box(choice.box).name}{card}"


def cost_words(option: Option) -> str:
    return "BEST" if option.cost < LEAST_COST else f"-{option.cost:.1f}"


def reason_words(option: Option) -> str:
    """Give a move's reason. A worse move's figure never stands alone, lest it pass for praise."""
    if not option.reason:
        return "NOTHING IS BETTER" if option.cost < LEAST_COST else "FEWER POINTS BY THE END"
    figure, against = _told_apart(option.reason)
    figures = figure if option.cost < LEAST_COST else f"{figure}, NOT {against}"
    lines = [f"{name}: {figures}" for name in _names(option.reason.outcome)]
    return next((line for line in lines if len(line) <= _LINE), lines[-1])


def _names(outcome: Outcome) -> tuple[str, ...]:
    measure, box, count = outcome
    if measure is Measure.ZERO:
        return ("RISK OF JOKER", "JOKER") if box else ("RISK OF A 0", "A ZERO")
    if box:
        at_least = f"{count}+ " if count else ""
        return at_least + box.name, at_least + box.short_name
    return _MEASURES[measure]


def _told_apart(reason: Reason) -> list[str]:
    """Write both figures of a reason, with no more decimals than it takes to tell them apart."""
    for decimals in (0, 1):
        both = [_figure(reason.outcome.measure, each, decimals) for each in reason[1:]]
        if both[0] != both[1]:
            break
    return both


def _figure(measure: Measure, figure: float, decimals: int) -> str:
    if measure in _MEASURES:
        sign = "+" if measure is Measure.PACE else ""
        return f"{figure:{sign}z.{decimals}f}"
    if min(figure, 1 - figure) < ROUNDING:
        return f"{figure:.0%}"
    least = 0.01 / 10**decimals  # rounding makes nothing look certain or hopeless that is not
    return f"{min(max(figure, least), 1 - least):.{decimals}%}"
