"""What players and boxes are called on the screen."""

from functools import lru_cache

from ti99roll.dice.rules.boxes import FACE_BOXES
from ti99roll.dice.rules.setup import Seat
from ti99roll.dice.screens.drawing.font import transliterate

NAME_LENGTH = 10
COMPUTER_NAMES = {"novice": "BITSY", "regular": "CHIP", "perfect": "TEX", "champion": "ACE"}

BOX_NAMES = {
    **{box.id: box.id.upper() for box in FACE_BOXES},
    "three_kind": "3 OF A KIND",
    "four_kind": "4 OF A KIND",
    "full_house": "FULL HOUSE",
    "small_straight": "SM STRAIGHT",
    "large_straight": "LG STRAIGHT",
    "yahtzee": "YAHTZEE",
    "chance": "CHANCE",
    "pair": "PAIR",
    "two_pair": "TWO PAIR",
    "flush": "FLUSH",
    "straight_flush": "STR FLUSH",
    "five_kind": "FIVE ALIKE",
    "flush_five": "FLUSH FIVE",
    "joker": "JOKER",
}


def spell_name(name: str, width: int = NAME_LENGTH) -> str:
    """A name in capitals. One that is too long keeps any closing number."""
    spelt = " ".join(transliterate(name).upper().split()) or "?"
    number = spelt[len(spelt.rstrip("0123456789")) :]
    if len(spelt) > width > len(number):
        return spelt[: width - len(number)].rstrip() + number
    return spelt[:width]


@lru_cache(maxsize=16)
def seat_names(seats: tuple[Seat, ...]) -> list[str]:
    """Names that would read alike end in their seat numbers."""
    names = [COMPUTER_NAMES[seat.level] if seat.level else spell_name(seat.name) for seat in seats]
    return [
        name if names.count(name) == 1 else f"{name[: NAME_LENGTH - 2].rstrip()} {number}"
        for number, name in enumerate(names, start=1)
    ]


def name_list(names: list[str], width: int = 25) -> str:
    """Whole names, as many as fit, and a count of the rest."""
    for count in range(len(names), 1, -1):
        rest = f" +{len(names) - count}" if count < len(names) else ""
        if len(words := ", ".join(names[:count]) + rest) <= width:
            return words
    return names[0] if len(names) == 1 else f"{names[0]} +{len(names) - 1}"
