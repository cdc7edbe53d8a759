"""Draws the lines of a help page. `assets/help.txt` explains their marks."""

import re

from ti99roll.dice.rules.dice import parse_dice
from ti99roll.dice.screens.drawing.canvas import DIE_WIDTH, DIM, LEFT, THIN, Area, Canvas
from ti99roll.dice.screens.drawing.chart import draw_luck
from ti99roll.dice.screens.drawing.key_text import key_text, without_braces
from ti99roll.dice.screens.drawing.parts import PAGE_TOP
from ti99roll.dice.screens.drawing.theme import OFFER, SAVED, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

LINES_A_PAGE, LINES_A_PICTURE = 10, 3
_DICE = "⚀⚁⚂⚃⚄⚅"
_LUCK = (6, -9, 14, 3, -5, 18, -12, 8, 1, -3, 11, -7, 16)


def draw_help_lines(canvas: Canvas, lines: list[str]) -> None:
    ys, number = canvas.lines(LINES_A_PAGE, 22, 176), 0
    for line in lines:
        if line.startswith("@"):
            name, *words = line[1:].split()
            _PICTURES[name](canvas, words)
            number += LINES_A_PICTURE
        else:
            _draw_line(canvas, ys[number], line)
            number += 1


def _draw_line(canvas: Canvas, y: int, line: str) -> None:
    """In pieces, since text would rub out a plate's edge or a die."""
    column = LEFT
    for piece in re.split(rf"(\[.+?\]|[{_DICE}] ?)", line):
        if piece.startswith("["):
            canvas.plate(column + 1, y, len(piece) - 2, OFFER)
            canvas.text(column + 1, y, piece[1:-1])
        elif piece and piece[0] in _DICE:
            canvas.small_die(column, y, 1 + _DICE.index(piece[0]))
        elif "{" in piece:
            key_text(canvas, column, y, piece)
        else:
            canvas.text(column, y, piece, DIM if line.startswith("✓") else THIN)
        column += len(without_braces(piece))


def _draw_dice(canvas: Canvas, words: list[str]) -> None:
    canvas.fill(Area.band(PAGE_TOP, 65), canvas.theme.felt)
    for place, word in enumerate(words):
        face, label = word.split(":")
        x, key = (LEFT + 2 + 5 * place) * 8, label.removesuffix("✓")
        is_held = key != label
        y = (20 if key else 24) - 3 * is_held
        canvas.die(x, y, parse_dice(face)[0], SAVED if is_held else WHITE)
        if is_held and key:
            canvas.tile(Area(x, 52, x + DIE_WIDTH, 63), SAVED)
        canvas.text((x + DIE_WIDTH // 2) / 8 - len(key) / 2, 54, key)


def _draw_luck(canvas: Canvas, words: list[str]) -> None:
    draw_luck(canvas, 40, _LUCK)


def _draw_set(canvas: Canvas, words: list[str]) -> None:
    """A television in its cabinet, showing colour bars."""
    canvas.fill(Area.band(PAGE_TOP, 65), canvas.theme.board)
    canvas.picture(120, 17, pictures("sprites.txt")["aerial"], WHITE)
    canvas.tile(Area(98, 25, 158, 59), Colour.DARK_RED)
    for number, colour in enumerate((15, 11, 7, 2, 13)):
        canvas.fill(Area(104 + 8 * number, 28, 112 + 8 * number, 56), Colour(colour))
    for y in (30, 38):
        canvas.tile(Area(146, y, 152, y + 5), Colour.GREY)
    for x in (104, 144):
        canvas.fill(Area(x, 59, x + 8, 62), Colour.BLACK)


_PICTURES = {"dice": _draw_dice, "bars": _draw_luck, "set": _draw_set}
