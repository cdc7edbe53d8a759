"""Finished games, latest first. Each opens at its results, with its cards and review."""

from functools import partial

from ti99roll.dice.rules.records import PastGame
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.parts import draw_prompt
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.menu import Entry
from ti99roll.dice.screens.menus.paged import PagedMenu
from ti99roll.dice.screens.names import name_list, spell_name
from ti99roll.dice.screens.table.results import PastResults
from ti99roll.dice.screens.table.table import play_again


class PastGames(PagedMenu[PastGame]):
    help_topic = "records"

    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules

    def fetch(self, count: int, skip: int) -> list[PastGame]:
        return self.host.services.records.past_games(self._rules.id, count, skip)

    def entry(self, item: PastGame) -> Entry:
        best, *others = (f"{spell_name(result.name)} {result.total}" for result in item.results)
        first = item.results[0]
        detail = name_list(others) if others else f"GAME NUMBER {first.seed}"
        return Entry(
            f"{best:15.15}{first.date}", partial(open_past_game, self.host, item.key), detail
        )

    def draw(self, canvas: Canvas) -> None:
        self.draw_list(canvas, self._rules.name.upper())
        draw_prompt(canvas, "{ENTER} OPENS IT  {F9} BACK")


def open_past_game(host: Host, key: int) -> None:
    saved = host.services.library.finished(key)
    if saved:
        host.open(PastResults(host, saved.match, partial(play_again, host)))
    else:
        host.refuse("that game cannot be read")
