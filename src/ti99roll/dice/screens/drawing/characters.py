"""How BASIC's characters are shared out. Every set of eight has one ink.

The letters, digits and signs up to code 95 stay the console's own.
"""

from functools import cache
from itertools import product

import numpy as np

from ti99roll.basic.effects.display import SPACE, Display
from ti99roll.dice.screens.drawing.canvas import PIPS
from ti99roll.dice.screens.drawing.font import THIN_FACE
from ti99roll.dice.screens.drawing.theme import GOLD, RED, WHITE, ink_on
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

DIE_CELLS = 3
BAR_COLOURS = (Colour.DARK_BLUE, RED, WHITE)
_SHADES = {RED: 1, Colour.DARK_YELLOW: 1, WHITE: 2, Colour.GREY: 2}
_MORE_SIGNS = "↑↓←→★✓█|"
# The first codes of: one set of signs, two sets for each kind of die, and one for each bar.
_SIGNS, _DICE, _SAVED_DICE, _BARS = 96, 104, 120, 136
_RULE = b"\x10" * 8  # a | that joins those above and below it
# The lines of a cell that a piece of a bar can cover.
_BAR_LINES = ((0, 8), (0, 2), (0, 4), (0, 6), (2, 8), (4, 8), (6, 8), (2, 6))


def define_characters(display: Display, ground: Colour) -> None:
    """Define the characters, as a program's first lines would. BASIC numbers colours from 1."""

    def define(first: int, patterns: list[bytes], ink: Colour) -> None:
        for code, pattern in enumerate(patterns, first):
            display.color(code // 8 - 3, ink + 1, Colour.TRANSPARENT + 1)
            display.char(code, pattern.hex())

    die, saved_die = (
        (WHITE, GOLD) if ink_on(ground) == WHITE else (Colour.DARK_BLUE, Colour.DARK_RED)
    )
    bars = [bytes(0xFF * (top <= y < end) for y in range(8)) for top, end in _BAR_LINES]
    display.screen(ground + 1)
    define(SPACE, [THIN_FACE[chr(code)] for code in range(SPACE, _SIGNS)], ink_on(ground))
    define(_SIGNS, [*(THIN_FACE[sign] for sign in _MORE_SIGNS[:-1]), _RULE], ink_on(ground))
    define(_DICE, _pieces_of_dice(), die)
    define(_SAVED_DICE, _pieces_of_dice(), saved_die)
    for number, colour in enumerate(BAR_COLOURS):
        define(_BARS + 8 * number, bars, colour)


def code_of(sign: str) -> int:
    if sign in _MORE_SIGNS:
        return _SIGNS + _MORE_SIGNS.index(sign)
    return ord(sign) if SPACE <= ord(sign) < _SIGNS else ord("?")


def bar_code(top: int, bottom: int, colour: Colour) -> int:
    """Return the character most like a bar over these lines of a cell. Most colours become blue."""
    piece = min(_BAR_LINES, key=lambda lines: abs(lines[0] - top) + abs(lines[1] - bottom))
    shade = _SHADES.get(colour, 0)
    return _BARS + 8 * shade + _BAR_LINES.index(piece)


@cache
def die_codes(face: int, is_saved: bool) -> list[int]:
    """Return the characters of a die, row by row. Face 0 is blank."""
    first = _SAVED_DICE if is_saved else _DICE
    return [first + _pieces_of_dice().index(piece) for piece in _pieces(face)]


@cache
def _pieces_of_dice() -> list[bytes]:
    return list(dict.fromkeys(piece for face in (0, *PIPS) for piece in _pieces(face)))


def _pieces(face: int) -> list[bytes]:
    die, pip = pictures("cells.txt")["die"].copy(), pictures("cells.txt")["pip"]
    for across, down in PIPS.get(face, ()):
        die[10 + 6 * down :, 10 + 6 * across :][: len(pip), : len(pip)] &= ~pip
    lines = np.packbits(die, axis=1)
    cells = product(range(DIE_CELLS), repeat=2)
    return [lines[row * 8 : row * 8 + 8, column].tobytes() for row, column in cells]
