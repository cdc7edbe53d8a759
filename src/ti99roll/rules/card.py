"""One score card: the points written on it, before any multiplier."""

from typing import NamedTuple

from ti99roll.rules.boxes import FIVE_ALIKE_BOXES, Box

BONUS = 35
BONUS_TOP = 63


class Card(NamedTuple):
    entries: tuple[tuple[Box, int], ...] = ()

    def with_entry(self, box: Box, points: int) -> "Card":
        return Card((*self.entries, (box, points)))

    def uses(self, box: Box) -> int:
        return sum(used is box for used, _ in self.entries)

    def points(self, box: Box) -> int:
        return sum(points for used, points in self.entries if used is box)

    @property
    def top(self) -> int:
        return sum(points for box, points in self.entries if box.face)

    @property
    def bonus(self) -> int:
        return BONUS if self.top >= BONUS_TOP else 0

    @property
    def total(self) -> int:
        return sum(points for _, points in self.entries) + self.bonus

    @property
    def yahtzees(self) -> int:
        return sum(points > 0 and box in FIVE_ALIKE_BOXES for box, points in self.entries)


Cards = tuple[Card, ...]
