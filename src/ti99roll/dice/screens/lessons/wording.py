"""The coach's moves and reasons in plain words. Each fits on one line."""

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Aim, Option, kept_dice
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.rules.dice import DICE
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.screens.drawing.canvas import SAFE_WIDTH
from ti99roll.dice.screens.drawing.dice import SUIT_SIGNS
from ti99roll.dice.screens.names import BOX_NAMES


def move_words(choice: Choice, game: Game) -> str:
    if isinstance(choice, Hold):
        kept = (f"{die.face}{SUIT_SIGNS[die.suit]}" for die in kept_dice(choice, game.dice))
        return f"KEEP {' '.join(kept)}" if choice.places else "ROLL ALL FIVE"
    card = f" x{choice.card + 1}" if game.rules.has_several_cards else ""
    return f"{game.offers(choice.card)[choice.box]} IN {BOX_NAMES[choice.box]}{card}"


def cost_words(option: Option) -> str:
    return "BEST" if option.cost < LEAST_COST else f"-{option.cost:.1f}"


def aim_words(aim: Aim) -> str:
    name = BOX_NAMES[aim.box.id]
    if aim.box.face:
        count = aim.least_points // aim.box.face
        return f"ALL {name}" if count == DICE else f"{count}+ {name}"
    return f"{name} {aim.least_points}+" if aim.least_points else name


def percentage(chance: float) -> str:
    """Rounding makes nothing look certain or hopeless that is not."""
    if chance < 0.0095:
        return f"{max(chance, 0.0001):.2%}"
    return "100%" if chance > 1 - 1e-9 else f"{min(chance, 0.99):.0%}"


def reason_words(option: Option, game: Game) -> str:
    if isinstance(option.choice, Score):
        return _reason_to_score(option.choice, option.box_worth, game)
    if not option.aim:
        return "NOTHING TO GO FOR"
    words = f"{aim_words(option.aim)} {percentage(option.aim.chance)}"
    return next(
        line for line in (f"{words} OF THE TIME", f"FOR {words}") if len(line) <= SAFE_WIDTH
    )


def _reason_to_score(score: Score, box_worth: float, game: Game) -> str:
    rules, box = game.rules, game.rules.box(score.box)
    before, after = game.cards[score.card], game.after(score).sheets[game.player][score.card]
    if extra := rules.extra_points(before, game.dice):
        return f"EARNS A BONUS OF {extra} TOO"
    if rules.takes_repeats(after) and not rules.takes_repeats(before):
        return f"MORE YAHTZEES THEN PAY {rules.repeat_points * rules.multipliers[score.card]}"
    if box.face and not before.bonus and before.can_earn_bonus:
        lead = after.lead_on_bonus * rules.multipliers[score.card]
        if after.bonus or not after.can_earn_bonus:
            return "EARNS THE BONUS" if after.bonus else "GIVES UP THE BONUS"
        standing = f"{abs(lead)} {'AHEAD' if lead > 0 else 'BEHIND'}" if lead else "ON TRACK"
        return f"LEAVES THE BONUS {standing}"
    if box is rules.last_resort:
        return f"USES A JOKER WORTH {box_worth:.0f}"
    if before.uses(box) or not rules.is_shut(after, box):
        return "USES UP NO BOX"
    return f"USES A BOX WORTH {max(box_worth, 0):.0f} LATER"
