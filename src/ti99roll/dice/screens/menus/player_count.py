"""The first step in setting up a game, which asks how many play."""

from functools import partial

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.setup import MAX_SEATS
from ti99roll.dice.rules.variants import RollFive, Rules
from ti99roll.dice.screens.drawing.canvas import (
    Canvas,
    Region,
    centred_column,
)
from ti99roll.dice.screens.drawing.cast import Pose, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS, centred_keys
from ti99roll.dice.screens.drawing.parts import (
    draw_page,
    draw_prompt,
)
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, WHITE
from ti99roll.dice.screens.menus.furniture import (
    CHAIR_PLACES,
    FACE_TOP,
    TABLE_BOTTOM,
    TABLE_TOP,
    draw_chair,
    draw_question_room,
    draw_round_table,
)
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.seating import ADVICE_Y, Seating, last_seats
from ti99roll.dice.screens.stack import Host
from ti99roll.machine.chips.keyboard import Key

_COUNTS = ("ONE PLAYER", "TWO PLAYERS", "THREE PLAYERS", "FOUR PLAYERS")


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
        else:
            self._draw_table(canvas)
            draw_prompt(canvas, prompt)
        if canvas.is_plain and self._rules.id == RollFive.id:
            centred_keys(canvas, 144, f"{{CTRL+E}} EDITION: {self.host.settings.edition.upper()}")
        canvas.centred(ADVICE_Y, "COUNT ANY COMPUTERS TOO")

    def _draw_table(self, canvas: Canvas) -> None:
        draw_question_room(canvas, "HOW MANY PLAY")
        faces = faces_of(last_seats(self.host.settings, MAX_SEATS), self.host.settings)
        for number, column in enumerate(CHAIR_PLACES[MAX_SEATS]):
            draw_chair(canvas, column, is_lit=number == self.pointer)
            if number <= self.pointer:
                pose = Pose.GLAD if number == self.pointer else Pose.CALM
                draw_face(canvas, column, FACE_TOP, faces[number], pose)
        draw_round_table(canvas, TABLE_TOP, TABLE_BOTTOM)
        for number, entry in enumerate(self.entries()):
            column, y = 5 + 6 * number, TABLE_TOP + 8
            colour = GOLD if number == self.pointer else WHITE
            canvas.die(column, y, Die(number + 1), colour)
            self.add_hotspot(canvas, number, entry, Region(column * 8, y, column * 8 + 28, y + 30))
        words = f">{_COUNTS[self.pointer]}"
        column = centred_column(len(words))
        canvas.tile(Region(column * 8 - 8, 129, (column + len(words) + 1) * 8, 149), BLACK)
        canvas.tall_text(column, 132, words, GOLD)
