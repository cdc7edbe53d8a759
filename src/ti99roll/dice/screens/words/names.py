"""What players are called on the screen, and how a bonus stands."""

from functools import lru_cache

from ti99roll.dice.rules.card import BONUS_TOP, Card
from ti99roll.dice.rules.setup import Seat
from ti99roll.dice.rules.variants import Rules
from ti99roll.machine.chips.font import FONT

NAME_LENGTH = 10
COMPUTER_NAMES = {"novice": "BITSY", "regular": "CHIP", "perfect": "TEX", "champion": "ACE"}
SUIT_SIGNS = {"H": "♥", "S": "♠", "C": "♣", "D": "♦", "": ""}

_NOT_KEYS = str.maketrans("{}", "()")  # braces would mark part of a name as a key


def bonus_words(rules: Rules, card: Card, times: int = 1, width: int = 11) -> str:
    if card.has_bonus:
        return f"✓BONUS{rules.bonus_points * times:{width - 6}}"
    if not card.can_earn_bonus:
        return "NO BONUS"
    to_go = (BONUS_TOP - card.top) * times
    words = f"{to_go} TO BONUS"
    return words if len(words) <= width else f"{to_go} TO GO"


def transliterate(text: str) -> str:
    """The nearest that the font has: Zoë is Zoe, and Иван is Ivan."""
    if not text.isascii():
        from anyascii import anyascii  # seldom needed, so kept out of start-up

        text = anyascii(text)
    return "".join(character if character in FONT else "?" for character in text)


def spell_name(name: str, width: int = NAME_LENGTH) -> str:
    """A name in capitals. One that is too long keeps any closing number."""
    spelt = " ".join(transliterate(name).upper().translate(_NOT_KEYS).split()) or "?"
    number = spelt[len(spelt.rstrip("0123456789")) :]
    if len(spelt) > width > len(number):
        return spelt[: width - len(number)].rstrip() + number
    return spelt[:width]


@lru_cache(maxsize=32)
def seat_names(seats: tuple[Seat, ...], width: int = NAME_LENGTH) -> list[str]:
    """Names that would read alike end in their seat numbers."""
    width = min(width, NAME_LENGTH)
    names = [spell_name(COMPUTER_NAMES.get(seat.level, seat.name), width) for seat in seats]
    return [
        name if names.count(name) == 1 else f"{name[: width - 2].rstrip()} {number}"
        for number, name in enumerate(names, start=1)
    ]


def name_list(names: list[str], width: int = 25) -> str:
    """Whole names, as many as fit, and a count of the rest."""
    for count in range(len(names), 1, -1):
        rest = f" +{len(names) - count}" if count < len(names) else ""
        if len(words := ", ".join(names[:count]) + rest) <= width:
            return words
    return names[0] if len(names) == 1 else f"{names[0]} +{len(names) - 1}"
