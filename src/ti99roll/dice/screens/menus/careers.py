"""Each player's figures in one game."""

from ti99roll.dice.coach.review import mistakes_by_seat
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import (
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    Region,
    centred_column,
)
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import draw_axis, draw_old_page, fitting
from ti99roll.dice.screens.drawing.theme import DIM, THIN
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.practice import open_practice
from ti99roll.dice.screens.words import spell_name
from ti99roll.dice.session.history import FEWEST_GAMES, Trend, trend_of
from ti99roll.dice.storage.records import Career, Result
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_CHART_AXIS, _CHART_LINES = 160, 40


class Careers(Screen):
    """Shows one player's figures at once, while the coach catches up on unreviewed games."""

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
        return self._take_next(self._library.save_mistakes(self._backlog[0].handle, mistakes))

    def _take_next(self, can_go_on: bool = True) -> bool:
        self._backlog = self._library.unreviewed(self._rules.id, 1) if can_go_on else []
        self._job = None
        if not self._backlog:  # the figures take all of a player's games, so they are read once
            self.reveal()
        return not self._backlog

    def draw(self, canvas: Canvas) -> None:
        next_player = "{→} NEXT  " if len(self._names) > 1 else ""
        prompt = f"{{P}} PRACTICE  {next_player}{{F9}} BACK"
        draw_old_page(
            canvas, spell_name(self._names[self._player]), self._rules.name.upper(), prompt
        )
        if not (career := self._career):
            return
        figures = {
            "GAMES": str(career.games),
            "WINS": str(career.wins),
            "BEST": str(career.best),
            "AVERAGE": f"{career.mean:.0f}",
            "YAHTZEES": str(career.yahtzees),
        }
        canvas.panel(14, 68, canvas.theme.board)
        ys = canvas.lines(3, 21, 64)
        for number, (label, figure) in enumerate(figures.items()):
            line, side = divmod(number, 2)
            canvas.text(LEFT + 15 * side, ys[line], label, THIN)
            canvas.text_before(LEFT + 13 + 15 * side, ys[line], figure)
        if career.mistakes is not None:
            canvas.centred(74, f"MISTAKES COST {career.mistakes:.0f} A GAME")
        trend = _trend_words(trend_of(career.recent_mistakes))
        canvas.centred(85, "THE COACH IS CATCHING UP" if self._backlog else trend, DIM)
        _draw_recent(canvas, career.recent)


def _trend_words(trend: Trend | None) -> str:
    """Describe a trend, with the cost of mistakes in earlier and later games if it has changed."""
    if not trend:
        return f"A TREND TAKES {FEWEST_GAMES} GAMES"
    if trend.verdict == "steady":
        return "NO CLEAR CHANGE LATELY"
    return f"{trend.verdict.upper()}: FROM {trend.earlier:.0f} TO {trend.later:.0f}"


def _draw_recent(canvas: Canvas, recent: list[Result]) -> None:
    """Chart as many of the latest games as have room for their scores beneath them."""
    highest = max(1, *(result.total for result in recent))
    pitch = len(str(highest)) + 2
    recent = recent[-((SAFE_WIDTH + 1) // pitch) :]
    canvas.text(LEFT, 104, "LATEST SCORES")
    reasons = {
        "ASSISTED": any(each.assisted for each in recent),
        "REPEAT": any(each.repeat for each in recent),
    }
    if marks := [word for word, applies in reasons.items() if applies]:
        legend = fitting(f"* {' OR '.join(marks)}", "* UNRANKED", width=14)
        canvas.text_before(RIGHT, 104, legend, DIM)
    draw_axis(canvas, _CHART_AXIS)
    first = centred_column(len(recent) * pitch - 2)
    for column, result in zip(range(first, RIGHT, pitch), recent, strict=False):
        height = max(2, result.total * _CHART_LINES // highest)
        bar = Region(column * 8, _CHART_AXIS - height, (column + pitch - 2) * 8, _CHART_AXIS)
        canvas.bar(bar, canvas.theme.accent if result.is_fair else canvas.theme.tint)
        mark = "" if result.is_fair else "*"
        canvas.text(column, _CHART_AXIS + 6, f"{result.total:>{pitch - 2}}{mark}")
