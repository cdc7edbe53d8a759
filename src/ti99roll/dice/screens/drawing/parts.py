"""The parts that make every screen look like the same cartridge."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    RIGHT,
    ROWS,
    Canvas,
    Cells,
    centred_column,
    enlarged,
)
from ti99roll.dice.screens.drawing.font import HIGH, LETTER_LINES, LOW, MIDDLE
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.lines import page_line
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, RAINBOW, WHITE, ink_on
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import Bytes
from ti99roll.system.assets import pictures

PAGE = Cells(1, 1, COLUMNS - 2, ROWS - 2)
PROMPT_ROW = ROWS - 1
PAGE_BOTTOM = PROMPT_ROW * 8 - 2  # the line

_BAR_COLOURS = [Colour(index) for index in (6, 3, 1, 11, 12, 13, 15, 4, 2, 13, 8, 14, 5, 9, 10, 6)]


def draw_page(canvas: Canvas, title: str, note: str = "", border: Colour | None = None) -> None:
    """A black sheet, under a heading that stands on the border's colour."""
    canvas.backdrop = border or canvas.theme.border
    canvas.panel(PAGE.column, PAGE.width, PAGE.row * 8, PAGE_BOTTOM, BLACK)
    canvas.text(LEFT, 0, title, ink_on(canvas.backdrop), drop=HIGH)
    canvas.text_before(RIGHT, 0, note, ink_on(canvas.backdrop), drop=HIGH)


def draw_prompt(canvas: Canvas, line: str) -> None:
    """The bottom line, which says what to do now."""
    canvas.fill(Cells(0, PROMPT_ROW, COLUMNS), Colour.TRANSPARENT)
    centred_keys(canvas, PROMPT_ROW, line, canvas.backdrop, LOW)


def draw_messages(canvas: Canvas, lines: Sequence[tuple[str, Colour]]) -> None:
    """Words on black, in place of the prompt and of as many rows above it as they need."""
    if not lines:
        return
    first_row = ROWS - len(lines)
    canvas.fill_lines(PAGE.column, PAGE.width, min(first_row * 8, PAGE_BOTTOM - 3), ROWS * 8, BLACK)
    for row, (line, ink) in enumerate(lines, start=first_row):
        canvas.text(centred_column(len(line)), row, line, ink, drop=HIGH)
    canvas.hotspots = [
        spot for spot in canvas.hotspots if not first_row <= spot.cells.row < PROMPT_ROW
    ]


def draw_figures(canvas: Canvas, figures: Mapping[str, str]) -> None:
    """Labels and their numbers, from the top of a page."""
    for number, (label, figure) in enumerate(figures.items()):
        row, drop = page_line(number)
        canvas.text(LEFT, row, label, WHITE, thin=True, drop=drop)
        canvas.text_before(RIGHT, row, figure, WHITE, drop=drop)


def draw_colour_bars(canvas: Canvas, top: int, bottom: int) -> None:
    canvas.dots[top:bottom] = 0
    canvas.paper[top:bottom] = np.repeat(_BAR_COLOURS, 2)


def draw_rainbow(canvas: Canvas, top: int, bottom: int) -> None:
    canvas.paper[top:bottom, LEFT:RIGHT] = np.repeat(RAINBOW, 4)


def draw_plate(
    canvas: Canvas,
    end: int,
    row: int,
    text: str,
    drop: int = MIDDLE,
    margin: int = 2,
    pads_left: bool = True,
    paper: Colour = GOLD,
) -> None:
    """Points on offer: black on gold, which reaches a few dots into the cells at its sides."""
    top, bottom = row * 8 + drop - margin, row * 8 + drop + LETTER_LINES + margin
    start = end - len(text)
    canvas.fill_lines(start, len(text), top, bottom, paper)
    canvas.text(start, row, text, BLACK, drop=drop)
    edges = {end: 0b11100000}
    if pads_left:
        edges[start - 1] = 0b00000011
    for column, dots in edges.items():
        canvas.dots[top:bottom, column] = dots
        canvas.ink[top:bottom, column] = int(paper)


def draw_button(canvas: Canvas, cells: Cells, label: str, paper: Colour) -> None:
    canvas.panel(cells.column, cells.width, cells.row * 8 - 3, cells.row * 8 + 11, paper)
    canvas.text(cells.column + (cells.width - len(label)) // 2, cells.row, label, ink_on(paper))


def point_at_rows(canvas: Canvas, row: int, count: int = 1) -> Colour:
    """Mark the line of a page that the pointer is on, and tell which ink reads there."""
    bar = canvas.theme.bar
    canvas.fill_lines(PAGE.column, PAGE.width, row * 8 - 4, (row + count) * 8 + 4, bar)
    canvas.text(LEFT, row, ">", ink_on(bar))
    return ink_on(bar)


def draw_face(
    canvas: Canvas, column: int, y: int, level: str, ink: Colour, large: bool = False
) -> None:
    """A person's or a computer's: two cells square, or four."""
    canvas.patterns(column, y, _face(level or "person", large), ink)


@cache
def _face(name: str, large: bool) -> Bytes:
    bits = pictures("faces.txt")[name]
    bits = np.pad(enlarged(bits), 2) if large else np.pad(bits, ((1, 1), (0, 2)))
    return np.packbits(bits, axis=1)
