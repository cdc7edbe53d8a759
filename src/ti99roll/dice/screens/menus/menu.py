"""A list in the console's manner: PRESS 1 FOR this, 2 FOR that."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS, key_text
from ti99roll.dice.screens.drawing.parts import draw_page, draw_pointer
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, WHITE
from ti99roll.dice.screens.menus.furniture import draw_thrown_die
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import painting

_A_PAGE = 5
_TICKETS_TOP, _TICKET_PITCH = 28, 29

_Item = TypeVar("_Item")


class Entry(NamedTuple):
    """One line of a menu, and what choosing it does."""

    key: str
    words: str
    action: Callable[[], None]
    note: str = ""  # at the end of the line
    detail: str = ""  # a paged menu's second line, of up to `detail_width` letters
    faces: Sequence[str] = ()  # whose icons stand before the detail


def detail_width(faces: Sequence[str]) -> int:
    """Return how many letters of an entry's detail fit beside these faces."""
    return SAFE_WIDTH - (2 * len(faces) + 2 if faces else 3)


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

    def draw_list(self, canvas: Canvas, title: str, prompt: str) -> None:
        """Lay a ticket for each game on the felt, under a title of up to eleven letters."""
        draw_page(canvas, title, prompt)
        if self._page:
            key_text(canvas, LEFT, 8, "{←}")
        if len(self.items) > _A_PAGE:
            key_text(canvas, RIGHT - 1, 8, "{→}")
        entries = self.entries()
        tops = canvas.lines(_A_PAGE, _TICKETS_TOP, 152, _TICKET_PITCH)
        for number, (top, entry) in enumerate(zip(tops, entries, strict=False)):
            self._draw_ticket(canvas, number, entry, top)
        if len(entries) <= _A_PAGE - 2:  # the felt would be bare
            canvas.painting(32, 116, painting("title/cup.png"))
            for number, y in enumerate((124, 132, 120)):
                draw_thrown_die(canvas, 14 + 5 * number, y, number)

    def _draw_ticket(self, canvas: Canvas, number: int, entry: Entry, top: int) -> None:
        is_pointed = number == self.pointer
        area, y = Region(LEFT * 8 - 4, top, RIGHT * 8 + 4, top + 27), top + 2
        canvas.tile(area, GOLD if is_pointed else WHITE)
        canvas.fill(area._replace(top=top + 11), BLACK)
        canvas.text(LEFT, y, f"{'>' if is_pointed else ' '}{entry.key} {entry.words}")
        canvas.text_before(RIGHT, y, entry.note)
        for place, face in enumerate(entry.faces):
            draw_face(canvas, LEFT + 1 + 2 * place, top + 12, face, Pose.ICON)
        width = detail_width(entry.faces)
        column, below = (LEFT + 3, 8) if canvas.is_plain else (RIGHT - width, 14)
        canvas.text(column, y + below, entry.detail[:width], GOLD if is_pointed else WHITE)
        self.add_hotspot(canvas, number, entry, area)
