"""What stands over the foot of another screen, leaving its dice in view: a question, or a wait."""

from collections.abc import Callable
from typing import Generic, TypeVar

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import (
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    THIN,
    Area,
    Canvas,
    Hotspot,
)
from ti99roll.dice.screens.drawing.key_text import centred_keys
from ti99roll.dice.screens.drawing.parts import CARD_BOTTOM, clear_of_entries
from ti99roll.dice.screens.drawing.theme import BLACK, RED, WHITE
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import HEIGHT
from ti99roll.machine.jobs import Job

_BOTTOM_OF_THREE_CARDS = 149
_HEADING_Y, _DETAIL_Y, _ANSWER_Y = 153, 165, 181
_BUTTON = 13  # columns

_Result = TypeVar("_Result")


class Dialog(Screen):
    help_topic = ""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._behind = host.top
        self.rules, self.needs_bitmap = self._behind.rules, self._behind.needs_bitmap

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    def _draw_behind(self, canvas: Canvas, heading: str) -> None:
        """With no heading, there is nothing yet to stand over it."""
        self._behind.draw(canvas)
        if heading:
            top = (
                _BOTTOM_OF_THREE_CARDS
                if self.rules and self.rules.has_several_cards
                else CARD_BOTTOM
            )
            canvas.clear_below(_BOTTOM_OF_THREE_CARDS)
            canvas.fill(Area.band(clear_of_entries(top, canvas.hotspots), HEIGHT), BLACK)
            canvas.centred(_HEADING_Y, heading)
        canvas.hotspots.clear()


class Question(Dialog):
    def __init__(
        self,
        host: Host,
        question: str,
        detail: str,
        answers: tuple[str, str],
        on_yes: Callable[[], None],
    ) -> None:
        """The answers say what Y and N will do."""
        super().__init__(host)
        self._question, self._detail, self._on_yes = question, detail, on_yes
        self._answers = dict(zip("YN", answers, strict=True))

    def draw(self, canvas: Canvas) -> None:
        self._draw_behind(canvas, self._question)
        canvas.centred(_DETAIL_Y, self._detail, THIN)
        for key, column in zip("YN", (LEFT, RIGHT - _BUTTON), strict=True):
            button, words = Area.of_line(column, _ANSWER_Y, _BUTTON), f"{key} {self._answers[key]}"
            canvas.fill(button.widened(2), WHITE)
            canvas.text(column + (_BUTTON - len(words)) // 2, _ANSWER_Y, words)
            canvas.hotspots.append(Hotspot(button.widened(2), ord(key), is_home=key == "N"))

    def press(self, code: int) -> None:
        if code == ord("Y"):
            self.host.play(sounds.BEEP)
            self.host.close()
            self._on_yes()
        elif code in (ord("N"), Key.BACK):
            self.host.close()
        else:
            self.host.refuse("Y: {Y}. N: {N}".format(**self._answers))


class Wait(Dialog, Generic[_Result]):
    _GRACE_FRAMES = 8  # a cached table loads sooner, and the box would only flicker

    def __init__(self, host: Host, job: Job[_Result], then: Callable[[_Result], None]) -> None:
        super().__init__(host)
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
        self._draw_behind(canvas, "" if self._steps_shown is None else self._job.label.upper())
        if self._steps_shown is None:
            return
        track = Area(LEFT * 8, 168, RIGHT * 8, 174)
        canvas.bar(track, WHITE)
        if self._steps_shown:
            canvas.bar(track._replace(right=(LEFT + self._steps_shown) * 8), RED)
        centred_keys(canvas, _ANSWER_Y, "ONE MOMENT.  {F9} BACK")

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        else:
            self.host.refuse("one moment, please")


def after_job(host: Host, job: Job[_Result], then: Callable[[_Result], None]) -> None:
    """Do something with a job's result: at once, or after a progress bar."""
    if job.result is None:
        host.open(Wait(host, job, then))
    else:
        then(job.result)


def with_coach(host: Host, rules: Rules, then: Callable[[Coach], None]) -> None:
    after_job(host, host.services.coaches.job(rules), then)
