"""Dice, made of cells because only four sprites fit on a line."""

import numpy as np

from ti99roll.dice.rules.dice import FACES, SUITS, Die, mix
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import Bytes
from ti99roll.system.assets import Bits, pictures

DIE_CELLS = 3
_SIZE = DIE_CELLS * 8
_EDGE = np.pad(np.ones((1, _SIZE - 2), np.bool_), ((0, 0), (1, 1)))
_SUIT_LINES = 14
_RED_SUITS = "HD"
_STEPS_A_FACE = 3


def draw_die(canvas: Canvas, column: int, y: int, die: Die) -> None:
    """A die with its suit, if it has one, on a tile below."""
    _draw_outlined(canvas, column, y, _face(die.face), Colour.WHITE)
    if die.suit:
        _draw_suit(canvas, column, y + _SIZE, die.suit)


def draw_small_die(canvas: Canvas, column: int, row: int, face: int) -> None:
    """Two cells wide, in a line of text that has a blank line above and below it."""
    canvas.picture(column, row * 8 - 3, pictures("dice.txt")[f"small{face}"], Colour.BLACK)


def draw_blank_die(canvas: Canvas, column: int, y: int, body: Colour) -> None:
    """A die not yet rolled."""
    _draw_outlined(canvas, column, y, _face(1) | _face(2), body)


def draw_tumbling_die(canvas: Canvas, column: int, y: int, die: Die, steps_left: int) -> None:
    """A die rolling towards the player: one face comes over the top as another goes under."""
    turns, step = divmod(steps_left, _STEPS_A_FACE)
    arriving, leaving = (_passing_die(die, column, turn) for turn in (turns, turns + 1))
    leaving_lines = _SIZE * step // _STEPS_A_FACE
    heights = [_SIZE - leaving_lines, leaving_lines]
    bits = np.vstack(
        [
            _face(shown.face)[np.linspace(0, _SIZE - 1, height).round().astype(int)]
            for shown, height in zip((arriving, leaving), heights, strict=True)
        ]
    )
    bounce = min(steps_left // 2, (0, 4, 6, 4)[steps_left % 4])
    inks = np.array([Colour.WHITE, Colour.GREY], np.uint8).repeat(heights)
    _draw_outlined(canvas, column, y - bounce, bits, inks)
    if die.suit:
        _draw_suit(canvas, column, y + _SIZE, arriving.suit)


def _passing_die(die: Die, column: int, turns_left: int) -> Die:
    if not turns_left:
        return die
    return Die.of_kind(mix(die.kind * 32 + column, turns_left) % (FACES * len(SUITS)), suited=True)


def _face(face: int) -> Bits:
    return pictures("dice.txt")[f"die{face}"]


def _draw_outlined(canvas: Canvas, column: int, y: int, bits: Bits, ink: Colour | Bytes) -> None:
    """A line has only two colours, so the outline can be rounded only on the first and last."""
    canvas.picture(column, y, bits, ink)
    canvas.paper[y + 1 : y + len(bits) - 1, column : column + DIE_CELLS] = Colour.BLACK
    for edge in (y, y + len(bits) - 1):
        canvas.picture(column, edge, _EDGE, Colour.BLACK)


def _draw_suit(canvas: Canvas, column: int, y: int, suit: str) -> None:
    """The tile has no outline, which would be a third colour beside a red sign."""
    canvas.fill_lines(column, DIE_CELLS, y, y + _SUIT_LINES, Colour.WHITE)
    sign = np.pad(pictures("dice.txt")[suit], ((0, 0), (6, 6)))
    canvas.picture(column, y + 1, sign, Colour.MEDIUM_RED if suit in _RED_SUITS else Colour.BLACK)
    canvas.picture(column, y + _SUIT_LINES, _EDGE, Colour.WHITE)
