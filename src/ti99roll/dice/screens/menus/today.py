"""Today's game: the rivals at the table with their scores, over the household's."""

from functools import partial

from ti99roll.dice.rules.setup import LEVELS, Seat
from ti99roll.dice.screens.drawing.canvas import LEFT, LETTER_HEIGHT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose, animal_of, draw_face, rival_face
from ti99roll.dice.screens.drawing.parts import figure_within, fitting
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, GREY, RAIL, RED, WHITE
from ti99roll.dice.screens.menus.line_up import PLATE_RIGHT, draw_plate, draw_wall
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
_MOST_WITH_FACES = 3
_RIVAL_COLUMNS = (2, 9, 17, 24)
_COUNTER_TOP, _COUNTER_BOTTOM = 75, 105
_LIST_COLUMN, _LIST_MIDDLE = 13, 141


def entrants(services: Services, most: int) -> list[Entrant]:
    last_seated = services.settings.players
    return household(services.records, services.library, last_seated, most)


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
            Entry(
                str(key),
                spell_name(each.name),
                partial(self._open, each),
                _standing(each),
                faces=[animal_of(each.name, self.host.settings)],
            )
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
        played = entrant.played
        deed = "REVIEW" if played else "PLAY"
        draw_wall(canvas, "TODAY'S GAME", f"{{ENTER}} {deed}  {{N}} JOIN  {{ESC}}")
        scores = self._scores.get(played.seat) if played else None
        total = played.result.total if played else 0
        _draw_rivals(canvas, scores, total)
        if entrant.streak:
            _draw_calendar(canvas, "STREAK", *counted(entrant.streak, "DAY").split())
        else:
            day, month, _ = date_words(self._day.isoformat()).split()
            _draw_calendar(canvas, "TODAY", day, month)
        self._draw_household(canvas, _verdict(total, scores) if scores else "SAME DICE FOR ALL")

    def _draw_household(self, canvas: Canvas, remark: str) -> None:
        """List the people, with a remark under the one who is pointed at."""
        entries = self.entries()
        has_faces = len(entries) <= _MOST_WITH_FACES
        pitch = 8 if canvas.is_plain else 17 if has_faces else 11
        second_line = 8 if canvas.is_plain else 10
        y = _LIST_MIDDLE - (pitch * (len(entries) - 1) + second_line + LETTER_HEIGHT) // 2
        room = RIGHT - _LIST_COLUMN - 2 - max(len(entry.words) for entry in entries)
        for number, entry in enumerate(entries):
            is_pointed = number == self.pointer
            below = second_line if is_pointed else 0
            area = Region(_LIST_COLUMN * 8 - 4, y - 2, PLATE_RIGHT, y + below + 9)
            if is_pointed:
                if has_faces:
                    draw_plate(canvas, area._replace(top=y - 3))
                else:
                    canvas.tile(area, GOLD)
                canvas.text(_LIST_COLUMN, y + below, remark)
            if is_pointed and canvas.is_plain:
                canvas.text(_LIST_COLUMN - 1, y, ">")
            if has_faces and is_pointed:
                draw_face(canvas, _LIST_COLUMN - 3, y - 3 + below // 2, entry.faces[0], Pose.ICON)
            canvas.text(_LIST_COLUMN, y, entry.words)
            note = entry.note
            if is_pointed and self._entrants[number].played:
                note = fitting(f"SCORED {note}", note, width=room)
            canvas.text_before(RIGHT, y, note)
            self.add_hotspot(canvas, number, entry, area)
            y += pitch + below


def _verdict(total: int, scores: list[int]) -> str:
    """Say which of the rivals a total has beaten."""
    rivals = zip(LEVELS, scores, strict=True)
    beaten = [COMPUTER_NAMES[level] for level, score in rivals if total > score]
    if not beaten:
        return "NO RIVAL BEATEN"
    if len(beaten) == len(scores):
        return "BEAT THEM ALL!"
    named, width = f"BEAT {' & '.join(beaten)}", RIGHT - _LIST_COLUMN
    return fitting(named, f"BEAT {len(beaten)} RIVALS", width=width)


def _draw_rivals(canvas: Canvas, scores: list[int] | None, total: int) -> None:
    """Seat the rivals behind their names and scores, glad or glum at a person's total."""
    canvas.tile(Region(12, _COUNTER_TOP + 2, 244, _COUNTER_BOTTOM), APRON, (2, 1))
    canvas.tile(Region(8, _COUNTER_TOP, 248, _COUNTER_TOP + 4), RAIL)
    canvas.fill(Region(9, _COUNTER_TOP, 247, _COUNTER_TOP + 1), WHITE)
    canvas.fill(Region(12, _COUNTER_TOP + 4, 244, _COUNTER_TOP + 5), BLACK)
    canvas.rule(_COUNTER_BOTTOM)
    if canvas.is_plain:
        canvas.centred(48, "EVERYONE HAS THE SAME DICE")
    for number, (level, column) in enumerate(zip(LEVELS, _RIVAL_COLUMNS, strict=True)):
        score = scores[number] if scores else None
        if score is None or score == total:
            pose = Pose.CALM
        else:
            pose = Pose.GLAD if score > total else Pose.GLUM
        draw_face(canvas, column, _COUNTER_TOP - 48, rival_face(level), pose)
        name, figure = COMPUTER_NAMES[level], "???" if score is None else str(score)
        canvas.text(column + 3 - len(name) / 2, _COUNTER_TOP + 8, name)
        canvas.text(column + 3 - len(figure) / 2, _COUNTER_TOP + 19, figure)


def _draw_calendar(canvas: Canvas, head: str, figure: str, foot: str) -> None:
    """Draw a desk calendar, whose top leaf has a large figure between two words."""
    canvas.tile(Region(13, 160, 67, 170), GREY)
    canvas.fill(Region(13, 160, 67, 168), BLACK)
    canvas.tile(Region(12, 124, 68, 167), WHITE)
    canvas.tile(Region(12, 116, 68, 133), RED)
    canvas.fill(Region(12, 132, 68, 133), RED)
    for x in (24, 53):
        canvas.fill(Region(x, 112, x + 3, 119), GREY)
    canvas.text(LEFT + 3 - len(head) / 2, 122, head)
    canvas.large_text(LEFT + 3, 137, figure_within(int(figure), 3))
    canvas.text(LEFT + 3 - len(foot) / 2, 155, foot)


def _standing(entrant: Entrant) -> str:
    if entrant.played:
        result = entrant.played.result
        return str(result.total) if result.is_fair else f"*{result.total}"
    return "PLAYING" if entrant.unfinished else "PLAY!"
