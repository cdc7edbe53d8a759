"""A list in the console's manner: PRESS 1 FOR this, 2 FOR that."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.arrows import POINTER_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, SAFE_WIDTH, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import SMALL
from ti99roll.dice.screens.drawing.parts import point_at_rows
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key


class Entry(NamedTuple):
    words: str
    action: Callable[[], None]
    detail: str = ""  # a second line


class Menu(Screen):
    """Worked by number, or by the pointer and ENTER."""

    repeating_keys = POINTER_STEPS

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pointer = 0

    @abstractmethod
    def entries(self) -> list[Entry]: ...

    def press(self, code: int) -> None:
        entries = self.entries()
        if code == Key.BACK:
            self.host.close()
        elif code in POINTER_STEPS:
            self.pointer = (self.pointer + POINTER_STEPS[code]) % len(entries)
        elif code == Key.ENTER or 0 <= code - ord("1") < len(entries):
            if code != Key.ENTER:
                self.pointer = code - ord("1")
            self.host.play(sounds.BEEP)
            entries[self.pointer].action()
        else:
            self.host.refuse(f"press 1 to {len(entries)}")

    def draw_entries(self, canvas: Canvas, top: int, pitch: int = 2) -> None:
        for number, entry in enumerate(self.entries()):
            row = top + number * pitch
            if number == self.pointer:
                point_at_rows(canvas, row, 1 + bool(entry.detail))
            canvas.text(LEFT + 2, row, str(number + 1), Colour.DARK_BLUE)
            canvas.text(LEFT + 4, row, entry.words, Colour.BLACK)
            canvas.text(LEFT + 4, row + 1, entry.detail, Colour.DARK_BLUE, SMALL)
            cells = Cells(LEFT, row, SAFE_WIDTH, 1 + bool(entry.detail))
            point = partial(setattr, self, "pointer", number)
            hotspot = Hotspot(cells, ord("1") + number, point, is_home=number == self.pointer)
            canvas.hotspots.append(hotspot)
