"""Dice on black, made of cells because only four sprites fit on a line."""

from functools import cache

import numpy as np

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.theme import BLACK, WHITE
from ti99roll.dice.screens.drawing.tumble import HEADROOM, tumbling_cube
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import Bytes
from ti99roll.system.assets import pictures

DIE_CELLS, DIE_LINES, SUIT_LINES = 4, 29, 12
SUIT_SIGNS = {"H": "♥", "S": "♠", "C": "♣", "D": "♦", "": ""}

_RED_SUITS = "HD"
_LEFT_END, _RIGHT_END = 0b00111111, 0b11111110  # of a strip as wide as a die


def draw_die(canvas: Canvas, column: int, y: int, die: Die, body: Colour = WHITE) -> None:
    """A die with its suit, if it has one, on a tile below."""
    canvas.patterns(column, y, _art(f"die{die.face}"), body)
    if die.suit:
        top = y + DIE_LINES - 1  # over the die's last line, to leave a notch at each side
        _draw_strip(canvas, column, top, top + SUIT_LINES, WHITE)
        ink = Colour.MEDIUM_RED if die.suit in _RED_SUITS else BLACK
        canvas.patterns(column + 1, top, _art(die.suit), ink)


def draw_empty_place(canvas: Canvas, column: int, y: int) -> None:
    canvas.patterns(column, y, _art("outline"), canvas.theme.dim)


def draw_tumbling_die(
    canvas: Canvas, column: int, y: int, die: Die, place: int, steps_left: int
) -> None:
    if steps_left:
        canvas.patterns(column, y - HEADROOM, tumbling_cube(die.face, place, steps_left), WHITE)
    else:
        draw_die(canvas, column, y, die)


def _draw_strip(canvas: Canvas, column: int, top: int, bottom: int, paper: Colour) -> None:
    """As wide as a die. Its two middle cells can take a sign in another colour."""
    canvas.fill_lines(column + 1, DIE_CELLS - 2, top, bottom, paper)
    for end, dots in ((column, _LEFT_END), (column + DIE_CELLS - 1, _RIGHT_END)):
        canvas.dots[top:bottom, end] = dots
        canvas.ink[top:bottom, end] = int(paper)


def draw_small_die(canvas: Canvas, column: int, row: int, face: int, body: Colour = WHITE) -> None:
    """Two cells wide, in a line of text that has a blank line above and below it."""
    canvas.picture(column, row * 8 - 3, pictures("dice.txt")[f"small{face}"], body)


@cache
def _art(name: str) -> Bytes:
    """In the middle of its cells."""
    return np.packbits(np.pad(pictures("dice.txt")[name], ((0, 0), (2, 2))), axis=1)
