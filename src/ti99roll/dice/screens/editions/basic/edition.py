"""A 1983 edition: one CALL HCHAR after another, so that its cells are seen to come."""

from collections import deque

from ti99roll.basic.effects.display import SPACE, Display
from ti99roll.dice.screens.drawing.theme import Theme
from ti99roll.dice.screens.editions.basic.cells import Cells, Place
from ti99roll.dice.screens.editions.basic.characters import define_characters
from ti99roll.dice.screens.editions.basic.table import draw_table
from ti99roll.dice.screens.editions.edition import Edition
from ti99roll.dice.screens.scene.scene import Scene, Touches
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.machine.knobs import Knobs

_CELLS_A_FRAME = 4  # a dozen times what the console managed, which would try anyone's patience
_BLANKS_A_CELL = 8  # blanks go quickly, since one statement can repeat them
_TIP_OF_ARROW = 5  # the dot, when it stands in column 0


class BasicEdition(Edition):
    is_slow = True

    def __init__(self, theme: Theme, knobs: Knobs, is_british: bool) -> None:
        self._theme, self._knobs, self._is_british = theme, knobs, is_british
        self._display = Display()
        define_characters(self._display, theme.ground)
        self._canvas = Cells(theme)
        self._shown: dict[Place, int] = {}  # the cells that are not blank
        self._to_do: deque[Place] | None = None  # until the canvas has been compared with them

    def new_canvas(self) -> Cells:
        self._canvas, self._to_do = Cells(self._theme), None
        return self._canvas

    def draw_table(self, scene: Scene, touches: Touches) -> None:
        draw_table(self._canvas, scene, touches, self._is_british, self.loses_pointer)

    def show(self, vdp: Vdp) -> None:
        self._display.show(vdp)

    @property
    def loses_pointer(self) -> bool:
        return self._knobs.tuning.visible.left >= _TIP_OF_ARROW

    @property
    def is_behind(self) -> bool:
        return bool(self._differences())

    def catch_up(self, pace: float) -> None:
        to_do, time = self._differences(), 0.0
        while to_do and time < _CELLS_A_FRAME:
            column, row = place = to_do.popleft()
            code = self._shown[place] = self._canvas.codes.get(place, SPACE)
            self._display.hchar(row + 1, column + 1, code)
            if code == SPACE:
                del self._shown[place]
            time += pace / _BLANKS_A_CELL if code == SPACE else pace

    def _differences(self) -> deque[Place]:
        """What must be rubbed out, and then the rest in the canvas's own order."""
        if self._to_do is None:
            codes, shown = self._canvas.codes, self._shown
            self._to_do = deque(place for place in shown if place not in codes)
            self._to_do += (place for place in codes if shown.get(place, SPACE) != codes[place])
        return self._to_do
