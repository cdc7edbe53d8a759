"""The line editor of the prompt, INPUT and ACCEPT."""

from collections.abc import Container

from ti99roll.basic.effects.clock import Asking, Clock
from ti99roll.basic.effects.display import COLUMNS, MARGIN, ROWS, WIDTH, Display
from ti99roll.basic.effects.scanner import RUB_OUT, Scanner
from ti99roll.basic.errors import BreakError
from ti99roll.machine.chips.keyboard import Key

_BLINK_FRAMES = 15
_ENDINGS = (Key.ENTER, Key.UP, Key.DOWN)


class Editor:
    def __init__(self, display: Display, scanner: Scanner, clock: Clock) -> None:
        self._display, self._scanner, self._clock = display, scanner, clock
        self.cursor: int | None = None  # its cell, while it is lit
        self.is_open = False
        self.recalled = ""  # what REDO brings back
        self.ending = int(Key.ENTER)  # the key that ended the last line

    def read(
        self,
        row: int,
        used: int,
        size: int,
        text: str = "",
        place: int = 0,
        allowed: Container[str] | None = None,
    ) -> Asking[str]:
        """A field of this size, with its first text and the cursor's place in that."""
        self._start, self._size = (row - 1) * WIDTH + used, max(size, len(text))
        self._text, self._place, self._inserts, self._drawn = text, place, False, 0
        self.is_open, idle = True, 0
        try:
            self._draw()
            while (code := self._scanner.take_typed()) not in _ENDINGS:
                if code is None:
                    is_lit = idle // _BLINK_FRAMES % 2 == 0
                    self.cursor, idle = self._cell(self._place) if is_lit else None, idle + 1
                    yield self._clock.speed  # a hand keeps its own pace
                else:
                    self._obey(code, allowed)
                    self._draw()
                    idle = 0
        finally:
            self.is_open, self.cursor, self.recalled = False, None, ""
        self.ending = code or Key.ENTER
        return self._text.rstrip(" ")

    def _obey(self, code: int, allowed: Container[str] | None) -> None:
        before, after = self._text[: self._place].ljust(self._place), self._text[self._place :]
        is_character = code >= Key.SPACE
        self._inserts = code == Key.INS or (self._inserts and is_character)
        if code == Key.CLEAR:
            raise BreakError
        if is_character and (allowed is None or chr(code) in allowed):
            self._text = (before + chr(code) + (after if self._inserts else after[1:]))[
                : self._size
            ]
            self._place += 1
        elif code == RUB_OUT and not after.strip(" "):  # elsewhere it is FCTN S, as on a TI
            self._text = before[:-1]
            self._place -= 1
        elif code in (Key.LEFT, RUB_OUT, Key.RIGHT):
            self._place += 1 if code == Key.RIGHT else -1
        elif code == Key.DEL:
            self._text = before + after[1:]
        elif code == Key.ERASE or (code == Key.REDO and self.recalled):
            self._text, self._place = self.recalled * (code == Key.REDO), 0
        self._place = min(max(self._place, 0), self._size - 1)

    def _draw(self) -> None:
        while self._start + max(self._place, len(self._text) - 1) >= ROWS * WIDTH:
            self._display.scroll()
            self._start -= WIDTH
        self._drawn = max(self._drawn, len(self._text))
        for place, character in enumerate(self._text.ljust(self._drawn)):
            self._display.codes[self._cell(place)] = ord(character)

    def _cell(self, place: int) -> int:
        row, used = divmod(max(self._start + place, 0), WIDTH)
        return row * COLUMNS + MARGIN + used
