"""What a hint says at the foot of the table."""

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.scene.cursor import Cursor
from ti99roll.dice.screens.words.moves import move_words
from ti99roll.dice.session.hint import Hint, Price


def hint_remarks(hint: Hint, game: Game, price: Price | None) -> tuple[str, str]:
    """The best move, and what the player's own would cost."""
    if not hint.best:
        return "NOTHING TO CHOOSE YET", "ROLL THE DICE FIRST"
    best = f"BEST: {move_words(hint.best, game)}"
    if not price:
        return best, ""
    if price.scores:
        own = "SCORING HERE" if isinstance(hint.best, Score) else "SCORING NOW"
    elif isinstance(hint.best, Score):
        own = "ROLLING ON"
    else:
        own = "WHAT YOU KEEP" if game.held else "KEEPING NONE"
    return best, f"{own} IS BEST" if price.is_nothing else f"{own} LOSES {price.points:.1f}"


def hint_keys(hint: Hint) -> str:
    outlook = f"{'EXPECT' if hint.is_exact else 'ESTIMATE'} {hint.final_score:.0f}"
    return f"{outlook} POINTS" + "  {W} WHY" * bool(hint.options)


def hint_prompt(hint: Hint, game: Game, cursor: Cursor, price: Price | None) -> str:
    if not hint.advice:
        return "{ENTER} ROLLS"
    if price and price.is_nothing:
        return f"THAT IS BEST. PRESS {{{price.key}}}"
    if not isinstance(hint.best, Score):
        return "KEEP ONLY THE ★ DICE" if hint.dice_to_keep(game) else "KEEP NONE, AND ROLL"
    if hint.best.card != cursor.card:
        return f"KEY {{{hint.best.card + 1}}} PICKS THE x{hint.best.card + 1} CARD"
    if price and not price.scores:
        return "HOLD ALL 5, TO SCORE AT ★"
    return "POINT AT ★, AND SCORE"
