"""Everybody's cards, one key away from the table and from the results."""

from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.arrows import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.parts import draw_prompt
from ti99roll.dice.screens.edition_1983 import pages
from ti99roll.dice.screens.edition_1983.page import Page
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.table.cards_view import draw_cards, has_page_for_each_player
from ti99roll.machine.chips.keyboard import Key


class Cards(Screen):
    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self.help_topic = game.rules.id
        self._game = game

    def press(self, code: int) -> None:
        if turned := turned_page(self._game, code):
            self._game = turned
        elif code in (ord("C"), Key.ENTER, Key.SPACE, Key.BACK):
            self.host.close()
        else:  # it is meant for the screen beneath
            self.host.close()
            self.host.top.press(code)

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    def draw(self, canvas: Canvas) -> None:
        draw_cards(canvas, self._game)
        draw_prompt(canvas, cards_prompt(self._game, "{C} BACK"))

    @property
    def is_in_cells(self) -> bool:
        return self.host.is_in_1983(self._game.rules)

    def draw_cells(self, page: Page) -> None:
        pages.draw_cards(page, self._game, "{C} BACK")


def turned_page(game: Game, code: int) -> Game | None:
    """With the player whose cards this key turns to, if it does."""
    if code in SIDEWAYS_STEPS and has_page_for_each_player(game):
        return game._replace(player=(game.player + SIDEWAYS_STEPS[code]) % len(game.sheets))
    return None


def cards_prompt(game: Game, way_back: str) -> str:
    return f"{{←}} {{→}} PLAYERS  {way_back}" if has_page_for_each_player(game) else way_back
