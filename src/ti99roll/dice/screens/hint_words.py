"""What the coach says at the table, when a player asks for a hint."""

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.coach_words import move_words
from ti99roll.dice.screens.drawing.parts import fitting
from ti99roll.dice.screens.words import whole_points
from ti99roll.dice.session.hint import Hint, Price


def hint_remarks(hint: Hint, game: Game, price: Price | None) -> tuple[str, str]:
    """Name the best move, and say what the player's own would cost."""
    if not hint.best:
        return "NOTHING TO CHOOSE YET", "ROLL THE DICE FIRST"
    move = move_words(hint.best, game)
    best = f"BEST: {move}" if hint.is_exact else _estimate_words(move)
    if not price:
        return best, ""
    if price.scores:
        own = "THIS BOX" if isinstance(hint.best, Score) else "SCORING"
    elif isinstance(hint.best, Score):
        own = "ROLLING"
    else:
        own = "YOUR KEEP" if game.held else "ROLLING"
    if price.is_nothing:
        return best, "YOU HAVE IT!"
    if not round(price.points):
        return best, f"{own} IS NEARLY AS GOOD"
    return best, f"{own} LOSES {whole_points(price.points)}"


def _estimate_words(move: str) -> str:
    """Call a move an estimate. Where room is short, a box goes without its points."""
    return fitting(f"ESTIMATE: {move}", f"ESTIMATE: {move.partition(' IN ')[2]}")


def hint_prompt(hint: Hint, game: Game, price: Price | None) -> str:
    """Say what to do in order to follow a hint."""
    if not hint.advice:
        return "{SPACE} OR {ENTER} ROLLS"
    if price and price.is_nothing:
        return f"NOW PRESS {{{price.key}}}"
    if isinstance(hint.best, Score):
        return "{↑↓←→} POINT AT THE ★"
    return "KEEP ONLY THE ★ DICE" if hint.dice_to_keep(game) else "KEEP NONE, AND ROLL"
