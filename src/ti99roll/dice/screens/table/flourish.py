"""A moment of celebration: a banner, and sparks that fly from it as sprites."""

import math

from ti99roll.dice.screens.drawing.canvas import Canvas, Cells, Sprite
from ti99roll.dice.screens.drawing.parts import draw_colour_bars
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

FLOURISH_STEPS = 36  # of two frames each

_BANNER = Cells(0, 10, 32, 6)
_SPARKS = 14
_COLOURS = (Colour.MEDIUM_RED, Colour.LIGHT_BLUE, Colour.MEDIUM_GREEN, Colour.MAGENTA)


def draw_banner(canvas: Canvas, words: str, age: int) -> None:
    canvas.fill(_BANNER, Colour.BLACK)
    for y in (_BANNER.row * 8, _BANNER.bottom * 8 - 4):
        draw_colour_bars(canvas, y, y + 4)
    canvas.large_text(_BANNER.row + 2, words, Colour.LIGHT_YELLOW)
    draw_sparks(canvas, (_BANNER.row + 3) * 8, age)


def draw_sparks(canvas: Canvas, y: int, age: int) -> None:
    for spark in range(_SPARKS):
        angle = math.tau * (spark + 0.4) / _SPARKS
        distance = 20 + age * (2.2 + spark % 3 * 0.7)
        spark_x = round(124 + 1.4 * distance * math.cos(angle))
        spark_y = round(y + distance * math.sin(angle) + age * age / 40)
        if 0 <= spark_x < 256 and 0 <= spark_y < 168:
            shape = pictures("sprites.txt")["spark"]
            canvas.sprites.append(Sprite(spark_x, spark_y, shape, _COLOURS[spark % len(_COLOURS)]))
