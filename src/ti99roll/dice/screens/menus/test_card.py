"""TV SET-UP: a test card on which to watch what standard, overscan and tube do."""

from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    RIGHT,
    ROWS,
    SAFE_WIDTH,
    Canvas,
    Cells,
)
from ti99roll.dice.screens.drawing.font import COMPACT, PLAIN, SMALL
from ti99roll.dice.screens.menus.options import KnobScreen
from ti99roll.machine.chips.colours import Colour

_DARK = (Colour.TRANSPARENT, Colour.BLACK, Colour.DARK_BLUE)
_SWATCH_WIDTH, _SWATCH_ROW = 12, 4
_POINTER_ROW, _KNOB_ROW = 13, 16


class TestCard(KnobScreen):
    knobs = ("standard", "overscan", "tube")

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop, canvas.font = Colour.DARK_BLUE, COMPACT
        canvas.fill(Cells(LEFT, 0, SAFE_WIDTH, ROWS), Colour.BLACK)
        canvas.text(LEFT + 1, 2, "TV SET-UP", Colour.LIGHT_YELLOW, PLAIN)
        _draw_swatches(canvas)
        for number in range(len(self.knobs)):
            row, is_chosen = _KNOB_ROW + 2 * number, number == self.pointer
            if is_chosen:
                canvas.panel(Cells(LEFT + 1, row, 25), Colour.LIGHT_YELLOW, margin=3)
            self.draw_knob(canvas, number, row, Colour.BLACK if is_chosen else Colour.WHITE)
        self.draw_keys(canvas)
        _draw_rulers(canvas)
        canvas.text(0, _POINTER_ROW, ">", Colour.LIGHT_YELLOW)
        canvas.text(LEFT, _POINTER_ROW, ">", Colour.LIGHT_YELLOW)
        canvas.text(LEFT + 1, _POINTER_ROW, "COLUMN 2 IS ALWAYS SAFE", Colour.WHITE)
        canvas.text(LEFT + 1, _POINTER_ROW + 1, "RED EDGES MAY BE CUT OFF", Colour.LIGHT_RED)


def _draw_swatches(canvas: Canvas) -> None:
    for colour in Colour:
        side, line = divmod(colour, 8)
        cells = Cells(LEFT + 1 + side * (_SWATCH_WIDTH + 1), _SWATCH_ROW + line, _SWATCH_WIDTH)
        canvas.fill(cells, colour)
        ink = Colour.WHITE if colour in _DARK else Colour.BLACK
        canvas.text(cells.column, cells.row, colour.name.replace("_", " "), ink)


def _draw_rulers(canvas: Canvas) -> None:
    """Number the columns and rows, and outline the safe area."""
    for left in (0, RIGHT):
        canvas.fill(Cells(left, 0, LEFT, ROWS), Colour.DARK_RED)
    for column, edge in ((LEFT - 1, 0b00000001), (RIGHT, 0b10000000)):
        canvas.dots[2 * 8 :, column] = edge
        canvas.ink[:, column] = Colour.WHITE
    for y in (0, ROWS * 8 - 1):
        canvas.paper[y, LEFT:RIGHT] = Colour.WHITE
    tens = "".join(" " if column % 10 else str(column // 10 or " ") for column in range(COLUMNS))
    canvas.text(0, 0, tens, Colour.WHITE, SMALL)
    canvas.text(0, 1, "".join(str(column % 10) for column in range(COLUMNS)), Colour.WHITE, SMALL)
    for row in range(2, ROWS):
        canvas.text_before(RIGHT, row, str(row), Colour.LIGHT_BLUE, SMALL)
