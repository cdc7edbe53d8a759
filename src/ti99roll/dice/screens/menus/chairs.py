"""The chairs behind the round table, and what is said over them."""

from functools import cache

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, RAIL, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import Painting, painting, pictures

CHAIR_COLUMNS = 6  # those of a face
# The first column of each chair, by the number of players.
CHAIR_PLACES = {1: (13,), 2: (7, 19), 3: (4, 13, 22), 4: (2, 9, 17, 24)}
TABLE_TOP, TABLE_BOTTOM = 100, 176  # its rail cuts off those who sit behind it
CHAIR_TOP, FACE_TOP = TABLE_TOP - 60, TABLE_TOP - 48
HEADING_Y, SPEECH_Y = 6, 27

_REDS = (Colour.DARK_RED, Colour.MEDIUM_RED, Colour.LIGHT_RED)
_HEIGHT = 76  # enough to reach down behind the table's curve
_POST, _ARCH_RISE, _ARCH_THICKNESS = 2, 6, 3  # so that no cell holds wall, frame and velvet
_STARS = (
    *((2, 34, GOLD), (4, 62, APRON), (7, 42, WHITE), (10, 68, GOLD), (10, 28, APRON)),
    *((29, 60, GOLD), (27, 32, APRON), (24, 62, WHITE), (21, 36, GOLD), (21, 56, APRON)),
)


def draw_stars(canvas: Canvas, columns: int, drop: int = 0) -> None:
    """Scatter stars on the wall, within so many columns of each side."""
    spark = pictures("sprites.txt")["spark"]
    for column, y, colour in _STARS:
        if min(column, COLUMNS - 1 - column) < columns:
            canvas.picture(column * 8, y + drop, spark, colour)


def draw_speech(canvas: Canvas, chair: int, words: str) -> Region:
    """Draw a bubble that points down at the chair in this column, and return its place."""
    column = min(max(chair + (CHAIR_COLUMNS - len(words)) / 2, LEFT), RIGHT - len(words))
    left, x = int(column * 8), (chair + CHAIR_COLUMNS // 2) * 8
    area = Region(left - 4, SPEECH_Y - 3, left + 8 * len(words) + 4, SPEECH_Y + 10)
    canvas.tile(area.widened(2), WHITE, (2, 1))
    for line in range(6):
        y = area.bottom + line
        canvas.fill(Region(x - 6 + line, y, x + 6 - line, y + 1), WHITE)
    canvas.text(column, SPEECH_Y, words)
    return area


def chair_area(column: int) -> Region:
    return Region(column * 8, CHAIR_TOP, (column + CHAIR_COLUMNS) * 8, TABLE_TOP)


def draw_seated(canvas: Canvas, column: int, face: str, is_lit: bool, top: int = CHAIR_TOP) -> None:
    """Draw somebody in a gilt chair. The table is drawn afterwards, and hides its foot."""
    velvet = _velvet(face) if is_lit and canvas.theme.shown(APRON) != BLACK else BLACK
    canvas.painting(column * 8 - _POST, top, _chair(velvet))
    draw_face(canvas, column, top + FACE_TOP - CHAIR_TOP, face, Pose.GLAD if is_lit else Pose.CALM)


def draw_empty_chair(canvas: Canvas, column: int, face: str) -> None:
    """Draw a chair in the dark, with the shadow of whoever might sit there."""
    canvas.painting(column * 8 - _POST, CHAIR_TOP, _chair(BLACK))
    left, top, right, bottom = Pose.CALM.value
    figure = painting(f"cast/{face}.png")[top:bottom, left:right]
    canvas.picture(column * 8, FACE_TOP, figure > BLACK, APRON)


@cache
def _velvet(face: str) -> Colour:
    """Choose red, unless the sitter is so red as to be lost against it."""
    figure = painting(f"cast/{face}.png")
    is_red = np.isin(figure[figure > 0], _REDS).mean() > 1 / 5
    return Colour.LIGHT_BLUE if is_red else Colour.DARK_RED


@cache
def _chair(velvet: Colour) -> Painting:
    """Paint an arched back between two posts."""
    reach = CHAIR_COLUMNS * 4
    half = np.zeros((_HEIGHT, reach + _POST), np.uint8)
    for x in range(reach):
        top = int(_ARCH_RISE * (x / reach) ** 2)
        half[top:, x] = RAIL
        half[top + _ARCH_THICKNESS :, x] = velvet
    half[_ARCH_RISE:, reach:] = RAIL
    return np.hstack([half[:, ::-1], half])
