"""The dice, the button that rolls them, and the call for the next player."""

from functools import partial

from ti99roll.dice.rules.dice import DICE, ROLLS
from ti99roll.dice.screens.drawing.canvas import Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.dice import (
    DIE_CELLS,
    draw_die,
    draw_empty_place,
    draw_tumbling_die,
)
from ti99roll.dice.screens.drawing.font import LOW
from ti99roll.dice.screens.drawing.parts import draw_button, draw_face
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.table.layouts import PLAIN_TRAY, SIDE, Place
from ti99roll.dice.screens.table.scene import Scene, Touches
from ti99roll.machine.chips.colours import Colour

_ROLLS_LEFT = ("NO ROLLS", "1 ROLL LEFT", "2 ROLLS LEFT")
_HOPS = (2, 4, 5, 5, 4, 2, *[0] * 8)  # the lines by which dice jump when they are cheered


def draw_tray(canvas: Canvas, scene: Scene, touches: Touches) -> None:
    game, places = scene.game, scene.layout.tray.places
    if scene.greets or (not game.dice and len(game.sheets) > 1):
        _draw_greeting(canvas, scene)
    elif not game.dice:
        for place in places:
            draw_empty_place(canvas, place.column, place.y)
    else:
        for number, place in enumerate(places):
            _draw_place(canvas, scene, number, place)
            cells = Cells(place.column, place.label.row, DIE_CELLS, place.rows)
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
    game, (column, (row, drop), y, _) = scene.game, place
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
        if scene.hint and number in scene.hint.dice_to_keep(game):
            canvas.text(column, row, "★", GOLD, drop=drop)


def _draw_roll_button(canvas: Canvas, scene: Scene, touches: Touches) -> None:
    """While it cannot be pressed, its place says how many rolls are left."""
    game = scene.game
    # With no dice there is room for the wide button, in any game.
    tray = scene.layout.tray if game.dice else PLAIN_TRAY
    button = tray.roll_button
    cells = Cells(button.column, button.row - 1, button.width, button.height + 2)
    canvas.hotspots.append(Hotspot(cells, touches.touch_roll, is_home=True))
    if scene.greets or scene.next_turn or scene.tumble or (game.seat.level and not game.dice):
        return
    if game.can_roll and not game.seat.level:
        _draw_live_button(canvas, button, tray.roll_words[game.rolls])
    elif button.height == 1:
        _draw_words(canvas, button, [_ROLLS_LEFT[ROLLS - game.rolls]], WHITE, thin=True)
    else:
        _draw_words(canvas, button, [str(ROLLS - game.rolls), "LEFT"], WHITE, thin=True)


def _draw_live_button(canvas: Canvas, button: Cells, words: str) -> None:
    bar, top = canvas.theme.bar, button.row * 8
    if button.height == 1:
        draw_button(canvas, button, words, bar)
        return
    # Too narrow for a plate, so it has a rule above and below.
    lines = words.split()
    _draw_words(canvas, button, lines, WHITE)
    for y in (top - 5, top + 8 * len(lines) + 2):
        canvas.fill_lines(button.column, button.width, y, y + 3, bar)


def _draw_words(
    canvas: Canvas, button: Cells, lines: list[str], ink: Colour, thin: bool = False
) -> None:
    for row, line in enumerate(lines, start=button.row):
        canvas.text(button.column + (button.width - len(line)) // 2, row, line, ink, thin)
