"""A player's page: their figures in one kind of game, and what the coach makes of them."""

from ti99roll.dice.coach.review import mistakes_by_seat
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, animal_of, draw_face
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_felt,
    draw_heading,
    draw_prompt,
    draw_ribbon,
    draw_room,
    figure_within,
)
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, RED, WHITE
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.practice import open_practice
from ti99roll.dice.screens.words import spell_name
from ti99roll.dice.session.history import Trend, trend_of
from ti99roll.dice.storage.records import Career, Result
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_TABLE_TOP, _STACKS_FOOT, _MOST_CHIPS = 96, 136, 8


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
        name = self._names[self._player]
        draw_room(canvas, _TABLE_TOP)
        draw_heading(canvas, 4, spell_name(name))
        draw_felt(canvas, _TABLE_TOP, SET_BOTTOM)
        canvas.rule(16)
        draw_face(canvas, 1, _TABLE_TOP - 72, animal_of(name, self.host.settings), Pose.CHEER)
        next_player = "{→} NEXT  " if len(self._names) > 1 else ""
        draw_prompt(canvas, f"{{P}} PRACTICE  {next_player}{{ESC}} BACK")
        if career := self._career:
            self._draw_figures(canvas, career)
            _draw_recent(canvas, career.recent)
            self._draw_verdict(canvas, career)

    def _draw_figures(self, canvas: Canvas, career: Career) -> None:
        left, best = LEFT + 9, figure_within(career.best, 4)
        draw_ribbon(canvas, 20, 25, self._rules.name.upper())
        canvas.large_text(left + 4, 38, "BEST", GOLD)
        canvas.large_text(RIGHT - len(best), 38, best, GOLD)
        figures = {
            "GAMES": career.games,
            "WINS": career.wins,
            "AVERAGE": round(career.mean),
            "YAHTZEES": career.yahtzees,
        }
        for y, (label, figure) in zip(canvas.lines(4, 56, 93), figures.items(), strict=True):
            canvas.text(left, y, label)
            canvas.text_before(RIGHT, y, str(figure), GOLD)

    def _draw_verdict(self, canvas: Canvas, career: Career) -> None:
        """Have the coach say what mistakes cost, and whether that is changing."""
        lines = [] if career.mistakes is None else [f"MISTAKES COST {career.mistakes:.0f} A GAME"]
        if self._backlog:
            lines.append("THE COACH IS CATCHING UP")
        elif trend := trend_of(career.recent_mistakes):
            lines.append(_trend_words(trend))
        if lines:
            canvas.tile(Region.band(149, 173), BLACK, (2, 1))
            draw_face(canvas, LEFT, 154, COACH, Pose.ICON)
        for y, line in zip(
            canvas.lines(len(lines), 162 - 5 * len(lines), 169, most=10), lines, strict=True
        ):
            canvas.text(LEFT + 3, y, line[: SAFE_WIDTH - 3])


def _trend_words(trend: Trend) -> str:
    """Describe a trend, with the cost of mistakes in earlier and later games if it has changed."""
    if trend.verdict == "steady":
        return "NO CLEAR CHANGE LATELY"
    return f"{trend.verdict.upper()}: {trend.earlier:.0f} TO {trend.later:.0f}"


def _draw_recent(canvas: Canvas, recent: list[Result]) -> None:
    """Draw the latest games as stacks of chips, as many as have room for their scores beneath."""
    highest = max(1, *(result.total for result in recent))
    width = max(len(str(highest)), 3)
    columns = range(LEFT + 9, RIGHT - width, width + 2)
    recent = recent[-len(columns) :]
    legend = ["LATEST", "SCORES"]
    if any(each.assisted for each in recent):
        legend.append("*HELPED")
    if any(each.repeat for each in recent):
        legend.append("*REPEAT")
    for y, words in zip(canvas.lines(len(legend), 106, 145, 11), legend, strict=True):
        canvas.text(LEFT, y, words)
    y = _STACKS_FOOT + 3
    for column, result in zip(columns, recent, strict=False):
        chips = max(1, round(_MOST_CHIPS * result.total / highest))
        _draw_stack(canvas, column, width, chips, RED if result.is_fair else APRON)
        canvas.text(column, y, f"{result.total:>{width}}")
        if not result.is_fair:
            canvas.text(column + width, y, "*")


def _draw_stack(canvas: Canvas, column: int, width: int, chips: int, colour: Colour) -> None:
    left, right, top = column * 8, (column + width) * 8, _STACKS_FOOT - 4 * chips
    canvas.bar(Region(left, top, right, _STACKS_FOOT - 2), colour)
    canvas.fill(Region(left, top, right, _STACKS_FOOT), colour)
    for y in range(top, _STACKS_FOOT, 4):
        canvas.fill(Region(left, y + 3, right, y + 4), BLACK)
        for x in (left + 2, right - 6) if y % 8 else (left + 10,):
            canvas.fill(Region(x, y, x + 4, y + 3), WHITE)
