"""Who has beaten whom, as lines such as ANN 3 - 1 BOB."""

import math
from itertools import combinations

from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.theme import WHITE
from ti99roll.dice.screens.names import seat_names
from ti99roll.dice.session.rivalry import Wins

_MOST_PAIRS = 3


def is_paged(game: Game) -> bool:
    """Whether there are too many pairs of players to show at once."""
    return math.comb(len(game.sheets), 2) > _MOST_PAIRS


def draw_tally(canvas: Canvas, row: int, game: Game, wins: Wins, seat: int) -> None:
    """Every pair or, where there are too many, those that `seat` is in."""
    names, colours = seat_names(game.setup.seats), canvas.theme.seats
    pairs = list(combinations(range(len(names)), 2))
    if is_paged(game):
        pairs = [(seat, other) for other in range(len(names)) if other != seat]
    for line, (one, other) in enumerate(pairs, start=row):
        canvas.text_before(12, line, names[one], colours[one], thin=True)
        canvas.text(12, line, f"{wins[one, other]:>3}-{wins[other, one]:<3}", WHITE)
        canvas.text(19, line, names[other], colours[other], thin=True)
