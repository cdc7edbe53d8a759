"""Draws a scene: the tray, the card, the prompts, and any banner over them."""

from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.font import COMPACT
from ti99roll.dice.screens.drawing.parts import draw_footer
from ti99roll.dice.screens.table.card_view import CardView
from ti99roll.dice.screens.table.cursor import Cursor
from ti99roll.dice.screens.table.flourish import draw_banner
from ti99roll.dice.screens.table.scene import Scene, Touches
from ti99roll.dice.screens.table.tray_view import draw_tray


def draw_scene(canvas: Canvas, scene: Scene, touches: Touches) -> None:
    canvas.backdrop, canvas.font = scene.layout.scheme.backdrop, COMPACT
    draw_tray(canvas, scene, touches)
    CardView(canvas, scene, touches).draw()
    draw_footer(canvas, *_prompts(scene))
    if scene.banner:
        draw_banner(canvas, scene.banner, scene.banner_age)


def _prompts(scene: Scene) -> tuple[str, str]:
    game, controls = scene.game, scene.layout.controls
    if scene.shows_computer:
        # A key and a place that do no harm if they are pressed once too often.
        return f"{game.seat.level.upper()} CPU: {{↓}} HURRIES", "{F7} HELP  {F9} LEAVE"
    if scene.next_turn:  # a key would end this moment, and act there
        return _prompts(Scene(scene.next_turn, Cursor.at_start(scene.next_turn)))
    if game.over:
        return "{←} {→} OTHER PLAYERS" * scene.hides_other_cards, "{ENTER} RESULTS"
    upper, lower = controls.prompts(game, scene.cursor)
    if scene.hint:
        pending = controls.pending_moves(game, scene.cursor)
        return scene.hint.verdict(game, pending), scene.hint.costs(game, pending) or lower
    return upper, lower
