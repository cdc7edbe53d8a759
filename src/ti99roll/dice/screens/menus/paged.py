"""A menu of stored games, latest first, a page at a time."""

from abc import abstractmethod
from typing import Generic, TypeVar

from ti99roll.dice.screens.arrows import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import draw_page
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.menu import Entry, Menu

_A_PAGE = 5

_Item = TypeVar("_Item")


class PagedMenu(Menu, Generic[_Item]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.items: list[_Item] = []  # one more than a page, if there is another
        self._page = 0

    @abstractmethod
    def fetch(self, count: int, skip: int) -> list[_Item]: ...

    @abstractmethod
    def entry(self, item: _Item) -> Entry: ...

    def reveal(self) -> None:
        self.items = self.fetch(_A_PAGE + 1, self._page * _A_PAGE)
        if self.items:
            self.pointer = min(self.pointer, len(self.entries()) - 1)
        elif self._page:
            self._page -= 1
            self.reveal()
        else:
            self.host.close()

    def entries(self) -> list[Entry]:
        return [self.entry(item) for item in self.items[:_A_PAGE]]

    def press(self, code: int) -> None:
        if code in SIDEWAYS_STEPS:
            self._page = max(self._page + SIDEWAYS_STEPS[code], 0)
            self.reveal()
        else:
            super().press(code)

    def draw_list(self, canvas: Canvas, title: str) -> None:
        draw_page(canvas, title, f"PAGE {self._page + 1}")
        self.draw_entries(canvas, 3, pitch=3)
        turns = []
        if self._page:
            turns.append("{←} NEWER")
        if len(self.items) > _A_PAGE:
            turns.append("{→} OLDER")
        centred_keys(canvas, 20, "  ".join(turns))
