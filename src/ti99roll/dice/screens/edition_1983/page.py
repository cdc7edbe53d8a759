"""One screenful of cells, in the order in which the program would put them there."""

import re

from ti99roll.basic.display import SPACE
from ti99roll.dice.screens.drawing.canvas import COLUMNS, ROWS, Cells, Hotspot, centred_column
from ti99roll.dice.screens.drawing.keys import key_hotspots, without_braces
from ti99roll.dice.screens.drawing.parts import PROMPT_ROW
from ti99roll.dice.screens.edition_1983.characters import Style, code_of

Place = tuple[int, int]  # a column and a row, from 0

# The TI had no arrow keys, and there are no characters to spare for them.
_WITHOUT_ARROWS = {"{E↑ X↓}": "{E} {X}", "{↓}": "{X}", "{←}": "{E}"}


class Page:
    def __init__(self) -> None:
        self.codes: dict[Place, int] = {}
        self.hotspots: list[Hotspot] = []

    def put(self, column: int, row: int, code: int) -> None:
        self.codes[column, row] = code

    def text(self, column: int, row: int, text: str, style: Style = Style.PLAIN) -> None:
        for place, sign in enumerate(text.upper(), start=column):
            self.codes[place, row] = code_of(sign, style)

    def text_before(self, end: int, row: int, text: str, style: Style = Style.PLAIN) -> None:
        self.text(end - len(text), row, text, style)

    def keys(self, column: int, row: int, line: str) -> None:
        """A key's name stands in braces. It is drawn as a white cap, and can be clicked."""
        self.hotspots += key_hotspots(column, row, line)
        for number, words in enumerate(re.split("[{}]", line)):
            self.text(column, row, words, Style.PAPER if number % 2 else Style.PLAIN)
            column += len(words)

    def centred(self, row: int, line: str) -> None:
        for arrows, letters in _WITHOUT_ARROWS.items():
            line = line.replace(arrows, letters)
        self.keys(centred_column(len(without_braces(line))), row, line)

    def clear_rows(self, first: int, end: int) -> None:
        self.codes = {
            place: code for place, code in self.codes.items() if not first <= place[1] < end
        }
        self.hotspots = [spot for spot in self.hotspots if not first <= spot.cells.row < end]

    def messages(self, lines: list[str]) -> None:
        """In place of the prompt, and of as many rows above it as they need."""
        if lines:
            first = ROWS - len(lines)
            prompts = [spot for spot in self.hotspots if spot.cells.row >= PROMPT_ROW]
            self.clear_rows(first, ROWS)
            self.hotspots += prompts
            for row, line in enumerate(lines, start=first):
                self.text(centred_column(len(line)), row, line)

    def mark(self, cells: Cells) -> None:
        """Where the joystick is."""
        row = cells.row + (cells.height - 1) // 2
        self.text(cells.column - 1, row, "▶", Style.GOLD)
        self.text(min(cells.right, COLUMNS - 1), row, "◀", Style.GOLD)

    def code_at(self, place: Place) -> int:
        return self.codes.get(place, SPACE)
