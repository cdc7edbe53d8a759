"""The computer players as characters: what they say, and how well they play."""

import tomllib
from functools import cache
from typing import NamedTuple

from ti99roll.dice.rules.setup import CHAMPION, LEVELS
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.words.names import COMPUTER_NAMES
from ti99roll.dice.session.events import Remarked
from ti99roll.system.assets import asset_text


class Remark(NamedTuple):
    words: str
    portrait: str


@cache
def _lines() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(asset_text("rivals.toml"))


def remark_for(remarked: Remarked, game_number: int) -> Remark:
    level, occasion = remarked.level, remarked.occasion
    mood, *wordings = _lines()[level][occasion]
    words = wordings[(game_number + len(occasion) + remarked.is_second) % len(wordings)]
    return Remark(f"{COMPUTER_NAMES[level]}: {words}", portrait_of(level, mood))


def portrait_of(level: str, mood: str = "calm") -> str:
    """Its name in `assets/portraits.txt`."""
    return f"{COMPUTER_NAMES[level].lower()}_{mood}"


def strength_words(level: str, rules: Rules) -> str:
    record = "PLAYS TO WIN" if level == CHAMPION else f"AVERAGES {getattr(rules.means, level)}"
    return f"{COMPUTER_NAMES[level]} {'★' * (1 + LEVELS.index(level))} {record}"
