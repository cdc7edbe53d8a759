"""The selection list, from which everything else is reached."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.rules.records import Listing, SavedGame
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.parts import PAGE, draw_footer, draw_page
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.options import Options
from ti99roll.dice.screens.menus.records import HallOfFame
from ti99roll.dice.screens.menus.saved_games import SavedGames
from ti99roll.dice.screens.menus.seating import PlayerCount
from ti99roll.dice.screens.menus.test_card import TestCard
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.table.table import open_table


def go_to_game(host: Host, saved: SavedGame, replay: bool) -> None:
    """Open a game as if it had been chosen from the list, to which it then goes back."""
    host.open(SelectionList(host))
    open_table(host, saved, replay)


class SelectionList(Menu):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._unfinished: list[Listing] = []

    def reveal(self) -> None:
        known, self._unfinished = self._unfinished, self.host.services.library.unfinished(2)
        if self._unfinished and not (known and known[0].document == self._unfinished[0].document):
            self.pointer = [entry.action for entry in self.entries()].index(self._continue)
        self.pointer = min(self.pointer, len(self.entries()) - 1)

    def entries(self) -> list[Entry]:
        def opener(screen: Callable[[Host], Screen]) -> Callable[[], None]:
            return lambda: self.host.open(screen(self.host))

        entries = [
            Entry(f"FOR {rules.name.upper()}", opener(partial(PlayerCount, rules=rules)))
            for rules in GAMES.values()
        ]
        entries += [
            Entry("FOR RECORDS", opener(HallOfFame)),
            Entry("FOR OPTIONS", opener(Options)),
            Entry("FOR TV SET-UP", opener(TestCard)),
        ]
        if self._unfinished:
            name = self._unfinished[0].setup.rules.name.upper().removesuffix(" YAHTZEE")
            entries.append(Entry(f"TO CONTINUE {name}", self._continue))
        if len(self._unfinished) > 1:
            entries.append(Entry("FOR ALL SAVED GAMES", opener(SavedGames)))
        return entries

    def _continue(self) -> None:
        # Read again, since another window may have played on.
        if saved := self.host.services.library.latest_unfinished():
            open_table(self.host, saved)
        else:
            self.reveal()

    def draw(self, canvas: Canvas) -> None:
        count = len(self.entries())
        draw_page(canvas, "PRESS", note="SELECTION LIST")
        self.draw_entries(canvas, PAGE.row + (PAGE.height + 1) // 2 - count + (count < 9))
        draw_footer(canvas, f"{{1-{count}}} CHOOSE  {{F7}} HELP")
