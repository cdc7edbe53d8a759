"""What the coach says at the table, when a player asks for a hint."""

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.rules.boxes import FACE_BOXES
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.coach_words import move_words
from ti99roll.dice.screens.words import box_name, whole_points
from ti99roll.dice.session.hint import Hint, Price

SPEECH_WIDTH = 20  # letters, in the bubble beside the portrait
_COUNTS = {2: "TWO", 3: "THREE", 4: "FOUR", 5: "FIVE"}


def hint_remarks(hint: Hint, game: Game, price: Price | None) -> tuple[str, str]:
    """Name the best move, and say how much better it is than the player's own."""
    if not hint.best:
        return "NOTHING TO CHOOSE YET", "ROLL THE DICE FIRST"
    best = ("" if hint.is_exact else "MY ESTIMATE:\n") + _advice(hint.best, game)
    if not price:
        return best, ""
    if price.is_nothing:
        return best, "YOU HAVE IT!"
    return best, f"{whole_points(price.points)} BETTER"


def _advice(choice: Choice, game: Game) -> str:
    """Name a move. Dice that are alike go in words, as figures could pass for their keys."""
    if isinstance(choice, Score):
        card = f" x{choice.card + 1}" if game.rules.has_several_cards else ""
        return f"SCORE {box_name(game.rules, game.rules.box(choice.box))}{card}"
    kept = [game.dice[place] for place in choice.places]
    if len(kept) > 1 and len(set(kept)) == 1 and not game.rules.suited:
        return f"KEEP {_COUNTS[len(kept)]} {FACE_BOXES[kept[0].face - 1].name}"
    return move_words(choice, game)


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
