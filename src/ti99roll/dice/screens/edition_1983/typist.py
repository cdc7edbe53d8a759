"""Brings the screen to a page with one CALL HCHAR after another, so that cells are seen to come."""

from collections import deque

from ti99roll.basic.display import SPACE, Display
from ti99roll.dice.screens.edition_1983.characters import define_characters
from ti99roll.dice.screens.edition_1983.page import Page, Place
from ti99roll.machine.chips.colours import Colour

_CELLS_A_FRAME = 4  # a dozen times what the console managed, which would try anyone's patience
_BLANKS_A_CELL = 8  # blanks go quickly, since one statement can repeat them


class Typist:
    def __init__(self, ground: Colour) -> None:
        self.display = Display()
        define_characters(self.display, ground)
        self._shown: dict[Place, int] = {}  # the cells that are not blank
        self._page: Page | None = None
        self._to_do: deque[Place] = deque()

    def is_behind(self, page: Page) -> bool:
        return bool(self._to_do if page is self._page else self._differences(page))

    def type(self, page: Page, pace: float) -> None:
        """One frame's work. The pace multiplies the time taken, so at 0 it is all done."""
        if page is not self._page:
            self._page, self._to_do = page, deque(self._differences(page))
        time = 0.0
        while self._to_do and time < _CELLS_A_FRAME:
            column, row = place = self._to_do.popleft()
            code = self._shown[place] = page.code_at(place)
            self.display.hchar(row + 1, column + 1, code)
            if code == SPACE:
                del self._shown[place]
            time += pace / _BLANKS_A_CELL if code == SPACE else pace

    def _differences(self, page: Page) -> list[Place]:
        """What must be rubbed out, and then the rest in the page's own order."""
        stale = [place for place in self._shown if place not in page.codes]
        shown = self._shown.get
        return stale + [place for place, code in page.codes.items() if shown(place, SPACE) != code]
