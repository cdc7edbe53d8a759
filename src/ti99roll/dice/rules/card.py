"""One score card: the points written on it, before any multiplier."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from ti99roll.dice.rules.boxes import FACE_BOXES, FIVE_ALIKE_BOXES, Box
from ti99roll.dice.rules.dice import DICE

BONUS_TOP = 63


class BoxEntry(NamedTuple):
    """What is written in one box: how often it was scored, and the points in all."""

    uses: int = 0
    points: int = 0


_UNUSED = BoxEntry()


class Card(NamedTuple):
    """One player's score card. Writing on it gives a new one."""

    rows: Mapping[str, BoxEntry] = MappingProxyType({})  # the used boxes only, by id
    # Running sums, since every frame of the table asks for them.
    turns: int = 0
    top: int = 0
    written: int = 0

    @classmethod
    def of(cls, entries: Iterable[tuple[Box, int]]) -> "Card":
        card = cls()
        for box, points in entries:
            card = card.with_entry(box, points)
        return card

    def with_entry(self, box: Box, points: int) -> "Card":
        rows = {**self.rows, box.id: BoxEntry(self.uses(box) + 1, self.points(box) + points)}
        top = self.top + points if box.face else self.top
        return Card(rows, self.turns + 1, top, self.written + points)

    def with_extra(self, box: Box, points: int) -> "Card":
        """Return the card with bonus points added to a box, which takes no turn."""
        return self.with_entry(box, points)._replace(turns=self.turns)

    def uses(self, box: Box) -> int:
        return self.rows.get(box.id, _UNUSED).uses

    def points(self, box: Box) -> int:
        return self.rows.get(box.id, _UNUSED).points

    @property
    def has_bonus(self) -> bool:
        return self.top >= BONUS_TOP

    def earns_bonus_with(self, box: Box, points: int) -> bool:
        return bool(box.face) and self.top < BONUS_TOP <= self.top + points

    @property
    def can_earn_bonus(self) -> bool:
        return (
            self.top + sum(DICE * box.face for box in FACE_BOXES if not self.uses(box)) >= BONUS_TOP
        )

    @property
    def yahtzees(self) -> int:
        return sum(self.uses(box) for box in FIVE_ALIKE_BOXES if self.points(box))


Cards = tuple[Card, ...]
