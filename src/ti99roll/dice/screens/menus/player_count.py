"""The first step in setting up a game: how many play."""

from functools import partial

from ti99roll.dice.rules.variants import RollFive, Rules
from ti99roll.dice.screens.drawing.canvas import RIGHT, Canvas
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import draw_face, draw_page, draw_prompt
from ti99roll.dice.screens.drawing.theme import GOLD, ink_on
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.knobs import knob_reading
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.seating import Seating

_COUNTS = ("ONE PLAYER", "TWO PLAYERS", "THREE PLAYERS", "FOUR PLAYERS")
_TOP, _PITCH = 7, 3


class PlayerCount(Menu):
    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules
        self.pointer = max(len(host.services.preferences.settings.players) - 1, 0)

    def entries(self) -> list[Entry]:
        return [
            Entry(words, partial(self._choose, count)) for count, words in enumerate(_COUNTS, 1)
        ]

    def _choose(self, count: int) -> None:
        self.host.open(Seating(self.host, self._rules, count))

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, self._rules.name.upper())
        canvas.centred(2, "HOW MANY PLAYERS?", GOLD)
        self.draw_entries(canvas, _TOP, _PITCH)
        for line in range(len(_COUNTS)):
            for seat, colour in enumerate(canvas.theme.seats[: line + 1]):
                ink = ink_on(canvas.theme.bar) if line == self.pointer else colour
                draw_face(canvas, RIGHT - 9 + 2 * seat, (_TOP + line * _PITCH) * 8 - 4, "", ink)
        canvas.centred(4, "COUNT ANY COMPUTERS TOO", canvas.theme.dim, thin=True)
        if self._rules.id == RollFive.id:
            edition = knob_reading(self.host.services, "edition")
            words = "TRY THE 1983 EDITION" if edition == "CARTRIDGE" else f"EDITION: {edition}"
            centred_keys(canvas, 20, f"{{CTRL+E}} {words}")
        draw_prompt(canvas, "{1-4} CHOOSE  {F9} BACK")
