"""Shares a result in a day's game: copies it to the clipboard, and shows it as a postcard."""

import math
from functools import cache

import numpy as np

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose, animal_of, draw_face
from ti99roll.dice.screens.drawing.parts import draw_backdrop, draw_heading, draw_prompt, fitting
from ti99roll.dice.screens.drawing.theme import APRON, FELT, GREY, RAIL, RED, WHITE
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.words import day_words, spell_name
from ti99roll.dice.session.postcard import Mark, Postcard
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import Painting, pictures

_CARD = Region(8, 28, 248, 154)
_STAMP = Region(168, 39, 232, 99)
_COLUMN, _SQUARES_Y, _KEY_Y = 3, 124, 162
_COLOURS = {Mark.BEST: FELT, Mark.FAIR: RAIL, Mark.POOR: RED}
_PLAIN_SIGNS = {Mark.BEST: "✓", Mark.FAIR: "-", Mark.POOR: "X"}
_KEY = {Mark.BEST: (2, "BEST PLAY"), Mark.FAIR: (15, "FAIR"), Mark.POOR: (23, "POOR")}


class Share(Screen):
    """Shows a postcard, and copies its text. With no clipboard, the text is saved in a file."""

    help_topic = "podium"

    def __init__(self, host: Host, postcard: Postcard) -> None:
        super().__init__(host)
        self._postcard = postcard
        self._is_copied = host.services.hardware.copy_or_save(postcard.text)
        host.play(sounds.BEEP)

    def press(self, code: int) -> None:
        if code in (Key.BACK, Key.ENTER, Key.SPACE):
            self.host.notices.clear()
            self.host.close()
        else:
            self.host.refuse("press ESC")

    def draw(self, canvas: Canvas) -> None:
        card = self._postcard
        draw_backdrop(canvas)
        draw_heading(canvas, 7, "COPIED!" if self._is_copied else "YOUR RESULT")
        canvas.rule(24)
        canvas.painting(_CARD.left, _CARD.top, _airmail())
        _draw_stamp(canvas, animal_of(card.name, self.host.settings))
        canvas.text(_COLUMN, 44, day_words(card.day), APRON)
        canvas.tall_text(_COLUMN, 59, spell_name(card.name))
        total = str(card.total)
        unit = "POINTS*" if card.caveat else "POINTS"
        if canvas.is_plain:
            canvas.text(_COLUMN, 88, f"{total} {unit}")
        else:
            canvas.large_text(_COLUMN + len(total), 81, total)
            canvas.text(_COLUMN + 2 * len(total) + 1, 88, unit)
        canvas.text(_COLUMN, 108, fitting(card.boast.upper(), width=26), APRON)
        for turn, mark in enumerate(card.marks):
            _draw_square(canvas, _COLUMN + 2 * turn, _SQUARES_Y, mark)
        canvas.rule(144)
        for mark, (column, word) in _KEY.items():
            _draw_square(canvas, column, _KEY_Y - 3, mark)
            canvas.text(column + 2.5, _KEY_Y, word)
        draw_prompt(canvas, ("PASTE IT ANYWHERE  " if self._is_copied else "") + "{ESC} BACK")


def _draw_square(canvas: Canvas, column: int, y: int, mark: Mark) -> None:
    """Draw a turn's square. A sign on it tells the same as its colour."""
    if canvas.is_plain:
        canvas.text(column, y + 3, _PLAIN_SIGNS[mark])
    canvas.picture(column * 8 + 1, y, pictures("sprites.txt")[mark.name.lower()], _COLOURS[mark])


def _draw_stamp(canvas: Canvas, face: str) -> None:
    left, top, right, bottom = _STAMP
    canvas.fill(_STAMP, APRON)
    for x in range(left + 2, right, 6):
        for y in (top, bottom - 2):
            canvas.fill(Region(x, y, x + 3, y + 2), WHITE)
    for y in range(top + 2, bottom, 6):
        for x in (left, right - 2):
            canvas.fill(Region(x, y, x + 2, y + 3), WHITE)
    for y in range(top + 24, top + 40, 5):  # the waves of a postmark
        for x in range(left - 40, left):
            wave = round(1.5 * math.sin(x / 3.2))
            canvas.fill(Region(x, y + wave, x + 1, y + wave + 2), GREY)
    draw_face(canvas, left // 8 + 1, top + 6, face, Pose.GLAD)


@cache
def _airmail() -> Painting:
    """Paint a white card with slanting red and blue stripes around its edge."""
    height, width = _CARD.bottom - _CARD.top, _CARD.right - _CARD.left
    y, x = np.indices((height, width))
    stripes: Painting = np.array([RED, WHITE, Colour.LIGHT_BLUE, WHITE], np.uint8)[(x + y) // 8 % 4]
    stripes[5:-7, 5:-5] = WHITE
    stripes[-2:] = GREY
    return stripes
