"""The unfinished games, latest first, to continue or to erase."""

from functools import partial

from ti99roll.dice.rules.records import Listing
from ti99roll.dice.screens.arrows import SIDEWAYS_STEPS
from ti99roll.dice.screens.dialogs import Question
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.font import spell_names
from ti99roll.dice.screens.drawing.parts import PAGE, draw_footer, draw_page
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.table.table import open_table
from ti99roll.machine.chips.keyboard import Key

_A_PAGE = 5


class SavedGames(Menu):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._page = 0
        self._games: list[Listing] = []  # one more than a page, if there is another

    def reveal(self) -> None:
        self._games = self.host.services.library.unfinished(_A_PAGE + 1, self._page * _A_PAGE)
        if self._games:
            self.pointer = min(self.pointer, len(self.entries()) - 1)
        elif self._page:
            self._page -= 1
            self.reveal()
        else:
            self.host.close()

    def entries(self) -> list[Entry]:
        return [self._entry(saved) for saved in self._games[:_A_PAGE]]

    def _entry(self, listing: Listing) -> Entry:
        names = [seat.name for seat in listing.setup.seats]
        players = ",".join(spell_names(names, min(10, 24 // len(names) - 1)))
        words = f"{listing.setup.rules.name.upper():15}{f'TURN {listing.turn}':>8}"
        return Entry(words, partial(self._open, listing), players)

    def _open(self, listing: Listing) -> None:
        if saved := self.host.services.library.open(listing):
            open_table(self.host, saved)

    def press(self, code: int) -> None:
        if code in SIDEWAYS_STEPS:
            self._page = max(self._page + SIDEWAYS_STEPS[code], 0)
            self.reveal()
        elif code == Key.ERASE:
            entry = self.entries()[self.pointer]
            lines = ("ERASE THIS GAME FOR GOOD?", entry.words, entry.detail)
            self.host.open(
                Question(self.host, lines, partial(self._erase, self._games[self.pointer]))
            )
        else:
            super().press(code)

    def _erase(self, listing: Listing) -> None:
        self.host.services.library.erase(listing)
        if self.host.top is self:
            self.reveal()

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "SAVED GAMES", note=f"PAGE {self._page + 1}")
        self.draw_entries(canvas, PAGE.row + 2, pitch=3)
        pages = ["{←} NEWER"] * (self._page > 0) + ["{→} OLDER"] * (len(self._games) > _A_PAGE)
        draw_footer(canvas, "  ".join(pages), "{ENTER} PLAY {F3} ERASE {F9} BACK")
