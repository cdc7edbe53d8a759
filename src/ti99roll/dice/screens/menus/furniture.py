"""The furniture of the screens before a game: a round table and its chairs."""

from functools import cache

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, Canvas, Region
from ti99roll.dice.screens.drawing.parts import draw_heading, draw_room
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, FELT, GOLD, RAIL, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import Painting, pictures

CHAIR_COLUMNS = 6  # those of a face
# The first column of each chair, by the number of players.
CHAIR_PLACES = {1: (13,), 2: (7, 19), 3: (4, 13, 22), 4: (2, 9, 17, 24)}
TABLE_TOP, TABLE_BOTTOM = 86, 164  # its rail cuts off those who sit behind it
FACE_TOP = TABLE_TOP - 48
CHAIR_TOP = FACE_TOP - 15

_BACK_CURVE, _FRONT_CURVE = 14, 44  # the dots by which the table narrows at each end
_WOOD = Colour.DARK_RED
_EDGE = 4  # the lines of its wooden edge, under the front rail
_ARCH = (16, 12, 9, 7, 5, 4, 3, 2, 1, 1)  # the dots that a chair's top lines lose at each end
_STARS = (
    *((2, 34, GOLD), (4, 62, APRON), (7, 42, WHITE), (10, 68, GOLD), (10, 28, APRON)),
    *((29, 60, GOLD), (27, 32, APRON), (24, 62, WHITE), (21, 36, GOLD), (21, 56, APRON)),
)


def draw_round_table(canvas: Canvas, top: int, bottom: int) -> None:
    canvas.painting(0, top, _round_table(bottom - top))


def room_bottom(top: int, bottom: int) -> int:
    """Return the line on which a round table is widest, and so hides the foot of the wall."""
    return top + (bottom - top) * 2 // 5


@cache
def _round_table(height: int) -> Painting:
    """Paint the table. Its rail is about a cell wide, so that no cell holds both felt and floor."""
    widest = room_bottom(0, height)
    y, x = np.indices((height, WIDTH)) + 0.5
    from_side = np.minimum(x, WIDTH - x)

    def oval(across: int, down: int) -> Painting:
        is_back = y < widest
        reach = np.where(is_back, widest, height - widest) - down
        curve = np.where(is_back, _BACK_CURVE, _FRONT_CURVE) * min(height / 70, 1)
        bulge = 1 - np.square((y - widest) / reach)
        return np.asarray((bulge > 0) & (from_side > across + curve * (1 - np.sqrt(abs(bulge)))))

    # The rail is shaded by whole lines, which the chip can show beside any other colour.
    rail = np.select([y < 2, y > height - _EDGE, y > height - _EDGE - 1], [GOLD, _WOOD, GOLD], RAIL)
    colours = np.where(oval(0, 0), rail, 0).astype(np.uint8)
    colours[oval(8, 3) & (y < height - _EDGE - 3)] = FELT
    cells = colours.reshape(-1, 8)
    is_crowded = (cells == RAIL).any(axis=1) & (cells == FELT).any(axis=1)
    cells[is_crowded[:, np.newaxis] & (cells != FELT)] = RAIL
    return colours


def draw_question_room(canvas: Canvas, question: str) -> None:
    """Draw the room behind the chairs, under a large question that is given without its mark."""
    draw_room(canvas, room_bottom(TABLE_TOP, TABLE_BOTTOM))
    if canvas.is_plain:
        draw_heading(canvas, 3, f"{question}?")
    else:
        canvas.large_text(COLUMNS // 2, 3, f"{question}?", GOLD)


def draw_stars(canvas: Canvas, columns: int) -> None:
    """Scatter stars on the wall, within so many columns of each side."""
    spark = pictures("sprites.txt")["spark"]
    for column, y, colour in _STARS:
        if min(column, COLUMNS - 1 - column) < columns:
            canvas.picture(column * 8, y, spark, colour)


def chair_area(column: int) -> Region:
    return Region(column * 8, CHAIR_TOP, (column + CHAIR_COLUMNS) * 8, TABLE_TOP)


def draw_chair(canvas: Canvas, column: int, is_lit: bool) -> None:
    """Draw a high-backed chair, which the table will stand before."""
    area = chair_area(column)
    canvas.painting(area.left - 8, area.top - 3, _chair(is_lit))


@cache
def _chair(is_lit: bool) -> Painting:
    """Paint a chair. A lit one has a golden frame, whose posts take the cell on each side."""
    half = np.zeros((TABLE_TOP - CHAIR_TOP + 16, 8 + CHAIR_COLUMNS * 4), np.uint8)
    for line, dots in enumerate((*_ARCH, 0)):
        if is_lit:
            half[line:, 2 + dots :] = GOLD
        else:
            half[line + 3 :, 8 + dots :] = APRON
    if is_lit:
        half[4:, 16:] = APRON
        for line, dots in enumerate((5, 3, 2, 1, 1, 0), start=6):
            half[line:, 8 + dots : 16] = APRON
        half[13::6, 4:6] = half[14::6, 4:6] = BLACK  # studs
    return np.hstack([half, half[:, ::-1]])
