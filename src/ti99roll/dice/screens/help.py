"""The pages of help that AID opens.

Their words, and the marks in them, are in `assets/help.txt`.
"""

import re
from typing import NamedTuple

from ti99roll.dice.rules.dice import parse_dice
from ti99roll.dice.rules.variants import RollFive
from ti99roll.dice.screens.drawing.canvas import DIE_WIDTH, LEFT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.keys import (
    LAPTOP_KEYS,
    POINTER_STEPS,
    SIDEWAYS_STEPS,
    draw_key_cap,
    key_text,
    without_braces,
)
from ti99roll.dice.screens.drawing.parts import SET_BOTTOM, draw_felt, draw_prompt
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, OFFER, WHITE
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.ti_keyboard import LESSON_TOP, TiKeys, draw_teacher
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import asset_text, painting

_KEYBOARD_KEY = ord("K")
_PAGE_STEPS = {Key.SPACE: 1, Key.ENTER: 1, **POINTER_STEPS, **SIDEWAYS_STEPS}

_DICE = "⚀⚁⚂⚃⚄⚅"
_DROP = 3  # there is more room over the felt than over the keyboard
_PICTURE_TOP, _BOTTOM = LESSON_TOP + _DROP + 5, SET_BOTTOM - 4


class HelpPage(NamedTuple):
    """One page of help, with its lines as the file has them."""

    title: str
    speech: list[str]  # in the coach's bubble
    picture: list[str]  # its name and its words, if there is one
    lines: list[str]


def help_pages(topic: str) -> list[HelpPage]:
    pages = []
    for text in asset_text("help.txt").split("\n= ")[1:]:
        heading, *lines = text.rstrip().split("\n")
        topics, title = heading.split(": ")
        if topic in topics.split():
            speech = [line[2:] for line in lines if line.startswith('" ')]
            lines = lines[len(speech) :]
            picture = lines.pop(0)[1:].split() if lines[0].startswith("@") else []
            pages.append(HelpPage(title, speech, picture, lines))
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
        draw_prompt(canvas, self._prompt)
        of_prompt = len(canvas.hotspots)
        _draw_page(canvas, self._pages[self._page])
        # Most keys are only being talked about here, and do nothing.
        working = (*self._passed_on, Key.QUIT, _KEYBOARD_KEY)
        same_as = LAPTOP_KEYS if self.has_laptop_keys else {}
        named = [
            spot._replace(action=same_as.get(spot.action, spot.action))
            for spot in canvas.hotspots[of_prompt:]
            if isinstance(spot.action, int)
        ]
        canvas.hotspots[of_prompt:] = [spot for spot in named if spot.action in working]

    @property
    def _prompt(self) -> str:
        onward = "{→} MORE" if self._page + 1 < len(self._pages) else "{→} DONE"
        place = f"{{←}} {self._page + 1}/{len(self._pages)}  " if self._page else ""
        return f"{place}{onward}  {{ESC}} BACK"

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
            self.host.refuse("space turns, esc goes back")


def _draw_page(canvas: Canvas, page: HelpPage) -> None:
    """Draw the coach behind the table, and on it the picture and then the lines on a dark panel."""
    draw_teacher(canvas, page.title, page.speech, _DROP)
    draw_felt(canvas, LESSON_TOP + _DROP, SET_BOTTOM)
    top = _PICTURE_TOP
    if page.picture:
        name, *words = page.picture
        top = _PICTURES[name](canvas, words)
    canvas.tile(Region.band(top, _BOTTOM), BLACK, (2, 1))
    count = len(page.lines)
    pitch = min((_BOTTOM - top - 2) // count, 18)
    first = (top + _BOTTOM - (count - 1) * pitch - 7) // 2
    for y, line in zip(canvas.lines(count, first, _BOTTOM - 2, pitch), page.lines, strict=True):
        _draw_line(canvas, y, line)


def _draw_line(canvas: Canvas, y: int, line: str) -> None:
    """Draw a line piece by piece, since text would rub out a plate's edge or a die."""
    column = LEFT
    for piece in re.split(rf"(\[.+?\]|\(.+?\)|<.+?>|[{_DICE}] ?)", line):
        if piece.startswith(("[", "(")):
            canvas.plate(column + 1, y, len(piece) - 2, OFFER if piece[0] == "[" else GREY)
            canvas.text(column + 1, y, piece[1:-1])
        elif piece.startswith("<"):
            canvas.text(column, y, piece[1:-1], GOLD)
        elif piece and piece[0] in _DICE:
            canvas.small_die(column, y, 1 + _DICE.index(piece[0]))
        else:
            key_text(canvas, column, y, piece)
        column += len(without_braces(piece).strip("<>"))


# Each of these draws a picture on the felt, and returns the line at which the words may begin.


def _draw_dice(canvas: Canvas, words: list[str]) -> int:
    """Draw five dice and the cup, as the table has them."""
    has_keys = ":" in words[0]
    top = _PICTURE_TOP + 3
    for place, word in enumerate(words):
        face, _, key = word.removesuffix("✓").partition(":")
        column, is_held = LEFT + 5 * place, word.endswith("✓")
        colour = GOLD if is_held else WHITE
        canvas.die(column, top, parse_dice(face)[0], colour)
        if key:
            draw_key_cap(canvas, column + 1.5 - len(key) / 2, top + 34, key, colour)
    kept = [
        LEFT + 5 * place for place, word in enumerate(words) if word[-1] == "✓" and ":" not in word
    ]
    if has_keys and kept:
        canvas.tile(Region(kept[0] * 8, top + 32, kept[-1] * 8 + DIE_WIDTH, top + 44), GOLD)
        canvas.text((kept[0] + kept[-1] - 1) / 2, top + 34, "KEPT")
    canvas.painting((LEFT + 24) * 8, top, painting("cup.png"))
    return top + (47 if has_keys else 35)


def _draw_faces(canvas: Canvas, words: list[str]) -> int:
    canvas.tile(Region.band(_PICTURE_TOP, _BOTTOM), BLACK, (2, 1))
    for column, face in zip((2, 9, 17, 24), words, strict=True):
        draw_face(canvas, column, _PICTURE_TOP + 3, face, Pose.GLAD)
    return _PICTURE_TOP + 51


def _draw_sets(canvas: Canvas, words: list[str]) -> int:
    canvas.tile(Region.band(_PICTURE_TOP, _BOTTOM), BLACK, (2, 1))
    canvas.painting(8, _PICTURE_TOP + 2, painting("sets.png"))
    return _PICTURE_TOP + 55


_PICTURES = {"dice": _draw_dice, "faces": _draw_faces, "sets": _draw_sets}
