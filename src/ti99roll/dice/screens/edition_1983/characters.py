"""How BASIC's 128 characters are shared out. Every set of eight has one ink and one paper."""

from enum import Enum
from functools import cache
from itertools import product

import numpy as np

from ti99roll.basic.display import SPACE, Display
from ti99roll.dice.screens.drawing.font import MIDDLE, Face, font_of
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, WHITE
from ti99roll.dice.screens.drawing.tumble import PIPS
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

DIE_CELLS = 3
_DIGITS, _LETTERS = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Style(Enum):
    """Each has so many sets, and these signs. PAPER and OFFER also hold the cells of a die."""

    PLAIN = 6, f" {_DIGITS}{_LETTERS}!',-.:?/>+%"
    PAPER = 6, f" {_DIGITS}{_LETTERS}>.-+"
    OFFER = 3, f" {_DIGITS}★~_="
    GOLD = 1, "▶◀★●○═()"

    def __init__(self, sets: int, signs: str) -> None:
        self.sets, self.signs = sets, signs


def define_characters(display: Display, ground: Colour) -> None:
    """The opening lines of the program. BASIC numbers colours from 1."""
    colours = {
        Style.PLAIN: (WHITE, Colour.TRANSPARENT),
        Style.PAPER: (BLACK, WHITE),
        Style.OFFER: (BLACK, GOLD),
        Style.GOLD: (GOLD, Colour.TRANSPARENT),
    }
    display.screen(ground + 1)
    for (style, pattern), code in _codes().items():
        ink, paper = colours[style]
        display.color(code // 8 - 3, ink + 1, paper + 1)
        display.char(code, pattern.hex())


@cache
def code_of(sign: str, style: Style) -> int:
    """A sign that this style lacks comes from another, and one that all lack is a question mark."""
    for other in (style, Style.PLAIN, Style.GOLD, Style.OFFER):
        if sign in other.signs:
            return _codes()[other, _pattern(sign, other)]
    return code_of("?", style)


@cache
def die_codes(face: int, style: Style) -> list[int]:
    """Row by row. Face 0 is blank."""
    return [_codes()[style, pattern] for pattern in _die_patterns(face)]


@cache
def _codes() -> dict[tuple[Style, bytes], int]:
    codes: dict[tuple[Style, bytes], int] = {}
    first = SPACE
    for style in Style:
        patterns = [_pattern(sign, style) for sign in style.signs]
        if style in (Style.PAPER, Style.OFFER):
            patterns += [cell for face in range(7) for cell in _die_patterns(face)]
        distinct = dict.fromkeys(patterns)
        assert len(distinct) <= 8 * style.sets, f"{style} has too many characters"
        codes |= {(style, pattern): code for code, pattern in enumerate(distinct, first)}
        first += 8 * style.sets
    return codes


def _pattern(sign: str, style: Style) -> bytes:
    if sign in pictures("cells.txt"):
        return np.packbits(pictures("cells.txt")[sign]).tobytes()
    return font_of(Face.THIN if style is Style.PAPER else Face.HEAVY, MIDDLE)[sign]


def _die_patterns(face: int) -> list[bytes]:
    die, pip = np.zeros((8 * DIE_CELLS, 8 * DIE_CELLS), np.bool_), pictures("cells.txt")["pip"]
    for across, down in PIPS.get(face, ()):
        die[10 + 6 * down :, 10 + 6 * across :][: len(pip), : len(pip)] = pip
    lines = np.packbits(die, axis=1)
    cells = product(range(DIE_CELLS), repeat=2)
    return [lines[row * 8 : row * 8 + 8, column].tobytes() for row, column in cells]
