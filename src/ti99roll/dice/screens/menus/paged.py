"""A menu of stored games, latest first, a page at a time."""

from abc import abstractmethod
from typing import Generic, TypeVar

from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Area, Canvas
from ti99roll.dice.screens.drawing.parts import draw_page
from ti99roll.dice.screens.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.stack import Host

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
    def entry(self, key: str, item: _Item) -> Entry: ...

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
        return [self.entry(str(key), item) for key, item in enumerate(self.items[:_A_PAGE], 1)]

    def press(self, code: int) -> None:
        if code in SIDEWAYS_STEPS:
            self._page = max(self._page + SIDEWAYS_STEPS[code], 0)
            self.reveal()
        else:
            super().press(code)

    def draw_list(self, canvas: Canvas, title: str, prompt: str) -> None:
        turns = ["{←} NEWER"] * bool(self._page) + ["{→} OLDER"] * (len(self.items) > _A_PAGE)
        draw_page(canvas, title, f"PAGE {self._page + 1}" * bool(turns), prompt, "  ".join(turns))
        ys = self.draw_entries(canvas, 22, 160, 29)
        for y in range(ys[-1] + ys.step, 150, ys.step):  # the rest of the pad is ruled
            canvas.fill(Area(LEFT * 8, y + 8, RIGHT * 8, y + 9), canvas.theme.tint)
