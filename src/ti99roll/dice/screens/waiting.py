"""Shows a progress bar over the foot of a screen, while a slow job is done."""

from collections.abc import Callable
from typing import Generic, TypeVar

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Region
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import DIALOG_BOTTOM, DIALOG_TOP, clear_foot, draw_dialog
from ti99roll.dice.screens.drawing.theme import APRON, GOLD
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_Result = TypeVar("_Result")


class ProgressDialog(Screen, Generic[_Result]):
    """Stands over the screen beneath until the job is done, and then hands on its result."""

    help_topic = ""
    _GRACE_FRAMES = 8  # a cached table loads sooner, and the box would only flicker

    def __init__(self, host: Host, job: Job[_Result], then: Callable[[_Result], None]) -> None:
        super().__init__(host)
        self._behind = host.top
        self.rules, self.needs_bitmap = self._behind.rules, self._behind.needs_bitmap
        self._job, self._then = job, then
        self._frames = 0
        self._steps_shown: int | None = None

    @property
    def busy(self) -> bool:
        return True

    def tick(self) -> bool:
        if (result := self._job.result) is not None:
            self.host.close()
            self._then(result)
            return True
        self._frames += 1
        steps = int(self._job.progress * SAFE_WIDTH)
        if self._frames < self._GRACE_FRAMES or steps == self._steps_shown:
            return False
        self._steps_shown = steps
        return True

    def draw(self, canvas: Canvas) -> None:
        self._behind.draw(canvas)
        if self._steps_shown is None:
            canvas.hotspots.clear()
            return
        draw_dialog(canvas, self._job.label.upper())
        track = Region(LEFT * 8, DIALOG_TOP + 37, RIGHT * 8, DIALOG_TOP + 45)
        canvas.bar(track, APRON)
        if self._steps_shown:
            canvas.bar(track._replace(right=(LEFT + self._steps_shown) * 8), GOLD)
        centred_keys(canvas, DIALOG_TOP + 56, "ONE MOMENT.  {ESC} BACK")
        clear_foot(canvas, DIALOG_BOTTOM + 3)  # the screen's own keys do nothing for now

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        else:
            self.host.refuse("one moment, please")


def after_job(host: Host, job: Job[_Result], then: Callable[[_Result], None]) -> None:
    """Do something with a job's result: at once, or after a progress bar."""
    if job.result is None:
        host.open(ProgressDialog(host, job, then))
    else:
        then(job.result)


def with_coach(host: Host, rules: Rules, then: Callable[[Coach], None]) -> None:
    """Do something with a game's coach, after a progress bar if it is still studying."""
    after_job(host, host.services.coaches.job(rules), then)
