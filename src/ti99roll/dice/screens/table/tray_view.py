"""The dice, the button that rolls them, and the call for the next player."""

from functools import partial

from ti99roll.dice.rules.dice import DICE, ROLLS
from ti99roll.dice.screens.drawing.canvas import Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.dice import (
    DIE_CELLS,
    SUIT_SIGNS,
    draw_die,
    draw_empty_place,
    draw_tumbling_die,
    suit_colour,
)
from ti99roll.dice.screens.drawing.font import LOW
from ti99roll.dice.screens.drawing.parts import draw_button, draw_face
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.table.layouts import DIE_PLACES, ROLL_BUTTON, SIDE, Place
from ti99roll.dice.screens.table.scene import Scene, Touches

_ROLL_WORDS = ("ROLL", "ROLL AGAIN", "FINAL ROLL")  # by the rolls that have been made
_ROLLS_LEFT = ("NO ROLLS", "1 ROLL LEFT", "2 ROLLS LEFT")
_HOPS = (2, 4, 5, 5, 4, 2, *[0] * 8)  # the lines by which dice jump when they are cheered


def draw_tray(canvas: Canvas, scene: Scene, touches: Touches) -> None:
    game = scene.game
    if scene.greets or (not game.dice and len(game.sheets) > 1):
        _draw_greeting(canvas, scene)
    elif not game.dice:
        for place in DIE_PLACES:
            draw_empty_place(canvas, place.column, place.y)
    else:
        for number, place in enumerate(DIE_PLACES):
            _draw_place(canvas, scene, number, place)
            cells = Cells(place.column, place.label.row, DIE_CELLS, 5)
            canvas.hotspots.append(Hotspot(cells, partial(touches.touch_die, number), repeats=True))
    _draw_roll_button(canvas, scene, touches)


def _draw_greeting(canvas: Canvas, scene: Scene) -> None:
    game, colour = scene.game, canvas.theme.seats[scene.game.player]
    draw_face(canvas, SIDE.column + 4, 14, game.seat.level, colour, large=True)
    for row, words, ink in (
        (6, scene.name, colour),
        (8, "TO PLAY", WHITE),
    ):
        canvas.text(SIDE.column + (SIDE.width - len(words) + 1) // 2, row, words, ink, drop=LOW)


def _draw_place(canvas: Canvas, scene: Scene, number: int, place: Place) -> None:
    game, (column, (row, drop), y) = scene.game, place
    die, is_held = game.dice[number], number in game.held
    if scene.tumble and not is_held:
        steps_left = max(scene.tumble - (DICE - 1 - number), 0)  # they come to rest one by one
        draw_tumbling_die(canvas, column, y, die, number, steps_left)
    elif scene.banner and not scene.next_turn:
        hop = _HOPS[(scene.banner_age - 2 * number) % len(_HOPS)]
        draw_die(canvas, column, y - hop, die, GOLD)
    else:
        colour = canvas.theme.seats[game.player] if is_held else WHITE
        draw_die(canvas, column, y, die, colour)
        label = scene.layout.controls.die_label(number, is_held)
        canvas.text(column + 1, row, label, colour, thin=not is_held, drop=drop)
        if die.suit:
            canvas.text(column + 3, row, SUIT_SIGNS[die.suit], suit_colour(die))
        if scene.hint and number in scene.hint.dice_to_keep(game):
            canvas.text(column, row, "★", GOLD, drop=drop)


def _draw_roll_button(canvas: Canvas, scene: Scene, touches: Touches) -> None:
    """While it cannot be pressed, its place says how many rolls are left."""
    game, (column, row, width, _) = scene.game, ROLL_BUTTON
    canvas.hotspots.append(
        Hotspot(Cells(column, row - 1, width, 3), touches.touch_roll, is_home=True)
    )
    if scene.greets or scene.next_turn or scene.tumble or (game.seat.level and not game.dice):
        return
    if game.can_roll and not game.seat.level:
        draw_button(canvas, ROLL_BUTTON, _ROLL_WORDS[game.rolls], canvas.theme.bar)
    else:
        words = _ROLLS_LEFT[ROLLS - game.rolls]
        canvas.text(column + (width - len(words)) // 2, row, words, WHITE, thin=True)
