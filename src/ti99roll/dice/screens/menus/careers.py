"""Each player's figures in one game."""

from ti99roll.dice.coach.review import mistakes_by_seat
from ti99roll.dice.rules.records import Career, Result
from ti99roll.dice.rules.trend import FEWEST_GAMES, Trend
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas
from ti99roll.dice.screens.drawing.chart import draw_bars
from ti99roll.dice.screens.drawing.font import HIGH
from ti99roll.dice.screens.drawing.parts import draw_figures, draw_page, draw_prompt
from ti99roll.dice.screens.drawing.theme import BAD, GOLD, GOOD, WHITE
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.lessons.practice import open_practice
from ti99roll.dice.screens.names import spell_name
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_CHART_AXIS, _CHART_LINES = 164, 48


class Careers(Screen):
    """It opens at once. Games that the coach has not yet reviewed are caught up behind it."""

    help_topic = "records"

    def __init__(self, host: Host, rules: Rules, names: list[str]) -> None:
        super().__init__(host)
        self._rules, self._names = rules, names
        self._library = host.services.library
        self._player = 0
        self._career: Career | None = None
        self._backlog = self._library.unreviewed(rules.id, 1)
        self._job: Job[list[float]] | None = None

    def reveal(self) -> None:
        self._career = self.host.services.records.career(self._rules.id, self._names[self._player])

    def press(self, code: int) -> None:
        step = (POINTER_STEPS | SIDEWAYS_STEPS).get(code)
        if code in (Key.BACK, Key.ENTER):
            self.host.close()
        elif code == ord("P"):
            open_practice(self.host, self._rules, self._names[self._player])
        elif step:
            self._player = (self._player + step) % len(self._names)
            self.reveal()
        else:
            self.host.refuse("arrows change the player")

    @property
    def busy(self) -> bool:
        return bool(self._backlog)

    def tick(self) -> bool:
        services = self.host.services
        if not self._backlog or not (coach := services.coaches.job(self._rules).result):
            return False
        if self._job is None:
            if not (saved := self._library.open(self._backlog[0])):
                return self._take_next()
            self._job = Job("Reviewing", lambda _: mistakes_by_seat(saved.match, coach))
            services.hardware.launch(self._job)
        if (mistakes := self._job.result) is None:
            return False
        return self._take_next(self._library.save_mistakes(self._backlog[0].ticket, mistakes))

    def _take_next(self, can_go_on: bool = True) -> bool:
        self._backlog = self._library.unreviewed(self._rules.id, 1) if can_go_on else []
        self._job = None
        self.reveal()
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, spell_name(self._names[self._player]), self._rules.name.upper())
        others = "{→} NEXT " if len(self._names) > 1 else ""
        draw_prompt(canvas, f"{{P}} PRACTICE {others}{{F9}} BACK")
        if not (career := self._career):
            return
        mistakes = "-" if career.mistakes is None else f"{career.mistakes:.1f}"
        figures = {
            "GAMES PLAYED": str(career.games),
            "WINS": str(career.wins),
            "BEST SCORE": str(career.best),
            "MEAN SCORE": f"{career.mean:.1f}",
            "YAHTZEES": str(career.yahtzees),
            "MEAN LOST TO MISTAKES": mistakes,
        }
        draw_figures(canvas, figures)
        if self._backlog:
            canvas.centred(11, "THE COACH IS CATCHING UP", GOLD, thin=True)
        else:
            _draw_trend(canvas, career.trend)
        _draw_recent(canvas, career.recent)


def _draw_trend(canvas: Canvas, trend: Trend | None) -> None:
    """Under the mistakes: their mean in earlier and in later games."""
    if trend:
        ink = {"improving": GOOD, "steady": WHITE, "slipping": BAD}[trend.verdict]
        words = "NO CLEAR TREND" if trend.verdict == "steady" else trend.verdict.upper()
        canvas.text(LEFT, 11, words, ink, drop=HIGH)
        canvas.text_before(RIGHT, 11, f"{trend.earlier:.1f} → {trend.later:.1f}", ink, drop=HIGH)
    else:
        words = f"TREND NEEDS {FEWEST_GAMES} UNAIDED GAMES"
        canvas.text(LEFT, 11, words, canvas.theme.dim, thin=True, drop=HIGH)


def _draw_recent(canvas: Canvas, recent: list[Result]) -> None:
    highest = max(1, *(result.total for result in recent))
    canvas.text(LEFT, 13, "RECENT", GOOD)
    if any(result.assisted for result in recent):
        canvas.text(LEFT + 7, 13, "A:ASSISTED", canvas.theme.dim, thin=True)
    canvas.text_before(RIGHT, 13, f"BEST {highest}", WHITE, thin=True)
    for column, result in zip(range(LEFT, RIGHT, 2), recent, strict=False):
        height = max(1, result.total * _CHART_LINES // highest)
        draw_bars(
            canvas, column, 2, _CHART_AXIS, [height], canvas.theme.dim if result.assisted else GOOD
        )
        if result.assisted:
            canvas.text(column, 21, "A", canvas.theme.dim)
    canvas.fill_lines(LEFT, SAFE_WIDTH, _CHART_AXIS, _CHART_AXIS + 1, WHITE)
