"""Draws the lines of a help page. `assets/help.txt` explains their marks."""

import re

import numpy as np

from ti99roll.dice.rules.dice import parse_dice
from ti99roll.dice.rules.setup import LEVELS
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas
from ti99roll.dice.screens.drawing.chart import draw_bars
from ti99roll.dice.screens.drawing.dice import draw_die, draw_small_die
from ti99roll.dice.screens.drawing.keys import keyed_text, without_braces
from ti99roll.dice.screens.drawing.parts import draw_face, draw_plate
from ti99roll.dice.screens.drawing.theme import BAD, BLACK, GOLD, GOOD, WHITE
from ti99roll.machine.chips.colours import Colour

LINES_A_PICTURE = 3
_FIRST_ROW = 2
_DICE, _FACES = "⚀⚁⚂⚃⚄⚅", "①②③④"
_LUCK = (6, -9, 14, 3, -5, 18, -12, 8, 0, -3, 11, -7, 16)


def draw_help_lines(canvas: Canvas, lines: list[str]) -> None:
    row = _FIRST_ROW
    for line in lines:
        if line.startswith("@"):
            name, *words = line[1:].split()
            _PICTURES[name](canvas, row, words)
            row += 2 * LINES_A_PICTURE
        else:
            _draw_line(canvas, row, line)
            row += 2


def _draw_line(canvas: Canvas, row: int, line: str) -> None:
    words = re.sub(rf"[{_DICE}{_FACES}\[\]]", " ", line)
    if line.startswith("✓"):
        canvas.text(LEFT, row, words, canvas.theme.dim, thin=True)
    elif "{" in line:
        keyed_text(canvas, LEFT, row, words)
    else:
        canvas.text(LEFT, row, words, WHITE, thin=True)
    for column, sign in enumerate(without_braces(line), start=LEFT):
        if sign in _DICE:
            draw_small_die(canvas, column, row, 1 + _DICE.index(sign))
        elif sign in _FACES:
            number = _FACES.index(sign)
            draw_face(canvas, column, row * 8 - 4, LEVELS[number], canvas.theme.seats[number])
        elif sign in "♥♦":
            canvas.text(column, row, sign, BAD)
    for plate in re.finditer(r"\[(.+?)\]", without_braces(line)):
        draw_plate(canvas, LEFT + plate.end(1), row, plate[1])


def _draw_dice(canvas: Canvas, row: int, words: list[str]) -> None:
    for place, word in enumerate(words):
        face, label = word.split(":")
        column, is_held = LEFT + 2 + 5 * place, label.endswith("✓")
        colour = canvas.theme.seats[0] if is_held else WHITE
        draw_die(canvas, column, row * 8 + 10, parse_dice(face)[0], colour)
        canvas.text(column + 1, row, label, GOLD if label == "★" else colour, thin=not is_held)


def _draw_luck(canvas: Canvas, row: int, words: list[str]) -> None:
    axis = row * 8 + 22
    draw_bars(canvas, LEFT + 1, 26, axis, [max(height, 0) for height in _LUCK], GOOD)
    draw_bars(canvas, LEFT + 1, 26, axis, [min(height, 0) for height in _LUCK], canvas.theme.dim)


def _draw_set(canvas: Canvas, row: int, words: list[str]) -> None:
    """A television in its cabinet, showing colour bars."""
    top, bottom = row * 8 - 2, row * 8 + 40
    canvas.panel(11, 10, top, bottom, Colour.DARK_RED)
    canvas.paper[top + 4 : bottom - 4, 12:19] = np.array([15, 11, 7, 3, 13, 8, 4], np.uint8)
    for y in (top + 7, top + 17):
        canvas.patterns(
            19, y, np.array([[0x03, 0xC0], *[[0x07, 0xE0]] * 4, [0x03, 0xC0]], np.uint8), BLACK
        )


_PICTURES = {"dice": _draw_dice, "bars": _draw_luck, "set": _draw_set}
