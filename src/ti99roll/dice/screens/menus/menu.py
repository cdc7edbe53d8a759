"""A list in the console's manner: PRESS 1 FOR this, 2 FOR that."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.arrows import POINTER_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, SAFE_WIDTH, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import LOW
from ti99roll.dice.screens.drawing.parts import point_at_rows
from ti99roll.dice.screens.drawing.theme import WHITE
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.keyboard import Key


class Entry(NamedTuple):
    words: str
    action: Callable[[], None]
    detail: str = ""  # a second line

    @property
    def height(self) -> int:
        return 2 if self.detail else 1


class Menu(Screen):
    """Worked by number, or by the pointer and ENTER."""

    repeating_keys = POINTER_STEPS
    first_number = 1

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pointer = 0

    @abstractmethod
    def entries(self) -> list[Entry]: ...

    def press(self, code: int) -> None:
        entries, number = self.entries(), code - ord("0") - self.first_number
        if code == Key.BACK:
            self.host.close()
        elif code in POINTER_STEPS:
            self.point_at((self.pointer + POINTER_STEPS[code]) % len(entries))
        elif code == Key.ENTER or 0 <= number < len(entries):
            self.point_at(self.pointer if code == Key.ENTER else number)
            self.host.play(sounds.BEEP)
            entries[self.pointer].action()
        else:
            self.host.refuse(f"press {self.first_number} to {self.first_number + len(entries) - 1}")

    def point_at(self, number: int) -> None:
        self.pointer = number

    def draw_entries(self, canvas: Canvas, top: int, pitch: int = 2) -> None:
        for number, entry in enumerate(self.entries()):
            row = top + number * pitch
            ink, number_ink, detail_ink = WHITE, canvas.theme.key, canvas.theme.dim
            if number == self.pointer:
                ink = number_ink = detail_ink = point_at_rows(canvas, row, entry.height)
            canvas.text(LEFT + 1, row, str(number + 1), number_ink)
            canvas.text(LEFT + 3, row, entry.words, ink)
            canvas.text(LEFT + 3, row + 1, entry.detail, detail_ink, thin=True, drop=LOW)
            self.add_hotspot(canvas, number, row, entry.height)

    def add_hotspot(self, canvas: Canvas, number: int, row: int, height: int) -> None:
        cells, point = Cells(LEFT, row, SAFE_WIDTH, height), partial(self.point_at, number)
        is_home = number == self.pointer
        canvas.hotspots.append(
            Hotspot(cells, ord("0") + self.first_number + number, point, is_home=is_home)
        )
