"""The 1983 editions, which draw in character cells with only the statements of TI BASIC."""

from collections import deque
from functools import cache
from itertools import product

import numpy as np

from ti99roll.basic.effects.display import ROWS, SPACE, Display
from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import COLUMNS, PIPS, Canvas, Edition, Region, Writing
from ti99roll.dice.screens.drawing.font import THIN_FACE
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, RED, WHITE, Theme
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.system.assets import pictures

Cell = tuple[int, int]  # a column and a row, from 0

_CELLS_A_FRAME = 4  # a dozen times what the console managed, which would try anyone's patience
_BLANKS_A_CELL = 8  # blanks go quickly, since one statement can repeat them

# BASIC's characters up to code 95 stay the console's own. Every set of eight has one ink.
_DIE_CELLS = 3
_BAR_COLOURS = (Colour.DARK_BLUE, RED, WHITE)
_SHADES = {RED: 1, Colour.DARK_YELLOW: 1, WHITE: 2, Colour.GREY: 2}
_MORE_SIGNS = "↑↓←→★✓█|"
# The first codes of: one set of signs, two sets for each kind of die, and one for each bar.
_SIGNS, _DICE, _SAVED_DICE, _BARS = 96, 104, 120, 136
_RULE = b"\x10" * 8  # a | that joins those above and below it
# The lines of a cell that a piece of a bar can cover.
_BAR_LINES = ((0, 8), (0, 2), (0, 4), (0, 6), (2, 8), (4, 8), (6, 8), (2, 6))


class Cells(Canvas):
    """A canvas of character cells, in the order in which a BASIC program would put them there.

    Whatever is drawn goes to the nearest row, and ornament is left out.
    """

    is_plain = True

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.codes: dict[Cell, int] = {}
        self._striped_rows: set[int] = set()

    def text(self, column: float, y: int, words: str, ink: Colour | None = None) -> None:
        for place, sign in enumerate(words.upper(), start=int(column)):
            self.codes[place, _row(y)] = _code_of(sign)
        if words:
            area = Region.of_line(int(column), _row(y) * 8, len(words), reach=0)
            self.writings.append(Writing(words, area))

    def tall_text(self, column: int, y: int, words: str, ink: Colour | None = None) -> None:
        self.text(column, y + 4, words)

    def large_text(self, middle: int, y: int, words: str, ink: Colour | None = None) -> None:
        self.text(middle - (len(words) + 1) // 2, y + 4, words)

    def lines(self, count: int, top: int, bottom: int, most: int = 16) -> range:
        first, last = _row(top), _row(bottom - 7)
        pitch = max(min((last - first) // max(count - 1, 1), (most + 4) // 8), 1)
        first = min(first, last - (count - 1) * pitch)
        return range(first * 8, (first + count * pitch) * 8, pitch * 8)

    def die(self, column: int, y: int, die: Die, body: Colour = WHITE) -> None:
        for place, code in enumerate(_die_codes(die.face, body == GOLD)):
            down, across = divmod(place, _DIE_CELLS)
            self.codes[column + across, (y + 7) // 8 + down] = code

    def small_die(self, column: int, y: int, face: int, body: Colour = WHITE) -> None:
        self.text(column, y, f"{face}")

    def bar(self, area: Region, colour: Colour) -> None:
        if area.right - area.left == 1:
            for y in range(area.top + 3, area.bottom - 8, 8):
                self.text(area.left // 8, y - 3, "|")
            return
        for row in range(area.top // 8, (area.bottom + 7) // 8):
            code = _bar_code(max(area.top - row * 8, 0), min(area.bottom - row * 8, 8), colour)
            for column in range(area.left // 8, max(area.right // 8, area.left // 8 + 1)):
                self.codes[column, row] = code

    def rule(self, y: int) -> None:
        """Draw a thin stripe of colours, which keeps clear of the rows beside it."""
        self._striped_rows.add(y // 8)
        for column in range(1, COLUMNS - 1):
            colour = _BAR_COLOURS[(column - 1) // 2 % len(_BAR_COLOURS)]
            self.codes[column, y // 8] = _bar_code(2, 6, colour)

    def cover(self, top: int, bottom: int) -> None:
        """Clear the rows, and part them from the rest of the screen by stripes."""
        rows = range((top - 3) // 8, (bottom + 3) // 8 + 1)
        self.codes = {place: code for place, code in self.codes.items() if place[1] not in rows}
        self.writings = [each for each in self.writings if each.area.top // 8 not in rows]
        self._striped_rows -= set(rows)
        for row in (rows[0], rows[-1]):
            if 0 <= row < ROWS and not self._striped_rows & {row - 1, row + 1}:
                self.rule(row * 8)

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
        _define_characters(self._display, BLACK if theme.paper == BLACK else Colour.CYAN)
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


def _define_characters(display: Display, ground: Colour) -> None:
    """Define the characters, as a program's first lines would. BASIC numbers colours from 1."""

    def define(first: int, patterns: list[bytes], ink: Colour) -> None:
        for code, pattern in enumerate(patterns, first):
            display.color(code // 8 - 3, ink + 1, Colour.TRANSPARENT + 1)
            display.char(code, pattern.hex())

    ink = WHITE if ground == BLACK else BLACK
    die, saved_die = (WHITE, GOLD) if ground == BLACK else (Colour.DARK_BLUE, Colour.DARK_RED)
    bars = [bytes(0xFF * (top <= y < end) for y in range(8)) for top, end in _BAR_LINES]
    display.screen(ground + 1)
    define(SPACE, [THIN_FACE[chr(code)] for code in range(SPACE, _SIGNS)], ink)
    define(_SIGNS, [*(THIN_FACE[sign] for sign in _MORE_SIGNS[:-1]), _RULE], ink)
    define(_DICE, _pieces_of_dice(), die)
    define(_SAVED_DICE, _pieces_of_dice(), saved_die)
    for number, colour in enumerate(_BAR_COLOURS):
        define(_BARS + 8 * number, bars, colour)


@cache
def _code_of(sign: str) -> int:
    if sign in _MORE_SIGNS:
        return _SIGNS + _MORE_SIGNS.index(sign)
    return ord(sign) if SPACE <= ord(sign) < _SIGNS else ord("?")


@cache
def _bar_code(top: int, bottom: int, colour: Colour) -> int:
    """Return the character most like a bar over these lines of a cell. Most colours become blue."""
    piece = min(_BAR_LINES, key=lambda lines: abs(lines[0] - top) + abs(lines[1] - bottom))
    shade = _SHADES.get(colour, 0)
    return _BARS + 8 * shade + _BAR_LINES.index(piece)


@cache
def _die_codes(face: int, is_saved: bool) -> list[int]:
    """Return the characters of a die, row by row. Face 0 is blank."""
    first = _SAVED_DICE if is_saved else _DICE
    return [first + _pieces_of_dice().index(piece) for piece in _pieces(face)]


@cache
def _pieces_of_dice() -> list[bytes]:
    return list(dict.fromkeys(piece for face in (0, *PIPS) for piece in _pieces(face)))


def _pieces(face: int) -> list[bytes]:
    die, pip = pictures("cells.txt")["die"].copy(), pictures("cells.txt")["pip"]
    for across, down in PIPS.get(face, ()):
        die[10 + 6 * down :, 10 + 6 * across :][: len(pip), : len(pip)] &= ~pip
    lines = np.packbits(die, axis=1)
    cells = product(range(_DIE_CELLS), repeat=2)
    return [lines[row * 8 : row * 8 + 8, column].tobytes() for row, column in cells]
