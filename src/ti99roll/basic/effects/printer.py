"""PRINT, which writes in the middle 28 columns of the bottom row and scrolls, and DISPLAY AT."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from ti99roll.basic.effects.display import ROWS, WIDTH, Display
from ti99roll.basic.values import Value, spelt, whole

_ZONE = 14


class Tab(NamedTuple):
    used: int  # the columns before it


class Separator(Enum):
    SEMICOLON = ";"
    COMMA = ","
    COLON = ":"


Item = Value | Tab | Separator


def wrapped(statement: str, what: str, place: object, most: int) -> int:
    """A row or column, from 1. One that is too high goes round, and one too low is the first."""
    return (max(whole(statement, what, place, (-32_768, 32_767)), 1) - 1) % most + 1


def tab(column: object) -> Tab:
    return Tab(wrapped("TAB", "the column", column, WIDTH) - 1)


def text_of(value: Value) -> str:
    return value if isinstance(value, str) else f"{' ' * (value >= 0)}{spelt(value)} "


class Printer:
    """With no row it is PRINT's. Its methods yield once for each new line."""

    def __init__(self, display: Display, row: int | None = None, used: int = 0) -> None:
        self._display, self._scrolls = display, row is None
        self.row, self.used = row or ROWS, used

    def print(self, items: Iterable[Item]) -> Iterator[None]:
        item: Item = ""
        for item in items:
            if item is Separator.COLON or (item is Separator.COMMA and self.used >= _ZONE):
                self.new_line()
                yield
            elif item is Separator.COMMA:
                self._put(" " * (_ZONE - self.used))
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
        """DISPLAY with SIZE, which blanks a field and never leaves it."""
        text = " " * self.used
        for item in items:
            if item is Separator.COLON:
                break
            if item is Separator.COMMA or isinstance(item, Tab):
                text = text.ljust(item.used if isinstance(item, Tab) else _ZONE)
            elif not isinstance(item, Separator):
                text += text_of(item)
        self._put(text[self.used : WIDTH].ljust(WIDTH - self.used)[:size])

    def new_line(self) -> None:
        if self._display.is_extended or not self._scrolls:
            self._put(" " * (WIDTH - self.used))
        if self._scrolls:
            self._display.scroll()
        else:
            self.row = self.row % ROWS + 1
        self.used = 0

    def _write(self, value: Value) -> Iterator[None]:
        text = text_of(value)
        if not isinstance(value, str) and self.used + len(text) == WIDTH + 1:
            text = text.rstrip()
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
