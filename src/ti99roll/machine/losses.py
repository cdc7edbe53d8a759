"""Watches every frame of a run for dots that overscan hides."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypedDict

import numpy as np

from ti99roll.machine.chips.vdp import Vdp, dump_of, plane_of
from ti99roll.machine.machine import Machine
from ti99roll.machine.television.standards import Indices, Tuning, lost_dots, with_overscan
from ti99roll.machine.television.television import backdrop_of

ROWS, COLUMNS = 24, 32


class LostCell(TypedDict):
    """A cell that lost dots, and when it first did. Rows and columns count from 1."""

    row: int
    column: int
    frame: int  # how many had passed
    line: int | None  # of the BASIC program


class Still(NamedTuple):
    """A screen of the run, with all that is needed to draw it again."""

    frame: int
    seconds: float
    dump: bytes
    tuning: Tuning


class Plane(NamedTuple):
    """A screen without its sprites, and which of its cells lose dots."""

    dots: Indices
    backdrop: int
    tuning: Tuning
    lines: list[int]  # of BASIC, for each cell
    losing: dict[tuple[int, int], int | None]  # by row and column from 0: the line that drew it


class LossWatch:
    """Looks at a machine after every frame and key, and keeps each cell that has lost dots."""

    def __init__(
        self,
        machine: Machine,
        always_overscans: bool = False,
        on_change: Callable[[Still, Plane, Vdp], None] = lambda still, plane, vdp: None,
    ) -> None:
        """With `always_overscans`, a British set stands in while the machine's hides nothing.

        `on_change` is told of each new screen. Its `Plane` is a new object only if that differs.
        """
        self._machine, self._always_overscans = machine, always_overscans
        self.frames, self.seconds = 0, 0.0
        self._on_change = on_change
        self._cells: dict[tuple[int, int], LostCell] = {}
        self.last_still: Still | None = None
        self._plane: Plane | None = None
        machine.watchers.append(self.look)
        self.look()

    @property
    def tuning(self) -> Tuning:
        """The set by which the present frame is judged."""
        tuning = self._machine.knobs.tuning
        return with_overscan(tuning) if self._always_overscans else tuning

    def ever_lost(self) -> list[LostCell]:
        """Return each cell that has lost dots, in the order in which they first did."""
        self.look()
        return [cell.copy() for cell in self._cells.values()]

    def look(self, seconds: float = 0) -> None:
        """Look at the screen, after a frame of so many seconds, or with 0 between two frames."""
        if seconds:
            self.frames += 1
            self.seconds += seconds
        tuning = self.tuning
        if not tuning.overscan:
            return
        vdp, lines, plane = self._machine.vdp, self._machine.cell_lines, self._plane
        dump = dump_of(vdp)
        if plane and (plane.tuning != tuning or plane.lines != lines):
            plane = None
        if plane and self.last_still and dump == self.last_still.dump:
            return
        dots, backdrop = plane_of(vdp), backdrop_of(vdp)
        if not (plane and plane.backdrop == backdrop and np.array_equal(plane.dots, dots)):
            plane = self._examine(dots, backdrop, tuning, lines)
        self.last_still, self._plane = Still(self.frames, self.seconds, dump, tuning), plane
        self._on_change(self.last_still, plane, vdp)

    def _examine(self, dots: Indices, backdrop: int, tuning: Tuning, lines: Sequence[int]) -> Plane:
        eights = lost_dots(dots, backdrop, tuning).view(np.uint64)  # a cell's line is one number
        losing = {}
        for row, column in np.argwhere(eights.reshape(ROWS, 8, COLUMNS).any(axis=1)).tolist():
            line = lines[row * COLUMNS + column] if lines else 0
            losing[row, column] = line or None
            if (row, column) not in self._cells:
                self._cells[row, column] = LostCell(
                    row=row + 1, column=column + 1, frame=self.frames, line=line or None
                )
        return Plane(dots, backdrop, tuning, list(lines), losing)
