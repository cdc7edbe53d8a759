"""Today's game: the rivals at the table with their scores, over the household's."""

from functools import partial

from ti99roll.dice.rules.setup import LEVELS, Seat
from ti99roll.dice.screens.drawing.canvas import Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose, animal_of, rival_face
from ti99roll.dice.screens.drawing.theme import GREY, RED, WHITE
from ti99roll.dice.screens.menus.line_up import SCORES_Y, Guest, draw_guest, draw_list, draw_stage
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.records import date_words, open_past_game
from ti99roll.dice.screens.menus.seating import Seating
from ti99roll.dice.screens.stack import Host, Services
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words import COMPUTER_NAMES, counted, spell_name
from ti99roll.dice.session.dealer import todays_number
from ti99roll.dice.session.today import RULES, Entrant, household, rivals_scores
from ti99roll.machine.jobs import Job
from ti99roll.system import calendar

_MOST_LISTED = 5
_RIVAL_COLUMNS = (1, 7, 19, 25)  # on either side of the date


def entrants(services: Services, most: int) -> list[Entrant]:
    last_seated = services.settings.players
    return household(services.records, services.library, last_seated, most)


def streak_words(days: int) -> str:
    return counted(days, "DAY") if days else ""


class Today(Menu):
    """Lists who has played today's game.

    The computers' scores are hidden from those who have not.
    """

    help_topic = "today"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._entrants: list[Entrant] = []
        self._jobs: dict[int, Job[list[int]]] = {}  # by seat
        self._scores: dict[int, list[int]] = {}

    def reveal(self) -> None:
        self._day, self._number = calendar.today(), todays_number()
        self._entrants = entrants(self.host.services, _MOST_LISTED)
        self.pointer = min(self.pointer, len(self._entrants) - 1)

    def entries(self) -> list[Entry]:
        entries = []
        for key, each in enumerate(self._entrants, start=1):
            streak = f"★{streak_words(each.streak)}"[-8:] if each.streak else ""
            note, faces = (
                f"{_standing(each)} {streak:>8}",
                [animal_of(each.name, self.host.settings)],
            )
            entries.append(
                Entry(str(key), spell_name(each.name), partial(self._open, each), note, faces=faces)
            )
        return entries

    def press(self, code: int) -> None:
        if code == ord("N"):
            self.host.open(Seating(self.host, RULES, 1, str(self._number)))
        else:
            super().press(code)

    def _open(self, entrant: Entrant) -> None:
        services = self.host.services
        if entrant.played:
            open_past_game(self.host, entrant.played.key)
        else:
            saved = entrant.unfinished and services.library.open(entrant.unfinished)
            seats = (Seat(entrant.name),)
            open_table(self.host, saved or services.dealer.deal(RULES, seats, self._number))

    @property
    def _seat_awaited(self) -> int | None:
        played = self._entrants[self.pointer].played
        return played.seat if played and played.seat not in self._scores else None

    @property
    def busy(self) -> bool:
        return self._seat_awaited is not None

    def tick(self) -> bool:
        services, seat = self.host.services, self._seat_awaited
        if seat is None or not (coach := services.coaches.job(RULES).result):
            return False
        if seat not in self._jobs:
            self._jobs[seat] = Job("Playing", partial(rivals_scores, coach, self._number, seat))
            services.hardware.launch(self._jobs[seat])
        if scores := self._jobs[seat].result:
            self._scores[seat] = scores
        return bool(scores)

    def draw(self, canvas: Canvas) -> None:
        played = self._entrants[self.pointer].played
        deed = "SEE" if played else "PLAY"
        draw_stage(canvas, "THE DAILY GAME", f"{{ENTER}} {deed}  {{N}} NEW NAME  {{ESC}}")
        _draw_date(canvas, date_words(self._day.isoformat()))
        scores = self._scores.get(played.seat) if played else None
        total = played.result.total if played else 0
        for number, (level, column) in enumerate(zip(LEVELS, _RIVAL_COLUMNS, strict=True)):
            score = scores[number] if scores else None
            if score is None or score == total:
                pose = Pose.CALM
            else:
                pose = Pose.GLAD if score > total else Pose.GLUM
            draw_guest(canvas, column, Guest(COMPUTER_NAMES[level], rival_face(level), pose, score))
        words = ("SAME", "DICE")
        if scores:
            words = ("BEAT", f"{sum(total > score for score in scores)} OF {len(scores)}")
        for y, line in zip(canvas.lines(2, SCORES_Y - 3, SCORES_Y + 13), words, strict=True):
            canvas.centred(y, line)
        draw_list(canvas, self)


def _draw_date(canvas: Canvas, date: str) -> None:
    """Draw the leaf of a desk calendar."""
    day, month, _ = date.split()
    canvas.tile(Region(106, 27, 150, 66), WHITE)
    canvas.tile(Region(106, 26, 150, 42), RED)
    canvas.fill(Region(106, 41, 150, 42), RED)
    canvas.fill(Region(107, 66, 149, 68), GREY)
    for x in (114, 139):
        canvas.fill(Region(x, 22, x + 3, 29), GREY)
    canvas.text(14.5, 32, month)
    canvas.large_text(16, 47, day)


def _standing(entrant: Entrant) -> str:
    if entrant.played:
        result = entrant.played.result
        return str(result.total) if result.is_fair else f"*{result.total}"
    return "BEGUN" if entrant.unfinished else "PLAY!"
