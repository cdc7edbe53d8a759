"""PRINT, which writes in the middle 28 columns of the bottom row, and scrolls."""

from collections.abc import Callable
from typing import NamedTuple

from ti99roll.basic.display import ROWS, Display
from ti99roll.basic.values import bad_value, is_number, printed

WIDTH = 28
_MARGIN, _ZONE = 2, 14
_LONGEST_TEXT = 255  # as a string of TI BASIC's


class Tab(NamedTuple):
    column: int  # of the 28, from 1


class Printer:
    def __init__(self, display: Display, after_scroll: Callable[[], None]) -> None:
        self._display, self._after_scroll = display, after_scroll
        self._used = 0  # columns of the bottom row

    def go_home(self) -> None:
        self._used = 0

    def print(self, items: tuple[object, ...], end: str) -> None:
        if end not in ("", ";", ","):
            raise bad_value("PRINT", "the end", end, '";" or ","')
        for piece in [item if isinstance(item, Tab) else _text_of(item) for item in items]:
            if isinstance(piece, Tab):
                self._move_to((piece.column - 1) % WIDTH)
                continue
            first, *others = piece.split("\n")
            self._write(first)
            for line in others:
                self._new_line()
                self._write(line)
        if end == "," and self._used < _ZONE:
            self._move_to(_ZONE)
        elif end != ";":
            self._new_line()

    def _move_to(self, place: int) -> None:
        if place < self._used:
            self._new_line()
        self._used = place

    def _write(self, text: str) -> None:
        if self._used and self._used + len(text) > WIDTH:  # an item is not split if it need not be
            self._new_line()
        for character in text:
            if self._used == WIDTH:
                self._new_line()
            self._used += 1
            self._display.hchar(ROWS, _MARGIN + self._used, ord(character))

    def _new_line(self) -> None:
        self._display.scroll()
        self._used = 0
        self._after_scroll()


def _text_of(item: object) -> str:
    if is_number(item) and abs(item) < 1e128:
        return printed(float(item))
    if not isinstance(item, str):
        raise bad_value("PRINT", "an item", item, "text, a number or a tab")
    if any(len(line) > _LONGEST_TEXT for line in item.split("\n")):
        raise bad_value("PRINT", "a line of text", item, f"at most {_LONGEST_TEXT} characters")
    if beyond := [character for character in item if ord(character) > 255]:
        raise bad_value("PRINT", "a character", beyond[0], "one of the codes 0 to 255")
    return item
