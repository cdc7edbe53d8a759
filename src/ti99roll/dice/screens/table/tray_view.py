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
from ti99roll.dice.screens.drawing.parts import draw_face
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE, ink_on
from ti99roll.dice.screens.table.layouts import SIDE, Place
from ti99roll.dice.screens.table.scene import Scene, Touches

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
        (7 if game.rules.suited else 8, "TO PLAY", WHITE),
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
    game, button = scene.game, scene.layout.tray.roll_button
    cells = Cells(button.column, button.row - 1, button.width, button.height + 2)
    canvas.hotspots.append(Hotspot(cells, touches.touch_roll, is_home=True))
    if scene.greets or scene.next_turn or scene.tumble or (game.seat.level and not game.dice):
        return
    is_live = game.can_roll and not game.seat.level
    words = scene.layout.tray.roll_words[game.rolls] if is_live else f"{ROLLS - game.rolls} LEFT"
    ink, bar = WHITE if is_live else canvas.theme.dim, canvas.theme.bar
    top, bottom = button.row * 8 - 3, button.bottom * 8 + 3
    if button.height == 1:
        lines = [words if is_live or game.rolls < ROLLS else "NO ROLLS"]
        if is_live:
            canvas.panel(button.column, button.width, top, bottom, bar)
            ink = ink_on(bar)
    else:  # too narrow for a plate, so it has a rule above and below
        lines = words.split()
        for y in (top - 2, top + 8 * len(lines) + 5) if is_live else ():
            canvas.fill_lines(button.column, button.width, y, y + 3, bar)
    for row, line in enumerate(lines, start=button.row):
        column = button.column + (button.width - len(line)) // 2
        canvas.text(column, row, line, ink, thin=not is_live)
