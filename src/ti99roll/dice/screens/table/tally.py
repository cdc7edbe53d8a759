"""Who has beaten whom, as lines such as ANN 3 - 1 BOB."""

from itertools import combinations

from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.theme import WHITE
from ti99roll.dice.screens.names import seat_names
from ti99roll.dice.session.rivalry import Wins

MOST_PAIRS = 3


def draw_tally(canvas: Canvas, row: int, game: Game, wins: Wins, seat: int) -> None:
    """Every pair or, where there are too many, those that `seat` is in."""
    names, colours = seat_names(game.setup.seats), canvas.theme.seats
    pairs = list(combinations(range(len(names)), 2))
    if len(pairs) > MOST_PAIRS:
        pairs = [(seat, other) for other in range(len(names)) if other != seat]
    for line, (one, other) in enumerate(pairs, start=row):
        canvas.text_before(12, line, names[one], colours[one], thin=True)
        canvas.text(12, line, f"{wins[one, other]:>3}-{wins[other, one]:<3}", WHITE)
        canvas.text(19, line, names[other], colours[other], thin=True)
