"""The three moves, and the words in which files hold them. Words count from 1, code from 0."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache


@dataclass(frozen=True)
class Hold:
    """Hold exactly the dice in these places."""

    places: frozenset[int]

    @cached_property
    def words(self) -> str:
        return " ".join(["hold", *(str(place + 1) for place in sorted(self.places))])


@dataclass(frozen=True)
class Roll:
    """Roll the dice that are not held."""

    words = "roll"


@dataclass(frozen=True)
class Score:
    """Write the dice in a box of one of the player's cards."""

    box: str
    card: int = 0

    @cached_property
    def words(self) -> str:
        return f"score {self.box} x{self.card + 1}" if self.card else f"score {self.box}"


Move = Hold | Roll | Score


class IllegalMoveError(ValueError):
    """The rules refuse a move. The message fits on one line of the screen."""


@lru_cache(maxsize=256)
def parse_move(text: str) -> Move:
    """Read "hold 2 3", "roll", "score fives" or "score fives x3"."""
    words = " ".join(text.lower().split())
    if words == "roll":
        return Roll()
    if re.fullmatch(r"hold( [1-5])*", words):
        return Hold(frozenset(int(place) - 1 for place in words.split()[1:]))
    if score := re.fullmatch(r"score (\w+)(?: x([1-9]))?", words):
        return Score(score[1], int(score[2] or 1) - 1)
    raise ValueError("a move is 'roll', 'hold' with places 1 to 5, or 'score' with a box")
