"""TV SET-UP: a broadcaster's test card, on which to watch what each knob does."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, RIGHT, ROWS, Canvas, Cells
from ti99roll.dice.screens.drawing.font import HIGH
from ti99roll.dice.screens.drawing.parts import PROMPT_ROW, draw_prompt
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, WHITE, ink_on
from ti99roll.dice.screens.menus.options import KnobScreen
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.system.assets import Bits

_BARS = [Colour(index) for index in (11, 7, 2, 13, 8, 4)]  # in order of brightness
_SIGNALS = Cells(7, 0, 18)  # the columns of the bars and stripes, which the circle trims
_PANEL = Cells(5, 11, 22, 9)
_POINTER_ROW = 21
_RADIUS, _RING = 85, 2.5


class TestCard(KnobScreen):
    knobs = ("standard", "overscan", "tube", "signal", "glass")

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop = Colour.GREY
        canvas.fill(Cells(0, 0, COLUMNS, ROWS), BLACK)
        canvas.picture(0, 0, _grid_and_circle(), WHITE)
        _draw_edges(canvas)
        _draw_signals(canvas)
        self._draw_knobs(canvas)
        _draw_pointers(canvas)
        draw_prompt(canvas, self.prompt)

    def _draw_knobs(self, canvas: Canvas) -> None:
        left, width, top, bottom = _PANEL.column, _PANEL.width, _PANEL.row * 8, _PANEL.bottom * 8
        canvas.fill_lines(left, width, top - 5, bottom + 4, WHITE)
        canvas.fill_lines(left, width, top - 3, bottom + 2, BLACK)
        for number in range(len(self.knobs)):
            line, ink = Cells(left + 2, _PANEL.row + 2 * number, width - 3), WHITE
            if number == self.pointer:
                bar = canvas.theme.bar
                canvas.fill_lines(left, width, line.row * 8 - 3, line.row * 8 + 10, bar)
                ink = ink_on(bar)
                canvas.text(left + 1, line.row, ">", ink)
            self.draw_knob(canvas, number, line, ink)
        for column, edge in ((left, 0b11000000), (_PANEL.right - 1, 0b00000011)):
            canvas.patterns(column, top - 3, np.full((bottom - top + 5, 1), edge, np.uint8), WHITE)


@cache
def _distances() -> NDArray[np.float64]:
    """From the middle. The circle is round on NTSC, and PAL's wider dots make it an oval."""
    ys, xs = np.indices((HEIGHT, WIDTH))
    distances: NDArray[np.float64] = np.hypot((xs - 127.5) * 8 / 7, ys - 95.5)
    return distances


@cache
def _grid_and_circle() -> Bits:
    ys, xs = np.indices((HEIGHT, WIDTH))
    grid = (xs % 16 == 15) | (ys % 16 == 7)
    bits: Bits = (_distances() >= _RADIUS) & (grid | (_distances() < _RADIUS + _RING))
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
    """Bars, whose edges show the bleed, and white stripes, of which a signal makes colours."""
    canvas.text(13, 3, "SET-UP", GOLD, drop=HIGH)
    columns = slice(_SIGNALS.column, _SIGNALS.right)
    dots = np.arange(_SIGNALS.column * 8, _SIGNALS.right * 8)
    stripe_widths = np.repeat([4, 2, 1, 1, 2, 4], 24)
    one_in_three = dots % 3 == np.repeat([0, 1, 2], 48)
    for top, bottom, pattern, inks in (
        (34, 56, True, np.repeat(_BARS, 3)),
        (56, 70, dots // stripe_widths % 2 == 0, int(WHITE)),
        (71, 82, one_in_three, int(WHITE)),
    ):
        inside = _distances()[top:bottom, dots] < _RADIUS + _RING
        is_touched = np.packbits(inside, axis=1) > 0
        for plane, new in (
            (canvas.dots, np.packbits(inside & pattern, axis=1)),
            (canvas.ink, inks),
        ):
            plane[top:bottom, columns] = np.where(is_touched, new, plane[top:bottom, columns])


def _draw_pointers(canvas: Canvas) -> None:
    """The pointer where it stood in 1983, and where it had to be moved for British sets."""
    row = _POINTER_ROW
    canvas.fill_lines(0, 8, row * 8 - 4, row * 8 + 11, BLACK)
    canvas.text(0, row, ">", GOLD)
    canvas.text(LEFT, row, ">SAFE", GOLD)
