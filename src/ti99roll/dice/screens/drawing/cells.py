"""The 1983 editions, which draw in character cells with only the statements of TI BASIC."""

from collections import deque

from ti99roll.basic.effects.display import SPACE, Display
from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import COLUMNS, Canvas, Edition, Region
from ti99roll.dice.screens.drawing.characters import (
    BAR_COLOURS,
    DIE_CELLS,
    bar_code,
    code_of,
    define_characters,
    die_codes,
)
from ti99roll.dice.screens.drawing.parts import fitting
from ti99roll.dice.screens.drawing.theme import HEAVY, SAVED, Style, Theme
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.vdp import Vdp

Cell = tuple[int, int]  # a column and a row, from 0

_CELLS_A_FRAME = 4  # a dozen times what the console managed, which would try anyone's patience
_BLANKS_A_CELL = 8  # blanks go quickly, since one statement can repeat them


class Cells(Canvas):
    """A canvas of character cells, in the order in which a BASIC program would put them there.

    Whatever is drawn goes to the nearest row, and ornament is left out.
    """

    die_places = range(16, 176, 32)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.codes: dict[Cell, int] = {}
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

    def bar(self, area: Region, colour: Colour) -> None:
        if area.right - area.left == 1:
            for y in range(area.top + 3, area.bottom - 8, 8):
                self.text(area.left // 8, y - 3, "|")
            return
        for row in range(area.top // 8, (area.bottom + 7) // 8):
            code = bar_code(max(area.top - row * 8, 0), min(area.bottom - row * 8, 8), colour)
            for column in range(area.left // 8, max(area.right // 8, area.left // 8 + 1)):
                self.codes[column, row] = code

    def rule(self, y: int, colour: Colour) -> None:
        self.bar(Region.band(y, y + 1), colour)

    def panel(self, top: int, bottom: int, colour: Colour) -> None:
        self.colour_bars(Region.band(bottom - 1, bottom))

    def colour_bars(self, area: Region) -> None:
        """Draw the bars as a thin stripe, which keeps clear of the rows beside it."""
        self._striped_rows.add(area.middle[1] // 8)
        for column in range(area.left // 8, area.right // 8):
            colour = BAR_COLOURS[(column - area.left // 8) // 2 % len(BAR_COLOURS)]
            self.codes[column, area.middle[1] // 8] = bar_code(2, 6, colour)

    def clear_below(self, top: int) -> None:
        """Clear the foot of the screen under a stripe, unless there is one just above."""
        row = (top - 3) // 8
        self.codes = {place: code for place, code in self.codes.items() if place[1] < row}
        if row - 1 not in self._striped_rows:
            self.colour_bars(Region.band(row * 8, row * 8 + 8))

    def mark(self, area: Region) -> None:
        y = area.middle[1] - 4
        self.text(area.left // 8 - 1, y, ">")
        self.text(min(area.right // 8, COLUMNS - 1), y, "<")


def _row(y: int) -> int:
    """Return the row that holds the middle of letters at this height."""
    return (y + 3) // 8


class BasicEdition(Edition):
    """Puts the cells up by one CALL HCHAR after another, so that they are seen to come."""

    is_slow = True

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._display = Display()
        define_characters(self._display, theme.ground)
        self._canvas = Cells(theme)
        self._shown: dict[Cell, int] = {}  # the cells that are not blank
        self._to_do: deque[Cell] | None = None  # until the canvas has been compared with them

    def new_canvas(self) -> Cells:
        self._canvas, self._to_do = Cells(self._theme), None
        return self._canvas

    def show(self, vdp: Vdp) -> None:
        self._display.show(vdp)

    @property
    def is_behind(self) -> bool:
        return bool(self._differences())

    def catch_up(self, pace: float) -> None:
        to_do, time = self._differences(), 0.0
        while to_do and time < _CELLS_A_FRAME:
            column, row = place = to_do.popleft()
            code = self._shown[place] = self._canvas.codes.get(place, SPACE)
            self._display.hchar(row + 1, column + 1, code)
            if code == SPACE:
                del self._shown[place]
            time += pace / _BLANKS_A_CELL if code == SPACE else pace

    def _differences(self) -> deque[Cell]:
        """Return the cells to rub out, and then those to change in the canvas's own order."""
        if self._to_do is None:
            codes, shown = self._canvas.codes, self._shown
            self._to_do = deque(place for place in shown if place not in codes)
            self._to_do += (place for place in codes if shown.get(place, SPACE) != codes[place])
        return self._to_do
