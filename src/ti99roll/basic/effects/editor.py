"""The line editor, with which a person types at the prompt and replies to INPUT and ACCEPT."""

from collections.abc import Callable, Container
from typing import NamedTuple

from ti99roll.basic.effects.clock import Asking, Clock
from ti99roll.basic.effects.display import COLUMNS, MARGIN, ROWS, WIDTH, Display
from ti99roll.basic.effects.keys import RUB_OUT, Keys
from ti99roll.basic.errors import BreakError
from ti99roll.machine.chips.keyboard import Key

_BLINK_FRAMES = 15
ENDING_KEYS = (Key.ENTER, Key.UP, Key.DOWN)


class Field(NamedTuple):
    """The cells in which a person types. They run on from one row into the next."""

    row: int
    used: int  # of PRINT's columns, before the first cell
    size: int
    text: str = ""  # that stands there at first
    fixed: int = 0  # the characters at its start that the cursor cannot reach
    allowed: Container[str] | None = None
    endings: Container[int] = ENDING_KEYS
    grows: bool = False  # to hold a pasted line that is too long to type
    skipped: int = 0  # the characters that the cursor starts after, though it can go back to them
    aid: Callable[[], Asking[int]] | None = None  # shows help, and returns the key that closed it


class Editor:
    def __init__(self, display: Display, keys: Keys, clock: Clock) -> None:
        self._display, self._keys, self._clock = display, keys, clock
        self.cursor: int | None = None  # its cell, while it is lit
        self.is_open = False

    def read(self, field: Field) -> Asking[tuple[str, int]]:
        """Let a person type, and return the text and the key that ended it."""
        self._field, self._size = field, field.size
        self._start = (field.row - 1) * WIDTH + field.used
        self._text, self._place = field.text, max(field.fixed, field.skipped)
        self._inserts, self._drawn = False, 0
        self.is_open, idle_frames = True, 0
        try:
            self._draw()
            while (code := self._keys.take_typed()) is None or code not in field.endings:
                if code is None:
                    is_lit = idle_frames // _BLINK_FRAMES % 2 == 0
                    self.cursor = self._cell(self._place) if is_lit else None
                    idle_frames += 1
                    yield self._clock.time_of_a_look()
                elif code == Key.AID and field.aid:
                    self.cursor = None
                    if (closing_key := (yield from field.aid())) > Key.SPACE:
                        self._obey(closing_key)  # a person has begun to type a command
                        self._draw()
                else:
                    self._obey(code)
                    self._draw()
                    idle_frames = 0
        finally:
            self.is_open, self.cursor = False, None
        return self._text.rstrip(" "), code

    @property
    def text(self) -> str:
        """What stands in the field that is open."""
        return self._text

    def _obey(self, code: int) -> None:
        before, after = self._text[: self._place].ljust(self._place), self._text[self._place :]
        fixed = self._field.fixed
        self._inserts = code == Key.INS or (self._inserts and code >= Key.SPACE)
        if code == Key.CLEAR:
            raise BreakError
        if self._may_type(code):
            if self._field.grows and self._keys.took_pasted:
                self._size = max(self._size, len(self._text) + 2, self._place + 2)
            text = before + chr(code) + (after if self._inserts else after[1:])
            # Inserting may push letters off the end of a short field, but never off a whole line.
            if self._size <= WIDTH or not text[self._size :].strip(" "):
                self._text, self._place = text[: self._size], self._place + 1
        elif code == RUB_OUT and not after.strip(" ") and self._place > fixed:
            self._text = before[:-1]
            self._place -= 1
        elif code in (Key.LEFT, RUB_OUT):  # within a line, Backspace is FCTN S, as on a TI
            self._place -= 1
        elif code == Key.RIGHT:
            self._place += 1
        elif code == Key.DEL:
            self._text = before + after[1:]
        elif code == Key.ERASE:
            self._text, self._place = self._text[:fixed], fixed
        self._place = min(max(self._place, fixed), self._size - 1)

    def _may_type(self, code: int) -> bool:
        """A code above ASCII counts only once a program has given it a shape.

        Otherwise a PC's shortcut, such as Ctrl+V, would spoil the line with an unseen character.
        """
        is_character = Key.SPACE <= code <= ord("~") or (
            code > ord("~") and self._display.is_visible(code)
        )
        return is_character and (self._field.allowed is None or chr(code) in self._field.allowed)

    def _draw(self) -> None:
        while self._start + max(self._place, len(self._text) - 1) >= ROWS * WIDTH:
            self._display.scroll()
            self._start -= WIDTH
        self._drawn = max(self._drawn, len(self._text))
        for place, character in enumerate(self._text.ljust(self._drawn)):
            self._display.put(self._cell(place), character.encode("latin-1"))

    def _cell(self, place: int) -> int:
        row, used = divmod(max(self._start + place, 0), WIDTH)
        return row * COLUMNS + MARGIN + used
