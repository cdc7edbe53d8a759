"""The title: colour bars, the logo, and five dice that bounce in as sprites."""

import math

from ti99roll.dice.rules.dice import DICE, Die
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.theme import THIN
from ti99roll.dice.screens.stack import Host, Screen, Script
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.system.assets import pictures

_CREDITS = ("AN INDEPENDENT RECREATION OF", "THE 1983 PEWTERWARE GAME", "BY TOM KROHN")
_LOGO_TOP, _FLOOR = 30, 72
# The logo's stripes: the line on which each begins, and its ink.
_STRIPES = ((0, Colour.WHITE), (14, Colour.LIGHT_YELLOW), (26, Colour.DARK_YELLOW))
# A die that has come to rest turns into cells, so no line ever holds a fifth sprite.
_FLIGHT, _STAGGER = 84, 22
_END = _FLIGHT + _STAGGER * (DICE - 1)


class Title(Screen):
    """The first screen, which any key leaves for the selection list."""

    needs_bitmap = True
    shows_joystick = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._frame = 0

    def reveal(self) -> None:
        self.host.play(sounds.title_tune())
        self.animation.start(self._bounce())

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
        canvas.colour_bars(Region(0, 0, WIDTH, 20))
        canvas.fill(Region(0, 20, WIDTH, 112), canvas.theme.board)
        canvas.colour_bars(Region(0, 112, WIDTH, 132))
        logo = pictures("title.txt")["logo"]
        for top, ink in _STRIPES:
            canvas.picture(24, _LOGO_TOP + top, logo[top:], ink)
        for order in range(DICE):
            _draw_die(canvas, DICE - order, self._frame - order * _STAGGER)
        canvas.centred(142, "PRESS ANY KEY TO BEGIN")
        for y, words in zip((163, 174, 185), _CREDITS, strict=True):
            canvas.centred(y, words, THIN)
        canvas.hotspots.append(Hotspot(Region(0, 0, WIDTH, HEIGHT), Key.SPACE))


def _draw_die(canvas: Canvas, face: int, age: int) -> None:
    """Draw one die, `age` frames after it was thrown in from the left."""
    art, column = pictures("dice.txt"), 5 * face - 1
    if age >= _FLIGHT:
        canvas.die(column * 8, _FLOOR, Die(face), Colour.WHITE)
    elif age > 0:
        to_go = 1 - age / _FLIGHT
        x = column * 8 - (column * 8 + 32) * to_go**2
        height = 60 * to_go**1.5 * abs(math.sin(3.5 * math.pi * to_go))
        pose = "tilted" if (_FLIGHT - age) // 7 % 2 and age < _FLIGHT - 14 else "sprite"
        shape = art[f"{pose}{face}"]
        canvas.sprite(round(x), _FLOOR - round(height), shape, Colour.WHITE, is_large=True)
