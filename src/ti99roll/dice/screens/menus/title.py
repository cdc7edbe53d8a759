"""The title screen, on which a cup throws four dice while the rivals look on."""

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import COLUMNS, Canvas
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.parts import CLICK_ANYWHERE, draw_backdrop
from ti99roll.dice.screens.drawing.theme import GOLD
from ti99roll.dice.screens.stack import Host, Screen, Script
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import HEIGHT
from ti99roll.system.assets import painting, pictures

_CREDIT = "AFTER TOM KROHN & PEWTERWARE"
_IDLE_SECONDS = 30  # before the demonstration
_TABLE_TOP = 96
_CUP_Y, _MOUTH_COLUMN = 103, 10
_DIE_WIDTH = 32
# The column and the line where each die comes to rest. The farthest is thrown first.
_LANDINGS = ((25, 103), (20, 110), (15, 103), (10, 110))
_BOUNCE = (0, 3, 4, 3, 0, 1, 0)
_FRAMES_A_STEP = 2
# Each rival's column, and its pose when so many dice have landed.
_CALM, _GLAD, _GLUM, _CHEER = Pose.CALM, Pose.GLAD, Pose.GLUM, Pose.CHEER
_RIVALS = {
    "bitsy": (2, (_CALM, _GLAD, _CALM, _GLAD, _CHEER)),
    "chip": (10, (_CALM, _CALM, _GLAD, _CALM, _GLAD)),
    "tex": (17, (_CALM, _CALM, _CALM, _GLAD, _GLAD)),
    "ace": (24, (_CALM, _CALM, _GLUM, _GLUM, _GLAD)),
}
_SPARKS = ((10, 52, GOLD), (242, 68, GOLD))


class Title(Screen):
    """The first screen, which any key leaves for the selection list."""

    needs_bitmap = True
    shows_marks = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._landed = 0
        self._flying: tuple[int, int, int] | None = None  # a die's column, line and picture
        self._idle_frames = self._showings = 0
        self._is_demonstrating = False

    def reveal(self) -> None:
        if not self._is_demonstrating:  # an empty room is not played to again and again
            self.host.play(sounds.title_tune())
            self.animation.start(self._throw())
        self._idle_frames, self._is_demonstrating = 0, False

    def tick(self) -> bool:
        self._idle_frames += 1
        if self._idle_frames < _IDLE_SECONDS * self.host.knobs.tuning.standard.frame_rate:
            return super().tick()
        from ti99roll.dice.screens.table.demonstration import Demonstration  # kept out of start-up

        self.host.open(Demonstration(self.host, self._showings))
        self._showings += 1
        self._is_demonstrating = True
        return True

    def _throw(self) -> Script:
        self._landed, self._flying = 0, None
        for number, (end, y) in enumerate(_LANDINGS):
            yield 12
            for column in range(_MOUTH_COLUMN, end):
                gone = (column - _MOUTH_COLUMN) / (end - _MOUTH_COLUMN)
                line = round(_CUP_Y + 8 + (y - _CUP_Y - 8) * gone)
                self._flying = column, line, column // 2 % len(_LANDINGS)
                yield _FRAMES_A_STEP
            for height in _BOUNCE:
                self._flying = end, y - height // 2, number
                yield _FRAMES_A_STEP
            self._landed, self._flying = number + 1, None

    def press(self, code: int) -> None:
        # The rest of the cartridge loads only now, so that the first picture comes sooner.
        from ti99roll.dice.screens.menus.selection import SelectionList

        self._idle_frames = 0
        if code != Key.BACK:
            self.host.play(sounds.BEEP)
            self.host.open(SelectionList(self.host))

    def draw(self, canvas: Canvas) -> None:
        draw_backdrop(canvas, HEIGHT)
        canvas.painting(0, 7, painting("title/logo.png"))
        self._draw_rivals(canvas)
        canvas.painting(0, _TABLE_TOP, painting("title/table.png"))
        canvas.painting(24, _CUP_Y, painting("title/cup.png"))
        for number, (column, y) in enumerate(_LANDINGS[: self._landed]):
            _draw_die(canvas, column, y, number)
        if self._flying:
            _draw_die(canvas, *self._flying)
        canvas.text(9.5, 163, "PRESS ANY KEY")
        canvas.text((COLUMNS - len(_CREDIT)) / 2, 181, _CREDIT, Colour.LIGHT_BLUE)
        canvas.hotspots.append(CLICK_ANYWHERE)

    def _draw_rivals(self, canvas: Canvas) -> None:
        for face, (column, poses) in _RIVALS.items():
            pose = poses[self._landed]
            draw_face(canvas, column - (pose is _CHEER), _TABLE_TOP - 46, face, pose)
        for x, y, colour in _SPARKS if self._landed == len(_LANDINGS) else ():
            canvas.sprite(x, y, pictures("sprites.txt")["spark"], colour)


def _draw_die(canvas: Canvas, column: int, y: int, number: int) -> None:
    left = number * _DIE_WIDTH
    canvas.painting(column * 8, y, painting("title/dice.png")[:, left : left + _DIE_WIDTH])
