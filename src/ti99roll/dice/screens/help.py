"""The AID pages, whose words are in `assets/help.txt`."""

import re
from typing import NamedTuple

from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas
from ti99roll.dice.screens.drawing.dice import draw_small_die
from ti99roll.dice.screens.drawing.font import COMPACT
from ti99roll.dice.screens.drawing.parts import (
    PAGE,
    draw_footer,
    draw_page,
    keyed_text,
    without_braces,
)
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import asset_text

_DIE = re.compile("[⚀-⚅]")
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

    def __init__(self, host: Host, backdrop: Colour) -> None:
        super().__init__(host)
        self._pages = help_pages(host.top.help_topic)
        self._backdrop = backdrop
        self._page = 0

    def draw(self, canvas: Canvas) -> None:
        title, lines = self._pages[self._page]
        draw_page(canvas, title, self._backdrop, f"{self._page + 1}/{len(self._pages)}")
        onward = "{SPACE} NEXT" if self._page + 1 < len(self._pages) else "{SPACE} DONE"
        draw_footer(canvas, "{←} PAGE  " * (self._page > 0) + onward + "  {F9} BACK")
        canvas.font = COMPACT
        top = PAGE.row + (PAGE.height - len(lines)) // 2
        for row, line in enumerate(lines, start=top):
            _draw_line(canvas, row, line)

    def press(self, code: int) -> None:
        if code in _PAGE_STEPS and self._page + _PAGE_STEPS[code] < len(self._pages):
            self._page = max(self._page + _PAGE_STEPS[code], 0)
        elif code in (*_PAGE_STEPS, Key.BACK, Key.AID):
            self.host.close()
        elif code in (Key.PROCD, Key.REDO):
            self.host.close()
            self.host.top.press(code)
        else:
            self.host.refuse("space turns, F9 goes back")


def _draw_line(canvas: Canvas, row: int, line: str) -> None:
    inks = (Colour.BLACK, Colour.DARK_BLUE)
    keyed_text(canvas, LEFT, row, _DIE.sub(" ", line), inks, clickable=("F6", "F8", "ALT+="))
    for die in _DIE.finditer(without_braces(line)):
        draw_small_die(canvas, LEFT + die.start(), row, 1 + ord(die[0]) - ord("⚀"))
