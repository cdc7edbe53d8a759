"""Dice on black, made of cells because only four sprites fit on a line."""

from functools import cache

import numpy as np

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.theme import WHITE
from ti99roll.dice.screens.drawing.tumble import HEADROOM, PIPS, tumbling_cube
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import Bytes
from ti99roll.system.assets import Bits, pictures

DIE_CELLS = 4
SUIT_SIGNS = {"H": "♥", "S": "♠", "C": "♣", "D": "♦", "": ""}

_RED_SUITS = "HD"


def draw_die(canvas: Canvas, column: int, y: int, die: Die, body: Colour = WHITE) -> None:
    canvas.patterns(column, y, _suited(die) if die.suit else _art(f"die{die.face}"), body)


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
    return _in_cells(pictures("dice.txt")[name])


@cache
def _suited(die: Die) -> Bytes:
    """Its pips have the shape of its suit, as on a playing card."""
    body = pictures("dice.txt")["die1"] | pictures("dice.txt")["die2"]  # their pips do not meet
    sign = pictures("font.txt")[SUIT_SIGNS[die.suit]]
    for across, down in PIPS[die.face]:
        body[11 + 8 * down :, 11 + 8 * across :][: len(sign), : len(sign)] &= ~sign
    return _in_cells(body)


def _in_cells(picture: Bits) -> Bytes:
    """In the middle of them."""
    return np.packbits(np.pad(picture, ((0, 0), (2, 2))), axis=1)
