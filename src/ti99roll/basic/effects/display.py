"""TI BASIC's screen, and the statements that change it. Here they take no time.

As in BASIC, rows, columns, colours and sets of characters all count from 1.
"""

import re
from collections.abc import Iterator

from ti99roll.basic.errors import bad_value
from ti99roll.basic.values import whole
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.font import FONT, Font
from ti99roll.machine.chips.registers import DISPLAY_ON, LARGE_RAM
from ti99roll.machine.chips.sprites import END_OF_SPRITES
from ti99roll.machine.chips.vdp import Vdp

ROWS, COLUMNS = 24, 32
CELLS = ROWS * COLUMNS
MARGIN, WIDTH = 2, 28  # of the columns that PRINT uses
CURSOR, EDGE, SPACE = 30, 31, 32
NAME_OF_CODE = bytes((code + 96) % 256 for code in range(256))  # as the console's BASIC has it

_MOST = 32_767
_NAMES, _SPRITES, _COLOURS, _PATTERNS = 0x0000, 0x0300, 0x0380, 0x0800
_NEW_ROW = bytes([EDGE] * MARGIN + [SPACE] * WIDTH + [EDGE] * MARGIN)


class Display:
    """It starts as a program does: empty and light green, with black letters."""

    def __init__(self, font: Font = FONT) -> None:
        self._built_in = [font.get(chr(code), bytes(8)) for code in range(128)]
        self._built_in[CURSOR] = font["█"]
        self.is_extended = False
        self.codes = bytearray([SPACE] * CELLS)
        self.backdrop = int(Colour.LIGHT_GREEN)
        self._patterns = [bytes(8)] * 256
        self.charset(last=127)

    @property
    def shapes(self) -> tuple[int, int]:
        """The codes that can be redefined. Extended BASIC needs the last 16 for its sprites."""
        return SPACE, 143 if self.is_extended else 159

    def clear(self) -> None:
        self.codes[:] = [SPACE] * CELLS

    def screen(self, colour: float) -> None:
        self.backdrop = whole("SCREEN", "the colour", colour, (1, 16)) - 1

    def color(self, character_set: float, foreground: float, background: float) -> None:
        number = whole("COLOR", "the set", character_set, (0, 14) if self.is_extended else (1, 16))
        ink = whole("COLOR", "the foreground", foreground, (1, 16)) - 1
        paper = whole("COLOR", "the background", background, (1, 16)) - 1
        self._colours[NAME_OF_CODE[SPACE] // 8 + number - 1] = ink << 4 | paper

    def char(self, code: float, pattern: str) -> None:
        first = whole("CHAR", "the code", code, self.shapes)
        most = 64 if self.is_extended else 16
        if not isinstance(pattern, str) or not re.fullmatch("[0-9A-Fa-f]*", pattern[:most]):
            raise bad_value("CHAR", "the pattern", pattern, "text of hexadecimal digits")
        for number, digits in enumerate(re.findall(".{1,16}", pattern[:most]) or [""], first):
            if number <= self.shapes[1]:
                self._patterns[number] = bytes.fromhex(digits.ljust(16, "0"))

    def charpat(self, code: float) -> str:
        return self._patterns[whole("CHARPAT", "the code", code, self.shapes)].hex().upper()

    def charset(self, last: int = 95) -> None:
        """The built-in letters, in black. The statement leaves the small ones as they are."""
        self._patterns[: last + 1] = self._built_in[: last + 1]
        self._colours = bytearray([Colour.BLACK << 4] * 32)

    def hchar(self, row: float, column: float, code: float, repetitions: float = 1) -> None:
        for _ in self.sweep("HCHAR", row, column, code, repetitions):
            pass

    def sweep(
        self, statement: str, row: float, column: float, code: float, repetitions: float = 1
    ) -> Iterator[None]:
        """HCHAR or VCHAR, a cell at a time."""
        top, left = _place(statement, row, column)
        number = whole(statement, "the code", code, (0, _MOST)) % 256
        for step in range(min(whole(statement, "the repetitions", repetitions, (0, _MOST)), CELLS)):
            if statement == "HCHAR":
                self.codes[(top * COLUMNS + left + step) % CELLS] = number
            else:
                across, down = divmod((left * ROWS + top + step) % CELLS, ROWS)
                self.codes[down * COLUMNS + across] = number
            yield

    def gchar(self, row: float, column: float) -> int:
        top, left = _place("GCHAR", row, column)
        return self.codes[top * COLUMNS + left]

    def write(self, row: int, used: int, text: str) -> None:
        """In PRINT's columns, after those that are used. It must fit."""
        start = (row - 1) * COLUMNS + MARGIN + used
        self.codes[start : start + len(text)] = text.encode("latin-1")

    def read(self, row: int, used: int, length: int) -> str:
        start = (row - 1) * COLUMNS + MARGIN + used
        return self.codes[start : start + length].decode("latin-1")

    def scroll(self) -> None:
        self.codes[:] = self.codes[COLUMNS:] + _NEW_ROW

    def show(
        self, vdp: Vdp, cursor: int | None = None, sprites: bytes = b"", sprite_size: int = 0
    ) -> None:
        """In Graphics I, with the cursor on a cell. A chip that already shows it is left alone."""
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
    top = whole(statement, "the row", row, (1, ROWS)) - 1
    return top, whole(statement, "the column", column, (1, COLUMNS)) - 1
