"""All that differs between the cartridge's look and that of 1983."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.machine.chips.vdp import Vdp

if TYPE_CHECKING:  # the table is kept out of start-up
    from ti99roll.dice.screens.scene.scene import Scene, Touches

# Where a die's pips lie, in steps across and down from its middle.
PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}


class Edition(ABC):
    """It holds the picture that is being drawn, and brings that to the video chip."""

    @abstractmethod
    def new_canvas(self) -> Canvas: ...

    @abstractmethod
    def draw_table(self, scene: "Scene", touches: "Touches") -> None:
        """On the latest canvas."""

    @abstractmethod
    def show(self, vdp: Vdp) -> None: ...

    @property
    def loses_pointer(self) -> bool:
        """Whether the television cuts the table's pointer off."""
        return False

    # A slow edition is seen to draw, a little in each frame.

    is_slow = False

    @property
    def is_behind(self) -> bool:
        return False

    def catch_up(self, pace: float) -> None:  # noqa: B027 - a quick one is never behind
        """One frame's work. The pace multiplies the time taken, so at 0 it is all done."""
