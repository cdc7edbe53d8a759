"""The first step in setting up a game, which asks how many play."""

from functools import partial

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.setup import MAX_SEATS
from ti99roll.dice.rules.variants import RollFive, Rules
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    DIE_HEIGHT,
    DIE_WIDTH,
    Canvas,
    Region,
)
from ti99roll.dice.screens.drawing.cast import faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS, centred_keys
from ti99roll.dice.screens.drawing.parts import draw_page, draw_prompt
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, WHITE
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.scenery import (
    CHAIR_PLACES,
    chair_area,
    draw_arrow_over,
    draw_oval_table,
    draw_seated,
    draw_set_up_room,
    draw_shadow,
)
from ti99roll.dice.screens.menus.seating import Seating, last_seats
from ti99roll.dice.screens.stack import Host
from ti99roll.machine.chips.keyboard import Key

_COUNTS = ("ONE PLAYER", "TWO PLAYERS", "THREE PLAYERS", "FOUR PLAYERS")
_ADVICE, _ADVICE_Y = "COMPUTERS COUNT TOO", 153
_SIGN = Region(48, 140, 208, 163)


class PlayerCount(Menu):
    """Asks how many play. The chairs fill as the pointer moves along four dice."""

    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules
        self.pointer = max(len(host.settings.players) - 1, 0)

    def entries(self) -> list[Entry]:
        return [
            Entry(str(count), words, partial(self._choose, count))
            for count, words in enumerate(_COUNTS, 1)
        ]

    def _choose(self, count: int) -> None:
        self.host.open(Seating(self.host, self._rules, count))

    def press(self, code: int) -> None:
        if code in SIDEWAYS_STEPS:
            code = Key.UP if code == Key.LEFT else Key.DOWN
        super().press(code)

    def draw(self, canvas: Canvas) -> None:
        prompt = "{1-4} CHOOSE  {ESC} BACK"
        if canvas.is_plain:
            draw_page(canvas, "HOW MANY PLAY?", prompt)
            self.draw_entries(canvas, 48, 120)
            canvas.centred(_ADVICE_Y, _ADVICE)
        else:
            self._draw_table(canvas)
            draw_prompt(canvas, prompt)
        if canvas.is_plain and self._rules.id == RollFive.id:
            centred_keys(canvas, 136, f"{{CTRL+E}} EDITION: {self.host.settings.edition.upper()}")

    def _draw_table(self, canvas: Canvas) -> None:
        draw_set_up_room(canvas, "HOW MANY PLAY?")
        faces = faces_of(last_seats(self.host.settings, MAX_SEATS), self.host.settings)
        columns = CHAIR_PLACES[MAX_SEATS]
        for number, column in enumerate(columns):
            if number <= self.pointer:
                top = chair_area(column).top
                draw_seated(canvas, column, faces[number], number == self.pointer, top)
            else:
                draw_shadow(canvas, column, faces[number])
        draw_oval_table(canvas)
        draw_arrow_over(canvas, columns[self.pointer])
        canvas.tile(_SIGN, BLACK, (2, 1))
        for y, words, ink in ((3, _COUNTS[self.pointer], GOLD), (13, _ADVICE, GREY)):
            canvas.text((COLUMNS - len(words)) / 2, _SIGN.top + y, words, ink)
        for number, entry in enumerate(self.entries()):
            left, top = (columns[number] + 1) * 8, chair_area(columns[number]).bottom + 10
            area = Region(left, top, left + DIE_WIDTH, top + DIE_HEIGHT)
            canvas.die(left // 8, top, Die(number + 1), GOLD if number == self.pointer else WHITE)
            self.add_hotspot(canvas, number, entry, area)
