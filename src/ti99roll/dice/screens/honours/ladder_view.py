"""The picture of the ladder: five steps, on which the player moves up past each beaten rival."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ti99roll.dice.rules.setup import LEVELS
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import STANDING_HEIGHT, Pose, draw_standing, rival_face
from ti99roll.dice.screens.drawing.parts import draw_backdrop, draw_heading
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, OFFER, RAIL, RED, WHITE
from ti99roll.dice.screens.honours.badge_view import draw_twinkles
from ti99roll.dice.screens.words import COMPUTER_NAMES
from ti99roll.dice.session.honours import next_rival
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

_STEP_WIDTH, _RISE = 48, 12
_LOWEST_TOP, _FLOOR = 140, 159
_LONGEST_LABEL = 5
_TWINKLES = ((10, 66), (34, 64), (112, 30), (128, 42), (146, 26), (176, 30), (194, 24), (242, 22))
_SHADING = np.array([[0, 0, 0, 1, 0, 1, 1, 1], [0, 0, 0, 0, 1, 0, 1, 1]], np.bool_)


class _Climber(NamedTuple):
    name: str
    face: str
    pose: Pose
    colour: Colour  # of their step
    shade: Colour
    stars: int = 0
    is_beaten: bool = False


def draw_ladder(
    canvas: Canvas, name: str, face: str, won: Collection[str], just_beaten: str = "", step: int = 0
) -> None:
    """Draw a player's place among the rivals. After a win over one, stars twinkle by `step`."""
    goal = next_rival(won)
    climbers = [_rival(level, level in won, level == goal) for level in LEVELS]
    place = LEVELS.index(goal) if goal else len(LEVELS)
    label = name if len(name) <= _LONGEST_LABEL else "YOU"
    pose = Pose.GLAD if just_beaten else Pose.CALM
    climbers.insert(place, _Climber(label, face, pose, GOLD, RAIL))
    draw_backdrop(canvas)
    title = f"{name} BEAT {COMPUTER_NAMES[just_beaten]}" if just_beaten else f"{name}'S LADDER"
    draw_heading(canvas, 5, title)
    canvas.rule(16)
    lead_in, words = ("NOW BEAT", COMPUTER_NAMES[goal]) if goal else ("BEST OF", "ALL!")
    if canvas.is_plain:
        for number, climber in enumerate(climbers):
            tick = " ✓" if climber.is_beaten else ""
            canvas.text(6 + 4 * number, 112 - 16 * number, climber.name + tick)
        canvas.centred(144, f"{lead_in} {words}")
        return
    canvas.text(LEFT + 1, 32, lead_in)
    canvas.large_text(LEFT + 1 + len(words), 44, words, Colour.LIGHT_RED if goal else GOLD)
    for number, climber in enumerate(climbers):
        _draw_on_step(canvas, number, climber)
    draw_twinkles(canvas, _TWINKLES if just_beaten else (), step)


def _rival(level: str, is_beaten: bool, is_next: bool) -> _Climber:
    name, face, stars = COMPUTER_NAMES[level], rival_face(level), 1 + LEVELS.index(level)
    if is_beaten:
        return _Climber(name, face, Pose.GLUM, OFFER, Colour.DARK_GREEN, is_beaten=True)
    if is_next:
        return _Climber(name, face, Pose.CALM, Colour.LIGHT_RED, Colour.DARK_RED, stars)
    return _Climber(name, face, Pose.CALM, Colour.LIGHT_BLUE, APRON, stars)


def _draw_on_step(canvas: Canvas, number: int, climber: _Climber) -> None:
    left, top = 8 + _STEP_WIDTH * number, _LOWEST_TOP - _RISE * number
    right = left + _STEP_WIDTH
    canvas.fill(Region(left, top, right, _FLOOR), climber.colour)
    side = np.tile(_SHADING, (_FLOOR - top, 1))[: _FLOOR - top]
    canvas.picture(right - 8, top, side, climber.shade)
    canvas.fill(Region(left, top + 2, right, top + 4), climber.shade)
    canvas.fill(Region(left, top, right, top + 2), WHITE)
    canvas.fill(Region(left, _FLOOR, right, _FLOOR + 2), climber.shade)
    draw_standing(canvas, left // 8, top - STANDING_HEIGHT, climber.face, climber.pose)
    art = pictures("sprites.txt")
    if climber.is_beaten:
        canvas.picture(left + 16, top + 6, art["step_tick"], BLACK)
    elif not climber.stars:
        canvas.picture(left + 16, top + 6, art["step_arrow"], RED)
    for star in range(climber.stars):
        canvas.picture(left + 16, _FLOOR - 14 - 13 * star, art["step_star"], WHITE)
    column = left // 8 + 3 - len(climber.name) / 2
    column = min(max(column, LEFT), RIGHT - len(climber.name))
    canvas.text(column, _FLOOR + 6, climber.name, GOLD if climber.colour == GOLD else WHITE)
