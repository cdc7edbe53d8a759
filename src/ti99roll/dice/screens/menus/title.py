"""The title: colour bars, the logo, and five dice that bounce in as sprites."""

import math

import numpy as np

from ti99roll.dice.rules.dice import DICE
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    ROWS,
    Canvas,
    Cells,
    Hotspot,
    Sprite,
    centred_column,
    enlarged,
)
from ti99roll.dice.screens.drawing.font import HIGH, LOW, MIDDLE
from ti99roll.dice.screens.drawing.parts import draw_colour_bars
from ti99roll.dice.screens.drawing.theme import ink_on
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen, Script
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import pictures

_CREDITS = ("AN INDEPENDENT RECREATION OF", "THE 1983 PEWTERWARE GAME", "BY TOM KROHN")
_CREDIT_LINES = ((21, HIGH), (22, MIDDLE), (23, LOW))
_LOGO_TOP, _FLOOR = 34, 80
_LOGO_INKS = (
    Colour.WHITE,
    Colour.LIGHT_YELLOW,
    Colour.DARK_YELLOW,
    Colour.LIGHT_RED,
    Colour.MEDIUM_RED,
)
# A die that has come to rest turns into cells, so no line ever holds a fifth sprite.
_FLIGHT, _STAGGER = 84, 22
_END = _FLIGHT + _STAGGER * (DICE - 1)


class Title(Screen):
    shows_joystick = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._frame = 0

    def reveal(self) -> None:
        self.host.play(sounds.title_tune())
        self.animate(self._bounce())

    def _bounce(self) -> Script:
        for frame in range(_END + 1):
            self._frame = frame
            yield 1

    def press(self, code: int) -> None:
        # The rest of the cartridge loads only now, so that the first picture comes sooner.
        from ti99roll.dice.screens.menus.selection import SelectionList

        if code != Key.BACK:
            self.host.play(sounds.BEEP)
            self.host.open(SelectionList(self.host))

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(Cells(0, 0, COLUMNS, 17), Colour.BLACK)
        draw_colour_bars(canvas, 0, 22)
        draw_colour_bars(canvas, 122, 136)
        logo = pictures("title.txt")["logo"]
        canvas.picture(3, _LOGO_TOP, logo, np.array(_LOGO_INKS, np.uint8).repeat([7, 8, 7, 7, 7]))
        canvas.magnifies_sprites = True
        for order in range(DICE):
            _draw_die(canvas, DICE - order, self._frame - order * _STAGGER)
        ink = ink_on(canvas.backdrop)
        canvas.centred(18, "PRESS ANY KEY TO BEGIN", ink)
        for (row, drop), words in zip(_CREDIT_LINES, _CREDITS, strict=True):
            canvas.text(centred_column(len(words)), row, words, ink, thin=True, drop=drop)
        canvas.hotspots.append(Hotspot(Cells(0, 0, COLUMNS, ROWS), Key.SPACE))


def _draw_die(canvas: Canvas, face: int, age: int) -> None:
    """One die, `age` frames after it was thrown in from the left."""
    art, column = pictures("dice.txt"), 5 * face - 1
    if age >= _FLIGHT:
        canvas.picture(column, _FLOOR, enlarged(art[f"sprite{face}"]), Colour.WHITE)
    elif age > 0:
        to_go = 1 - age / _FLIGHT
        x = column * 8 - (column * 8 + 32) * to_go**2
        height = 60 * to_go**1.5 * abs(math.sin(3.5 * math.pi * to_go))
        pose = "tilted" if (_FLIGHT - age) // 7 % 2 and age < _FLIGHT - 14 else "sprite"
        shape = art[f"{pose}{face}"]
        canvas.sprites.append(Sprite(round(x), _FLOOR - round(height), shape, Colour.WHITE))
