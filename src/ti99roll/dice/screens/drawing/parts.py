"""The parts that make every screen look like the same cartridge."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    RIGHT,
    ROWS,
    Canvas,
    Cells,
    Hotspot,
    centred_column,
)
from ti99roll.dice.screens.drawing.font import COMPACT
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

MESSAGE_ROW = ROWS - 2
PAGE = Cells(1, 3, COLUMNS - 2, 18)

RAINBOW = [Colour(index) for index in (8, 9, 11, 3, 7, 5, 13)]
_BAR_COLOURS = [Colour(index) for index in (6, 3, 1, 11, 12, 13, 15, 4, 2, 13, 8, 14, 5, 9, 10, 6)]

_KEY_OF_LABEL: dict[str, int] = {
    **{"ENTER": Key.ENTER, "SPACE": Key.SPACE, "ALT+=": Key.QUIT, "F3": Key.ERASE},
    **{"F6": Key.PROCD, "F7": Key.AID, "F8": Key.REDO, "F9": Key.BACK},
    **{"←": Key.LEFT, "→": Key.RIGHT, "↑": Key.UP, "↓": Key.DOWN},
}
_TURNS_PAGES = ("←", "→", "↑", "↓")


def keyed_text(
    canvas: Canvas,
    column: int,
    row: int,
    line: str,
    inks: tuple[Colour, Colour],
    clickable: Collection[str] | None = None,
) -> None:
    """Text in which a key's name, in braces, has its own ink. Clicking its phrase presses it."""
    ink, key_ink = inks
    canvas.text(column, row, without_braces(line), ink)
    for phrase in re.finditer(r"\{(.+?)\}( ?[^{ ]+(?: [^{ ]+)*)?", line):
        label, start = phrase[1], column + len(without_braces(line[: phrase.start()]))
        canvas.text(start, row, label, key_ink)
        code = _KEY_OF_LABEL.get(label, ord(label) if len(label) == 1 else None)
        if code is not None and (clickable is None or label in clickable):
            cells = Cells(start, row, len(without_braces(phrase[0])))
            canvas.hotspots.append(Hotspot(cells, code, repeats=label in _TURNS_PAGES))


def without_braces(line: str) -> str:
    return line.replace("{", "").replace("}", "")


def draw_footer(canvas: Canvas, *lines: str) -> None:
    """The keys that do something now, on one or two lines."""
    font, canvas.font = canvas.font, COMPACT
    canvas.fill(Cells(PAGE.column, MESSAGE_ROW, PAGE.width, 2), Colour.BLACK)
    for row, line in enumerate(lines, start=ROWS - len(lines)):
        column = centred_column(len(without_braces(line)))
        keyed_text(canvas, column, row, line, (Colour.WHITE, Colour.CYAN))
    canvas.font = font


def draw_messages(canvas: Canvas, lines: Sequence[tuple[str, Colour]]) -> None:
    """Words that cover the footer's upper line, and more above it if they need to."""
    area = Cells(PAGE.column, MESSAGE_ROW + 1 - len(lines), PAGE.width, len(lines))
    canvas.fill(area, Colour.BLACK)
    canvas.hotspots = [spot for spot in canvas.hotspots if not area.contains(*spot.cells[:2])]
    for row, (line, ink) in enumerate(lines, start=area.row):
        canvas.centred(row, line, ink, COMPACT)


def draw_page(canvas: Canvas, title: str, backdrop: Colour = Colour.CYAN, note: str = "") -> None:
    """A white sheet between a heading with a thin colour bar, and the footer to come."""
    canvas.backdrop = backdrop
    canvas.fill(Cells(PAGE.column, 0, PAGE.width, ROWS), Colour.BLACK)
    canvas.paper[2:5, LEFT:RIGHT] = np.repeat(RAINBOW, 4)
    canvas.text(LEFT, 1, title, Colour.WHITE)
    canvas.text_before(RIGHT, 1, note, Colour.CYAN)
    canvas.fill_lines(PAGE.column, PAGE.width, PAGE.row * 8 - 4, PAGE.bottom * 8 + 4, Colour.WHITE)


def draw_colour_bars(canvas: Canvas, top: int, bottom: int) -> None:
    canvas.paper[top:bottom] = np.repeat(_BAR_COLOURS, 2)


def draw_box(canvas: Canvas, cells: Cells, paper: Colour) -> None:
    """A framed box over whatever is there, which then takes no clicks."""
    canvas.hotspots.clear()
    canvas.fill(cells, Colour.BLACK)
    inside = Cells(cells.column + 1, cells.row + 1, cells.width - 2, cells.height - 2)
    canvas.panel(inside, paper, margin=2)


def highlight_rows(canvas: Canvas, row: int, count: int = 1) -> None:
    top, bottom = row * 8 - 2, (row + count) * 8 + 3
    canvas.fill_lines(PAGE.column, PAGE.width, top, bottom, Colour.LIGHT_YELLOW)


def point_at_rows(canvas: Canvas, row: int, count: int = 1) -> None:
    """Mark the line of a page that the pointer is on."""
    highlight_rows(canvas, row, count)
    canvas.text(LEFT, row, ">", Colour.BLACK)
