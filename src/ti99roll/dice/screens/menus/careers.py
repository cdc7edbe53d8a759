"""A player's page: their figures in one kind of game, and what the coach makes of them."""

from ti99roll.dice.coach.review import mistakes_by_seat
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, animal_of, draw_face
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS, key_text
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_bubble,
    draw_ribbon,
    figure_within,
    fitting,
)
from ti99roll.dice.screens.drawing.theme import GOLD, RAIL
from ti99roll.dice.screens.honours.pages import BADGES_KEY, LADDER_KEY, Honours
from ti99roll.dice.screens.menus.scenery import HEADING_Y, PLATE_RIGHT, draw_plate, draw_wall
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.practice import open_practice
from ti99roll.dice.screens.words import spell_name
from ti99roll.dice.session.history import Trend, trend_of
from ti99roll.dice.storage.records import Career
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job
from ti99roll.system.assets import painting

_FIGURES_COLUMN = 14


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
        elif code in (BADGES_KEY, LADDER_KEY):
            names = self._names[self._player :] + self._names[: self._player]
            self.host.open(Honours(self.host, names, page=code))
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
        draw_wall(canvas, spell_name(name), "{B} BADGES  {P} PRACTICE  {ESC}")
        if len(self._names) > 1:
            key_text(canvas, LEFT + 1, HEADING_Y + 3, "{←}")
            key_text(canvas, RIGHT - 2, HEADING_Y + 3, "{→}")
        draw_ribbon(canvas, COLUMNS // 2, 27, self._rules.name.upper())
        canvas.rule(32)
        canvas.painting(16, 105, painting("pedestal.png"))
        draw_face(canvas, LEFT + 1, 43, animal_of(name, self.host.settings), Pose.CHEER)
        if career := self._career:
            _draw_figures(canvas, career)
            self._draw_verdict(canvas, career)

    def _draw_verdict(self, canvas: Canvas, career: Career) -> None:
        """Have the coach say what mistakes cost, and whether that is changing."""
        lines = []
        if career.mistakes is not None:
            lines = [f"MISTAKES COST {career.mistakes:.0f}", "POINTS A GAME"]
        if self._backlog:
            lines.append("I AM CATCHING UP")
        elif (trend := trend_of(career.recent_mistakes)) and trend.verdict != "steady":
            lines.append(_trend_words(trend))
        if lines:
            draw_face(canvas, RIGHT - 6, SET_BOTTOM - 54, COACH)
            canvas.tile(Region(188, SET_BOTTOM - 6, PLATE_RIGHT, SET_BOTTOM - 3), RAIL)  # its perch
            reach = 5 * len(lines) + 3
            bubble = Region(12, 152 - reach, 244 if canvas.is_plain else 180, 152 + reach)
            draw_bubble(canvas, bubble, lines, tail=(189, 152))


def _draw_figures(canvas: Canvas, career: Career) -> None:
    best = figure_within(career.best, 4)
    draw_plate(canvas, Region(_FIGURES_COLUMN * 8 - 4, 43, PLATE_RIGHT, 62))
    left = LEFT if canvas.is_plain else _FIGURES_COLUMN  # beside the player
    canvas.text(left, 50, "BEST")
    canvas.large_text(RIGHT - len(best) // (2 if canvas.is_plain else 1), 46, best)
    figures = {
        "AVERAGE": round(career.mean),
        "GAMES": career.games,
        "WINS": career.wins,
        "YAHTZEES": career.yahtzees,
    }
    for y, (label, figure) in zip(
        canvas.lines(4, 71, 128 if canvas.is_plain else 115), figures.items(), strict=True
    ):
        canvas.text(left, y, label)
        canvas.text_before(RIGHT, y, str(figure), GOLD)


def _trend_words(trend: Trend) -> str:
    """Describe a change, with the cost of mistakes in earlier and in later games."""
    change = f"{trend.earlier:.0f} TO {trend.later:.0f}"
    return fitting(f"{trend.verdict.upper()} {change}", trend.verdict.upper(), width=20)
