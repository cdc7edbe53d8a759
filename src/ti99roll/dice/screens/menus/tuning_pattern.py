"""A broadcaster's test card, on which to watch what each of the television's settings does."""

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, RIGHT, Area, Canvas, centred_column
from ti99roll.dice.screens.drawing.theme import BLACK, RED, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import WIDTH

_BARS = [Colour(index) for index in (15, 11, 7, 2, 13, 8, 4)]  # in order of brightness
_CHEQUER = 8  # lines


def draw_tuning_pattern(canvas: Canvas, bottom: int, title: str) -> None:
    """Colour bars, whose edges show the bleed, over stripes, of which a signal makes colours."""
    canvas.fill(Area(0, 0, WIDTH, bottom), BLACK)
    middle = bottom * 3 // 5
    for number, colour in enumerate(_BARS):
        left = (LEFT + 4 * number) * 8
        canvas.fill(Area(left, 2, left + 32, middle), colour)
    dots = np.arange((RIGHT - LEFT) * 8)
    stripes = dots // np.repeat([4, 2, 1, 1, 1, 2, 4], 32) % 2 == 0
    canvas.picture(LEFT * 8, middle + 2, np.tile(stripes, (bottom - middle - 4, 1)), WHITE)
    # Chequers mark the four columns that a set may hide.
    for top in range(0, bottom, _CHEQUER):
        for column in (*range(LEFT), *range(RIGHT, COLUMNS)):
            square = Area(column * 8, top, column * 8 + 8, min(top + _CHEQUER, bottom))
            canvas.fill(square, RED if (top // _CHEQUER + column) % 2 else WHITE)
    y = middle // 2 - 2
    canvas.fill(Area.of_line(centred_column(len(title)) - 1, y, len(title) + 2, reach=4), BLACK)
    canvas.centred(y, title)
