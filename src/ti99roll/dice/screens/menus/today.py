"""Today's game: the rivals at the table with their scores, over the household's."""

from functools import partial

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.setup import LEVELS, Seat
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, animal_of, draw_face, rival_face
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_felt,
    draw_heading,
    draw_prompt,
    draw_room,
)
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, RED, WHITE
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
_TABLE_TOP, _LIST_TOP, _LIST_BOTTOM = 69, 101, SET_BOTTOM - 5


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
        return [
            Entry(str(key), spell_name(each.name), partial(self._open, each))
            for key, each in enumerate(self._entrants, start=1)
        ]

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
        entrant = self._entrants[self.pointer]
        draw_room(canvas, _TABLE_TOP)
        draw_heading(canvas, 4, "TODAY'S GAME")
        draw_felt(canvas, _TABLE_TOP, SET_BOTTOM)
        _draw_date(canvas, date_words(self._day.isoformat()))
        self._draw_rivals(canvas, entrant)
        self._draw_household(canvas)
        deed = "SEE" if entrant.played else "PLAY"
        draw_prompt(canvas, f"{{ENTER}} {deed}  {{N}} NEW NAME  {{ESC}}")

    def _draw_rivals(self, canvas: Canvas, entrant: Entrant) -> None:
        """Draw each rival over its score, glum if this person has beaten it."""
        played = entrant.played
        scores = self._scores.get(played.seat) if played else None
        total = played.result.total if played else 0
        for number, (level, column) in enumerate(zip(LEVELS, _RIVAL_COLUMNS, strict=True)):
            pose, figure = Pose.CALM, "???"
            if scores:
                pose = Pose.GLUM if scores[number] < total else Pose.GLAD
                figure = str(scores[number])
            draw_face(canvas, column, _TABLE_TOP - 48, rival_face(level), pose)
            if canvas.is_plain:
                canvas.text(column + 1, 64, COMPUTER_NAMES[level])
            canvas.tile(Region(column * 8 + 4, 76, column * 8 + 44, 94), BLACK, (2, 1))
            canvas.text(column + 3 - len(figure) / 2, 81, figure, GOLD)
        words = ("SAME", "DICE")
        if scores:
            words = ("BEAT", f"{sum(total > score for score in scores)} OF {len(scores)}")
        for y, line in zip((76, 87), words, strict=True):
            canvas.centred(y, line)
        canvas.rule(96)

    def _draw_household(self, canvas: Canvas) -> None:
        """Draw a plate for each person, and dice on whatever felt that leaves."""
        count = len(self._entrants)
        ys = canvas.lines(count, _LIST_TOP + 4, _LIST_BOTTOM - 4, most=20 if count > 2 else 17)
        if count <= 2 and not canvas.is_plain:
            for place, face in enumerate((3, 6, 5, 1, 4)):
                canvas.die(4 + 5 * place, 138 if count > 1 else 131 + place % 2 * 4, Die(face))
        for number, (y, entrant) in enumerate(zip(ys, self._entrants, strict=True)):
            is_pointed = number == self.pointer
            canvas.tile(Region.band(y - 4, y + 11), BLACK)
            if is_pointed:
                canvas.tile(Region(44, y - 3, 244, y + 10), GOLD)
                canvas.text(LEFT, y, ">", GOLD)
            draw_face(
                canvas, LEFT + 1, y - 4, animal_of(entrant.name, self.host.settings), Pose.ICON
            )
            canvas.text(LEFT + 4, y, spell_name(entrant.name))
            canvas.text_before(RIGHT - 8, y, _standing(entrant), GOLD)
            if entrant.streak:
                canvas.text_before(RIGHT, y, f"★{streak_words(entrant.streak)}"[-8:], GOLD)
            area, point = Region.of_line(LEFT, y, SAFE_WIDTH, 3), partial(self.point_at, number)
            canvas.hotspots.append(Hotspot(area, ord("1") + number, point, is_home=is_pointed))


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
