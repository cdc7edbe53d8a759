"""The cartridge's colours, what each of them means, and what high contrast makes of them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ti99roll.machine.chips.colours import PALETTE, Colour

BLACK, WHITE, GREY = Colour.BLACK, Colour.WHITE, Colour.GREY

# The set, which is the same on every screen.
APRON = Colour.DARK_BLUE  # and the border
FELT = Colour.DARK_GREEN
RAIL = Colour.DARK_YELLOW

# Each of these means one thing.
GOLD = Colour.LIGHT_YELLOW  # chosen or winning: a held die, whose turn it is, a heading
OFFER = Colour.LIGHT_GREEN  # points to be had, and the better move
RED = Colour.MEDIUM_RED  # the cup, a ribbon, and the button that goes on
WARNING = Colour.LIGHT_RED  # a refusal, a question, and points that are lost

CARD_COLOURS = (Colour.CYAN, RAIL, Colour.LIGHT_RED)  # of Triple Yahtzee's three

# Golden lettering shades from white at its top to red at its foot.
GILT = (WHITE, *[GOLD] * 3, *[RAIL] * 2, WARNING)


class Theme(NamedTuple):
    """The colours that change with the setting for contrast."""

    paper: Colour  # of a card, or a page of figures
    pointer: Colour  # the bar behind a line that is pointed at, on paper
    suggestion: Colour  # that bar, while the line is not yet chosen
    written: Colour  # on paper: points that have been scored, and remarks
    ruling: Colour  # on paper: its lines
    least_contrast: float  # that any letter has against what lies behind it
    replacements: tuple[tuple[Colour, Colour], ...] = ()  # made as the picture goes to the chip

    def shown(self, colour: int) -> Colour:
        """Return the colour in which this one appears."""
        return dict(self.replacements).get(Colour(colour), Colour(colour))


THEMES = {
    "normal": Theme(
        WHITE,
        pointer=APRON,
        suggestion=Colour.CYAN,
        written=APRON,
        ruling=GREY,
        least_contrast=4.5,
    ),
    "high": Theme(
        BLACK,
        pointer=WHITE,
        suggestion=GREY,
        written=Colour.CYAN,
        ruling=GREY,
        least_contrast=7,
        replacements=(
            (APRON, BLACK),
            (Colour.LIGHT_BLUE, Colour.CYAN),
            *((red, WARNING) for red in (RED, Colour.DARK_RED, Colour.MAGENTA)),
        ),
    ),
}


@cache
def ink_on(theme: Theme, paper: int, wanted: int | None = None) -> Colour:
    """Return the ink that is wanted if it reads well on this colour, or else black or white."""
    behind = theme.shown(paper)
    if wanted is not None and contrast(theme.shown(wanted), behind) >= theme.least_contrast:
        return Colour(wanted)
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, behind))


def contrast(one: int, other: int) -> float:
    """Return the ratio of two colours' brightness, by WCAG's formula."""
    levels = np.array([PALETTE[one], PALETTE[other]]) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    light = linear @ (0.2126, 0.7152, 0.0722) + 0.05
    return float(light.max() / light.min())
