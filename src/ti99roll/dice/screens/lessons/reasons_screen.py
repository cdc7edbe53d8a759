"""Why the hint is what it is: the best few moves, one key away from the table."""

from ti99roll.dice.coach.reasons import Option
from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import SAFE_WIDTH, Canvas
from ti99roll.dice.screens.drawing.parts import PROMPT_ROW, draw_page, draw_prompt
from ti99roll.dice.screens.edition_1983.page import Page
from ti99roll.dice.screens.edition_1983.pages import draw_help
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.lessons.position_view import draw_best_moves
from ti99roll.dice.screens.lessons.wording import cost_words, move_words, reason_words
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.keyboard import Key

_PROMPT = "{F9} BACK TO THE TABLE"


class Reasons(Screen):
    help_topic = "reasons"

    def __init__(self, host: Host, game: Game, options: list[Option], is_exact: bool) -> None:
        super().__init__(host)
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
        draw_page(canvas, self._title, "ASSISTED", canvas.theme.seats[self._game.player])
        draw_best_moves(canvas, self._game, self._options)
        draw_prompt(canvas, _PROMPT)

    @property
    def is_in_cells(self) -> bool:
        return self.host.is_in_1983(self._game.rules)

    def draw_cells(self, page: Page) -> None:
        lines = [f"THE DICE: {' '.join(map(str, self._game.dice))}"]
        for option in self._options:
            move, cost = move_words(option.choice, self._game), cost_words(option)
            lines += ["", f"{{{move}}}{cost:>{SAFE_WIDTH - len(move)}}"]
            lines.append(reason_words(option, self._game))
        draw_help(page, self._title, "ASSISTED", lines)
        page.centred(PROMPT_ROW, _PROMPT)
