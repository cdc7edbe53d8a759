"""The picture of the results: the players on a stage, under a headline that names the winner."""

import textwrap
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from ti99roll.dice.screens.drawing.bitmap import Bitmap
from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, RIGHT, SAFE_WIDTH, Canvas, Region
from ti99roll.dice.screens.drawing.cast import (
    COACH,
    STANDING_HEIGHT,
    Pose,
    draw_face,
    draw_standing,
)
from ti99roll.dice.screens.drawing.parts import (
    ROUND,
    SET_BOTTOM,
    draw_bubble,
    draw_heading,
    draw_room,
    figure_within,
)
from ti99roll.dice.screens.drawing.theme import BLACK, FELT, GOLD, GREY, OFFER, RAIL, RED, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import painting

FLOOR = 158
SPEECH_WIDTH = 10  # letters

_SPEECH_LINES = 3
_SKY = Region(0, 23, WIDTH, 126)  # between the headline and the lowest step
STANDING_COLUMNS, _CHEERING_COLUMNS = 6, 8
_STAGE_COLUMNS = COLUMNS - 2
_PLINTH = 20  # dots, for two lines of names that are too long for their steps
_BUBBLE = Region(154, 24, 246, 57)
_SHADING = np.array([[0, 0, 0, 1, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1, 1, 1]], np.bool_)
_CONFETTI_COLOURS = (RED, GOLD, Colour.CYAN, Colour.MAGENTA, OFFER, WHITE, Colour.LIGHT_BLUE)


class Step(NamedTuple):
    """One block of a podium."""

    top: int
    colour: Colour
    shade: Colour


STEPS = {
    1: Step(104, GOLD, RAIL),
    2: Step(119, GREY, Colour.LIGHT_BLUE),
    3: Step(122, Colour.LIGHT_RED, Colour.DARK_RED),
    4: Step(125, Colour.CYAN, Colour.LIGHT_BLUE),
}


class Finisher(NamedTuple):
    """Someone who stands on the podium."""

    name: str
    face: str
    total: int
    rank: int  # from 1; equal totals share one
    pose: Pose
    says: str = ""
    footnote: str = ""  # a sign after the total


class Ceremony(NamedTuple):
    """What the podium shows, and how far the announcement has got."""

    headline: str
    finishers: list[Finisher]  # the best first
    is_contest: bool  # and so its places have numbers
    has_trophy: bool
    hidden: int = 0  # the top places that are not yet shown
    counted: int | None = None  # while the totals count up, the points that they have reached
    confetti_fall: int = 0  # dots

    @property
    def is_announced(self) -> bool:
        return not self.hidden and self.counted is None

    def total_of(self, finisher: Finisher) -> int:
        return finisher.total if self.counted is None else min(finisher.total, self.counted)


class Stand(NamedTuple):
    """A finisher in their place on the stage."""

    finisher: Finisher
    columns: range  # an even number of them
    is_hidden: bool
    pose: Pose
    step: Step

    @property
    def middle(self) -> int:
        return self.columns.start + len(self.columns) // 2

    @property
    def figure(self) -> Region:
        left, top, right, bottom = self.pose.value
        x, reach = self.middle * 8, (right - left) // 2
        height = bottom - top if self.pose is Pose.CHEER else STANDING_HEIGHT
        return Region(x - reach, self.step.top - height, x + reach, self.step.top)


def draw_podium(canvas: Canvas, ceremony: Ceremony) -> None:
    if not isinstance(canvas, Bitmap):
        _draw_list(canvas, ceremony)
        return
    stands = _stands(ceremony)
    _draw_stage(canvas, wings=min(stands[0].columns.start, LEFT))
    draw_heading(canvas, 7, ceremony.headline)
    is_crowded = any(len(each.finisher.name) >= len(each.columns) for each in stands)
    if is_crowded:
        canvas.fill(Region(0, FLOOR - _PLINTH, WIDTH, FLOOR), BLACK)
    winners = [stand for stand in stands if stand.finisher.rank == 1]
    for number, stand in enumerate(stands):
        has_sides = not is_crowded and len(stand.finisher.name) + 2 <= len(stand.columns)
        draw_step(canvas, stand, FLOOR - _PLINTH if is_crowded else FLOOR, has_sides)
        if stand.is_hidden:
            canvas.fill(stand.figure._replace(bottom=stand.step.top - 3), BLACK)
            canvas.tall_text(stand.middle - 2, stand.step.top - 24, "WHO?", GOLD)
        else:
            draw_figure(canvas, stand)
            total = figure_within(ceremony.total_of(stand.finisher), len(stand.columns) - 2)
            if is_crowded:
                _draw_crowded_label(canvas, stand, total, line=number % 2)
            else:
                _draw_label(canvas, stand, total, len(winners))
    if ceremony.is_announced:
        taken = [stand.figure for stand in stands] + _draw_speech(canvas, stands)
        if ceremony.has_trophy:
            taken += _draw_trophy(canvas, stands)
            draw_confetti(canvas, taken, ceremony.confetti_fall)
    is_lit = ceremony.is_announced and ceremony.has_trophy
    _draw_sky(canvas, sum(8 * each.middle for each in winners) // len(winners) if is_lit else None)


def _draw_list(canvas: Canvas, ceremony: Ceremony) -> None:
    """Give the results as a BASIC program would."""
    canvas.centred(8, ceremony.headline)
    canvas.rule(24)
    for place, finisher in enumerate(ceremony.finishers):
        y = 48 + 16 * place
        if place < ceremony.hidden:
            canvas.centred(y, "? ? ?")
            continue
        rank = f"{finisher.rank} " if ceremony.is_contest else ""
        name = "COACH'S AVERAGE" if finisher.face == COACH else finisher.name
        canvas.text(LEFT + 4, y, rank + name)
        canvas.text_before(RIGHT - 4, y, str(ceremony.total_of(finisher)))
        if finisher.says and ceremony.is_announced:
            speaker = f"{finisher.name}: " if ceremony.is_contest else ""
            for line, words in enumerate(textwrap.wrap(speaker + finisher.says, SAFE_WIDTH)):
                canvas.centred(120 + 8 * line, words)
    canvas.rule(144)


def _stands(ceremony: Ceremony) -> list[Stand]:
    """Arrange the steps from left to right. Whoever speaks stands under or beside the bubble."""
    finishers, order = ceremony.finishers, list(range(len(ceremony.finishers)))
    if len(order) > 2:
        order.insert(0, order.pop(2 if finishers[1].says else 1))
    cheering = sum(each.pose is Pose.CHEER for each in finishers)
    # A second whole figure would stand where the bubble is.
    has_room = cheering == 1 or (cheering == 2 and len(finishers) == 2)
    poses = [Pose.GLAD if f.pose is Pose.CHEER and not has_room else f.pose for f in finishers]
    widths = _widths(finishers, poses)
    stands, column = [], (COLUMNS - sum(widths)) // 2
    if len(order) == 3 and any(each.says for each in finishers):
        column = max(column - 1, 1)  # or the winner's hand would reach the bubble
    for place in order:
        pose = poses[place] if ceremony.is_announced else Pose.CALM
        columns = range(column, column + widths[place])
        step = STEPS[finishers[place].rank]
        stands.append(Stand(finishers[place], columns, place < ceremony.hidden, pose, step))
        column = columns.stop
    return stands


def _widths(finishers: list[Finisher], poses: list[Pose]) -> list[int]:
    """Give each step the columns that its figure needs, then its name, then a share of the rest."""
    least = [_CHEERING_COLUMNS if pose is Pose.CHEER else STANDING_COLUMNS for pose in poses]
    widths = least
    for margins, room in ((1, SAFE_WIDTH), (2, _STAGE_COLUMNS)):
        named = [
            max(width, (len(finisher.name) + margins + 1) // 2 * 2)
            for width, finisher in zip(least, finishers, strict=True)
        ]
        widths = named if sum(named) <= room else widths
    for place, most in enumerate((12, 12, 8, 8)[: len(widths)]):
        spare = SAFE_WIDTH - sum(widths)
        widths[place] += max(min(most - widths[place], spare, 4 if len(widths) < 3 else 2), 0)
    return widths


def _draw_stage(canvas: Canvas, wings: int) -> None:
    """Draw the floor, and curtains of `wings` columns. The sky is left to be painted last."""
    draw_room(canvas, FLOOR)
    canvas.tile(Region(0, FLOOR - 10, WIDTH, SET_BOTTOM + 1), BLACK, ROUND)
    canvas.fill(_SKY, Colour.TRANSPARENT)
    curtain = painting("curtain.png")[:, : 8 * wings]
    canvas.painting(0, 0, curtain)
    canvas.painting(WIDTH - curtain.shape[1], 0, curtain[:, ::-1])
    canvas.fill(Region(0, FLOOR - 12, WIDTH, FLOOR), FELT)
    canvas.fill(Region(0, FLOOR - 12, WIDTH, FLOOR - 11), BLACK)
    canvas.fill(Region(0, FLOOR, WIDTH, FLOOR + 2), RAIL)


def _draw_sky(canvas: Bitmap, middle: int | None) -> None:
    """Fill what is left of the sky with darkness, and with any starburst around `middle`."""
    runs = canvas.dots[_SKY.top : _SKY.bottom].reshape(-1, 8)
    is_open, sky = runs == 0, np.full_like(runs, BLACK)
    if middle is not None:
        burst = painting("starburst.png")[_SKY.top : _SKY.bottom]
        left = burst.shape[1] // 2 - middle
        sky = np.maximum(burst[:, left : left + WIDTH].reshape(-1, 8), sky)
        is_shared = ~is_open.all(axis=1)  # with a picture, which leaves the sky only one colour
        sky[is_shared] = sky[is_shared, 4:5]
    np.copyto(runs, sky, where=is_open)


def draw_step(canvas: Canvas, stand: Stand, bottom: int, has_sides: bool) -> None:
    """Draw a drum that is lit from the left. The winner's is hung with swags."""
    top, colour, shade = stand.step
    left, right = stand.columns.start * 8, stand.columns.stop * 8
    canvas.fill(Region(left, top, right, bottom), colour)
    if has_sides:
        side = np.tile(_SHADING, (bottom - top, 1))[: bottom - top]
        canvas.picture(left, top, side[:, :2:-1], WHITE)
        canvas.picture(right - side.shape[1], top, side, shade)
    for line in range(1, 4):
        canvas.fill(Region(left + 2 * line, top - line, right - 2 * line, top - line + 1), shade)
    canvas.fill(Region(left, top, right, top + 2), WHITE)
    if stand.finisher.rank == 1:
        canvas.fill(Region(left, top + 2, right, top + 9), shade)
        for x in range(left, right, 16):
            canvas.tile(Region(x, top + 2, x + 16, top + 9), RED, (5, 2, 1))
            canvas.fill(Region(x, top + 2, x + 16, top + 5), RED)


def draw_figure(canvas: Canvas, stand: Stand) -> None:
    figure, face = stand.figure, stand.finisher.face
    if stand.pose is Pose.CHEER:
        draw_face(canvas, figure.left // 8, figure.top, face, stand.pose)
    else:
        draw_standing(canvas, figure.left // 8, figure.top, face, stand.pose)


def _draw_label(canvas: Canvas, stand: Stand, total: str, winners: int) -> None:
    """Write a name and a total on a step. A lone winner's total is large, as is any with room."""
    name, is_winner = stand.finisher.name, stand.finisher.rank == 1
    spare = len(stand.columns) - 2 * len(total)
    if (spare >= 2 and is_winner and winners == 1) or (spare >= 4 and winners <= 2):
        name_y = FLOOR - (36 if is_winner else 29)
        canvas.large_text(stand.middle, name_y + (13 if is_winner else 11), total)
    else:
        name_y = (stand.step.top + FLOOR) // 2 - (5 if is_winner else 7)
        canvas.text(stand.middle - len(total) / 2, name_y + 11, total)
    canvas.text(stand.middle - len(name) / 2, name_y, name)


def _draw_crowded_label(canvas: Canvas, stand: Stand, total: str, line: int) -> None:
    """Write a total on a step, and the name under it, on another line than its neighbours'."""
    name = stand.finisher.name
    column = min(max(stand.middle - len(name) / 2, LEFT), RIGHT - len(name))
    canvas.text(stand.middle - len(total) / 2, FLOOR - _PLINTH - 9, total)
    canvas.text(column, FLOOR - _PLINTH + 2 + 9 * line, name, stand.step.colour)


def _draw_speech(canvas: Canvas, stands: list[Stand]) -> list[Region]:
    """Draw what is said, if anything is and there is room, and return the place that it takes."""
    speaker = next((stand for stand in stands if stand.finisher.says), None)
    figures = [stand.figure for stand in stands]
    if not speaker or any(overlap(_BUBBLE, figure) for figure in figures):
        return []
    figure = speaker.figure
    if figure.top < _BUBBLE.bottom:
        tail = (figure.right, _BUBBLE.top + 10)
    else:
        tail = (figure.middle[0], figure.top - 1)
    lines = textwrap.wrap(speaker.finisher.says, SPEECH_WIDTH)
    spare = 3 * (_SPEECH_LINES - len(lines))
    bubble = _BUBBLE._replace(top=_BUBBLE.top + spare, bottom=_BUBBLE.bottom - 2 * spare)
    draw_bubble(canvas, bubble, lines, tail)
    return [
        Region(min(bubble.left, tail[0]), bubble.top, bubble.right, max(bubble.bottom, tail[1]))
    ]


def _draw_trophy(canvas: Canvas, stands: list[Stand]) -> list[Region]:
    """Put the trophy in a winner's hand, as sprites, and return the place that it takes."""
    winner = next((stand.figure for stand in stands if stand.pose is Pose.CHEER), None)
    if not winner:
        return []
    trophy, x, y = painting("small_trophy.png"), winner.left - 14, winner.top + 3
    for colour in (GOLD, RAIL, WHITE):
        for down, across in ((0, 0), (0, 16), (16, 0), (16, 16)):
            shape = trophy[down : down + 16, across : across + 16] == colour
            if shape.any() and (colour, across) != (RAIL, 0):
                canvas.sprite(x + across, y + down, shape, colour)
    return [Region(x, y, x + trophy.shape[1], y + len(trophy))]


def draw_confetti(canvas: Canvas, taken: list[Region], fall: int) -> None:
    """Scatter confetti wherever the air is free. Each piece keeps within its own cell."""
    top, bottom = _SKY.top + 3, STEPS[1].top - 6
    for x, height, colour in _confetti(bottom - top):
        y = top + (height + fall) % (bottom - top)
        cell = Region(x // 8 * 8, y - 1, x // 8 * 8 + 8, y + 4)
        if not any(overlap(cell, area) for area in taken):
            slant = 1 if (x + y // 8) % 2 else -1
            canvas.fill(Region(x, y, x + 3, y + 2), colour)
            canvas.fill(Region(x + slant, y + 1, x + slant + 3, y + 3), colour)


@cache
def _confetti(height: int) -> list[tuple[int, int, Colour]]:
    chance, pieces = Random(5), []
    for column in range(LEFT, RIGHT):
        start = chance.randrange(height)
        for third in range(3):
            y = start + third * height // 3 + chance.randrange(8)
            pieces.append((column * 8 + chance.randint(1, 4), y, chance.choice(_CONFETTI_COLOURS)))
    return pieces


def overlap(one: Region, other: Region) -> bool:
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom
