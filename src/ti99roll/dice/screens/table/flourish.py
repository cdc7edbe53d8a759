"""A moment of celebration: a banner across the card, and sparks that fly as sprites."""

import math

import numpy as np

from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Sprite
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, RAINBOW
from ti99roll.dice.screens.table.layouts import SIDE
from ti99roll.system.assets import pictures

FLOURISH_STEPS = 36  # of two frames each

_BANNER_ROW, _BANNER_ROWS = 8, 8
_SPARKS = 14


def draw_banner(canvas: Canvas, words: str, age: int) -> None:
    """Each word has a line, between two rainbows that travel in opposite directions."""
    top, bottom, width = _BANNER_ROW * 8, (_BANNER_ROW + _BANNER_ROWS) * 8, SIDE.column - 1
    canvas.fill_lines(1, width, top, bottom, BLACK)
    for y, direction in ((top + 2, 1), (bottom - 6, -1)):
        shades = (np.arange(width - 1) + direction * (age // 4)) // 2
        canvas.paper[y : y + 4, 1:width] = np.take(RAINBOW, shades, mode="wrap")
    lines = words.split()
    for number, word in enumerate(lines):
        row = _BANNER_ROW + _BANNER_ROWS // 2 - len(lines) + 2 * number
        canvas.large_text(row, word, GOLD, column=max(LEFT + 7 - len(word), LEFT))
    draw_sparks(canvas, 76, (top + bottom) // 2, age)


def draw_sparks(canvas: Canvas, x: int, y: int, age: int) -> None:
    for spark in range(_SPARKS):
        angle = math.tau * (spark + 0.4) / _SPARKS
        distance = 24 + age * (2.2 + spark % 3 * 0.7)
        spark_x = round(x + 1.4 * distance * math.cos(angle))
        spark_y = round(y + distance * math.sin(angle) + age * age / 40)
        if 8 <= spark_x < 240 and 8 <= spark_y < 172:
            shape = pictures("sprites.txt")["spark"]
            canvas.sprites.append(Sprite(spark_x, spark_y, shape, RAINBOW[spark % len(RAINBOW)]))
