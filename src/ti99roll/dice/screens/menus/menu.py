"""A list in the console's manner: PRESS 1 FOR this, 2 FOR that."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import draw_old_page, draw_pointer
from ti99roll.dice.screens.drawing.theme import THIN
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.machine.chips.keyboard import Key

_DETAIL_BELOW = 10

_A_PAGE = 5

_Item = TypeVar("_Item")


class Entry(NamedTuple):
    """One line of a menu, and what choosing it does."""

    key: str
    words: str
    action: Callable[[], None]
    note: str = ""  # at the end of the line
    detail: str = ""  # a second line


class Menu(Screen):
    """A list that is worked by each entry's key, or by the pointer and ENTER."""

    repeating_keys = POINTER_STEPS
    follows_mouse = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pointer = 0

    @abstractmethod
    def entries(self) -> list[Entry]: ...

    def press(self, code: int) -> None:
        entries = self.entries()
        keys = [ord(entry.key) for entry in entries]
        if code == Key.BACK:
            self.host.close()
        elif code in POINTER_STEPS:
            self.point_at((self.pointer + POINTER_STEPS[code]) % len(entries))
        elif code == Key.ENTER or code in keys:
            self.point_at(self.pointer if code == Key.ENTER else keys.index(code))
            self.host.play(sounds.BEEP)
            entries[self.pointer].action()
        else:
            self.host.refuse("that key is not on the list")

    def point_at(self, number: int) -> None:
        self.pointer = number

    def draw_entries(self, canvas: Canvas, top: int, bottom: int, most: int = 16) -> range:
        """Draw the entries as far apart as there is room for, and return the `y` of each."""
        entries = self.entries()
        below = _DETAIL_BELOW if any(entry.detail for entry in entries) else 0
        ys = canvas.lines(len(entries), top, bottom - below, most)
        for number, (y, entry) in enumerate(zip(ys, entries, strict=True)):
            is_pointed = number == self.pointer
            if is_pointed:
                draw_pointer(canvas, y, y + below)
            canvas.text(LEFT + 1, y, f"{entry.key} {entry.words}")
            canvas.text_before(RIGHT, y, entry.note, THIN)
            canvas.text(LEFT + 3, y + below, entry.detail, THIN)
            area = Region.of_line(LEFT, y, SAFE_WIDTH)
            area, point = area._replace(bottom=area.bottom + below), partial(self.point_at, number)
            canvas.hotspots.append(Hotspot(area, ord(entry.key), point, is_home=is_pointed))
        return ys


class PagedMenu(Menu, Generic[_Item]):
    """A menu of stored games, the latest first, a page at a time."""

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
        turns = ["{←} NEWER"] if self._page else []
        if len(self.items) > _A_PAGE:
            turns.append("{→} OLDER")
        draw_old_page(
            canvas, title, f"PAGE {self._page + 1}" if turns else "", prompt, "  ".join(turns)
        )
        ys = self.draw_entries(canvas, 22, 160, 29)
        for y in range(ys[-1] + ys.step, 150, ys.step):  # the rest of the pad is ruled
            canvas.fill(Region(LEFT * 8, y + 8, RIGHT * 8, y + 9), canvas.theme.tint)
