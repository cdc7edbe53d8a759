"""Enters a name or a game number: by typing, from a list, or on a board of letters."""

import math
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from ti99roll.dice.rules.dice import MAX_SEED
from ti99roll.dice.screens import joystick, sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import animal_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_felt,
    draw_heading,
    draw_prompt,
    draw_room,
)
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, RAIL, RED, WHITE
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.scenery import draw_seated
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.words import NAME_LENGTH, spell_name
from ti99roll.machine.chips.font import transliterate
from ti99roll.machine.chips.keyboard import Key

_NAMES_A_PAGE = 8
_CHAIR_TOP, _TABLE_TOP = 11, 68
_NAMES_Y, _NAME_PITCH, _NAME_WIDTH = _TABLE_TOP + 14, 18, 13
_FIELD_COLUMN, _FIELD_Y = RIGHT - 2 * NAME_LENGTH, 35
_BOARD_WIDTH, _BOARD_Y, _BOARD_PITCH = 10, _TABLE_TOP + 12, 19


def _draw_sitter(canvas: Canvas, title: str, face: str, name: str) -> None:
    """Draw whoever is being named in a chair behind the table, and beside them the name."""
    draw_room(canvas, _TABLE_TOP)
    draw_seated(canvas, LEFT, face, is_lit=True, top=_CHAIR_TOP)
    draw_felt(canvas, _TABLE_TOP, SET_BOTTOM)
    if canvas.is_plain:
        draw_heading(canvas, 3, title)
        canvas.rule(18)
    else:
        canvas.text(_FIELD_COLUMN, _FIELD_Y - 18, title)
        canvas.large_text(_FIELD_COLUMN + len(name), _FIELD_Y, name, GOLD)


@dataclass
class NameField:
    """A name that is being typed."""

    text: str = ""
    board: ClassVar[str] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-'.&0123456789"  # what a pad can choose from

    @property
    def shown(self) -> str:
        return transliterate(self.text).upper()[:NAME_LENGTH]

    def press(self, code: int) -> str:
        """Type or rub out a character. Return the reason if the key is refused, or else ""."""
        if code in (Key.LEFT, Key.DEL):
            self.text = self.text[:-1]
        elif code == Key.ERASE:
            self.text = ""
        else:
            # Codes past ASCII are those of CTRL and FCTN, and are no characters.
            return self.type(chr(code) if code < 128 else "\0")
        return ""

    def type(self, character: str) -> str:
        refusal = self._refusal(character)
        if not refusal:
            self.text += character.upper()
        return refusal

    def _refusal(self, character: str) -> str:
        """Say why a character is refused.

        Letters and digits of any script will do, and a few signs.
        """
        if unicodedata.category(character)[0] not in "LMN" and character not in " -'\u2019.&":
            return "use letters and digits"
        fits = len(self.text + character.upper()) <= NAME_LENGTH  # a capital may be two letters
        return "" if fits else f"{NAME_LENGTH} letters at most"


class NumberField(NameField):
    """A game number that is being typed."""

    board = "0123456789"

    def _refusal(self, character: str) -> str:
        fits = character in self.board and len(self.text) < len(str(MAX_SEED))
        return "" if fits else "a number of up to 9 digits"


class KnownPlayers(Menu):
    """Lists the people who have played before, so that one can be seated."""

    help_topic = "seating"

    def __init__(
        self,
        host: Host,
        title: str,
        field: NameField,
        names: list[str],
        seat: Callable[[str], None],
        face: str,
    ) -> None:
        super().__init__(host)
        self._title, self._field, self._names = title, field, names
        self._seat, self._face = seat, face
        self._page, self._pages = 0, math.ceil(len(names) / _NAMES_A_PAGE)

    def entries(self) -> list[Entry]:
        names = self._names[self._page * _NAMES_A_PAGE :][:_NAMES_A_PAGE]
        entries = [
            Entry(str(key), spell_name(name), partial(self._pick, name))
            for key, name in enumerate(names, start=1)
        ]
        return [*entries, Entry(str(len(names) + 1), "SOMEBODY NEW", self._spell)]

    def _pick(self, name: str) -> None:
        self._seat(name)
        self.host.close()

    def _spell(self) -> None:
        self._field.text = ""
        self.host.close()
        self.host.open(LetterBoard(self.host, self._title, self._field, self._face))

    def press(self, code: int) -> None:
        if code in SIDEWAYS_STEPS:
            self._page, self.pointer = (self._page + SIDEWAYS_STEPS[code]) % self._pages, 0
        else:
            super().press(code)

    def draw(self, canvas: Canvas) -> None:
        names = self._names[self._page * _NAMES_A_PAGE :][:_NAMES_A_PAGE]
        faces = [*(animal_of(name, self.host.settings) for name in names), self._face]
        _draw_sitter(
            canvas, self._title, faces[self.pointer], [*map(spell_name, names), ""][self.pointer]
        )
        if self._pages > 1:
            canvas.text_before(
                RIGHT,
                168 if canvas.is_plain else _TABLE_TOP - 12,
                f"PAGE {self._page + 1}/{self._pages}",
            )
            draw_prompt(canvas, "{ENTER} PICK {→} MORE {ESC} BACK")
        else:
            draw_prompt(canvas, "{ENTER} PICK  {ESC} BACK")
        if canvas.is_plain:
            self.draw_entries(canvas, 40, 160)
        else:
            self._draw_plates(canvas)

    def _draw_plates(self, canvas: Canvas) -> None:
        """Lay the names in two columns, with the plate for somebody new across the foot."""
        entries = self.entries()
        rows = len(entries) // 2
        for number, entry in enumerate(entries):
            if entry is entries[-1]:
                column, row, width = 8, rows, 16
            else:
                side, row = divmod(number, rows)
                column, width = LEFT + side * (_NAME_WIDTH + 2), _NAME_WIDTH
            y, is_pointed = _NAMES_Y + (4 - rows) * 8 + row * _NAME_PITCH, number == self.pointer
            area = Region.of_line(column, y, width, reach=3).widened(3)
            canvas.tile(area, GOLD if is_pointed else WHITE)
            canvas.text(column, y, f"{'>' if is_pointed else ' '}{entry.key} {entry.words}")
            self.add_hotspot(canvas, number, entry, area)


class LetterBoard(Screen):
    """Fills a field from a board of letters, for the mouse or the joystick."""

    help_topic = "seating"
    takes_text = True
    repeating_keys = (Key.LEFT,)

    def __init__(self, host: Host, title: str, field: NameField, face: str) -> None:
        super().__init__(host)
        self._title, self._field, self._face = title, field, face

    def press(self, code: int) -> None:
        if code in (Key.ENTER, Key.BACK):
            self.host.close()
        else:
            self._answer(self._field.press(code))

    def type_character(self, character: str) -> None:
        self._answer(self._field.type(character))

    def _answer(self, refusal: str) -> None:
        if refusal:
            self.host.refuse(refusal)
        else:
            self.host.play(sounds.click(up=True))

    def draw(self, canvas: Canvas) -> None:
        name = self._field.shown
        _draw_sitter(canvas, self._title, self._face, name)
        if canvas.is_plain:
            canvas.centred(_FIELD_Y + 8, f"{name}█".ljust(NAME_LENGTH, "_")[:NAME_LENGTH])
        for place in range(NAME_LENGTH):
            left, is_next = (_FIELD_COLUMN + 2 * place) * 8, place == len(name)
            slot = Region(left + 2, _FIELD_Y + 17, left + 14, _FIELD_Y + 19)
            canvas.fill(slot, WHITE if is_next else APRON)
            if is_next:
                canvas.fill(Region(left + 2, _FIELD_Y, left + 4, _FIELD_Y + 14), WHITE)
        keys = self._keys(16 if canvas.is_plain else _BOARD_PITCH)
        for label, column, y, code in keys:
            area = Region.of_line(column, y, len(label), reach=3).widened(4)
            is_home = label == self._field.board[0]
            canvas.hotspots.append(Hotspot(area, code, repeats=code != Key.ENTER, is_home=is_home))
        self.shows_marks = not self.host.uses_joystick  # whose key is lit instead
        focused = self.host.uses_joystick and joystick.focused(canvas.hotspots, self.host.focus)
        for (label, column, y, code), spot in zip(keys, canvas.hotspots[-len(keys) :], strict=True):
            colour = RED if code == Key.ENTER else APRON
            colour, side = (GOLD, RAIL) if spot is focused else (colour, BLACK)
            top = spot.area.widened(2)
            canvas.tile(top._replace(bottom=top.bottom + 2), side)
            canvas.tile(top, colour)
            canvas.fill(top._replace(top=top.bottom - 1), colour)
            canvas.text(column, y, label)
        draw_prompt(canvas, "TYPE OR PICK, THEN {ENTER}")

    def _keys(self, pitch: int) -> list[tuple[str, int, int, int]]:
        """Return the label of each key on the board, its column and line, and its code."""
        keys = []
        for number, sign in enumerate(self._field.board):
            row, place = divmod(number, _BOARD_WIDTH)
            keys.append((sign, LEFT + 3 * place, _BOARD_Y + pitch * row, ord(sign)))
        buttons = {"ERASE": Key.DEL, "SPACE": Key.SPACE, "READY": Key.ENTER}
        if isinstance(self._field, NumberField):
            del buttons["SPACE"]
        y = keys[-1][2] + pitch + 1
        columns = (4, 13, 22) if len(buttons) == 3 else (8, 19)
        for (label, code), column in zip(buttons.items(), columns, strict=True):
            keys.append((label, column, y, code))
        return keys
