"""The page that today's game and past games share: players behind the table, and a list on it."""

from typing import NamedTuple

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import DIE_HEIGHT, LEFT, RIGHT, SAFE_WIDTH, Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_felt,
    draw_heading,
    draw_prompt,
    draw_room,
    figure_within,
)
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD
from ti99roll.dice.screens.menus.menu import Menu

SCORES_Y = 78
_TABLE_TOP, _LIST_TOP, _LIST_BOTTOM = 69, 96, SET_BOTTOM - 5
_DICE = (3, 6, 5, 1, 4)


class Guest(NamedTuple):
    """Somebody who sits behind the table, over their score."""

    name: str
    face: str
    pose: Pose
    total: int | None  # unless it is a secret
    has_won: bool = False


def draw_stage(canvas: Canvas, title: str, prompt: str) -> None:
    draw_room(canvas, _TABLE_TOP)
    draw_heading(canvas, 4, title)
    draw_felt(canvas, _TABLE_TOP, SET_BOTTOM)
    canvas.rule(_LIST_TOP - 8)
    draw_prompt(canvas, prompt)


def draw_guest(canvas: Canvas, column: int, guest: Guest) -> None:
    """Draw a guest in a place six columns wide. A plain edition has the name and not the face."""
    draw_face(canvas, column, _TABLE_TOP - 48, guest.face, guest.pose)
    if canvas.is_plain:
        canvas.text(column + 1, SCORES_Y - 16, guest.name[:5])
    figure = "???" if guest.total is None else figure_within(guest.total, 4)
    plate = Region(column * 8 + 4, SCORES_Y - 4, column * 8 + 44, SCORES_Y + 11)
    canvas.tile(plate, GOLD if guest.has_won else BLACK, (2, 1))
    canvas.text(column + 3 - len(figure) / 2, SCORES_Y, figure, GOLD)


def draw_list(canvas: Canvas, menu: Menu) -> None:
    """Draw each entry on a plate beside its first face, and dice on any felt that is left."""
    entries = menu.entries()
    ys = canvas.lines(len(entries), _LIST_TOP + 4, _LIST_BOTTOM - 4, most=15)
    if len(entries) <= 3 and not canvas.is_plain:
        y = (ys[-1] + 11 + _LIST_BOTTOM - DIE_HEIGHT) // 2 + 1
        for place, face in enumerate(_DICE):
            canvas.die(4 + 5 * place, y, Die(face))
    for number, (y, entry) in enumerate(zip(ys, entries, strict=True)):
        canvas.fill(Region.band(y - 4, y + 11), BLACK)
        if number == menu.pointer:
            canvas.tile(Region(32, y - 3, 244, y + 10), GOLD)
            canvas.text(LEFT + 2.5, y, ">")
        draw_face(canvas, LEFT, y - 4, entry.faces[0], Pose.ICON)
        canvas.text(LEFT + 3.5, y, entry.words)
        canvas.text_before(RIGHT, y, entry.note, GOLD)
        menu.add_hotspot(canvas, number, entry, Region.of_line(LEFT, y, SAFE_WIDTH, reach=3))
