"""Shows who is being waited for, and a progress bar, while a slow job is done."""

from collections.abc import Callable
from typing import Generic, TypeVar

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import COLUMNS, Canvas, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face, rival_face
from ti99roll.dice.screens.drawing.parts import SET_BOTTOM, draw_felt, draw_prompt, draw_room
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.words import COMPUTER_NAMES
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job
from ti99roll.system.assets import painting

_Result = TypeVar("_Result")
_RAIL_TOP = 104
_BAR_COLUMN, _STEPS = 3, 26


class ProgressScreen(Screen, Generic[_Result]):
    """Stands in for the screen beneath until the job is done, and then hands on its result."""

    help_topic = ""
    _GRACE_FRAMES = 8  # before the bar appears, so that it does not flicker for a quick job

    def __init__(
        self, host: Host, job: Job[_Result], then: Callable[[_Result], None], rival: str
    ) -> None:
        super().__init__(host)
        self._face = rival_face(rival) if rival else COACH
        words = f"{COMPUTER_NAMES[rival]} IS GETTING READY" if rival else job.label.upper()
        self._who, self._doing = words.replace(" IS ", "\nIS ").splitlines()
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
        steps = int(self._job.progress * _STEPS)
        if self._frames < self._GRACE_FRAMES or steps == self._steps_shown:
            return False
        self._steps_shown = steps
        return True

    def draw(self, canvas: Canvas) -> None:
        if self._steps_shown is None:
            self._behind.draw(canvas)
            canvas.hotspots.clear()
            return
        draw_room(canvas, _RAIL_TOP)
        draw_felt(canvas, _RAIL_TOP, SET_BOTTOM)
        canvas.large_text(COLUMNS // 2, 9, self._who, GOLD)
        canvas.centred(30, self._doing)
        draw_face(canvas, COLUMNS // 2 - 4, _RAIL_TOP - 56, self._face, Pose.CHEER)
        canvas.painting(192, _RAIL_TOP + 5, painting("cup.png"))
        canvas.painting(16, _RAIL_TOP - 14, painting("books.png"))
        canvas.tile(Region(20, 148, 236, 166), BLACK, (2, 1))
        track = Region(_BAR_COLUMN * 8, 152, (_BAR_COLUMN + _STEPS) * 8, 162)
        canvas.bar(track, APRON)
        if self._steps_shown:
            canvas.bar(track._replace(right=track.left + self._steps_shown * 8), GOLD)
        draw_prompt(canvas, "ONE MOMENT.  {ESC} BACK")

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        else:
            self.host.refuse("one moment, please")


def after_job(
    host: Host, job: Job[_Result], then: Callable[[_Result], None], rival: str = ""
) -> None:
    """Do something with a job's result: at once, or after a progress bar.

    `rival` is the level of the computer player for whom the job is done, if it is not the coach.
    """
    if job.result is None:
        host.open(ProgressScreen(host, job, then, rival))
    else:
        then(job.result)


def with_coach(host: Host, rules: Rules, then: Callable[[Coach], None], rival: str = "") -> None:
    """Do something with a game's coach, after a progress bar if it is still studying."""
    after_job(host, host.services.coaches.job(rules), then, rival)
