"""What today's game and the records share: the wall that they hang on, and their lists' plates."""

from ti99roll.dice.screens.drawing.canvas import RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.parts import ROUND, SET_BOTTOM, draw_heading, draw_prompt
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, RAIL, WARNING, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import WIDTH

HEADING_Y = 7
PLATE_RIGHT = RIGHT * 8 + 4

BRONZE = WARNING
_SHADOWS = {GOLD: RAIL, GREY: Colour.LIGHT_BLUE, BRONZE: Colour.DARK_RED}


def draw_wall(canvas: Canvas, title: str, prompt: str) -> None:
    """Draw a dark room as tall as the set, with a heading and the bottom line."""
    canvas.tile(Region(0, 0, WIDTH, SET_BOTTOM), BLACK, ROUND)
    draw_heading(canvas, HEADING_Y, title)
    draw_prompt(canvas, prompt)


def draw_plate(canvas: Canvas, area: Region, metal: Colour = GOLD) -> None:
    """Draw a metal plate, whose lit and shaded edges lie just above and below the area."""
    left, top, right, bottom = area
    canvas.fill(area, metal)
    canvas.fill(Region(left + 1, top - 1, right - 1, top), WHITE)
    canvas.fill(Region(left, bottom, right, bottom + 1), _SHADOWS[metal])
    canvas.fill(Region(left + 1, bottom + 1, right - 1, bottom + 2), _SHADOWS[metal])
