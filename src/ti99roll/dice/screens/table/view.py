"""Draws a scene: heading, card, dice, players and prompt, and any banner over them."""

from functools import partial

from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import HIGH
from ti99roll.dice.screens.drawing.parts import draw_page, draw_prompt
from ti99roll.dice.screens.drawing.theme import BLACK, WHITE
from ti99roll.dice.screens.table.card_view import CardView
from ti99roll.dice.screens.table.flourish import draw_banner
from ti99roll.dice.screens.table.hint_view import draw_aside, draw_hint
from ti99roll.dice.screens.table.layouts import SIDE
from ti99roll.dice.screens.table.players_view import draw_players
from ti99roll.dice.screens.table.scene import Scene, Touches
from ti99roll.dice.screens.table.tray_view import draw_tray

_TAB_WIDTH = 6


def draw_scene(canvas: Canvas, scene: Scene, touches: Touches, lit_seat: int) -> None:
    """The border has the colour of `lit_seat`."""
    draw_page(canvas, "", border=canvas.theme.seats[lit_seat])
    _draw_heading(canvas, scene, touches)
    CardView(canvas, scene, touches).draw()
    draw_tray(canvas, scene, touches)
    if scene.hint:
        draw_hint(canvas, scene.hint, scene.price)
    elif scene.aside:
        draw_aside(canvas, scene.aside)
    else:
        draw_players(canvas, scene)
    draw_prompt(canvas, scene.prompt)
    if scene.banner:
        draw_banner(canvas, scene.banner, scene.banner_age)


def _draw_heading(canvas: Canvas, scene: Scene, touches: Touches) -> None:
    game = scene.game
    if game.rules.has_several_cards:
        for card in range(len(game.cards)):
            _draw_tab(canvas, scene, touches, card)
        column = LEFT + _TAB_WIDTH * len(game.cards) + 1
    else:
        canvas.text(LEFT, 0, scene.layout.controls.status(game), BLACK, drop=HIGH)
        column = SIDE.column
    canvas.text(column, 0, f"TURN {scene.turn}", BLACK, drop=HIGH)


def _draw_tab(canvas: Canvas, scene: Scene, touches: Touches, card: int) -> None:
    """It names a card, and says what the row at the pointer would score there."""
    game, tab = scene.game, Cells(LEFT + card * _TAB_WIDTH, 0, _TAB_WIDTH)
    name = f"x{game.rules.multipliers[card]}"
    if card == scene.cursor.card:  # a tab of the sheet below
        canvas.panel(tab.column, tab.width - 2, 0, 12, BLACK)
        canvas.text(tab.column + 1, 0, name, WHITE)
    else:
        canvas.text(tab.column, 0, name, BLACK, drop=HIGH)
        if scene.hint and isinstance(scene.hint.best, Score) and scene.hint.best.card == card:
            canvas.text(tab.column + 2, 0, "★", BLACK, drop=HIGH)
        elif scene.dice_can_be_read and scene.cursor.box:
            offer = game.offer(card, game.rules.box(scene.cursor.box))
            words = ":--" if offer is None else f":{offer}"
            canvas.text(tab.column + 2, 0, words, BLACK, thin=True, drop=HIGH)
    touch = partial(touches.touch_card, card)
    canvas.hotspots.append(Hotspot(tab, touch, repeats=True, mouse_only=True))
