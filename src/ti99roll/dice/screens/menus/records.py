"""The records: each game's hall of fame, and each player's career."""

from ti99roll.dice.coach.review import mistakes_by_seat
from ti99roll.dice.rules.records import PLACES_OF_FAME, Career, Result
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas
from ti99roll.dice.screens.drawing.chart import draw_bars
from ti99roll.dice.screens.drawing.font import BOLD, COMPACT, SMALL, spell_name
from ti99roll.dice.screens.drawing.parts import PAGE, draw_footer, draw_page, highlight_rows
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.table.layouts import LAYOUTS
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_CHART_AXIS, _CHART_LINES = 165, 44


class HallOfFame(Screen):
    help_topic = "records"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._game = 0
        self._results: list[Result] = []

    @property
    def _rules(self) -> Rules:
        return list(GAMES.values())[self._game]

    def reveal(self) -> None:
        self._results = self.host.services.records.hall_of_fame(self._rules.id, PLACES_OF_FAME)

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        elif code in SIDEWAYS_STEPS:
            self._game = (self._game + SIDEWAYS_STEPS[code]) % len(GAMES)
            self.reveal()
        elif code not in (Key.ENTER, Key.SPACE):
            self.host.refuse("arrows change the game")
        elif names := self.host.services.records.names(self._rules.id):
            self.host.open(Careers(self.host, self._rules, names))
        else:
            self.host.refuse("nobody has finished one yet")

    def draw(self, canvas: Canvas) -> None:
        backdrop = LAYOUTS[self._rules.id].scheme.backdrop
        draw_page(canvas, "HALL OF FAME", backdrop, self._rules.name.upper())
        if not self._results:
            canvas.centred(9, "♛", Colour.DARK_YELLOW)
            canvas.centred(11, "FINISH A GAME UNASSISTED", Colour.BLACK)
            canvas.centred(13, "TO BE THE FIRST", Colour.BLACK)
        for place, result in enumerate(self._results):
            row = PAGE.row + 1 + 2 * place
            if not place:
                highlight_rows(canvas, row)
            canvas.text(LEFT, row, str(place + 1), Colour.DARK_BLUE)
            canvas.text(LEFT + 2, row, spell_name(result.name), Colour.BLACK)
            canvas.text_before(RIGHT - 11, row, str(result.total), Colour.BLACK, BOLD)
            canvas.text_before(RIGHT, row, result.date, Colour.DARK_BLUE, SMALL)
        draw_footer(canvas, "{←} {→} OTHER GAMES", "{ENTER} PLAYERS  {F9} BACK")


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
        name = spell_name(self._names[self._player])
        draw_page(canvas, name, LAYOUTS[self._rules.id].scheme.backdrop, self._rules.name.upper())
        draw_footer(canvas, "{←} {→} OTHER PLAYERS" * (len(self._names) > 1), "{F9} BACK")
        if not (career := self._career):
            return
        canvas.font = COMPACT
        mistakes = "-" if career.mistakes is None else f"{career.mistakes:.1f}"
        figures = {
            "GAMES PLAYED": career.games,
            "WINS": career.wins,
            "BEST SCORE": career.best,
            "MEAN SCORE": f"{career.mean:.1f}",
            "YAHTZEES": career.yahtzees,
            "MEAN LOST TO MISTAKES": mistakes,
        }
        for row, (label, figure) in enumerate(figures.items(), start=PAGE.row + 1):
            canvas.text(LEFT, row, label, Colour.BLACK)
            canvas.text_before(RIGHT, row, str(figure), Colour.BLACK, BOLD)
        if self._backlog:
            canvas.text(LEFT, 10, "THE COACH IS CATCHING UP", Colour.DARK_RED)
        _draw_recent(canvas, career.recent)


def _draw_recent(canvas: Canvas, recent: list[Result]) -> None:
    highest = max(1, *(result.total for result in recent))
    canvas.text(LEFT, 12, "RECENT SCORES", Colour.DARK_BLUE)
    canvas.text_before(RIGHT, 12, f"UP TO {highest}", Colour.BLACK)
    for column, result in zip(range(LEFT, RIGHT, 2), recent, strict=False):
        height = max(1, result.total * _CHART_LINES // highest)
        ink = Colour.GREY if result.assisted else Colour.DARK_BLUE
        draw_bars(canvas, column, 2, _CHART_AXIS, [height], ink)
    canvas.fill_lines(LEFT, RIGHT - LEFT, _CHART_AXIS, _CHART_AXIS + 1, Colour.BLACK)
    if any(result.assisted for result in recent):
        canvas.text(LEFT, 13, "█", Colour.GREY)
        canvas.text(LEFT + 1, 13, " ASSISTED", Colour.BLACK)
