"""Boxes that stand over another screen: a question, and the wait for the coach."""

from collections.abc import Callable

from ti99roll.coach.advice import Coach
from ti99roll.console.colours import Colour
from ti99roll.console.keyboard import Key
from ti99roll.rules.variants import Rules
from ti99roll.screens import sounds
from ti99roll.screens.drawing.canvas import Canvas, Cells
from ti99roll.screens.drawing.font import COMPACT, PLAIN
from ti99roll.screens.drawing.parts import RAINBOW, draw_box, draw_footer, keyed_text
from ti99roll.screens.jobs import Job
from ti99roll.screens.screen import Host, Screen

_BOX = Cells(1, 8, 30, 10)


class Dialog(Screen):
    help_topic = ""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._behind = host.top

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    def _draw_frame(self, canvas: Canvas, title: str, footer: str) -> None:
        self._behind.draw(canvas)
        canvas.font = PLAIN
        draw_box(canvas, _BOX, Colour.WHITE)
        canvas.centred(_BOX.row + 2, title, Colour.BLACK)
        draw_footer(canvas, footer)


class Question(Dialog):
    def __init__(self, host: Host, lines: tuple[str, str, str], on_yes: Callable[[], None]) -> None:
        super().__init__(host)
        self._lines, self._on_yes = lines, on_yes

    def draw(self, canvas: Canvas) -> None:
        question, *details = self._lines
        self._draw_frame(canvas, question, "PRESS Y OR N")
        for row, detail in enumerate(details, start=_BOX.row + 4):
            canvas.centred(row, detail, Colour.BLACK, COMPACT)
        row = _BOX.row + 7
        for column, answer in ((18, "{N} NO"), (8, "{Y} YES")):
            canvas.panel(Cells(column - 1, row, 7, 1), Colour.BLACK, margin=3)
            keyed_text(canvas, column, row, answer, (Colour.WHITE, Colour.CYAN))

    def press(self, code: int) -> None:
        if code == ord("Y"):
            self.host.play(sounds.BEEP)
            self.host.close()
            self._on_yes()
        elif code in (ord("N"), Key.BACK):
            self.host.close()
        else:
            self.host.refuse("Y for yes, N for no")


class CoachWait(Dialog):
    _STEPS = 24
    _GRACE_FRAMES = 8  # a cached table loads sooner, and the box would only flicker

    def __init__(self, host: Host, job: Job[Coach], then: Callable[[Coach], None]) -> None:
        super().__init__(host)
        self._job, self._then = job, then
        self._frames = 0
        self._steps_shown: int | None = None

    @property
    def busy(self) -> bool:
        return True

    def tick(self) -> bool:
        if coach := self._job.result:
            self.host.close()
            self._then(coach)
            return True
        self._frames += 1
        steps = int(self._job.progress * self._STEPS)
        if self._frames < self._GRACE_FRAMES or steps == self._steps_shown:
            return False
        self._steps_shown = steps
        return True

    def draw(self, canvas: Canvas) -> None:
        if self._steps_shown is None:
            self._behind.draw(canvas)
            canvas.hotspots.clear()
            return
        self._draw_frame(canvas, "THE COACH IS STUDYING", "{F9} BACK")
        canvas.centred(_BOX.row + 7, "ONCE FOR EACH KIND OF GAME", Colour.DARK_BLUE)
        top = (_BOX.row + 4) * 8
        canvas.fill_lines(4, self._STEPS, top - 2, top + 14, Colour.BLACK)
        for step in range(self._steps_shown):
            colour = RAINBOW[step * len(RAINBOW) // self._STEPS]
            canvas.fill_lines(4 + step, 1, top, top + 12, colour)

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        else:
            self.host.refuse("one moment, please")


def with_coach(host: Host, rules: Rules, then: Callable[[Coach], None]) -> None:
    """Do something that needs the coach: at once, or after a progress bar."""
    job = host.coach(rules)
    if coach := job.result:
        then(coach)
    else:
        host.open(CoachWait(host, job, then))
