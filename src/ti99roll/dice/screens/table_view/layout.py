"""Draws the cartridge's table: the players in the room behind it, the dice, and the card."""

import numpy as np

from ti99roll.dice.screens.drawing.canvas import COLUMNS, Canvas, Region
from ti99roll.dice.screens.drawing.font import giant_lettering
from ti99roll.dice.screens.drawing.parts import draw_prompt, draw_room
from ti99roll.dice.screens.drawing.theme import BLACK, GILT, RAIL, RED, WHITE
from ti99roll.dice.screens.scene import Scene, TableActions
from ti99roll.dice.screens.table_view.card import draw_card
from ti99roll.dice.screens.table_view.players import RAIL_Y, draw_dancer, draw_players
from ti99roll.dice.screens.table_view.tray import draw_tray
from ti99roll.dice.screens.table_view.triple_card import draw_three_cards
from ti99roll.system.assets import painting, pictures

_WALL_BOTTOM = RAIL_Y + 30  # where the table is as wide as the screen
_QUESTION_TOP = 83  # between the dice and the card
_SIGN = Region(8, 92, 248, 172)
_STEPS_A_BLINK = 8  # so that a bulb lights only twice a second
_GIANT_PITCH, _NOTE_PITCH = 32, 21


def draw_table(canvas: Canvas, scene: Scene, actions: TableActions, faces: list[str]) -> None:
    """Draw one moment of a game. `faces` has one for each seat."""
    canvas.question_top = _QUESTION_TOP
    draw_room(canvas, _WALL_BOTTOM)
    draw_players(canvas, scene, faces)
    canvas.painting(0, RAIL_Y, painting("table.png"))
    draw_tray(canvas, scene, actions)
    if banner := scene.banner:
        draw_dancer(canvas, faces[scene.game.player], banner.age)
        _draw_banner(canvas, banner.words.split(), banner.note, banner.age)
    elif scene.game.rules.has_several_cards:
        draw_three_cards(canvas, scene, actions)
    else:
        draw_card(canvas, scene, actions)
    draw_prompt(canvas, scene.prompt)


def _draw_banner(canvas: Canvas, words: list[str], note: str, age: int) -> None:
    """Put giant words, one to a line, on a sign with running lights in place of the card."""
    canvas.fill(_SIGN, RED)
    canvas.fill(Region(_SIGN.left + 8, _SIGN.top + 8, _SIGN.right - 8, _SIGN.bottom - 8), BLACK)
    left, top, right, bottom = _SIGN.left + 2, _SIGN.top + 2, _SIGN.right - 6, _SIGN.bottom - 6
    for y in range(top, bottom + 1, 8):
        for x in range(left, right + 1, 8 if y in (top, bottom) else right - left):
            is_lit = (x // 8 + y // 8 + age // _STEPS_A_BLINK) % 2
            canvas.picture(x, y, pictures("sprites.txt")["bulb"], WHITE if is_lit else RAIL)
    height = _GIANT_PITCH * len(words) - 4 + (_NOTE_PITCH if note else 0)
    x, y = _SIGN.middle
    for number, word in enumerate(words):
        gilt = giant_lettering(word) * np.array(GILT, np.uint8).repeat(4)[:, np.newaxis]
        canvas.painting(x - gilt.shape[1] // 2, y - height // 2 + _GIANT_PITCH * number, gilt)
    if note:
        canvas.large_text(COLUMNS // 2, y + height // 2 - 14, note, WHITE)
