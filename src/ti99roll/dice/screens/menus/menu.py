"""A list in the console's manner: PRESS 1 FOR this, 2 FOR that."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import draw_pointer
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.machine.chips.keyboard import Key

_A_PAGE = 5

_Item = TypeVar("_Item")


class Entry(NamedTuple):
    """One line of a menu, and what choosing it does."""

    key: str
    words: str
    action: Callable[[], None]
    note: str = ""  # at the end of the line
    detail: str = ""  # more about it, such as who plays
    faces: Sequence[str] = ()  # of those whom it concerns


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

    def add_hotspot(self, canvas: Canvas, number: int, entry: Entry, area: Region) -> None:
        """Let the mouse and the joystick point at an entry, and choose it."""
        point, is_pointed = partial(self.point_at, number), number == self.pointer
        canvas.hotspots.append(Hotspot(area, ord(entry.key), point, is_home=is_pointed))

    def draw_entries(self, canvas: Canvas, top: int, bottom: int, most: int = 16) -> range:
        """Write the entries as far apart as there is room for, and return the `y` of each."""
        entries = self.entries()
        ys = canvas.lines(len(entries), top, bottom, most)
        for number, (y, entry) in enumerate(zip(ys, entries, strict=True)):
            if number == self.pointer:
                draw_pointer(canvas, y)
            canvas.text(LEFT + 1, y, f"{entry.key} {entry.words}")
            canvas.text_before(RIGHT, y, entry.note)
            self.add_hotspot(canvas, number, entry, Region.of_line(LEFT, y, SAFE_WIDTH))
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
