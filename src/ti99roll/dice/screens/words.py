"""The words that the screens use for players, the rivals' remarks, and what is at stake."""

import tomllib
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.card import BONUS_TOP, Card
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.setup import CHAMPION, LEVELS, Seat
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.session.moments import Hope, can_reach, fits_nothing, need_in, offered
from ti99roll.machine.chips.font import transliterate
from ti99roll.system.assets import asset_text
from ti99roll.system.calendar import Day, month_name

if TYPE_CHECKING:  # the events are slow to import, and the title needs none
    from ti99roll.dice.session.events import Remarked

NAME_LENGTH = 10
NEWS_WIDTH = 22  # letters, on the table's top line
COMPUTER_NAMES = {"novice": "BITSY", "regular": "CHIP", "perfect": "TEX", "champion": "ACE"}
SUIT_SIGNS = {"H": "♥", "S": "♠", "C": "♣", "D": "♦", "": ""}

_BRIEF_NAMES = {
    "two_pair": "2 PAIR",
    "three_kind": "3 ALIKE",
    "four_kind": "4 ALIKE",
    "five_kind": "5 ALIKE",
    "small_straight": "SM RUN",
    "large_straight": "LG RUN",
    "straight_flush": "FLUSH RUN",
}
_NOT_KEYS = str.maketrans("{}", "()")  # braces would mark part of a name as a key

_CONSOLING = 20  # points
_LONGEST_CHASE = 300  # points. Repeated Yahtzees could bring more, but nobody hopes for that
_CLOSE = 0.08  # of the coach's mean score
# For a game played alone, by the least share of that.
_PRAISE = (
    (1.2, "A GAME TO REMEMBER!"),
    (1.0, "A GREAT GAME!"),
    (0.8, "A GOOD GAME!"),
    (0.6, "A FAIR GAME."),
    (0.0, "MY REVIEW MAY HELP!"),
)


def box_name(rules: Rules, box: Box) -> str:
    """Name a box as the table's card does. Triple and Poker Yahtzee have less room."""
    if rules.has_several_cards:
        return _BRIEF_NAMES.get(box.id, box.name.removeprefix("FULL "))
    return _BRIEF_NAMES.get(box.id, box.name) if rules.suited else box.name


def bonus_words(rules: Rules, card: Card, times: int = 1, width: int = 11) -> str:
    if card.has_bonus:
        return f"✓BONUS{rules.bonus_points * times:{width - 6}}"
    if not card.can_earn_bonus:
        return "NO BONUS"
    to_go = (BONUS_TOP - card.top) * times
    words = f"{to_go} TO BONUS"
    return words if len(words) <= width else f"{to_go} TO GO"


def spell_name(name: str, width: int = NAME_LENGTH) -> str:
    """Spell a name in capitals. One that is too long keeps any closing number."""
    spelt = " ".join(transliterate(name).upper().translate(_NOT_KEYS).split()) or "?"
    number = spelt[len(spelt.rstrip("0123456789")) :]
    if len(spelt) > width > len(number):
        return spelt[: width - len(number)].rstrip() + number
    return spelt[:width]


@lru_cache(maxsize=32)
def seat_names(seats: tuple[Seat, ...], width: int = NAME_LENGTH) -> list[str]:
    """Spell the players' names. Those that would read alike end in their seat numbers."""
    width = min(width, NAME_LENGTH)
    names = [spell_name(COMPUTER_NAMES.get(seat.level, seat.name), width) for seat in seats]
    return [
        name if names.count(name) == 1 else f"{name[: width - 2].rstrip()} {number}"
        for number, name in enumerate(names, start=1)
    ]


def name_list(names: list[str], width: int = 25) -> str:
    """List as many whole names as fit, and count the rest."""
    for count in range(len(names), 1, -1):
        rest = f" +{len(names) - count}" if count < len(names) else ""
        if len(words := ", ".join(names[:count]) + rest) <= width:
            return words
    return names[0] if len(names) == 1 else f"{names[0]} +{len(names) - 1}"


class Remark(NamedTuple):
    """What a computer player says, and the face with which it says it."""

    level: str
    words: str  # without its name
    mood: str  # calm, glad or glum


@cache
def _lines() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(asset_text("rivals.toml"))


def remark_for(remarked: "Remarked", number: int) -> Remark:
    """Choose a rival's words. Numbers that follow each other choose different ones."""
    level, occasion = remarked.level, remarked.occasion
    mood, *wordings = _lines()[level][occasion]
    words = wordings[(number + len(occasion) + remarked.is_second) % len(wordings)]
    return Remark(level, words, mood)


def strength_words(level: str, rules: Rules) -> str:
    record = "PLAYS TO WIN" if level == CHAMPION else f"AVERAGES {getattr(rules.means, level)}"
    return f"{COMPUTER_NAMES[level]} {'★' * (1 + LEVELS.index(level))} {record}"


class Verdict(NamedTuple):
    """The results' headline and remark on a finished game, and how it is celebrated."""

    headline: str
    remark: str
    is_triumph: bool  # and so has falling confetti and a tune
    is_close: bool = False


def hope_words(hope: Hope) -> str:
    faces = " OR ".join(map(str, hope.faces))
    if not hope.box:
        return f"ONE MORE {faces} FOR THE BONUS..."
    return f"A {faces} FOR {hope.box.name}..."


def miss_words(game: Game, was_close: bool) -> str:
    """Say that a last roll has missed, more mildly if the dice still score well."""
    if fits_nothing(game):
        return "OUCH! AND NOTHING ELSE FITS" if was_close else "OH, NOTHING FITS!"
    most = max(
        points // game.rules.multipliers[score.card] for score, points in offered(game).items()
    )
    best = max(offered(game).values())
    return f"MISSED! BUT {best} WILL DO" if most >= _CONSOLING else "SO CLOSE!"


def need_words(game: Game) -> str:
    """Say what a last turn needs. A lone player has the coach's average to beat."""
    if len(game.sheets) == 1 and game.open_boxes == 1:
        points = game.rules.means.perfect + 1 - game.totals[0]
        is_in_reach = 0 < points <= _LONGEST_CHASE and can_reach(game, points)
        return f"{points} MORE TO BEAT COACH" if is_in_reach else ""
    if not (need := need_in(game)):
        return ""
    if need.points <= 0:
        lead = f"AHEAD BY {1 - need.points}"
        return f"LAST TURN, {1 - need.points} AHEAD" if game.open_boxes == 1 else lead
    name = seat_names(game.setup.seats)[game.player]
    if not can_reach(game, need.points):
        return f"{name} CANNOT CATCH UP" if game.seat.level else "LAST TURN. ENJOY IT!"
    who = f"{name} NEEDS" if game.seat.level else "NEED"
    return f"{who} {need.points} TO {'WIN' if need.is_to_win else 'LEAD'}"


def verdict_on(game: Game) -> Verdict:
    seats, totals, winners = game.setup.seats, game.totals, game.winners
    if len(seats) == 1:
        share = totals[0] / game.rules.means.perfect
        remark = next(words for least, words in _PRAISE if share >= least)
        return Verdict(f"{totals[0]} POINTS", remark, share >= 1)
    people = [number for number, seat in enumerate(seats) if not seat.level]
    is_triumph = not people or any(winner in people for winner in winners)
    if len(winners) > 1:
        return Verdict("A TIE!", "THE WIN IS SHARED", is_triumph, is_close=True)
    best, second = sorted(totals, reverse=True)[:2]
    margin = "ONE POINT" if best - second == 1 else f"{best - second} POINTS"
    name = seat_names(seats)[winners[0]]
    is_close = best - second <= _CLOSE * game.rules.means.perfect
    return Verdict(f"{name} WINS!", f"WON BY {margin}", is_triumph, is_close)


def whole_points(cost: float) -> str:
    """Say what a move costs, rounded to whole points."""
    return counted(round(cost), "POINT") if round(cost) else "UNDER A POINT"


def day_words(day: Day) -> str:
    return f"{day.day} {month_name(day).upper()}"


def short_day_words(day: Day) -> str:
    return f"{day.day} {month_name(day)[:3].upper()}"


def counted(count: int, noun: str) -> str:
    """Put a number before its noun: 1 ROLL, 2 ROLLS."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}S"
