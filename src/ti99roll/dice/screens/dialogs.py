"""Pages that stand in for another screen's: a question, and the wait for slow work."""

from collections.abc import Callable
from typing import Generic, TypeVar

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.parts import (
    PAGE,
    PAGE_BOTTOM,
    draw_button,
    draw_prompt,
    draw_rainbow,
)
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, RAINBOW, WHITE
from ti99roll.dice.screens.edition_1983 import pages
from ti99roll.dice.screens.edition_1983.page import Page
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_BOX = Cells(1, 5, 30, 12)

_Result = TypeVar("_Result")


class Dialog(Screen):
    help_topic = ""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._behind = host.top

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    @property
    def is_in_cells(self) -> bool:
        return self._behind.is_in_cells

    def _draw_frame(self, canvas: Canvas, title: str, prompt: str) -> None:
        self._behind.draw(canvas)
        canvas.sprites.clear()
        canvas.panel(PAGE.column, PAGE.width, PAGE.row * 8, PAGE_BOTTOM, BLACK)
        canvas.hotspots.clear()
        for y in (_BOX.row * 8, _BOX.bottom * 8):
            draw_rainbow(canvas, y, y + 3)
        canvas.centred(_BOX.row + 2, title, GOLD)
        draw_prompt(canvas, prompt)


class Question(Dialog):
    def __init__(self, host: Host, lines: tuple[str, str, str], on_yes: Callable[[], None]) -> None:
        super().__init__(host)
        self._lines, self._on_yes = lines, on_yes

    def draw(self, canvas: Canvas) -> None:
        question, *details = self._lines
        self._draw_frame(canvas, question, "PRESS Y OR N")
        for number, detail in enumerate(details):
            canvas.centred(_BOX.row + 4 + 2 * number, detail, WHITE, thin=True)
        for column, answer in ((17, "N  NO"), (6, "Y  YES")):
            button = Cells(column, _BOX.row + 9, 9)
            draw_button(canvas, button, answer, WHITE)
            canvas.hotspots.append(Hotspot(button, ord(answer[0])))

    def draw_cells(self, page: Page) -> None:
        self._behind.draw_cells(page)
        pages.draw_notice(page, self._lines, "{Y} YES   {N} NO")
        page.hotspots.reverse()  # so that the joystick starts on NO

    def press(self, code: int) -> None:
        if code == ord("Y"):
            self.host.play(sounds.BEEP)
            self.host.close()
            self._on_yes()
        elif code in (ord("N"), Key.BACK):
            self.host.close()
        else:
            self.host.refuse("Y for yes, N for no")


class Wait(Dialog, Generic[_Result]):
    _STEPS = 24
    _GRACE_FRAMES = 8  # a cached table loads sooner, and the box would only flicker

    def __init__(
        self, host: Host, job: Job[_Result], detail: str, then: Callable[[_Result], None]
    ) -> None:
        super().__init__(host)
        self._job, self._detail, self._then = job, detail, then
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
        self._draw_frame(canvas, self._job.label.upper(), "{F9} BACK")
        canvas.centred(_BOX.row + 9, self._detail, WHITE, thin=True)
        top = (_BOX.row + 5) * 8
        canvas.fill_lines(4, self._STEPS, top + 5, top + 7, canvas.theme.dim)
        for step in range(self._steps_shown):
            colour = RAINBOW[step * len(RAINBOW) // self._STEPS]
            canvas.fill_lines(4 + step, 1, top, top + 12, colour)

    def draw_cells(self, page: Page) -> None:
        self._behind.draw_cells(page)
        page.hotspots.clear()
        if self._steps_shown is not None:
            pages.draw_notice(page, [self._job.label], "{F9} BACK")
            pages.draw_progress(page, self._steps_shown, self._STEPS)

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        else:
            self.host.refuse("one moment, please")


def after_job(host: Host, job: Job[_Result], detail: str, then: Callable[[_Result], None]) -> None:
    """Do something with a job's result: at once, or after a progress bar."""
    if job.result is None:
        host.open(Wait(host, job, detail, then))
    else:
        then(job.result)


def with_coach(host: Host, rules: Rules, then: Callable[[Coach], None]) -> None:
    after_job(host, host.services.coaches.job(rules), "ONCE FOR EACH KIND OF GAME", then)
