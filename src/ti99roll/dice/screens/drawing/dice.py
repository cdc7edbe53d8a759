"""Dice on black, made of cells because only four sprites fit on a line."""

from functools import cache

import numpy as np

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.theme import WHITE
from ti99roll.dice.screens.drawing.tumble import HEADROOM, tumbling_cube
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import Bytes
from ti99roll.system.assets import pictures

DIE_CELLS, DIE_LINES = 4, 29
SUIT_SIGNS = {"H": "♥", "S": "♠", "C": "♣", "D": "♦", "": ""}

_RED_SUITS = "HD"


def draw_die(canvas: Canvas, column: int, y: int, die: Die, body: Colour = WHITE) -> None:
    """A die with its suit, if it has one, below it."""
    canvas.patterns(column, y, _art(f"die{die.face}"), body)
    if die.suit:
        canvas.patterns(column + 1, y + DIE_LINES, _art(die.suit), suit_colour(die))


def suit_colour(die: Die) -> Colour:
    return Colour.LIGHT_RED if die.suit in _RED_SUITS else WHITE


def draw_empty_place(canvas: Canvas, column: int, y: int) -> None:
    canvas.patterns(column, y, _art("outline"), canvas.theme.dim)


def draw_tumbling_die(
    canvas: Canvas, column: int, y: int, die: Die, place: int, steps_left: int
) -> None:
    if steps_left:
        canvas.patterns(column, y - HEADROOM, tumbling_cube(die.face, place, steps_left), WHITE)
    else:
        draw_die(canvas, column, y, die)


def draw_small_die(canvas: Canvas, column: int, row: int, face: int, body: Colour = WHITE) -> None:
    """Two cells wide, in a line of text that has a blank line above and below it."""
    canvas.picture(column, row * 8 - 3, pictures("dice.txt")[f"small{face}"], body)


@cache
def _art(name: str) -> Bytes:
    """In the middle of its cells."""
    return np.packbits(np.pad(pictures("dice.txt")[name], ((0, 0), (2, 2))), axis=1)
