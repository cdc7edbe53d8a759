"""Screens of knobs: the pointer picks one, and left and right turn it."""

from functools import partial

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.parts import draw_footer, draw_page, point_at_rows
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.knobs import knob_reading, turn_knob
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

_LABELS = {
    "standard": ("STANDARD", "NTSC: AMERICA. PAL: EUROPE"),
    "overscan": ("OVERSCAN", "WHAT THE SET'S EDGES HIDE"),
    "tube": ("TUBE", "SCAN LINES AND SOFT COLOUR"),
    "volume": ("VOLUME", "CTRL+M MUTES AT ANY TIME"),
    "speed": ("ANIMATION", "DICE AND COMPUTER PLAYERS"),
}
_LESS_COLUMN, _MORE_COLUMN = 17, 26


class KnobScreen(Screen):
    help_topic = "options"
    repeating_keys = POINTER_STEPS
    knobs: tuple[str, ...]

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pointer = 0

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        elif code in POINTER_STEPS:
            self.pointer = (self.pointer + POINTER_STEPS[code]) % len(self.knobs)
        elif code in (*SIDEWAYS_STEPS, Key.ENTER, Key.SPACE):
            self.nudge(SIDEWAYS_STEPS.get(code, 1))
        else:
            self.host.refuse("arrows choose and change")

    def nudge(self, step: int) -> None:
        self._turn(self.pointer, step)

    def _turn(self, number: int, step: int) -> None:
        self.pointer = number
        turn_knob(self.host.services, self.knobs[number], step)
        self.host.play(sounds.BEEP if self.knobs[number] == "volume" else sounds.click(step > 0))

    def draw_knob(self, canvas: Canvas, number: int, row: int, ink: Colour) -> None:
        knob = self.knobs[number]
        reading = knob_reading(self.host.services, knob)
        canvas.text(LEFT + 2, row, _LABELS[knob][0], ink)
        canvas.text(_LESS_COLUMN, row, f"←{reading:^8}→", ink)
        more, less = (partial(self._turn, number, step) for step in (1, -1))
        point = partial(setattr, self, "pointer", number)
        line = Cells(LEFT + 1, row, _MORE_COLUMN - LEFT)
        canvas.hotspots += [
            Hotspot(line, more, point, repeats=True, is_home=number == self.pointer),
            Hotspot(Cells(_LESS_COLUMN - 1, row, 3), less, repeats=True, mouse_only=True),
        ]

    def draw_keys(self, canvas: Canvas) -> None:
        draw_footer(canvas, "{↑↓} CHOOSE  {←→} CHANGE", "{F9} BACK")


class Options(KnobScreen):
    knobs = tuple(_LABELS)

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "OPTIONS")
        point_at_rows(canvas, 5 + 2 * self.pointer + (self.pointer > 2))
        for number in range(len(self.knobs)):
            self.draw_knob(canvas, number, 5 + 2 * number + (number > 2), Colour.BLACK)
        canvas.centred(18, _LABELS[self.knobs[self.pointer]][1], Colour.DARK_BLUE)
        self.draw_keys(canvas)
