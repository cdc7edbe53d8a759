"""Today's game: the household's scores and streaks, over those of the computers."""

from functools import partial

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.setup import LEVELS, Seat
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Region
from ti99roll.dice.screens.drawing.parts import PAGE_BOTTOM, draw_old_page, fitting
from ti99roll.dice.screens.drawing.theme import THIN, WHITE
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.records import date_words, open_past_game
from ti99roll.dice.screens.menus.seating import Seating
from ti99roll.dice.screens.stack import Host, Services
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words import COMPUTER_NAMES, counted, portrait_of, spell_name
from ti99roll.dice.session.dealer import todays_number
from ti99roll.dice.session.today import RULES, Entrant, household, rivals_scores
from ti99roll.machine.jobs import Job
from ti99roll.system import calendar

_MOST_LISTED = 5
_RIVALS_Y = 104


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

    def entries(self) -> list[Entry]:
        entries = [
            Entry(str(key), spell_name(each.name), partial(self._open, each), _standing(each))
            for key, each in enumerate(self._entrants, start=1)
        ]
        return [*entries, Entry(str(len(entries) + 1), "SOMEBODY ELSE", self._seat_another)]

    def _open(self, entrant: Entrant) -> None:
        services = self.host.services
        if entrant.played:
            open_past_game(self.host, entrant.played.key)
        else:
            saved = entrant.unfinished and services.library.open(entrant.unfinished)
            seats = (Seat(entrant.name),)
            open_table(self.host, saved or services.dealer.deal(RULES, seats, self._number))

    def _seat_another(self) -> None:
        self.host.open(Seating(self.host, RULES, 1, str(self._number)))

    @property
    def _pointed(self) -> Entrant | None:
        return self._entrants[self.pointer] if self.pointer < len(self._entrants) else None

    @property
    def _seat_awaited(self) -> int | None:
        played = self._pointed and self._pointed.played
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
        entrant = self._pointed
        deed = "PLAYS" if not entrant or not entrant.played else "RESULTS"
        date = date_words(self._day.isoformat())
        draw_old_page(canvas, "TODAY'S GAME", date, f"{{ENTER}} {deed}  {{F9}} BACK")
        canvas.text(LEFT + 3, 19, "PLAYER     SCORE   STREAK", THIN)
        self.draw_entries(canvas, 32, _RIVALS_Y - 4)
        self._draw_rivals(canvas, entrant)

    def _draw_rivals(self, canvas: Canvas, entrant: Entrant | None) -> None:
        canvas.fill(Region.band(_RIVALS_Y, PAGE_BOTTOM), canvas.theme.board)
        canvas.rule(_RIVALS_Y)
        played = entrant and entrant.played
        scores = self._scores.get(played.seat) if played else None
        total = played.result.total if played else 0
        if played and scores:
            beaten, name = sum(total > score for score in scores), spell_name(played.result.name)
            words = fitting(f"SAME DICE: {name} BEAT {beaten} OF 4", f"{name} BEAT {beaten} OF 4")
        else:
            words = "THEY ARE PLAYING YOUR DICE" if played else "THEY GET THE SAME DICE"
        canvas.centred(_RIVALS_Y + 6, words)
        for number, level in enumerate(LEVELS):
            column, name = LEFT + 1 + 7 * number + (number > 1), COMPUTER_NAMES[level]
            mood = "calm" if not scores else "glum" if scores[number] < total else "glad"
            canvas.die(column * 8, _RIVALS_Y + 18, Die(number + 1), WHITE)  # if it has no portraits
            canvas.portrait(column, _RIVALS_Y + 18, portrait_of(level, mood))
            figure = str(scores[number]) if scores else "???"
            canvas.text(column + 2 - len(name) / 2, _RIVALS_Y + 54, name, THIN)
            canvas.text(column + 2 - len(figure) / 2, _RIVALS_Y + 65, figure)


def _standing(entrant: Entrant) -> str:
    if entrant.played:
        result = entrant.played.result
        score = f"{result.total}{'' if result.is_fair else '*'}"
    else:
        score = "BEGUN" if entrant.unfinished else "-"
    return f"{score:^5}{streak_words(entrant.streak) or '-':>9}"
