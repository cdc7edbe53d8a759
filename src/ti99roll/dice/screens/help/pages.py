"""The AID pages, whose words are in `assets/help.txt`."""

from typing import NamedTuple

from ti99roll.dice.rules.variants import RollFive
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.parts import draw_page
from ti99roll.dice.screens.help.illustrations import draw_help_lines
from ti99roll.dice.screens.help.ti_keys import TiKeys
from ti99roll.dice.screens.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.stack import Host, Screen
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
        self.rules, topic = host.top.rules, host.top.help_topic
        is_arrow_lost = topic == RollFive.id and host.edition.loses_pointer
        self._pages = help_pages("lost-arrow") * is_arrow_lost + help_pages(topic)
        self._page, self.has_laptop_keys = 0, host.top.has_laptop_keys
        # These go on to the screen that the help is about, but not as letters of a name.
        self._passed_on = [Key.PROCD, Key.REDO, *(b"" if host.top.takes_text else b"CT")]

    def draw(self, canvas: Canvas) -> None:
        title, lines = self._pages[self._page]
        draw_page(canvas, title, f"{self._page + 1}/{len(self._pages)}", self._prompt)
        of_prompt = len(canvas.hotspots)
        draw_help_lines(canvas, lines)
        # Most keys are only being talked about here, and do nothing.
        working = (*self._passed_on, Key.QUIT, _KEYBOARD_KEY)
        named = canvas.hotspots[of_prompt:]
        canvas.hotspots[of_prompt:] = [spot for spot in named if spot.action in working]

    @property
    def _prompt(self) -> str:
        onward = "{SPACE} NEXT" if self._page + 1 < len(self._pages) else "{SPACE} DONE"
        return f"{onward}  {'{←} PREV' if self._page else '{K} KEYS'}  {{F9}} BACK"

    def press(self, code: int) -> None:
        if code in _PAGE_STEPS and self._page + _PAGE_STEPS[code] < len(self._pages):
            self._page = max(self._page + _PAGE_STEPS[code], 0)
        elif code in (*_PAGE_STEPS, Key.BACK, Key.AID):
            self.host.close()
        elif code == _KEYBOARD_KEY:
            self.host.open(TiKeys(self.host))
        elif code in self._passed_on:
            self.host.close()
            self.host.top.press(code)
        else:
            self.host.refuse("space turns, F9 goes back")
