"""The top of the table: whose turn it is, the dice and the roll button."""

from functools import partial

import numpy as np

from ti99roll.dice.rules.dice import DICE
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.dice import (
    DIE_CELLS,
    draw_blank_die,
    draw_die,
    draw_tumbling_die,
)
from ti99roll.dice.screens.drawing.font import spell_name
from ti99roll.dice.screens.table.scene import Scene, Touches
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

_LABEL_ROW, _DICE_ROW = 1, 2
_PITCH = DIE_CELLS + 1
_BUTTON = Cells(RIGHT - 6, _DICE_ROW + 1, 6)
_HOLDER_SIDE = 3
_JOKERS_Y = 41


def draw_tray(canvas: Canvas, scene: Scene, touches: Touches) -> None:
    game, layout, ink = scene.game, scene.layout, scene.layout.scheme.ink
    if not game.over or game.rules.has_several_cards:
        canvas.text_before(RIGHT, 0, spell_name(game.seat.name), ink)
    if game.over:
        canvas.text(LEFT, 0, game.rules.name.upper(), ink)
        canvas.large_text(_DICE_ROW + game.rules.suited, "GAME OVER", ink)
        return
    canvas.text(LEFT, 0, layout.controls.status(game), ink)
    for place in range(DICE):
        cells = Cells(LEFT + place * _PITCH, _LABEL_ROW, DIE_CELLS, 6 if game.rules.suited else 4)
        _draw_place(canvas, scene, place, cells)
        canvas.hotspots.append(Hotspot(cells, partial(touches.touch_die, place), repeats=True))
    _draw_roll_button(canvas, scene, touches)
    for joker in range(layout.jokers(game.cards[0])):
        canvas.picture(_BUTTON.column + 2 * joker, _JOKERS_Y, pictures("sprites.txt")["joker"], ink)


def _draw_place(canvas: Canvas, scene: Scene, place: int, cells: Cells) -> None:
    game, layout = scene.game, scene.layout
    held, y = place in game.held, _DICE_ROW * 8
    if not game.dice:
        draw_blank_die(canvas, cells.column, y, Colour.GREY)
        return
    if scene.tumble and not held:
        # The dice come to rest from left to right.
        steps_left = max(scene.tumble - (DICE - 1 - place), 0)
        draw_tumbling_die(canvas, cells.column, y, game.dice[place], steps_left)
        return
    if held:
        _draw_holder(canvas, cells)
    draw_die(canvas, cells.column, y, game.dice[place])
    label = layout.controls.die_label(place, held)
    ink = Colour.BLACK if held else layout.scheme.ink
    if scene.hint and place in scene.hint.dice_to_keep(game):
        label = label.ljust(2) + "★" if len(label) == 2 else f"★{label}★"
    canvas.text(cells.column + (DIE_CELLS - len(label)) // 2, _LABEL_ROW, label, ink)


def _draw_holder(canvas: Canvas, cells: Cells) -> None:
    """A yellow clamp, whose sides lie in cells that it shares with its neighbours."""
    top, bottom = cells.row * 8, cells.bottom * 8
    canvas.fill_lines(cells.column, cells.width, top, bottom, Colour.LIGHT_YELLOW)
    side = np.uint8((1 << _HOLDER_SIDE) - 1)
    for column, dots in ((cells.column - 1, side), (cells.right, side << 8 - _HOLDER_SIDE)):
        canvas.dots[top:bottom, column] |= dots
        canvas.ink[top:bottom, column] = Colour.LIGHT_YELLOW


def _draw_roll_button(canvas: Canvas, scene: Scene, touches: Touches) -> None:
    game = scene.game
    live = game.can_roll and not game.seat.level and not scene.next_turn
    if game.rolls:
        canvas.text_before(RIGHT, _LABEL_ROW, f"ROLL {game.rolls}", scene.layout.scheme.ink)
    canvas.panel(_BUTTON, Colour.LIGHT_YELLOW if live else Colour.GREY, margin=5)
    canvas.text(
        _BUTTON.column + 1, _BUTTON.row, "ROLL", Colour.BLACK if live else Colour.LIGHT_BLUE
    )
    cells = _BUTTON._replace(row=_DICE_ROW, height=DIE_CELLS)
    canvas.hotspots.append(Hotspot(cells, touches.touch_roll, is_home=True))
