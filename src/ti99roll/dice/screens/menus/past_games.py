"""Finished games, latest first. Each opens at its results, with its cards and review."""

import re
from functools import partial

from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.menus.menu import Entry
from ti99roll.dice.screens.menus.paged import PagedMenu
from ti99roll.dice.screens.stack import Host
from ti99roll.dice.screens.table.results import PastResults
from ti99roll.dice.screens.table.table import play_again
from ti99roll.dice.screens.words.names import COMPUTER_NAMES, name_list, spell_name
from ti99roll.dice.storage.records import PastGame

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")


class PastGames(PagedMenu[PastGame]):
    help_topic = "records"

    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules

    def fetch(self, count: int, skip: int) -> list[PastGame]:
        return self.host.services.records.past_games(self._rules.id, count, skip)

    def entry(self, key: str, item: PastGame) -> Entry:
        best, *others = (f"{spell_name(result.name)} {result.total}" for result in item.results)
        first = item.results[0]
        rivals = [COMPUTER_NAMES[level] for level in item.computers if level in COMPUTER_NAMES]
        company = [*others, *(f"VS {name}" for name in rivals)]
        detail = name_list(company) if company else "PLAYED ALONE"
        action = partial(open_past_game, self.host, item.key)
        return Entry(key, best[:15], action, date_words(first.date), detail)

    def draw(self, canvas: Canvas) -> None:
        self.draw_list(canvas, "PAST GAMES", "{ENTER} OPENS IT  {F9} BACK")


def date_words(date: str) -> str:
    """1983-12-25 is 25 DEC 83."""
    if not (parts := re.fullmatch(r"\d\d(\d\d)-(0[1-9]|1[0-2])-0?(\d\d?)", date)):
        return spell_name(date, 9)
    return f"{parts[3]} {_MONTHS[int(parts[2]) - 1]} {parts[1]}"


def open_past_game(host: Host, key: int) -> None:
    saved = host.services.library.finished(key)
    if saved:
        host.open(PastResults(host, saved, partial(play_again, host)))
    else:
        host.refuse("that game cannot be read")
