"""Two ways to fill a field with no keyboard: a list of known players, and a board of letters."""

import math
from collections.abc import Callable
from functools import partial

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.arrows import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.parts import draw_button, draw_page, draw_prompt
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.fields import NameField, NumberField
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.names import NAME_LENGTH, spell_name
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.keyboard import Key

_NAMES_A_PAGE = 8
_BOARD_WIDTH, _BOARD_TOP = 10, 8


class KnownPlayers(Menu):
    help_topic = "seating"

    def __init__(
        self,
        host: Host,
        title: str,
        field: NameField,
        names: list[str],
        seat: Callable[[str], None],
    ) -> None:
        super().__init__(host)
        self._title, self._field, self._names = title, field, names
        self._seat = seat
        self._page, self._pages = 0, math.ceil(len(names) / _NAMES_A_PAGE)

    def entries(self) -> list[Entry]:
        names = self._names[self._page * _NAMES_A_PAGE :][:_NAMES_A_PAGE]
        entries = [Entry(spell_name(name), partial(self._pick, name)) for name in names]
        return [*entries, Entry("SOMEBODY NEW...", self._spell)]

    def _pick(self, name: str) -> None:
        self._seat(name)
        self.host.close()

    def _spell(self) -> None:
        self._field.text = ""
        self.host.close()
        self.host.open(LetterBoard(self.host, self._title, self._field))

    def press(self, code: int) -> None:
        if code in SIDEWAYS_STEPS:
            self._page, self.pointer = (self._page + SIDEWAYS_STEPS[code]) % self._pages, 0
        else:
            super().press(code)

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, self._title, f"{self._page + 1}/{self._pages}" if self._pages > 1 else "")
        self.draw_entries(canvas, 3)
        more = "{→} MORE " if self._pages > 1 else ""
        draw_prompt(canvas, f"{{ENTER}} PICK {more} {{F9}} BACK")


class LetterBoard(Screen):
    help_topic = "seating"
    takes_text = True
    repeating_keys = (Key.LEFT,)

    def __init__(self, host: Host, title: str, field: NameField) -> None:
        super().__init__(host)
        self._title, self._field = title, field

    def press(self, code: int) -> None:
        if code in (Key.ENTER, Key.BACK):
            self.host.close()
        else:
            self._answer(self._field.press(code))

    def type_character(self, character: str) -> None:
        self._answer(self._field.type(character))

    def nudge(self, step: int) -> None:
        """At the board's edge the joystick stays where it is."""

    def _answer(self, refusal: str) -> None:
        if refusal:
            self.host.refuse(refusal)
        else:
            self.host.play(sounds.click(up=True))

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, self._title)
        canvas.text(11, 4, self._field.shown, GOLD)
        canvas.fill_lines(11, NAME_LENGTH, 42, 44, canvas.theme.dim)
        for number, sign in enumerate(self._field.board):
            row, place = divmod(number, _BOARD_WIDTH)
            cells = Cells(6 + 2 * place, _BOARD_TOP + 2 * row, 1)
            canvas.text(cells.column, cells.row, sign, WHITE)
            canvas.hotspots.append(
                Hotspot(cells._replace(width=2, height=2), ord(sign), repeats=True, mouse_only=True)
            )
            canvas.hotspots.append(Hotspot(cells, ord(sign), repeats=True, is_home=not number))
        buttons: dict[str, int | Callable[[], None]] = {
            "ERASE": Key.DEL,
            "SPACE": Key.SPACE,
            "READY": Key.ENTER,
        }
        if isinstance(self._field, NumberField):
            del buttons["SPACE"]
        row = _BOARD_TOP + 2 * (len(self._field.board) // _BOARD_WIDTH) + 2
        for (label, code), column in zip(
            buttons.items(), _button_columns(len(buttons)), strict=True
        ):
            cells = Cells(column, row, 7)
            draw_button(canvas, cells, label, WHITE)
            canvas.hotspots.append(Hotspot(cells, code, repeats=code != Key.ENTER))
        draw_prompt(canvas, "SPELL IT, THEN {ENTER}")


def _button_columns(count: int) -> list[int]:
    return [LEFT + 2, 12, 20] if count == 3 else [7, 17]
