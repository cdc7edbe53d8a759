"""A list in the console's manner: PRESS 1 FOR this, 2 FOR that."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import (
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    THIN,
    Area,
    Canvas,
    Hotspot,
)
from ti99roll.dice.screens.drawing.parts import draw_pointer
from ti99roll.dice.screens.keys import POINTER_STEPS
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.machine.chips.keyboard import Key

_DETAIL_BELOW = 10


class Entry(NamedTuple):
    key: str
    words: str
    action: Callable[[], None]
    note: str = ""  # at the end of the line
    detail: str = ""  # a second line


class Menu(Screen):
    """Worked by number, or by the pointer and ENTER."""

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
        """As far apart as there is room for. Returns the line of each."""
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
            area = Area.of_line(LEFT, y, SAFE_WIDTH)
            area, point = area._replace(bottom=area.bottom + below), partial(self.point_at, number)
            canvas.hotspots.append(Hotspot(area, ord(entry.key), point, is_home=is_pointed))
        return ys
