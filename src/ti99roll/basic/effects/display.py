"""BASIC's screen: the character in each cell, their shapes and colours, and the backdrop.

As in BASIC, rows, columns, colours and sets of characters all count from 1.
"""

import re
from collections.abc import Callable, Iterator

from ti99roll.basic.dialect import TI_BASIC, Dialect
from ti99roll.basic.errors import bad_value
from ti99roll.basic.values import whole_argument
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.drawing import END_OF_SPRITES
from ti99roll.machine.chips.font import FONT, Font
from ti99roll.machine.chips.registers import DISPLAY_ON, LARGE_RAM
from ti99roll.machine.chips.vdp import Vdp

ROWS, COLUMNS = 24, 32
CELLS = ROWS * COLUMNS
MARGIN, WIDTH = 2, 28  # of the columns that PRINT uses
CURSOR, EDGE, SPACE = 30, 31, 32
# The console's BASIC adds 96 to a character's code to get the number of its pattern in VRAM.
NAME_OF_CODE = bytes((code + 96) % 256 for code in range(256))

_MOST = 32_767
_NAMES, _SPRITES, _COLOURS, _PATTERNS = 0x0000, 0x0300, 0x0380, 0x0800
_NEW_ROW = bytes([EDGE] * MARGIN + [SPACE] * WIDTH + [EDGE] * MARGIN)


class Display:
    """The screen, which starts as it does for a program: empty, light green, with black letters."""

    def __init__(self, font: Font = FONT, dialect: Dialect = TI_BASIC) -> None:
        self.dialect = dialect
        self._built_in = [font.get(chr(code), bytes(8)) for code in range(128)]
        self._built_in[CURSOR] = font["█"]
        self.codes = bytearray([SPACE] * CELLS)
        self.lines = [0] * CELLS  # of the program: which one put each code there, or 0 for none
        self.running_line: Callable[[], int] = lambda: 0
        self.backdrop = int(Colour.LIGHT_GREEN)
        self._patterns = [bytes(8)] * 256
        self.charset(last=127)

    @property
    def redefinable_codes(self) -> tuple[int, int]:
        """The first and last codes whose shape can be redefined."""
        return SPACE, self.dialect.last_character

    def is_visible(self, code: int) -> bool:
        """Whether a character has any lit dot."""
        return any(self._patterns[code])

    def put(self, cell: int, codes: bytes) -> None:
        """Put codes in the cells from this one on, which counts from 0. They must fit."""
        self.codes[cell : cell + len(codes)] = codes
        self.lines[cell : cell + len(codes)] = [self.running_line()] * len(codes)

    def clear(self) -> None:
        self.put(0, bytes([SPACE]) * CELLS)

    def screen(self, colour: float) -> None:
        self.backdrop = whole_argument("SCREEN", "the colour", colour, (1, 16)) - 1

    def color(self, character_set: float, foreground: float, background: float) -> None:
        number = whole_argument("COLOR", "the set", character_set, self.dialect.colour_sets)
        ink = whole_argument("COLOR", "the foreground", foreground, (1, 16)) - 1
        paper = whole_argument("COLOR", "the background", background, (1, 16)) - 1
        self._colours[NAME_OF_CODE[SPACE] // 8 + number - 1] = ink << 4 | paper

    def char(self, code: float, pattern: str) -> None:
        first = whole_argument("CHAR", "the code", code, self.redefinable_codes)
        most = 16 * self.dialect.patterns_in_a_char
        if not isinstance(pattern, str) or not re.fullmatch("[0-9A-Fa-f]*", pattern[:most]):
            raise bad_value("CHAR", "the pattern", pattern, "text of hexadecimal digits")
        for number, digits in enumerate(re.findall(".{1,16}", pattern[:most]) or [""], first):
            if number <= self.redefinable_codes[1]:
                self._patterns[number] = bytes.fromhex(digits.ljust(16, "0"))

    def charpat(self, code: float) -> str:
        return (
            self._patterns[whole_argument("CHARPAT", "the code", code, self.redefinable_codes)]
            .hex()
            .upper()
        )

    def charset(self, last: int = 95) -> None:
        """Bring back the built-in letters up to a code, and make all characters black."""
        self._patterns[: last + 1] = self._built_in[: last + 1]
        self._colours = bytearray([Colour.BLACK << 4] * 32)

    def hchar(self, row: float, column: float, code: float, repetitions: float = 1) -> None:
        """Do a whole HCHAR at once."""
        for _ in self.sweep("HCHAR", row, column, code, repetitions):
            pass

    def sweep(
        self, statement: str, row: float, column: float, code: float, repetitions: float = 1
    ) -> Iterator[None]:
        """Do an HCHAR or a VCHAR, and yield after each cell."""
        top, left = _place(statement, row, column)
        number = whole_argument(statement, "the code", code, (0, _MOST)) % 256
        line = self.running_line()
        for step in range(
            min(whole_argument(statement, "the repetitions", repetitions, (0, _MOST)), CELLS)
        ):
            if statement == "HCHAR":
                cell = (top * COLUMNS + left + step) % CELLS
            else:
                across, down = divmod((left * ROWS + top + step) % CELLS, ROWS)
                cell = down * COLUMNS + across
            self.codes[cell], self.lines[cell] = number, line
            yield

    def gchar(self, row: float, column: float) -> int:
        top, left = _place("GCHAR", row, column)
        return self.codes[top * COLUMNS + left]

    def write(self, row: int, used: int, text: str) -> None:
        """Put text in PRINT's 28 columns of a row, after `used` of them. It must fit."""
        self.put((row - 1) * COLUMNS + MARGIN + used, text.encode("latin-1"))

    def read(self, row: int, used: int, length: int) -> str:
        start = (row - 1) * COLUMNS + MARGIN + used
        return self.codes[start : start + length].decode("latin-1")

    def blank_to_edge(self, used: int) -> None:
        """Blank the bottom row after `used` of PRINT's columns, and its right margin too."""
        start = MARGIN + used
        self.put(CELLS - COLUMNS + start, _NEW_ROW[start:])

    def scroll(self) -> None:
        self.codes[:-COLUMNS], self.lines[:-COLUMNS] = self.codes[COLUMNS:], self.lines[COLUMNS:]
        self.put(CELLS - COLUMNS, _NEW_ROW)

    def show(
        self, vdp: Vdp, cursor: int | None = None, sprites: bytes = b"", sprite_size: int = 0
    ) -> None:
        """Write the screen to the video chip, in Graphics I. Only what differs is written."""
        shapes = _PATTERNS >> 11 if sprites else 0
        tables = (_NAMES >> 10, _COLOURS >> 6, _PATTERNS >> 11, _SPRITES >> 7, shapes)
        registers = bytes([0, LARGE_RAM | DISPLAY_ON | sprite_size, *tables, self.backdrop])
        if vdp.registers != registers:
            for number, value in enumerate(registers):
                vdp.write_register(number, value)
        names, first = self.codes.translate(NAME_OF_CODE), NAME_OF_CODE.index(0)
        if cursor is not None:
            names[cursor] = NAME_OF_CODE[CURSOR]
        for address, data in (
            (_NAMES, bytes(names)),
            (_SPRITES, sprites + bytes([END_OF_SPRITES])),
            (_COLOURS, bytes(self._colours)),
            (_PATTERNS, b"".join(self._patterns[first:] + self._patterns[:first])),
        ):
            if vdp.read_vram(address, len(data)) != data:
                vdp.write_vram(address, data)


def _place(statement: str, row: float, column: float) -> tuple[int, int]:
    top = whole_argument(statement, "the row", row, (1, ROWS)) - 1
    return top, whole_argument(statement, "the column", column, (1, COLUMNS)) - 1
