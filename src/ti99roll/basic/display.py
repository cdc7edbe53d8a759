"""TI BASIC's screen, and the statements that change it. Here they take no time.

As in BASIC, rows, columns, colours and sets of characters all count from 1.
"""

import re

from ti99roll.basic.values import bad_value, whole
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.font import FONT
from ti99roll.machine.chips.registers import DISPLAY_ON, LARGE_RAM
from ti99roll.machine.chips.sprites import END_OF_SPRITES
from ti99roll.machine.chips.vdp import Vdp

ROWS, COLUMNS = 24, 32
CELLS = ROWS * COLUMNS
SPACE = 32
_CURSOR, _EDGE = 30, 31
_MOST = 32_767
_NAMES, _SPRITES, _COLOURS, _PATTERNS = 0x0000, 0x0300, 0x0380, 0x0800
_NAME_OF_CODE = bytes((code + 96) % 256 for code in range(256))  # as the console's BASIC has it


class Display:
    """It starts as a program does: empty and light green, with black letters."""

    def __init__(self) -> None:
        self._codes = bytearray([SPACE] * CELLS)
        self._patterns = [FONT.get(chr(code), bytes(8)) for code in range(256)]
        self._patterns[_CURSOR] = FONT["█"]
        self._colours = bytearray([Colour.BLACK << 4] * 32)
        self._backdrop = int(Colour.LIGHT_GREEN)

    def clear(self) -> None:
        self._codes[:] = [SPACE] * CELLS

    def screen(self, colour: float) -> None:
        self._backdrop = whole("SCREEN", "the colour", colour, (1, 16)) - 1

    def color(self, character_set: float, foreground: float, background: float) -> None:
        number = whole("COLOR", "the set", character_set, (1, 16))
        ink = whole("COLOR", "the foreground", foreground, (1, 16)) - 1
        paper = whole("COLOR", "the background", background, (1, 16)) - 1
        self._colours[_NAME_OF_CODE[SPACE] // 8 + number - 1] = ink << 4 | paper

    def char(self, code: float, pattern: str) -> None:
        number = whole("CHAR", "the code", code, (32, 159))
        if not isinstance(pattern, str) or not re.fullmatch("[0-9A-Fa-f]*", pattern[:16]):
            raise bad_value("CHAR", "the pattern", pattern, "text of hexadecimal digits")
        self._patterns[number] = bytes.fromhex(pattern[:16].ljust(16, "0"))

    def hchar(self, row: float, column: float, code: float, repetitions: float = 1) -> None:
        top, left = _place("HCHAR", row, column)
        number, count = _repeated("HCHAR", code, repetitions)
        for step in range(count):
            self._codes[(top * COLUMNS + left + step) % CELLS] = number

    def vchar(self, row: float, column: float, code: float, repetitions: float = 1) -> None:
        top, left = _place("VCHAR", row, column)
        number, count = _repeated("VCHAR", code, repetitions)
        for step in range(count):
            across, down = divmod((left * ROWS + top + step) % CELLS, ROWS)
            self._codes[down * COLUMNS + across] = number

    def gchar(self, row: float, column: float) -> int:
        top, left = _place("GCHAR", row, column)
        return self._codes[top * COLUMNS + left]

    def scroll(self) -> None:
        margin = [_EDGE] * 2
        self._codes[:] = [*self._codes[COLUMNS:], *margin, *[SPACE] * (COLUMNS - 4), *margin]

    def show(self, vdp: Vdp) -> None:
        """In Graphics I, with no sprites. A chip that already shows it is left alone."""
        tables = (_NAMES >> 10, _COLOURS >> 6, _PATTERNS >> 11, _SPRITES >> 7, 0)
        registers = bytes([0, LARGE_RAM | DISPLAY_ON, *tables, self._backdrop])
        if vdp.registers != registers:
            for number, value in enumerate(registers):
                vdp.write_register(number, value)
        first = _NAME_OF_CODE.index(0)
        for address, data in (
            (_NAMES, bytes(self._codes).translate(_NAME_OF_CODE)),
            (_SPRITES, bytes([END_OF_SPRITES])),
            (_COLOURS, bytes(self._colours)),
            (_PATTERNS, b"".join(self._patterns[first:] + self._patterns[:first])),
        ):
            if vdp.read_vram(address, len(data)) != data:
                vdp.write_vram(address, data)


def _place(statement: str, row: float, column: float) -> tuple[int, int]:
    top = whole(statement, "the row", row, (1, ROWS)) - 1
    return top, whole(statement, "the column", column, (1, COLUMNS)) - 1


def _repeated(statement: str, code: float, repetitions: float) -> tuple[int, int]:
    number = whole(statement, "the code", code, (0, _MOST)) % 256
    return number, min(whole(statement, "the repetitions", repetitions, (0, _MOST)), CELLS)
