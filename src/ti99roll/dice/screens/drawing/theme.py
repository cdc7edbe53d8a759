"""The colours. Pages are black inside a bright border, since every colour reads on black."""

from typing import NamedTuple

from ti99roll.dice.screens.drawing.font import Face
from ti99roll.machine.chips.colours import Colour

BLACK, WHITE = Colour.BLACK, Colour.WHITE
GOLD = Colour.LIGHT_YELLOW  # points on offer, and whatever else should be seen first
GOOD, BAD = Colour.LIGHT_GREEN, Colour.LIGHT_RED
RAINBOW = [Colour(index) for index in (8, 9, 11, 3, 7, 5, 13)]


class Theme(NamedTuple):
    border: Colour  # where it is nobody's turn
    seats: tuple[Colour, ...]
    bar: Colour  # behind the line at the pointer
    band: Colour  # behind a line of sums
    dim: Colour  # what is used up, or only a remark
    key: Colour  # a key's name, on black
    ground_of_cells: Colour  # the 1983 editions' screen
    thin: Face
    label: Face  # of the lines of the card and of the players
    thin_label: Face


THEMES = {
    "normal": Theme(
        border=Colour.CYAN,
        seats=(Colour.CYAN, Colour.LIGHT_RED, Colour.LIGHT_GREEN, Colour.MAGENTA),
        bar=Colour.DARK_BLUE,
        band=Colour.DARK_BLUE,
        dim=Colour.LIGHT_BLUE,
        key=Colour.CYAN,
        ground_of_cells=Colour.DARK_BLUE,
        thin=Face.THIN,
        label=Face.SHORT_HEAVY,
        thin_label=Face.SHORT_THIN,
    ),
    "high": Theme(
        border=BLACK,
        seats=(Colour.CYAN, Colour.LIGHT_RED, Colour.LIGHT_GREEN, Colour.DARK_YELLOW),
        bar=WHITE,
        band=BLACK,
        dim=Colour.CYAN,
        key=GOLD,
        ground_of_cells=BLACK,
        thin=Face.HEAVY,
        label=Face.HEAVY,
        thin_label=Face.HEAVY,
    ),
}


def ink_on(paper: Colour) -> Colour:
    return WHITE if paper in (BLACK, Colour.DARK_BLUE) else BLACK
