"""The first step in setting up a game: how many play."""

from functools import partial

from ti99roll.dice.rules.variants import RollFive, Rules
from ti99roll.dice.screens.drawing.canvas import THIN, Canvas
from ti99roll.dice.screens.drawing.key_text import centred_keys
from ti99roll.dice.screens.drawing.parts import draw_menu_page
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.seating import Seating
from ti99roll.dice.screens.stack import Host

_COUNTS = ("ONE PLAYER", "TWO PLAYERS", "THREE PLAYERS", "FOUR PLAYERS")


class PlayerCount(Menu):
    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules
        self.pointer = max(len(host.services.preferences.settings.players) - 1, 0)

    def entries(self) -> list[Entry]:
        return [
            Entry(str(count), f"FOR {words}", partial(self._choose, count))
            for count, words in enumerate(_COUNTS, 1)
        ]

    def _choose(self, count: int) -> None:
        self.host.open(Seating(self.host, self._rules, count))

    def draw(self, canvas: Canvas) -> None:
        title, prompt = self._rules.name.upper(), "{1-4} CHOOSE  {F9} BACK"
        draw_menu_page(canvas, title, "HOW MANY PLAY?", prompt)
        self.draw_entries(canvas, 62, 128, 18)
        canvas.centred(142, "COUNT ANY COMPUTERS TOO", THIN)
        if self._rules.id == RollFive.id:
            edition = self.host.services.preferences.settings.edition.upper()
            centred_keys(canvas, 160, f"{{CTRL+E}} EDITION: {edition}")
