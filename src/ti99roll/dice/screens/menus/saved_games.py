"""The unfinished games, latest first, to continue or to erase."""

from functools import partial

from ti99roll.dice.screens.dialogs import Question
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.menus.menu import Entry
from ti99roll.dice.screens.menus.paged import PagedMenu
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words.names import name_list, seat_names
from ti99roll.dice.storage.records import Listing
from ti99roll.machine.chips.keyboard import Key


class SavedGames(PagedMenu[Listing]):
    def fetch(self, count: int, skip: int) -> list[Listing]:
        return self.host.services.library.unfinished(count, skip)

    def entry(self, key: str, item: Listing) -> Entry:
        game, names = item.setup.rules.name.upper(), name_list(seat_names(item.setup.seats))
        return Entry(key, game, partial(self._open, item), f"TURN {item.turn}", names)

    def _open(self, listing: Listing) -> None:
        if saved := self.host.services.library.open(listing):
            open_table(self.host, saved)

    def press(self, code: int) -> None:
        if code == Key.ERASE:
            entry = self.entries()[self.pointer]
            erase = partial(self._erase, self.items[self.pointer])
            question, detail = "ERASE THIS GAME FOR GOOD?", f"{entry.words}, {entry.note}"
            self.host.open(Question(self.host, question, detail, ("ERASE", "KEEP"), erase))
        else:
            super().press(code)

    def _erase(self, listing: Listing) -> None:
        self.host.services.library.erase(listing)
        if self.host.top is self:
            self.reveal()

    def draw(self, canvas: Canvas) -> None:
        self.draw_list(canvas, "SAVED GAMES", "{ENTER} GO  {F3} ERASE  {F9} BACK")
