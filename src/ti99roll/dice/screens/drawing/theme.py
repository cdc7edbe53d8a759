"""The colours and the styles of lettering. Like the console's own screens, it is black on cyan."""

from enum import Enum, auto
from typing import NamedTuple

from ti99roll.machine.chips.colours import Colour

BLACK, WHITE = Colour.BLACK, Colour.WHITE
SAVED = Colour.LIGHT_YELLOW  # a die that is kept
OFFER = Colour.LIGHT_GREEN  # behind the points that the dice would score
GOLD, GREEN, RED = Colour.LIGHT_YELLOW, Colour.LIGHT_GREEN, Colour.MEDIUM_RED
# Colour bars like the console's, but with none that would be lost against what lies beside them.
BARS = [Colour(index) for index in (8, 11, 3, 5, 13) * 4]


class Style(Enum):
    """The weight and ink of some letters."""

    HEAVY = auto()
    THIN = auto()
    DIM = auto()  # thin, and on paper paler too
    WRITTEN = auto()  # heavy, in that paler ink: points that have been scored


HEAVY, THIN, DIM, WRITTEN = Style


class Theme(NamedTuple):
    """The colours that change with the setting for contrast."""

    ground: Colour
    felt: Colour  # under the dice
    board: Colour  # under the players, or a heading
    paper: Colour  # under a card, or a page of figures
    accent: Colour  # on ground or paper: the pointer's bar, rules and pictures
    dim: Colour  # on paper: what is used up, or only a remark
    tint: Colour  # on paper: behind a line that is no box, and between columns
    is_all_heavy: bool


THEMES = {
    "normal": Theme(
        ground=Colour.CYAN,
        felt=Colour.DARK_GREEN,
        board=Colour.DARK_BLUE,
        paper=WHITE,
        accent=Colour.DARK_BLUE,
        dim=Colour.DARK_BLUE,
        tint=Colour.GREY,
        is_all_heavy=False,
    ),
    "high": Theme(
        ground=BLACK,
        felt=BLACK,
        board=BLACK,
        paper=BLACK,
        accent=WHITE,
        dim=Colour.CYAN,
        tint=Colour.GREY,
        is_all_heavy=True,
    ),
}


def ink_on(paper: int) -> Colour:
    """Return black or white, whichever reads on this colour."""
    return WHITE if paper in (BLACK, Colour.DARK_BLUE) else BLACK
