"""The AID pages, whose words are in `assets/help.txt`."""

from typing import NamedTuple

from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot
from ti99roll.dice.screens.drawing.illustrations import draw_help_lines
from ti99roll.dice.screens.drawing.parts import PROMPT_ROW, draw_page, draw_prompt
from ti99roll.dice.screens.edition_1983.page import Page
from ti99roll.dice.screens.edition_1983.pages import draw_help
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.ti_keyboard import TiKeyboard
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import asset_text

_KEYBOARD_KEY = ord("K")
_PAGE_STEPS = {Key.SPACE: 1, Key.ENTER: 1, **POINTER_STEPS, **SIDEWAYS_STEPS}


class HelpPage(NamedTuple):
    title: str
    lines: list[str]


def help_pages(topic: str) -> list[HelpPage]:
    pages = []
    for text in asset_text("help.txt").split("\n= ")[1:]:
        heading, *lines = text.rstrip().split("\n")
        topics, title = heading.split(": ")
        if topic in topics.split():
            pages.append(HelpPage(title, lines))
    return pages


class Help(Screen):
    help_topic = ""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._is_in_cells = host.top.is_in_cells
        self._pages = help_pages(
            f"{host.top.help_topic}-1983" if self._is_in_cells else host.top.help_topic
        )
        self._page = 0
        # These go on to the screen that the help is about, but not as letters of a name.
        self._passed_on = [Key.PROCD, Key.REDO, *(b"" if host.top.takes_text else b"CT")]

    @property
    def is_in_cells(self) -> bool:
        return self._is_in_cells

    def draw(self, canvas: Canvas) -> None:
        title, lines = self._pages[self._page]
        draw_page(canvas, title, f"{self._page + 1}/{len(self._pages)}")
        draw_help_lines(canvas, lines)
        working, canvas.hotspots = self._working(canvas.hotspots), []
        draw_prompt(canvas, self._prompt)
        canvas.hotspots += working

    def draw_cells(self, page: Page) -> None:
        title, lines = self._pages[self._page]
        draw_help(page, title, f"{self._page + 1} OF {len(self._pages)}", lines)
        working, page.hotspots = self._working(page.hotspots), []
        page.centred(PROMPT_ROW, self._prompt)
        page.hotspots += working

    def _working(self, hotspots: list[Hotspot]) -> list[Hotspot]:
        """Most keys are only being talked about here, and do nothing."""
        keys = (*self._passed_on, Key.QUIT, _KEYBOARD_KEY)
        return [spot for spot in hotspots if spot.action in keys]

    @property
    def _prompt(self) -> str:
        onward = "{SPACE} NEXT" if self._page + 1 < len(self._pages) else "{SPACE} DONE"
        return f"{onward}  {'{←} PAGE' if self._page else '{K} KEYS'}  {{F9}} BACK"

    def press(self, code: int) -> None:
        if code in _PAGE_STEPS and self._page + _PAGE_STEPS[code] < len(self._pages):
            self._page = max(self._page + _PAGE_STEPS[code], 0)
        elif code in (*_PAGE_STEPS, Key.BACK, Key.AID):
            self.host.close()
        elif code == _KEYBOARD_KEY:
            self.host.open(TiKeyboard(self.host))
        elif code in self._passed_on:
            self.host.close()
            self.host.top.press(code)
        else:
            self.host.refuse("space turns, F9 goes back")
