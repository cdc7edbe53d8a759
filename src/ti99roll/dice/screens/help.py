"""The pages of help that AID opens.

Their words, and the marks in them, are in `assets/help.txt`.
"""

import re
from typing import NamedTuple

from ti99roll.dice.rules.dice import parse_dice
from ti99roll.dice.rules.variants import RollFive
from ti99roll.dice.screens.drawing.canvas import DIE_WIDTH, LEFT, Canvas, Region
from ti99roll.dice.screens.drawing.keys import (
    POINTER_STEPS,
    SIDEWAYS_STEPS,
    key_text,
    without_braces,
)
from ti99roll.dice.screens.drawing.parts import PAGE_TOP, draw_luck, draw_old_page
from ti99roll.dice.screens.drawing.theme import DIM, OFFER, SAVED, THIN, WHITE
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.ti_keyboard import TiKeys
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import asset_text, pictures

_KEYBOARD_KEY = ord("K")
_PAGE_STEPS = {Key.SPACE: 1, Key.ENTER: 1, **POINTER_STEPS, **SIDEWAYS_STEPS}

LINES_A_PAGE, LINES_A_PICTURE = 10, 3
_DICE = "⚀⚁⚂⚃⚄⚅"
_LUCK = (6, -9, 14, 3, -5, 18, -12, 8, 1, -3, 11, -7, 16)


class HelpPage(NamedTuple):
    """One page of help, with its lines as the file has them."""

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
    """Turns through the pages of help for the screen beneath it."""

    help_topic = ""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.rules, topic = host.top.rules, host.top.help_topic
        self._pages = help_pages(topic)
        if topic == RollFive.id and host.loses_1983_arrow:
            self._pages = help_pages("lost-arrow") + self._pages
        self._page, self.has_laptop_keys = 0, host.top.has_laptop_keys
        # These go on to the screen that the help is about, but not as letters of a name.
        self._passed_on = [Key.PROCD, Key.REDO, *(b"" if host.top.takes_text else b"CT")]

    def draw(self, canvas: Canvas) -> None:
        title, lines = self._pages[self._page]
        draw_old_page(canvas, title, f"{self._page + 1}/{len(self._pages)}", self._prompt)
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


def draw_help_lines(canvas: Canvas, lines: list[str]) -> None:
    ys, number = canvas.lines(LINES_A_PAGE, 22, 176), 0
    for line in lines:
        if line.startswith("@"):
            name, *words = line[1:].split()
            _PICTURES[name](canvas, words)
            number += LINES_A_PICTURE
        else:
            _draw_line(canvas, ys[number], line)
            number += 1


def _draw_line(canvas: Canvas, y: int, line: str) -> None:
    """Draw a line piece by piece, since text would rub out a plate's edge or a die."""
    column = LEFT
    for piece in re.split(rf"(\[.+?\]|[{_DICE}] ?)", line):
        if piece.startswith("["):
            canvas.plate(column + 1, y, len(piece) - 2, OFFER)
            canvas.text(column + 1, y, piece[1:-1])
        elif piece and piece[0] in _DICE:
            canvas.small_die(column, y, 1 + _DICE.index(piece[0]))
        elif "{" in piece:
            key_text(canvas, column, y, piece)
        else:
            canvas.text(column, y, piece, DIM if line.startswith("✓") else THIN)
        column += len(without_braces(piece))


def _draw_dice(canvas: Canvas, words: list[str]) -> None:
    canvas.fill(Region.band(PAGE_TOP, 65), canvas.theme.felt)
    for place, word in enumerate(words):
        face, label = word.split(":")
        x, key = (LEFT + 2 + 5 * place) * 8, label.removesuffix("✓")
        is_held = key != label
        y = (20 if key else 24) - 3 * is_held
        canvas.die(x, y, parse_dice(face)[0], SAVED if is_held else WHITE)
        if is_held and key:
            canvas.tile(Region(x, 52, x + DIE_WIDTH, 63), SAVED)
        canvas.text((x + DIE_WIDTH // 2) / 8 - len(key) / 2, 54, key)


def _draw_luck(canvas: Canvas, words: list[str]) -> None:
    draw_luck(canvas, 40, _LUCK)


def _draw_set(canvas: Canvas, words: list[str]) -> None:
    """Draw a television in its cabinet, showing colour bars."""
    canvas.fill(Region.band(PAGE_TOP, 65), canvas.theme.board)
    canvas.picture(120, 17, pictures("sprites.txt")["spark"], WHITE)
    canvas.tile(Region(98, 25, 158, 59), Colour.DARK_RED)
    for number, colour in enumerate((15, 11, 7, 2, 13)):
        canvas.fill(Region(104 + 8 * number, 28, 112 + 8 * number, 56), Colour(colour))
    for y in (30, 38):
        canvas.tile(Region(146, y, 152, y + 5), Colour.GREY)
    for x in (104, 144):
        canvas.fill(Region(x, 59, x + 8, 62), Colour.BLACK)


_PICTURES = {"dice": _draw_dice, "bars": _draw_luck, "set": _draw_set}
