"""A person's result in a day's game, as a few lines to send to a friend. They tell of no dice."""

from enum import Enum
from typing import NamedTuple

from ti99roll.dice.coach.review import Review
from ti99roll.dice.rules.setup import LEVELS
from ti99roll.system.calendar import Day, month_name
from ti99roll.system.terminal import escape_controls

_BEST_LOSES, _FAIR_LOSES = 0.5, 4  # fewer points than these, in a turn


class Mark(Enum):
    """How well a turn was played, and the square that stands for that."""

    BEST = "🟩"
    FAIR = "🟨"
    POOR = "🟥"


def marks_of(review: Review) -> list[Mark]:
    """Mark each turn by what its choices cost, whatever luck it had."""
    costs: dict[int, float] = {}
    for decision in review.decisions:
        costs[decision.game.turn] = costs.get(decision.game.turn, 0) + decision.cost
    return [
        Mark.BEST if cost < _BEST_LOSES else Mark.FAIR if cost < _FAIR_LOSES else Mark.POOR
        for cost in costs.values()
    ]


class Postcard(NamedTuple):
    """All that is sent."""

    day: Day
    name: str
    total: int
    caveat: str  # why the total is not a fair one, if it is not
    beaten: list[str]  # the rivals' names
    marks: list[Mark]

    @property
    def text(self) -> str:
        name, day = escape_controls(" ".join(self.name.split())), self.day
        lines = (
            f"Roll Five, {day.day} {month_name(day)} {day.year}",
            f"{name}: {self.total} points" + (f" ({self.caveat})" if self.caveat else ""),
            self.boast,
            "".join(mark.value for mark in self.marks),
        )
        return "\n".join(lines)

    @property
    def boast(self) -> str:
        if not self.beaten:
            return "No rival beaten"
        if len(self.beaten) == len(LEVELS):
            return "Beat all four rivals"
        *others, last = self.beaten
        return f"Beat {', '.join(others)} and {last}" if others else f"Beat {last}"
