"""Every setting, under a test card: the pointer picks one, and left and right turn it."""

from functools import partial

import numpy as np

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    Hotspot,
    Region,
    centred_column,
)
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS, centred_keys
from ti99roll.dice.screens.drawing.parts import MORE_KEYS_Y, PROMPT_Y, draw_pointer
from ti99roll.dice.screens.drawing.theme import BLACK, RED, THIN, WHITE
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.settings import ALL_SETTINGS
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.machine.knobs import Knobs, reading

_READING_WIDTH = 9
_LIST_BOTTOM = MORE_KEYS_Y - 3

_BARS = [Colour(index) for index in (15, 11, 7, 2, 13, 8, 4)]  # in order of brightness
_CHEQUER = 8  # lines


class Options(Screen):
    """Lists the settings of the television, the machine and the games."""

    help_topic = "options"
    needs_bitmap = follows_mouse = True
    repeating_keys = POINTER_STEPS

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._options = [(each.line, each) for each in ALL_SETTINGS.values() if each.line]
        self._pointer = 0

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        elif code in POINTER_STEPS:
            self._pointer = (self._pointer + POINTER_STEPS[code]) % len(self._options)
        elif code in (*SIDEWAYS_STEPS, Key.ENTER, Key.SPACE):
            self._turn(self._pointer, SIDEWAYS_STEPS.get(code, 1))
        else:
            self.host.refuse("arrows choose and change")

    def _turn(self, number: int, step: int) -> None:
        self._pointer = number
        _, setting = self._options[number]
        self.host.knobs.turn(setting, step)
        self.host.play(sounds.BEEP if setting is Knobs.volume else sounds.click(step > 0))

    def _point_at(self, number: int) -> None:
        self._pointer = number

    def draw(self, canvas: Canvas) -> None:
        """Draw the list, and the test card in whatever room that leaves."""
        top = _LIST_BOTTOM - 11 * len(self._options) - 4
        draw_tuning_pattern(canvas, top, "OPTIONS")
        canvas.fill(Region.band(top, _LIST_BOTTOM), canvas.theme.paper)
        for number, y in enumerate(canvas.lines(len(self._options), top + 4, _LIST_BOTTOM - 4)):
            self._draw_option(canvas, number, y)
        canvas.centred(MORE_KEYS_Y, self._options[self._pointer][0].remark, THIN)
        centred_keys(canvas, PROMPT_Y, "{↑↓} PICK  {←→} SET  {F9} BACK")

    def _draw_option(self, canvas: Canvas, number: int, y: int) -> None:
        (label, _), setting = self._options[number]
        is_pointed, start = number == self._pointer, RIGHT - _READING_WIDTH - 4
        if is_pointed:
            draw_pointer(canvas, y)
            canvas.text(start, y, f"←{'':{_READING_WIDTH + 2}}→")
        canvas.text(LEFT + 1, y, label, THIN)
        canvas.text(start + 2, y, reading(setting, self.host.knobs.get(setting)))
        turn, point = partial(self._turn, number), partial(self._point_at, number)
        line, left_arrow = Region.of_line(LEFT, y, SAFE_WIDTH), Region.of_line(start - 1, y, 3)
        canvas.hotspots += [
            Hotspot(line, partial(turn, 1), point, turn, repeats=True, is_home=is_pointed),
            Hotspot(left_arrow, partial(turn, -1), repeats=True, mouse_only=True),
        ]


def draw_tuning_pattern(canvas: Canvas, bottom: int, title: str) -> None:
    """Draw a test card, whose bars show colours bleeding and whose stripes show false colours."""
    canvas.fill(Region(0, 0, WIDTH, bottom), BLACK)
    middle = bottom * 3 // 5
    for number, colour in enumerate(_BARS):
        left = (LEFT + 4 * number) * 8
        canvas.fill(Region(left, 2, left + 32, middle), colour)
    dots = np.arange((RIGHT - LEFT) * 8)
    stripes = dots // np.repeat([4, 2, 1, 1, 1, 2, 4], 32) % 2 == 0
    canvas.picture(LEFT * 8, middle + 2, np.tile(stripes, (bottom - middle - 4, 1)), WHITE)
    # Chequers mark the four columns that a set may hide.
    for top in range(0, bottom, _CHEQUER):
        for column in (*range(LEFT), *range(RIGHT, COLUMNS)):
            square = Region(column * 8, top, column * 8 + 8, min(top + _CHEQUER, bottom))
            canvas.fill(square, RED if (top // _CHEQUER + column) % 2 else WHITE)
    y = middle // 2 - 2
    canvas.fill(Region.of_line(centred_column(len(title)) - 1, y, len(title) + 2, reach=4), BLACK)
    canvas.centred(y, title)
