"""TV SET-UP: a broadcaster's test card, on which to watch what each knob does."""

from functools import cache

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, RIGHT, ROWS, Canvas, Cells
from ti99roll.dice.screens.drawing.font import HIGH
from ti99roll.dice.screens.drawing.parts import PROMPT_ROW, draw_prompt
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, WHITE, ink_on
from ti99roll.dice.screens.menus.options import KnobScreen
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.system.assets import Bits

_BARS = [Colour(index) for index in (15, 11, 7, 2, 13, 8, 4, 1)]  # in order of brightness
_GRATINGS = (0xF0, 0xF0, 0xCC, 0xCC, 0xCC, 0xAA, 0xAA, 0xAA)
_INSIDE = Cells(8, 6, 16, 12)  # the part of the circle that has bars, gratings and knobs
_KNOB_ROW, _POINTER_ROW = 12, 21


class TestCard(KnobScreen):
    knobs = ("standard", "overscan", "tube")
    reading_width = 4

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop = Colour.GREY
        canvas.fill(Cells(0, 0, COLUMNS, ROWS), BLACK)
        canvas.picture(0, 0, _grid_and_circle(), WHITE)
        _draw_edges(canvas)
        _draw_signals(canvas)
        for number in range(len(self.knobs)):
            line, ink = Cells(_INSIDE.column, _KNOB_ROW + 2 * number, _INSIDE.width), WHITE
            if number == self.pointer:
                top, bar = line.row * 8 - 2, canvas.theme.bar
                canvas.fill_lines(line.column, line.width, top, top + 12, bar)
                ink = ink_on(bar)
            self.draw_knob(canvas, number, line, ink)
        _draw_pointers(canvas)
        draw_prompt(canvas, self.prompt)


@cache
def _grid_and_circle() -> Bits:
    """The circle is round on NTSC. PAL's wider dots make it an oval."""
    ys, xs = np.indices((HEIGHT, WIDTH))
    radius = np.hypot((xs - 127.5) * 8 / 7, ys - 95.5)
    grid = (xs % 16 == 15) | (ys % 16 == 7)
    bits: Bits = np.where(radius < 85, False, grid | (radius < 87.5))
    return bits


def _draw_edges(canvas: Canvas) -> None:
    """Chequers mark the four columns that a set may hide."""
    for row in range(1, PROMPT_ROW):
        for column in (0, 1, RIGHT, RIGHT + 1):
            is_red = (row // 2 + column) % 2
            canvas.fill(Cells(column, row, 1), Colour.MEDIUM_RED if is_red else WHITE)
    canvas.fill(Cells(0, 0, COLUMNS), Colour.TRANSPARENT)
    canvas.text(LEFT + 1, 0, "A SET MAY HIDE THE CHEQUERS", BLACK, thin=True, drop=HIGH)


def _draw_signals(canvas: Canvas) -> None:
    canvas.large_text(3, "TEST", GOLD)
    top, columns = _INSIDE.row * 8, slice(_INSIDE.column, _INSIDE.right)
    canvas.paper[top : top + 22, columns] = np.repeat(_BARS, 2)
    canvas.paper[top + 22 : top + 28, columns] = list(Colour)
    canvas.dots[top + 30 : top + 42, columns] = [*_GRATINGS, *reversed(_GRATINGS)]
    canvas.centred(19, "TV SET-UP", WHITE, thin=True)


def _draw_pointers(canvas: Canvas) -> None:
    """The pointer where it stood in 1983, and where it had to be moved for British sets."""
    row = _POINTER_ROW
    canvas.fill_lines(0, 8, row * 8 - 4, row * 8 + 11, BLACK)
    canvas.text(0, row, ">", GOLD)
    canvas.text(LEFT, row, ">SAFE", GOLD)
