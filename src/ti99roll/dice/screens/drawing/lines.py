"""Lines of text with air between them, but less than an empty row."""

from typing import NamedTuple

from ti99roll.dice.screens.drawing.font import HIGH, LOW


class Line(NamedTuple):
    """Text must keep to its cell, but letters high and low in theirs make a pitch of 12 dots."""

    row: int
    drop: int

    @property
    def y(self) -> int:
        return self.row * 8 + self.drop


def page_line(number: int) -> Line:
    pair, is_second = divmod(number, 2)
    return Line(3 + 3 * pair, LOW) if is_second else Line(2 + 3 * pair, HIGH)
