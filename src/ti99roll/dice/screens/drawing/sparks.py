"""A moment of celebration: sparks that fly as sprites."""

import math

from ti99roll.dice.screens.drawing.canvas import Area, Canvas
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

FLOURISH_STEPS = 36  # of two frames each

_SPARKS = 10
_COLOURS = [Colour(index) for index in (8, 11, 3, 9, 13, 10, 2)]


def draw_sparks(canvas: Canvas, area: Area, age: int) -> None:
    """From its middle, until they leave it."""
    (x, y), shape = area.middle, pictures("sprites.txt")["spark"]
    for spark in range(_SPARKS):
        angle = math.tau * (spark + 0.4) / _SPARKS
        distance = 20 + age * (1.0 + spark % 3 * 0.4)
        spark_x = round(x - 4 + 2.4 * distance * math.cos(angle))
        spark_y = round(y - 4 + 0.7 * distance * math.sin(angle) + age * age / 60)
        if area.contains(spark_x, spark_y) and area.contains(spark_x + 8, spark_y + 8):
            canvas.sprite(spark_x, spark_y, shape, _COLOURS[spark % len(_COLOURS)])
