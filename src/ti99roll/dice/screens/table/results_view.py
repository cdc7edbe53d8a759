"""The results: the verdict, the standings, and how a lone score compares."""

from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    centred_column,
)
from ti99roll.dice.screens.drawing.font import LOW
from ti99roll.dice.screens.drawing.parts import draw_face, draw_page
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.names import seat_names
from ti99roll.dice.screens.table.verdict import PAR, Verdict
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures


def draw_results(canvas: Canvas, game: Game, verdict: Verdict) -> int:
    """Returns the first row that is still free."""
    colour = canvas.theme.seats[game.winners[0]]
    draw_page(canvas, "FINAL SCORE", f"GAME {game.setup.seed}", colour)
    canvas.large_text(2, verdict.headline, GOLD if verdict.is_triumph else WHITE)
    canvas.text(centred_column(len(verdict.remark)), 4, verdict.remark, WHITE, True, LOW)
    left = centred_column(2 * len(verdict.headline))
    if verdict.is_triumph and left >= LEFT + 3:
        for column in (left - 3, COLUMNS - left + 1):
            canvas.picture(column, 17, pictures("faces.txt")["cup"], GOLD)
    if len(game.sheets) == 1:
        return _draw_against_par(canvas, game)
    return _draw_standings(canvas, game)


def _draw_standings(canvas: Canvas, game: Game) -> int:
    totals, names = game.totals, seat_names(game.setup.seats)
    order = sorted(range(len(totals)), key=lambda seat: -totals[seat])
    pitch = 3 if len(order) == 2 else 2
    top = 6 if len(order) > 3 else 7
    for place, seat in enumerate(order):
        row, colour = top + pitch * place, canvas.theme.seats[seat]
        draw_face(canvas, LEFT + 1, row * 8 - 4, game.setup.seats[seat].level, colour)
        canvas.text(LEFT + 4, row, names[seat], colour)
        if seat in game.winners:
            canvas.text(LEFT + 15, row, "WINNER", GOLD, thin=True)
        canvas.text_before(RIGHT - 1, row, str(totals[seat]), WHITE)
    return top + pitch * len(order)


def _draw_against_par(canvas: Canvas, game: Game) -> int:
    total, par = game.totals[0], PAR[game.rules.id]
    bars: tuple[tuple[int, str, int, Colour], ...] = (
        (8, seat_names(game.setup.seats)[0], total, canvas.theme.seats[0]),
        (13, "THE COACH'S AVERAGE", par, canvas.theme.dim),
    )
    for row, name, points, colour in bars:
        canvas.text(LEFT + 1, row, name, colour, thin=row > 8)
        canvas.text_before(RIGHT - 1, row, str(points), WHITE)
        width = max(points * (SAFE_WIDTH - 2) // max(total, par), 1)
        canvas.fill_lines(LEFT + 1, width, row * 8 + 11, row * 8 + 21, colour)
    return 17
