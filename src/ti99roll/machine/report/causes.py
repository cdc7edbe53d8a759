"""Groups all the losses of a run by their causes, and keeps the screen that best shows each."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ti99roll.machine.chips.registers import WIDTH
from ti99roll.machine.chips.vdp import Vdp, edge_sprites_of, load_dump
from ti99roll.machine.losses import COLUMNS, ROWS, Plane, Still
from ti99roll.machine.television.standards import Indices, Rect, dots_on_view

_SECONDS_TO_STAY = 1  # a sprite that keeps its distance from the edge for so long is not crossing
_FASTEST = 8  # dots a frame, of a sprite in Extended BASIC
_A_GLIMPSE = 0.01  # seconds: what a screen counts for if it is gone before a frame has passed


class Kind(Enum):
    DRAWING = auto()
    BACKGROUND = auto()  # cells that have nothing but the screen's commonest colour
    STAYING_SPRITE = auto()
    CROSSING_SPRITES = auto()


class Culprit(NamedTuple):
    """Identifies a cause: a BASIC line or a sprite, or with neither the colour that was drawn."""

    kind: Kind
    line: int | None = None
    source: str = ""  # the line's text, since one program may run another
    colour: int | None = None
    sprite: int | None = None  # from 1


class _Loss(NamedTuple):
    """What one culprit loses on one screen."""

    cells: frozenset[tuple[int, int]]
    dots: int

    @property
    def boxes(self) -> list[Rect]:
        return [Rect(column * 8, row * 8, 8, 8) for row, column in self.cells]


@dataclass
class Cause:
    """Everything that one culprit lost."""

    culprit: Culprit
    first: float  # in seconds
    still: Still  # the screen that shows it best
    boxes: list[Rect]  # where to look on that screen
    weight: float = 0  # of that screen: the more dots, and the longer it stood, the better
    losses: dict[Culprit, _Loss] = field(default_factory=dict)  # all those of that screen
    times: int = 0
    cells: set[tuple[int, int]] = field(default_factory=set)  # rows and columns, from 1
    sprites: set[int] = field(default_factory=set)


@dataclass
class _Visit:
    """One sprite's time at the edge."""

    first: float
    still: Still
    box: Rect
    dots: int  # that are hidden on that screen
    left: int
    has_not_moved_since: float
    before: Still | None  # the screen before it came
    has_stayed: bool = False

    def was_put_there(self, number: int) -> bool:
        """Tell whether it has stood still ever since it appeared, or jumped, at the edge."""
        vdp = Vdp()
        if self.before:
            load_dump(vdp, self.before.dump)
        has_slid_in = any(
            found.number + 1 == number
            and (found.left - self.left + _FASTEST) % WIDTH <= 2 * _FASTEST
            for found in edge_sprites_of(vdp, WIDTH, WIDTH)
        )
        return self.has_not_moved_since == self.first and not has_slid_in


def background_of(picture: Indices) -> int:
    """Return a picture's commonest colour, judged by a sample of its dots."""
    return int(np.bincount(picture[::3, ::3].ravel()).argmax())


class Causes:
    """Collects the causes from each screen of a run. It keeps no more for a longer run."""

    def __init__(self, source_of: Callable[[int], str]) -> None:
        self._source_of = source_of
        self._causes: dict[Culprit, Cause] = {}
        self._still: Still | None = None
        self._plane: Plane | None = None
        self._seconds_of_plane = 0.0
        self._losses: dict[Culprit, _Loss] = {}  # of that plane
        self._visits: dict[int, _Visit] = {}  # by sprite
        self._sprites: dict[int, tuple[Rect, int]] = {}  # those at the edge now

    def see(self, still: Still, plane: Plane, vdp: Vdp) -> None:
        self._note_staying_sprites(still.seconds)
        if plane is not self._plane:
            self._weigh_plane()
            self._begin_plane(still, plane)
        self._follow_sprites(still, vdp)
        self._still = still

    def linger(self, seconds: float) -> None:
        """Note that the present screen stands for this long, in a frame or in a wait for a key."""
        self._seconds_of_plane += seconds

    def finish(self, seconds: float) -> list[Cause]:
        """End the run at this time, and return its causes, the earliest first."""
        self._note_staying_sprites(seconds)
        self._weigh_plane()
        for number, visit in list(self._visits.items()):
            visit.has_stayed |= visit.was_put_there(number)  # the run ended too soon to time it
            self._end_visit(number)
        self._share_screens()
        return sorted(self._causes.values(), key=lambda cause: cause.first)

    def _cause(self, culprit: Culprit, first: float, still: Still) -> Cause:
        cause = self._causes.setdefault(culprit, Cause(culprit, first, still, []))
        cause.first = min(cause.first, first)
        return cause

    # Cells

    def _begin_plane(self, still: Still, plane: Plane) -> None:
        losses = self._losses_of(plane)
        for culprit, loss in losses.items():
            cause = self._cause(culprit, still.seconds, still)
            cause.cells.update((row + 1, column + 1) for row, column in loss.cells)
            before = self._losses.get(culprit)
            # A drawing that only grows or shrinks is not lost anew, but one that has moved is.
            cause.times += before is None or before.cells.isdisjoint(loss.cells)
        self._plane, self._seconds_of_plane, self._losses = plane, 0, losses

    def _weigh_plane(self) -> None:
        """Give the screen that is ending to each cause that it shows better than any before."""
        for culprit, loss in self._losses.items():
            cause = self._causes[culprit]
            weight = loss.dots * (self._seconds_of_plane + _A_GLIMPSE)
            if self._still and weight > cause.weight:
                cause.still, cause.weight = self._still, weight
                cause.boxes, cause.losses = loss.boxes, self._losses

    def _share_screens(self) -> None:
        """Let one screen stand for every cause that loses as much there as on its own."""
        hosts = sorted(self._causes.values(), key=lambda cause: -len(cause.losses))
        waiting = {cause.culprit: cause for cause in hosts}
        for host in hosts:
            if waiting.pop(host.culprit, None):
                for culprit, loss in host.losses.items():
                    guest = waiting.get(culprit)
                    if guest and loss.dots >= guest.losses[culprit].dots:
                        guest.still, guest.boxes = host.still, loss.boxes
                        del waiting[culprit]

    def _losses_of(self, plane: Plane) -> dict[Culprit, _Loss]:
        if not plane.losing:
            return {}
        rows, columns = np.array(list(plane.losing)).T
        cells = plane.dots.reshape(ROWS, 8, COLUMNS, 8)[rows, :, columns]
        left, _, right, _ = dots_on_view(plane.tuning)
        xs = columns[:, np.newaxis, np.newaxis] * 8 + np.arange(8)
        is_lost = (cells != plane.backdrop) & ((xs < left) | (xs >= right))
        is_drawn = is_lost & (cells != background_of(plane.dots))
        colour = int(np.bincount(cells[is_drawn], minlength=1).argmax())

        places: dict[tuple[int | None, bool], dict[tuple[int, int], int]] = {}
        counts = zip(is_lost.sum((1, 2)).tolist(), is_drawn.any((1, 2)).tolist(), strict=True)
        for (cell, line), (dots, is_drawing) in zip(plane.losing.items(), counts, strict=True):
            places.setdefault((line, is_drawing), {})[cell] = dots
        losses = {}
        for (line, is_drawing), dots_of_cell in places.items():
            culprit = Culprit(
                Kind.DRAWING if is_drawing else Kind.BACKGROUND,
                line,
                source=self._source_of(line) if line else "",
                colour=colour if is_drawing and not line else None,
            )
            losses[culprit] = _Loss(frozenset(dots_of_cell), sum(dots_of_cell.values()))
        return losses

    # Sprites

    def _follow_sprites(self, still: Still, vdp: Vdp) -> None:
        left, _, right, _ = dots_on_view(still.tuning)
        self._sprites = {
            found.number + 1: (Rect(found.left, found.top, found.size, found.size), found.dots)
            for found in edge_sprites_of(vdp, left, right)
        }
        for number in self._visits.keys() - self._sprites.keys():
            self._end_visit(number)
        for number, (box, dots) in self._sprites.items():
            now = still.seconds
            visit = self._visits.setdefault(
                number, _Visit(now, still, box, dots, box.left, now, self._still)
            )
            if box.left != visit.left:
                visit.left, visit.has_not_moved_since = box.left, now
            if dots > visit.dots and not visit.has_stayed:
                visit.still, visit.box, visit.dots = still, box, dots

    def _note_staying_sprites(self, now: float) -> None:
        for number, visit in self._visits.items():
            is_staying = now - visit.has_not_moved_since >= _SECONDS_TO_STAY
            if is_staying and self._still and not visit.has_stayed:
                visit.has_stayed, visit.still = True, self._still
                visit.box, visit.dots = self._sprites[number]

    def _end_visit(self, number: int) -> None:
        visit = self._visits.pop(number)
        staying, crossing = Culprit(Kind.STAYING_SPRITE, sprite=number), Kind.CROSSING_SPRITES
        culprit = staying if visit.has_stayed else Culprit(crossing)
        cause = self._cause(culprit, visit.first, visit.still)
        cause.times += 1
        cause.sprites.add(number)
        if visit.dots > cause.weight:
            cause.still, cause.boxes, cause.weight = visit.still, [visit.box], visit.dots
