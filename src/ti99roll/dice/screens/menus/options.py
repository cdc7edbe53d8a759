"""Screens of knobs: the pointer picks one, and left and right turn it."""

from functools import partial

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, SAFE_WIDTH, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.parts import draw_page, draw_prompt, draw_rainbow, point_at_rows
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.knobs import knob_reading, turn_knob
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

_REMARKS = {
    "standard": "NTSC: AMERICA. PAL: EUROPE",
    "overscan": "WHAT THE SET'S EDGES HIDE",
    "tube": "TUNE IT IN TV SET-UP",
    "volume": "CTRL+M MUTES AT ANY TIME",
    "speed": "DICE AND COMPUTER PLAYERS",
    "contrast": "HIGH: BRIGHT, HEAVY LETTERS",
    "edition": "1983: ROLL FIVE AS IN BASIC",
    "speech": "ALL: FOLLOW THE GAME BY EAR",
}
_READING_WIDTH = 9
_ROWS = range(2, 18, 2)


class KnobScreen(Screen):
    help_topic = "options"
    repeating_keys = POINTER_STEPS
    prompt = "{↑↓} PICK {←→} CHANGE {F9} BACK"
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

    def _point_at(self, number: int) -> None:
        self.pointer = number

    def draw_knob(self, canvas: Canvas, number: int, line: Cells, ink: Colour) -> None:
        knob = self.knobs[number]
        reading = f"←{knob_reading(self.host.services, knob):^{_READING_WIDTH}}→"
        canvas.text(line.column, line.row, "ANIMATION" if knob == "speed" else knob.upper(), ink)
        canvas.text_before(line.right, line.row, reading, ink)
        more, less = partial(self._turn, number, 1), partial(self._turn, number, -1)
        point = partial(self._point_at, number)
        left_arrow = Cells(line.right - len(reading), line.row, 2)
        canvas.hotspots += [
            Hotspot(line, more, point, repeats=True, is_home=number == self.pointer),
            Hotspot(left_arrow, less, repeats=True, mouse_only=True),
        ]


class Options(KnobScreen):
    knobs = tuple(_REMARKS)

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "OPTIONS")
        for number, row in enumerate(_ROWS):
            ink = point_at_rows(canvas, row) if number == self.pointer else WHITE
            self.draw_knob(canvas, number, Cells(LEFT + 2, row, SAFE_WIDTH - 3), ink)
        draw_rainbow(canvas, 145, 147)
        canvas.centred(20, _REMARKS[self.knobs[self.pointer]], GOLD, thin=True)
        draw_prompt(canvas, self.prompt)
