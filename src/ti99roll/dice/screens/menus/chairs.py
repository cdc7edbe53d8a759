"""The dark room before a game: an oval table, and the chairs that stand behind it."""

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, Canvas, Region, centred_column
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.parts import ROUND, SET_BOTTOM, draw_heading
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, RAIL, WHITE
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import painting, pictures

CHAIR_COLUMNS = 6  # those of a face
# The first column of each chair, by the number of players.
CHAIR_PLACES = {1: (13,), 2: (7, 19), 3: (4, 13, 22), 4: (2, 9, 17, 24)}
TABLE_TOP = 91  # its rail cuts off those who sit behind it
CREST = 9  # the lines of a chair above its sitter

_HEADING_Y, _ADVICE_Y = 6, 166
_CHAIR_HEIGHT = CREST + 48
_STARS = (
    *((2, 34, GOLD), (4, 62, APRON), (7, 42, WHITE), (10, 68, GOLD), (10, 28, APRON)),
    *((29, 60, GOLD), (27, 32, APRON), (24, 62, WHITE), (21, 36, GOLD), (21, 56, APRON)),
)


def draw_parlour(canvas: Canvas, heading: str) -> None:
    canvas.tile(Region(0, 0, WIDTH, SET_BOTTOM + 1), BLACK, ROUND)
    draw_heading(canvas, _HEADING_Y, heading)


def draw_oval_table(canvas: Canvas) -> None:
    canvas.painting(0, TABLE_TOP, painting("oval_table.png"))


def draw_advice(canvas: Canvas, advice: str) -> None:
    """Write a line, if there is one, on a brass plate at the table's near edge."""
    if advice:
        area = Region.of_line(centred_column(len(advice)), _ADVICE_Y, len(advice))
        canvas.fill(area._replace(top=area.top - 1).widened(8), RAIL)
        canvas.centred(_ADVICE_Y, advice)


def draw_stars(canvas: Canvas, columns: int, drop: int = 0) -> None:
    """Scatter stars on the wall, within so many columns of each side."""
    spark = pictures("sprites.txt")["spark"]
    for column, y, colour in _STARS:
        if min(column, COLUMNS - 1 - column) < columns:
            canvas.picture(column * 8, y + drop, spark, colour)


def chair_area(column: int) -> Region:
    """Return the place of a chair. One near the side stands lower, as the table curves away."""
    outermost = min(column, COLUMNS - CHAIR_COLUMNS - column)
    bottom = TABLE_TOP + int(painting("oval_table.png")[:, outermost * 8 + 8].nonzero()[0][0])
    return Region(column * 8, bottom - _CHAIR_HEIGHT, (column + CHAIR_COLUMNS) * 8, bottom)


def draw_seated(canvas: Canvas, column: int, face: str, is_lit: bool, top: int) -> None:
    """Draw somebody in a chair, which is gilt if they are in focus. The table hides its foot."""
    gilt, plain = np.hsplit(painting("chair.png"), 2)
    if canvas.theme.shown(APRON) != BLACK:
        canvas.painting(column * 8 - 8, top, gilt if is_lit else plain)
    elif is_lit:  # high contrast shows only the frame
        canvas.picture(column * 8 - 8, top, np.isin(gilt, (RAIL, GOLD)), RAIL)
    draw_face(canvas, column, top + CREST, face, Pose.GLAD if is_lit else Pose.CALM)


def draw_shadow(canvas: Canvas, column: int, face: str) -> None:
    """Draw the shadow of whoever might sit in a place."""
    y = chair_area(column).top
    left, top, right, bottom = Pose.CALM.value
    figure = painting(f"cast/{face}.png")[top:bottom, left:right]
    canvas.picture(column * 8, y + CREST, figure > BLACK, APRON)


def draw_arrow_over(canvas: Canvas, column: int) -> None:
    arrow, area = pictures("sprites.txt")["arrow_down"], chair_area(column)
    canvas.sprite(area.middle[0] - arrow.shape[1] // 2, area.top - len(arrow), arrow, WHITE)
