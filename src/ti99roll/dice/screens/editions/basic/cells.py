"""A canvas of character cells, in the order in which a BASIC program would put them there.

Whatever is drawn goes to the nearest row, and ornament is left out.
"""

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import COLUMNS, HEAVY, Area, Canvas, Style
from ti99roll.dice.screens.drawing.parts import fitting
from ti99roll.dice.screens.drawing.theme import SAVED, Theme
from ti99roll.dice.screens.editions.basic.characters import (
    BAR_COLOURS,
    DIE_CELLS,
    bar_code,
    code_of,
    die_codes,
)
from ti99roll.machine.chips.colours import Colour

Place = tuple[int, int]  # a column and a row, from 0


class Cells(Canvas):
    die_places = range(16, 176, 32)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.codes: dict[Place, int] = {}
        self._striped_rows: set[int] = set()

    def text(self, column: float, y: int, words: str, style: Style = HEAVY) -> None:
        for place, sign in enumerate(words.upper(), start=int(column)):
            self.codes[place, _row(y)] = code_of(sign)

    def large_text(self, x: int, y: int, words: str) -> None:
        spaced = fitting(" ".join(f"★ {words} ★"), " ".join(words))
        self.text((x - 4 * len(spaced)) // 8, y, spaced)

    def lines(self, count: int, top: int, bottom: int, most: int = 16) -> range:
        first, last = _row(top), _row(bottom - 7)
        pitch = max(min((last - first) // max(count - 1, 1), (most + 4) // 8), 1)
        first = min(first, last - (count - 1) * pitch)
        return range(first * 8, (first + count * pitch) * 8, pitch * 8)

    def die(self, x: int, y: int, die: Die, body: Colour) -> None:
        for place, code in enumerate(die_codes(die.face, body == SAVED)):
            down, across = divmod(place, DIE_CELLS)
            self.codes[x // 8 + across, (y + 7) // 8 + down] = code

    def small_die(self, column: int, y: int, face: int) -> None:
        self.text(column, y, f"{face}")

    def bar(self, area: Area, colour: Colour) -> None:
        if area.right - area.left == 1:
            for y in range(area.top + 3, area.bottom - 8, 8):
                self.text(area.left // 8, y - 3, "|")
            return
        for row in range(area.top // 8, (area.bottom + 7) // 8):
            code = bar_code(max(area.top - row * 8, 0), min(area.bottom - row * 8, 8), colour)
            for column in range(area.left // 8, max(area.right // 8, area.left // 8 + 1)):
                self.codes[column, row] = code

    def rule(self, y: int, colour: Colour) -> None:
        self.bar(Area.band(y, y + 1), colour)

    def panel(self, top: int, bottom: int, colour: Colour) -> None:
        self.colour_bars(Area.band(bottom - 1, bottom))

    def colour_bars(self, area: Area) -> None:
        """As a thin stripe, which keeps clear of the rows beside it."""
        self._striped_rows.add(area.middle[1] // 8)
        for column in range(area.left // 8, area.right // 8):
            colour = BAR_COLOURS[(column - area.left // 8) // 2 % len(BAR_COLOURS)]
            self.codes[column, area.middle[1] // 8] = bar_code(2, 6, colour)

    def clear_below(self, top: int) -> None:
        """Under a stripe, unless there is one just above."""
        row = (top - 3) // 8
        self.codes = {place: code for place, code in self.codes.items() if place[1] < row}
        if row - 1 not in self._striped_rows:
            self.colour_bars(Area.band(row * 8, row * 8 + 8))

    def mark(self, area: Area) -> None:
        y = area.middle[1] - 4
        self.text(area.left // 8 - 1, y, ">")
        self.text(min(area.right // 8, COLUMNS - 1), y, "<")


def _row(y: int) -> int:
    """The one that holds the middle of letters at this height."""
    return (y + 3) // 8
