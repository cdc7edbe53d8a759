"""What stands in the players' place: the coach's figures during a hint, or a few words."""

from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.font import HIGH, LOW
from ti99roll.dice.screens.drawing.keys import keyed_text
from ti99roll.dice.screens.drawing.theme import BAD, BLACK, GOLD, GOOD, WHITE
from ti99roll.dice.screens.lessons.wording import aim_words, percentage
from ti99roll.dice.screens.table.hint import Hint, Price
from ti99roll.dice.screens.table.layouts import PLAYERS_ROW, SIDE


def draw_hint(canvas: Canvas, hint: Hint, price: Price | None) -> None:
    left, row = SIDE.column, PLAYERS_ROW
    _draw_heading(canvas, f"EXPECT {hint.final_score:.0f}")
    if hint.options and (aim := hint.options[0].aim):
        name = aim_words(aim)
        name, _, points = name.rpartition(" ") if len(name) > SIDE.width else (name, "", "")
        odds = (
            f"{points} {percentage(aim.chance)}" if points else f"{percentage(aim.chance)} LIKELY"
        )
        canvas.text(left, row + 1, name, GOLD, drop=LOW)
        canvas.text(left, row + 2, odds, GOLD, True, LOW)
    if price:
        canvas.text(
            left, row + 4, "SCORING NOW" if price.scores else "ROLLING NOW", WHITE, True, HIGH
        )
        words, ink = ("IS BEST", GOOD) if price.is_nothing else (f"LOSES {price.points:.1f}", BAD)
        canvas.text(left, row + 5, words, ink, drop=HIGH)
    more = "{W} " if hint.options else ""
    if more or not hint.is_exact:
        keyed_text(
            canvas, left, row + 7, more + ("WHY" if hint.is_exact else "ESTIMATE"), drop=HIGH
        )


def draw_aside(canvas: Canvas, lines: tuple[str, ...]) -> None:
    heading, *others = lines
    _draw_heading(canvas, heading)
    for number, line in enumerate(others, start=1):
        keyed_text(canvas, SIDE.column + 1, PLAYERS_ROW + 2 * number, line, drop=LOW)


def _draw_heading(canvas: Canvas, words: str) -> None:
    canvas.fill_lines(SIDE.column, SIDE.width, PLAYERS_ROW * 8 - 2, PLAYERS_ROW * 8 + 8, GOLD)
    canvas.text(SIDE.column, PLAYERS_ROW, words.center(SIDE.width), BLACK, drop=HIGH)
