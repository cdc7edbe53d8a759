"""Draws the scenery that the menus share: the wall, the two tables, the chairs and the plates."""

from functools import cache

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, RIGHT, Canvas, Region, centred_column
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.parts import SET_BOTTOM, draw_backdrop, draw_heading, draw_prompt
from ti99roll.dice.screens.drawing.theme import (
    APRON,
    BLACK,
    FELT,
    GOLD,
    GREY,
    RAIL,
    RED,
    WARNING,
    WHITE,
)
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import Painting, painting, pictures

HEADING_Y = 7
PLATE_RIGHT = RIGHT * 8 + 4

BRONZE = WARNING
_SHADOWS = {GOLD: RAIL, GREY: Colour.LIGHT_BLUE, BRONZE: Colour.DARK_RED}

CHAIR_COLUMNS = 6  # those of a face
# The first column of each chair, by the number of players.
CHAIR_PLACES = {1: (13,), 2: (7, 19), 3: (4, 13, 22), 4: (2, 9, 17, 24)}
TABLE_TOP = 91  # its rail cuts off those who sit behind it
CREST = 9  # the lines of a chair above its sitter

_SET_UP_HEADING_Y, _ADVICE_Y = 6, 166
_CHAIR_HEIGHT = CREST + 48
_STARS = (
    *((2, 34, GOLD), (4, 62, APRON), (7, 42, WHITE), (10, 68, GOLD), (10, 28, APRON)),
    *((29, 60, GOLD), (27, 32, APRON), (24, 62, WHITE), (21, 36, GOLD), (21, 56, APRON)),
)

_BACK_CURVE, _FRONT_CURVE = 14, 44  # the dots by which the table narrows at each end
_WOOD = Colour.DARK_RED
_EDGE = 7  # the lines of its wooden edge, under the front rail


# The wall of the records and the calendar


def draw_wall(canvas: Canvas, title: str, prompt: str) -> None:
    """Draw a dark room as tall as the set, with a heading and the bottom line."""
    draw_backdrop(canvas)
    draw_heading(canvas, HEADING_Y, title)
    draw_prompt(canvas, prompt)


def draw_plate(canvas: Canvas, area: Region, metal: Colour = GOLD) -> None:
    """Draw a metal plate, whose lit and shaded edges lie just above and below the area."""
    left, top, right, bottom = area
    canvas.fill(area, metal)
    canvas.fill(Region(left + 1, top - 1, right - 1, top), WHITE)
    canvas.fill(Region(left, bottom, right, bottom + 1), _SHADOWS[metal])
    canvas.fill(Region(left + 1, bottom + 1, right - 1, bottom + 2), _SHADOWS[metal])


# The oval table, at which a game is set up


def draw_set_up_room(canvas: Canvas, heading: str) -> None:
    draw_backdrop(canvas, SET_BOTTOM + 1)
    draw_heading(canvas, _SET_UP_HEADING_Y, heading)


def draw_oval_table(canvas: Canvas) -> None:
    canvas.painting(0, TABLE_TOP, painting("oval_table.png"))


def draw_advice(canvas: Canvas, advice: str) -> None:
    """Write a line, if there is one, on a brass plate at the table's near edge."""
    if advice:
        area = Region.of_line(centred_column(len(advice)), _ADVICE_Y, len(advice))
        canvas.fill(area._replace(top=area.top - 1).widened(8), RAIL)
        canvas.centred(_ADVICE_Y, advice)


def draw_stars(canvas: Canvas, columns: int) -> None:
    """Scatter stars on the wall, within so many columns of each side."""
    spark = pictures("sprites.txt")["spark"]
    for column, y, colour in _STARS:
        if min(column, COLUMNS - 1 - column) < columns:
            canvas.picture(column * 8, y, spark, colour)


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


# The round table, which can have any height


def draw_round_table(canvas: Canvas, top: int, bottom: int) -> None:
    canvas.painting(0, top, _round_table(bottom - top))


def draw_button(canvas: Canvas, area: Region, word: str) -> None:
    """Draw a fat red button in the middle, with a gleam on its top and its dark side beneath."""
    left, top, right, bottom = area
    canvas.tile(Region(left, top + 9, right, bottom + 6), BLACK, (4, 2))
    canvas.tile(Region(left, top + 9, right, bottom + 4), Colour.DARK_RED, (4, 2, 1, 1))
    canvas.tile(Region(left, top, right, top + 9), Colour.LIGHT_RED, (4, 2, 1, 1))
    canvas.fill(Region(left, top + 3, right, bottom + 1), RED)
    canvas.fill(Region(left + 8, top + 1, left + 24, top + 2), WHITE)
    if 16 * len(word) < right - left:
        canvas.large_text(COLUMNS // 2, top + 6, word)
    else:
        canvas.tall_text(centred_column(len(word)), top + 6, word)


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

    lip = y - (height - _EDGE)
    # The rail is shaded by whole lines, which the chip can show beside any other colour.
    rail = np.select([y < 2, lip > 1, lip > 0, lip > -2], [GOLD, _WOOD, BLACK, GOLD], RAIL)
    colours = np.where(oval(0, 0), rail, 0).astype(np.uint8)
    colours[oval(8, 3) & (y < height - _EDGE - 3)] = FELT
    colours[(colours == FELT) & (y < 5) & (from_side > 16)] = BLACK  # the back rail's shadow
    cells = colours.reshape(-1, 8)
    is_crowded = (cells == RAIL).any(axis=1) & (cells == FELT).any(axis=1)
    cells[is_crowded[:, np.newaxis] & (cells != FELT)] = RAIL
    return colours
