"""Lays text out as PRINT, DISPLAY AT and USING do, in the middle 28 columns of the screen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from ti99roll.basic.effects.display import ROWS, WIDTH, Display
from ti99roll.basic.errors import BAD_IMAGE, BasicError
from ti99roll.basic.values import EXACT, Number, Value, format_number, to_places, whole_argument

ZONE = 14  # a comma moves on to the row's second half
_FIELD = re.compile(r"(?P<sign>[+-]?)(?=\.?#)(?P<units>#*)(?P<point>\.#*|)(?P<power>\^{4,5}|)")


class Tab(NamedTuple):
    column: int  # from 1. One too high wraps round

    def used_of(self, width: int) -> int:
        """How many columns come before it, in a row of this width."""
        return (self.column - 1) % width

    @property
    def used(self) -> int:
        return self.used_of(WIDTH)


class Separator(Enum):
    SEMICOLON = ";"
    COMMA = ","
    COLON = ":"


Item = Value | Tab | Separator


def wrapped_place(statement: str, what: str, place: object, most: int) -> int:
    """Read a row or a column, from 1. One too high wraps round, and one too low is the first."""
    return (max(whole_argument(statement, what, place, (-32_768, 32_767)), 1) - 1) % most + 1


def tab(column: object) -> Tab:
    return Tab(wrapped_place("TAB", "the column", column, 32_767))


def printed(value: Value, room: int | None = None) -> str:
    """A value as PRINT writes it. A number that just fills the room left has no space after it."""
    if isinstance(value, str):
        return value
    text = format_number(value) if value < 0 else f" {format_number(value)}"
    return text if len(text) == room else f"{text} "


class Printer:
    """A place on the screen from which text is written.

    Without a row it is PRINT's, which writes on the bottom row and scrolls. With one it is
    DISPLAY AT's, which moves down instead.
    """

    def __init__(self, display: Display, row: int | None = None, used: int = 0) -> None:
        self._display, self._scrolls = display, row is None
        self.row, self.used = row or ROWS, used

    def print(self, items: Iterable[Item]) -> Iterator[None]:
        """Write the items, and yield after each row that is ended."""
        item: Item = ""
        for item in items:
            if item is Separator.COLON or (item is Separator.COMMA and self.used >= ZONE):
                self.new_line()
                yield
            elif item is Separator.COMMA:
                self._put(" " * (ZONE - self.used))
            elif isinstance(item, Tab):
                if item.used < self.used:
                    self.new_line()
                    yield
                self._put(" " * (item.used - self.used))
            elif not isinstance(item, Separator):
                yield from self._write(item)
        if not isinstance(item, Separator):
            self.new_line()
            yield
        elif item is Separator.COMMA and not self._scrolls:
            self._put(" " * (WIDTH - self.used))

    def print_within(self, size: int, items: Iterable[Item]) -> None:
        """Write as DISPLAY with SIZE does, which blanks a field and never leaves it."""
        text = " " * self.used
        for item in items:
            if item is Separator.COLON:
                break
            if item is Separator.COMMA or isinstance(item, Tab):
                text = text.ljust(item.used if isinstance(item, Tab) else ZONE)
            elif not isinstance(item, Separator):
                text += printed(item)
        self._put(text[self.used : WIDTH].ljust(WIDTH - self.used)[:size])

    def new_line(self) -> None:
        if self._display.dialect.print_blanks_row or not self._scrolls:
            self._put(" " * (WIDTH - self.used))
        if self._scrolls:
            self._display.scroll()
        else:
            self.row = self.row % ROWS + 1
        self.used = 0

    def _write(self, value: Value) -> Iterator[None]:
        text = printed(value, room=WIDTH - self.used)
        while len(text) > WIDTH - self.used:  # an item is not split if it need not be
            if not self.used:
                self._put(text[:WIDTH])
                text = text[WIDTH:]
            self.new_line()
            yield
        self._put(text)

    def _put(self, text: str) -> None:
        self._display.write(self.row, self.used, text)
        self.used += len(text)


def lines_using(image: str, values: Sequence[Value]) -> list[str]:
    """Set values into the fields of an image such as `TOTAL ###.##`, as USING does.

    Spare values start the image again on a new line, and a spare field ends it.
    """
    fields = list(_FIELD.finditer(image))
    if values and not fields:
        raise BasicError(BAD_IMAGE, f": {image!r} has no field of #")
    starts = [*(field.start() for field in fields), len(image)]
    lines = []
    for first in range(0, len(values), len(fields)) if values else [0]:
        line, place = "", 0
        share = values[first : first + len(fields)]
        for field, value in zip(fields, share, strict=False):
            line += image[place : field.start()] + _filled(field, value)
            place = field.end()
        lines.append(line + image[place : starts[len(share)]])
    return lines


def _filled(field: re.Match[str], value: Value) -> str:
    width = len(field[0])
    text = value.ljust(width) if isinstance(value, str) else _number(field, value).rjust(width)
    return text if len(text) == width else "*" * width


def _number(field: re.Match[str], value: Number) -> str:
    size, places, power = Decimal(value).copy_abs(), max(len(field["point"]) - 1, 0), ""
    if field["power"]:
        units = max(len(field["units"]) - (not field["sign"]), 0)  # one # is kept for the sign
        exponent = size.adjusted() + 1 - units if size else 0
        exponent += to_places(EXACT.scaleb(size, -exponent), places) >= 10**units
        size, power = EXACT.scaleb(size, -exponent), f"E{exponent:+0{len(field['power']) - 1}}"
    whole, _, fraction = f"{to_places(size, places):f}".partition(".")
    digits = whole.lstrip("0")
    if field["point"]:
        digits += "." + fraction.ljust(places, "0")[:places]
    sign = "-" if value < 0 else field["sign"].replace("-", " ")
    return sign + (digits if digits.strip(".") else f"0{digits}") + power
