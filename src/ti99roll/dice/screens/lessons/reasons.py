"""Why the hint is what it is: the best few moves, one key away from the table."""

from ti99roll.dice.coach.reasons import Option
from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.parts import draw_page
from ti99roll.dice.screens.lessons.decision import draw_decision
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.machine.chips.keyboard import Key


class Reasons(Screen):
    help_topic = "reasons"

    def __init__(self, host: Host, game: Game, options: list[Option], is_exact: bool) -> None:
        super().__init__(host)
        self.rules = game.rules
        self._game, self._options = game, options
        self._title = "THE BEST MOVES" if is_exact else "ESTIMATED BEST"

    def press(self, code: int) -> None:
        self.host.close()
        if code not in (Key.BACK, Key.ENTER, Key.SPACE, ord("W")):  # it is meant for the table
            self.host.top.press(code)

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, self._title, "POINTS LOST", "{F9} BACK TO THE TABLE")
        draw_decision(canvas, self._game, self._options)
