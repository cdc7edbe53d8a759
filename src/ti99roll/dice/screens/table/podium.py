"""The picture of the results: the players on a podium, under a sign that names the winner."""

import textwrap
from functools import cache
from random import Random
from typing import NamedTuple

from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, RIGHT, SAFE_WIDTH, Canvas, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face
from ti99roll.dice.screens.drawing.parts import draw_bubble, draw_heading, draw_room, figure_within
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, OFFER, RAIL, RED, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import painting

FLOOR = 154
SPEECH_WIDTH = 10  # letters

_SIGN_BOTTOM = 24
_BUST_COLUMNS, _FIGURE_COLUMNS = 6, 8
_PLINTH = 20  # dots, for two lines of names that are too long for their steps
_BUBBLE = Region(155, 27, 245, 58)
_CONFETTI_COLOURS = (RED, GOLD, Colour.CYAN, Colour.MAGENTA, OFFER, WHITE, Colour.LIGHT_BLUE)


class _Step(NamedTuple):
    top: int
    colour: Colour
    shade: Colour


_STEPS = {
    1: _Step(98, GOLD, RAIL),
    2: _Step(109, GREY, Colour.LIGHT_BLUE),
    3: _Step(115, Colour.LIGHT_RED, Colour.DARK_RED),
    4: _Step(122, Colour.CYAN, Colour.LIGHT_BLUE),
}


class Finisher(NamedTuple):
    """Someone who stands on the podium."""

    name: str
    face: str
    total: int
    rank: int  # from 1; equal totals share one
    pose: Pose
    is_famous: bool = False
    says: str = ""


class Ceremony(NamedTuple):
    """What the podium shows, and how far the announcement has got."""

    headline: str
    finishers: list[Finisher]  # the best first
    is_contest: bool  # and so its steps have numbers
    has_trophy: bool
    hidden: int = 0  # the top places that are not yet shown
    counted: int | None = None  # while the totals count up, the points that they have reached
    confetti_fall: int = 0  # dots

    @property
    def is_announced(self) -> bool:
        return not self.hidden and self.counted is None

    def total_of(self, finisher: Finisher) -> int:
        return finisher.total if self.counted is None else min(finisher.total, self.counted)


class _Stand(NamedTuple):
    finisher: Finisher
    columns: range  # an even number of them
    is_hidden: bool
    pose: Pose

    @property
    def middle(self) -> int:
        return self.columns.start + len(self.columns) // 2

    @property
    def step(self) -> _Step:
        return _STEPS[self.finisher.rank]

    @property
    def figure(self) -> Region:
        left, top, right, bottom = self.pose.value
        x, reach = self.middle * 8, (right - left) // 2
        return Region(x - reach, self.step.top - (bottom - top), x + reach, self.step.top)


def draw_podium(canvas: Canvas, ceremony: Ceremony) -> None:
    if canvas.is_plain:
        _draw_list(canvas, ceremony)
        return
    stands = _stands(ceremony)
    draw_room(canvas, FLOOR)
    _draw_sign(canvas, ceremony.headline)
    is_crowded = any(len(each.finisher.name) >= len(each.columns) for each in stands)
    for number, stand in enumerate(stands):
        _draw_step(canvas, ceremony, stand, is_crowded)
        if not stand.is_hidden:
            figure = stand.figure
            draw_face(canvas, figure.left // 8, figure.top, stand.finisher.face, stand.pose)
            _draw_name(canvas, stand, number % 2 if is_crowded else None)
    if ceremony.is_announced:
        taken = [stand.figure for stand in stands] + _draw_speech(canvas, stands)
        if ceremony.has_trophy:
            taken += _draw_trophy(canvas, stands)
            _draw_confetti(canvas, taken, ceremony.confetti_fall)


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


def _stands(ceremony: Ceremony) -> list[_Stand]:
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
    for place in order:
        pose = poses[place] if ceremony.is_announced else Pose.CALM
        columns = range(column, column + widths[place])
        stands.append(_Stand(finishers[place], columns, place < ceremony.hidden, pose))
        column = columns.stop
    return stands


def _widths(finishers: list[Finisher], poses: list[Pose]) -> list[int]:
    """Give each step the columns that its figure needs, then its name, then a share of the rest."""
    least = [_FIGURE_COLUMNS if pose is Pose.CHEER else _BUST_COLUMNS for pose in poses]
    named = [
        max(width, len(finisher.name) // 2 * 2 + 2)
        for width, finisher in zip(least, finishers, strict=True)
    ]
    widths = named if sum(named) <= SAFE_WIDTH else least
    for place, most in enumerate((12, 10, 8, 8)[: len(widths)]):
        spare = SAFE_WIDTH - sum(widths)
        widths[place] += max(min(most - widths[place], spare, 4 if len(widths) < 3 else 2), 0)
    return widths


def _draw_sign(canvas: Canvas, headline: str) -> None:
    """Hang bunting across the room, and before it a sign in a frame of light bulbs."""
    canvas.painting(8, 0, painting("bunting.png")[:, 8:-8])
    reach = len(headline) if 2 * len(headline) <= SAFE_WIDTH else (len(headline) + 3) // 2
    sign = Region((COLUMNS // 2 - reach - 1) * 8, 0, (COLUMNS // 2 + reach + 1) * 8, _SIGN_BOTTOM)
    canvas.fill(sign._replace(bottom=_SIGN_BOTTOM + 2), BLACK)
    canvas.fill(sign, RED)
    canvas.fill(Region(sign.left + 4, 3, sign.right - 4, _SIGN_BOTTOM - 3), BLACK)
    for x in range(sign.left + 3, sign.right, 8):
        for y in (0, _SIGN_BOTTOM - 3):
            canvas.fill(Region(x - 1, y, x + 3, y + 3), GOLD)
    draw_heading(canvas, 5, headline)


def _draw_step(canvas: Canvas, ceremony: Ceremony, stand: _Stand, is_crowded: bool) -> None:
    (top, colour, shade), finisher = stand.step, stand.finisher
    bottom = FLOOR - _PLINTH if is_crowded else FLOOR
    left, right = stand.columns.start * 8, stand.columns.stop * 8
    canvas.fill(Region(left, top, right, bottom), colour)
    if len(finisher.name) + 1 < len(stand.columns) or is_crowded:  # the name leaves it room
        canvas.fill(Region(right - 2, top, right, bottom), shade)
    canvas.fill(Region(left, top, right, top + 1), WHITE)
    if stand.is_hidden:
        canvas.tall_text(stand.middle - 2, top - 24, "WHO?", GOLD)
        return
    total = figure_within(ceremony.total_of(finisher), len(stand.columns) - 2)
    if finisher.rank == 1:
        y = bottom - 19
        canvas.tile(Region(left + 4, y - 2, right - 4, y + 16), BLACK, (2, 1))
        canvas.fill(Region(right - 2, y - 2, right, y + 16), colour)
        is_shared = sum(each.rank == 1 for each in ceremony.finishers) > 1
        if 2 * len(total) < len(stand.columns) and not is_shared:
            canvas.large_text(stand.middle, y, total, GOLD)
        else:
            canvas.tall_text(stand.middle - (len(total) + 1) // 2, y, total, GOLD)
    else:
        y = bottom - 9
        canvas.text(stand.middle - len(total) / 2, y, total)
    if ceremony.is_contest and not is_crowded and ceremony.counted is None:
        _draw_rank(canvas, stand)
    if finisher.is_famous and ceremony.is_announced and not is_crowded and finisher.rank < 4:
        canvas.painting(max(stand.middle * 8 - 24, left + 2), top + 4, painting("rosette.png"))


def _draw_rank(canvas: Canvas, stand: _Stand) -> None:
    rank, top = stand.finisher.rank, stand.step.top
    if rank < len(_STEPS):
        canvas.large_text(stand.middle, top + 4, str(rank))
    else:
        canvas.text(stand.middle - 1.5, top + 4, "4TH")


def _draw_name(canvas: Canvas, stand: _Stand, plinth_line: int | None) -> None:
    """Write a name on its step, or else under it, on another line than its neighbours' names."""
    name = stand.finisher.name
    column = min(max(stand.middle - len(name) / 2, LEFT), RIGHT - len(name))
    if plinth_line is None:
        canvas.text(column, FLOOR - (32 if stand.finisher.rank == 1 else 18), name)
    else:
        canvas.text(column, FLOOR - _PLINTH + 2 + 9 * plinth_line, name, stand.step.colour)


def _draw_speech(canvas: Canvas, stands: list[_Stand]) -> list[Region]:
    """Draw what is said, if anything is and there is room, and return the place that it takes."""
    speaker = next((stand for stand in stands if stand.finisher.says), None)
    figures = [stand.figure for stand in stands]
    if not speaker or any(_overlap(_BUBBLE, figure) for figure in figures):
        return []
    figure = speaker.figure
    if figure.top < _BUBBLE.bottom:
        tail = (figure.right, _BUBBLE.top + 10)
    else:
        tail = (figure.middle[0], figure.top - 1)
    lines = textwrap.wrap(speaker.finisher.says, SPEECH_WIDTH)
    bubble = _BUBBLE._replace(bottom=min(_BUBBLE.bottom, _BUBBLE.top + 10 * len(lines) + 5))
    draw_bubble(canvas, bubble, lines, tail)
    return [
        Region(min(bubble.left, tail[0]), bubble.top, bubble.right, max(bubble.bottom, tail[1]))
    ]


def _draw_trophy(canvas: Canvas, stands: list[_Stand]) -> list[Region]:
    """Put the trophy in a winner's hand, as sprites, and return the place that it takes."""
    winner = next((stand.figure for stand in stands if stand.pose is Pose.CHEER), None)
    if not winner:
        return []
    trophy, x, y = painting("small_trophy.png"), winner.left - 12, winner.top + 2
    for colour in (GOLD, RAIL, WHITE):
        for down, across in ((0, 0), (0, 16), (16, 0), (16, 16)):
            shape = trophy[down : down + 16, across : across + 16] == colour
            if shape.any() and (colour, across) != (RAIL, 0):
                canvas.sprite(x + across, y + down, shape, colour)
    return [Region(x, y, x + trophy.shape[1], y + len(trophy))]


def _draw_confetti(canvas: Canvas, taken: list[Region], fall: int) -> None:
    """Scatter confetti wherever the air is free. Each piece keeps within its own cell."""
    top, bottom = _SIGN_BOTTOM + 3, _STEPS[1].top - 3
    for x, height, colour in _confetti(bottom - top):
        y = top + (height + fall) % (bottom - top)
        cell = Region(x // 8 * 8, y - 1, x // 8 * 8 + 8, y + 4)
        if not any(_overlap(cell, area) for area in taken):
            slant = 1 if (x + y // 8) % 2 else -1
            canvas.fill(Region(x, y, x + 3, y + 2), colour)
            canvas.fill(Region(x + slant, y + 1, x + slant + 3, y + 3), colour)


@cache
def _confetti(height: int) -> list[tuple[int, int, Colour]]:
    chance, pieces = Random(5), []
    for column in range(1, COLUMNS - 1):
        start = chance.randrange(height)
        for third in range(3):
            y = start + third * height // 3 + chance.randrange(8)
            pieces.append((column * 8 + chance.randint(1, 4), y, chance.choice(_CONFETTI_COLOURS)))
    return pieces


def _overlap(one: Region, other: Region) -> bool:
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom
