"""A round table of any height, for a list to lie on."""

from functools import cache

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, Canvas, Region, centred_column
from ti99roll.dice.screens.drawing.theme import BLACK, FELT, GOLD, RAIL, RED, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import Painting

_BACK_CURVE, _FRONT_CURVE = 14, 44  # the dots by which the table narrows at each end
_WOOD = Colour.DARK_RED
_EDGE = 7  # the lines of its wooden edge, under the front rail


def draw_round_table(canvas: Canvas, top: int, bottom: int) -> None:
    canvas.painting(0, top, _round_table(bottom - top))


def draw_button(canvas: Canvas, area: Region, word: str) -> None:
    """Draw a fat red button in the middle, with a gleam on its top and its dark side beneath."""
    left, top, right, bottom = area
    canvas.tile(Region(left, top + 9, right, bottom + 6), BLACK, (4, 2))
    canvas.tile(Region(left, top + 9, right, bottom + 4), Colour.DARK_RED, (4, 2, 1, 1))
    canvas.tile(Region(left, top, right, top + 9), Colour.LIGHT_RED, (4, 2, 1, 1))
    canvas.fill(Region(left, top + 3, right, bottom + 1), RED)
    canvas.fill(Region(left + 8, top + 1, left + 24, top + 2), WHITE)
    if 16 * len(word) < right - left:
        canvas.large_text(COLUMNS // 2, top + 6, word)
    else:
        canvas.tall_text(centred_column(len(word)), top + 6, word)


def room_bottom(top: int, bottom: int) -> int:
    """Return the line on which a round table is widest, and so hides the foot of the wall."""
    return top + (bottom - top) * 2 // 5


@cache
def _round_table(height: int) -> Painting:
    """Paint the table. Its rail is about a cell wide, so that no cell holds both felt and floor."""
    widest = room_bottom(0, height)
    y, x = np.indices((height, WIDTH)) + 0.5
    from_side = np.minimum(x, WIDTH - x)

    def oval(across: int, down: int) -> Painting:
        is_back = y < widest
        reach = np.where(is_back, widest, height - widest) - down
        curve = np.where(is_back, _BACK_CURVE, _FRONT_CURVE) * min(height / 70, 1)
        bulge = 1 - np.square((y - widest) / reach)
        return np.asarray((bulge > 0) & (from_side > across + curve * (1 - np.sqrt(abs(bulge)))))

    lip = y - (height - _EDGE)
    # The rail is shaded by whole lines, which the chip can show beside any other colour.
    rail = np.select([y < 2, lip > 1, lip > 0, lip > -2], [GOLD, _WOOD, BLACK, GOLD], RAIL)
    colours = np.where(oval(0, 0), rail, 0).astype(np.uint8)
    colours[oval(8, 3) & (y < height - _EDGE - 3)] = FELT
    colours[(colours == FELT) & (y < 5) & (from_side > 16)] = BLACK  # the back rail's shadow
    cells = colours.reshape(-1, 8)
    is_crowded = (cells == RAIL).any(axis=1) & (cells == FELT).any(axis=1)
    cells[is_crowded[:, np.newaxis] & (cells != FELT)] = RAIL
    return colours
