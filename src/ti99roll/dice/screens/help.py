"""The AID pages, whose words are in `assets/help.txt`."""

from typing import NamedTuple

from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.illustrations import draw_help_lines
from ti99roll.dice.screens.drawing.parts import draw_page, draw_prompt
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import asset_text

_PAGE_STEPS = {Key.SPACE: 1, Key.ENTER: 1, **POINTER_STEPS, **SIDEWAYS_STEPS}


class Page(NamedTuple):
    title: str
    lines: list[str]


def help_pages(topic: str) -> list[Page]:
    pages = []
    for text in asset_text("help.txt").split("\n= ")[1:]:
        heading, *lines = text.rstrip().split("\n")
        topics, title = heading.split(": ")
        if topic in topics.split():
            pages.append(Page(title, lines))
    return pages


class Help(Screen):
    help_topic = ""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pages = help_pages(host.top.help_topic)
        self._page = 0
        # These go on to the screen that the help is about, but not as letters of a name.
        self._passed_on = [Key.PROCD, Key.REDO] + ([] if host.top.takes_text else [ord("C")])

    def draw(self, canvas: Canvas) -> None:
        title, lines = self._pages[self._page]
        draw_page(canvas, title, f"{self._page + 1}/{len(self._pages)}")
        draw_help_lines(canvas, lines)
        # Most keys are only being talked about here, and do nothing.
        working = [spot for spot in canvas.hotspots if spot.action in (*self._passed_on, Key.QUIT)]
        canvas.hotspots.clear()
        onward = "{SPACE} NEXT" if self._page + 1 < len(self._pages) else "{SPACE} DONE"
        draw_prompt(
            canvas, f"{onward}  {{←}} PAGE  {{F9}} BACK" if self._page else f"{onward}  {{F9}} BACK"
        )
        canvas.hotspots += working

    def press(self, code: int) -> None:
        if code in _PAGE_STEPS and self._page + _PAGE_STEPS[code] < len(self._pages):
            self._page = max(self._page + _PAGE_STEPS[code], 0)
        elif code in (*_PAGE_STEPS, Key.BACK, Key.AID):
            self.host.close()
        elif code in self._passed_on:
            self.host.close()
            self.host.top.press(code)
        else:
            self.host.refuse("space turns, F9 goes back")
