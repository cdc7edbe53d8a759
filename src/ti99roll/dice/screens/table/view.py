"""Draws a scene: heading, card, dice, players and prompt, and any banner over them."""

from functools import partial

from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import HIGH, MIDDLE
from ti99roll.dice.screens.drawing.parts import draw_page, draw_prompt
from ti99roll.dice.screens.drawing.theme import BLACK, WHITE
from ti99roll.dice.screens.table.card_view import CardView
from ti99roll.dice.screens.table.flourish import draw_banner
from ti99roll.dice.screens.table.hint_view import draw_hint
from ti99roll.dice.screens.table.players_view import draw_players
from ti99roll.dice.screens.table.scene import Scene, Touches
from ti99roll.dice.screens.table.tray_view import draw_tray

_TAB_WIDTH = 4


def draw_scene(canvas: Canvas, scene: Scene, touches: Touches, lit_seat: int) -> None:
    """The border has the colour of `lit_seat`."""
    draw_page(canvas, "", border=canvas.theme.seats[lit_seat])
    _draw_heading(canvas, scene, touches)
    CardView(canvas, scene, touches).draw()
    draw_tray(canvas, scene, touches)
    if hint := scene.hint:
        price = hint.price(
            scene.game, scene.layout.controls.pending_moves(scene.game, scene.cursor)
        )
        draw_hint(canvas, hint, price)
        draw_prompt(canvas, hint.prompt(scene.game, scene.cursor, price))
    else:
        draw_players(canvas, scene)
        draw_prompt(canvas, _prompt(scene))
    if scene.banner:
        draw_banner(canvas, scene.banner, scene.banner_age)


def _draw_heading(canvas: Canvas, scene: Scene, touches: Touches) -> None:
    game = scene.game
    canvas.text(18, 0, f"TURN {scene.turn}", BLACK, drop=HIGH)
    if not game.rules.has_several_cards:
        canvas.text(LEFT, 0, scene.layout.controls.status(game), BLACK, drop=HIGH)
        return
    for card, times in enumerate(game.rules.multipliers):
        tab, is_chosen = (
            Cells(LEFT + card * (_TAB_WIDTH + 1), 0, _TAB_WIDTH),
            card == scene.cursor.card,
        )
        if is_chosen:  # a tab of the sheet below
            canvas.panel(tab.column, tab.width, 0, 12, BLACK)
        canvas.text(
            tab.column + 1,
            0,
            f"x{times}",
            WHITE if is_chosen else BLACK,
            drop=MIDDLE if is_chosen else HIGH,
        )
        canvas.hotspots.append(
            Hotspot(tab, partial(touches.touch_card, card), repeats=True, mouse_only=True)
        )


def _prompt(scene: Scene) -> str:
    if scene.banner or scene.next_turn:
        return scene.banner or scene.news
    if scene.shows_computer:
        # A key and a place that do no harm if they are pressed once too often.
        return f"{{↓}} HURRIES {scene.name}"
    return scene.layout.controls.prompt(scene.game, scene.cursor)
