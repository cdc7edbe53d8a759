"""The screen on which a person starts or continues today's game, or opens its podium."""

from functools import partial

from ti99roll.dice.rules.setup import LEVELS, Seat
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import COLUMNS, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face, rival_face
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS, draw_key_cap
from ti99roll.dice.screens.drawing.parts import (
    draw_bubble,
    draw_heading,
    draw_prompt,
    draw_room,
    figure_within,
    fitting,
)
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, RED, WHITE
from ti99roll.dice.screens.menus.month import Month
from ti99roll.dice.screens.menus.records import open_past_game
from ti99roll.dice.screens.menus.scenery import (
    CHAIR_PLACES,
    draw_button,
    draw_round_table,
    room_bottom,
)
from ti99roll.dice.screens.menus.seating import Seating
from ti99roll.dice.screens.stack import Host, Screen, Services
from ti99roll.dice.screens.table.day_podium import DayPodium
from ti99roll.dice.screens.table.table import open_table, play_again
from ti99roll.dice.screens.words import COMPUTER_NAMES, counted, day_words, spell_name
from ti99roll.dice.session.dealer import number_of
from ti99roll.dice.session.race import Rivals
from ti99roll.dice.session.today import RULES, Entrant, day_of, household
from ti99roll.dice.storage.records import SeatResult
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system import calendar
from ti99roll.system.assets import painting

_CALENDAR_KEY, _NEWCOMER_KEY = b"CN"
_TABLE_TOP, _TABLE_BOTTOM = 91, 177
_LEAF, _BUTTON = Region(24, 118, 72, 154), Region(88, 127, 168, 150)
_NAME_Y, _STREAK_Y = 105, 144


def entrants(services: Services, most: int | None = None) -> list[Entrant]:
    return household(services.records, services.library, services.settings.players)[:most]


class Today(Screen):
    """Offers today's game to one person at a time, or the podium to one who has played it."""

    help_topic = "today"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pointer = 0

    def reveal(self) -> None:
        self._day, self._entrants = calendar.today(), entrants(self.host.services)
        self._pointer = min(self._pointer, len(self._entrants) - 1)
        services = self.host.services
        # They start now, so as to be ready for the first turn or the podium.
        self._rivals = Rivals(services.coaches, services.hardware.launch, number_of(self._day), 0)

    @property
    def _entrant(self) -> Entrant | None:
        """Whoever is pointed at. After the last of the household comes a newcomer, who is None."""
        return [*self._entrants, None][self._pointer]

    def tick(self) -> bool:
        self._rivals.poll()
        return False

    def press(self, code: int) -> None:
        host, entrant = self.host, self._entrant
        if step := SIDEWAYS_STEPS.get(code) or POINTER_STEPS.get(code):
            self._pointer = (self._pointer + step) % (len(self._entrants) + 1)
        elif code == Key.BACK:
            host.close()
        elif code == Key.ENTER and entrant:
            host.play(sounds.BEEP)
            self._sit_down(entrant)
        elif code == _CALENDAR_KEY and entrant:
            host.play(sounds.BEEP)
            host.open(Month(host, entrant))
        elif code in (Key.ENTER, _NEWCOMER_KEY):
            host.play(sounds.BEEP)
            host.open(Seating(host, RULES, 1, str(number_of(self._day))))
        else:
            host.refuse("press ENTER, an arrow or ESC")

    def _sit_down(self, entrant: Entrant) -> None:
        services = self.host.services
        if entrant.played:
            self._open_podium(entrant.played)
        else:
            saved = entrant.unfinished and services.library.open(entrant.unfinished)
            seats, number = (Seat(entrant.name),), number_of(self._day)
            open_table(self.host, saved or services.dealer.deal(RULES, seats, number))

    def _open_podium(self, played: SeatResult) -> None:
        host, saved = self.host, self.host.services.library.finished(played.key)
        if saved and (day := day_of(saved.match.setup)):
            host.open(DayPodium(host, saved, day, played.seat, partial(play_again, host)))
        else:  # its dice were loaded, or it cannot be read
            open_past_game(host, played.key)

    def draw(self, canvas: Canvas) -> None:
        entrant = self._entrant
        words, deed = _invitation(entrant)
        draw_room(canvas, room_bottom(_TABLE_TOP, _TABLE_BOTTOM))
        draw_heading(canvas, 5, "TODAY'S GAME")
        pose = Pose.CALM if entrant and entrant.played else Pose.GLAD
        for level, column in zip(LEVELS, CHAIR_PLACES[len(LEVELS)], strict=True):
            draw_face(canvas, column, _TABLE_TOP - 47, rival_face(level), pose)
        draw_round_table(canvas, _TABLE_TOP, _TABLE_BOTTOM)
        half = (len(words) + 1) // 2
        bubble = Region.of_line(COLUMNS // 2 - half, 28, 2 * half, reach=4).widened(6)
        draw_bubble(canvas, bubble, [words], tail=(144, 44))
        canvas.rule(88)
        self._draw_leaf(canvas)
        _draw_name(canvas, spell_name(entrant.name) if entrant else "NEW PLAYER")
        _draw_streak(canvas, entrant.streak if entrant else 0)
        draw_button(canvas, _BUTTON, deed)
        canvas.hotspots.append(Hotspot(_BUTTON, Key.ENTER, is_home=True))
        verb = deed if deed in ("PLAY", "JOIN") else "OPEN"
        draw_prompt(canvas, f"{{ENTER}} {verb}  " + ("{C} CALENDAR  {ESC}" if entrant else "{ESC}"))

    def _draw_leaf(self, canvas: Canvas) -> None:
        """Draw a desk calendar, which shows the date."""
        if canvas.is_plain:
            canvas.centred(48, day_words(self._day))
            canvas.centred(72, "  ".join(COMPUTER_NAMES.values()))
            return
        left, top, right, bottom = _LEAF
        canvas.fill(Region(left, bottom, right, bottom + 2), GREY)
        canvas.fill(Region(left, bottom + 2, right, bottom + 3), BLACK)
        canvas.fill(_LEAF, WHITE)
        canvas.fill(_LEAF._replace(bottom=top + 16), RED)
        for x in (left + 10, right - 13):
            canvas.fill(Region(x, top - 3, x + 3, top + 3), WHITE)
        canvas.text(4.5, top + 6, calendar.month_name(self._day)[:3].upper())
        canvas.large_text(6, top + 19, str(self._day.day))
        canvas.hotspots.append(Hotspot(_LEAF, _CALENDAR_KEY, tip="{C} THE CALENDAR"))


def _invitation(entrant: Entrant | None) -> tuple[str, str]:
    """Return what the rivals say to a person, and the word for what ENTER does."""
    if not entrant:
        return "ROOM FOR ONE MORE!", "JOIN"
    if entrant.played:
        return f"{figure_within(entrant.played.result.total, 3)} POINTS! BACK TOMORROW?", "PODIUM"
    if entrant.unfinished:
        return "COME AND FINISH THE RACE!", "RESUME"
    return "RACE US ON THE SAME DICE!", "PLAY"


def _draw_name(canvas: Canvas, name: str) -> None:
    """Draw a nameplate between the two keys that change it."""
    middle, half = COLUMNS // 2, max((len(name) + 1) // 2, 3)
    canvas.tile(Region.of_line(middle - half, _NAME_Y, 2 * half).widened(3), WHITE)
    canvas.text(middle - len(name) / 2, _NAME_Y, name)
    for column, sign, key in (
        (middle - half - 2, "←", Key.LEFT),
        (middle + half + 1, "→", Key.RIGHT),
    ):
        draw_key_cap(canvas, column, _NAME_Y, sign)
        area = Region.of_line(column, _NAME_Y, 1).widened(3)
        canvas.hotspots.append(Hotspot(area, key, repeats=True, tip="SOMEBODY ELSE"))


def _draw_streak(canvas: Canvas, streak: int) -> None:
    """Draw a flame over its days. The cup stands there until one has been lit."""
    if streak and canvas.is_plain:
        canvas.centred(160, f"{streak} DAY STREAK")
    elif streak:
        words = fitting(counted(streak, "DAY"), str(streak), width=6)
        canvas.painting(184, 98, painting("flame.png")[:, :48])
        canvas.plate(23, _STREAK_Y, 6, BLACK)
        canvas.text(26 - len(words) / 2, _STREAK_Y, words, GOLD)
    else:
        canvas.painting(184, 118, painting("props.png")[:, :48])
