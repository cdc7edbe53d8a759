"""The coach's figures, which stand in the players' place for as long as a hint does."""

from ti99roll.dice.screens.drawing.canvas import RIGHT, Canvas
from ti99roll.dice.screens.drawing.theme import BAD, BLACK, GOLD, GOOD, WHITE
from ti99roll.dice.screens.table.hint import Hint, Price
from ti99roll.dice.screens.table.layouts import PLAYERS_ROW, SIDE


def draw_hint(canvas: Canvas, hint: Hint, price: Price | None) -> None:
    left, row = SIDE.column, PLAYERS_ROW
    canvas.fill_lines(left, SIDE.width, row * 8 - 1, row * 8 + 9, GOLD)
    canvas.text(left + 1, row, "THE COACH" if hint.is_exact else "ESTIMATE", BLACK)
    canvas.text(left, row + 2, "EXPECT", WHITE, thin=True)
    canvas.text_before(RIGHT, row + 2, f"{hint.final_score:.0f}", WHITE)
    if price:
        canvas.text(
            left, row + 4, "SCORING NOW" if price.scores else "ROLLING NOW", WHITE, thin=True
        )
        words, ink = ("IS BEST", GOOD) if price.is_nothing else (f"LOSES {price.points:.1f}", BAD)
        canvas.text(left, row + 5, words, ink)
    canvas.text(left, row + 7, "ASSISTED", canvas.theme.dim, thin=True)
