"""The records: each game's hall of fame, and the list of its past games."""

from functools import partial
from typing import NamedTuple

from ti99roll.dice.rules.setup import Seat
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, animal_of, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS, key_text
from ti99roll.dice.screens.drawing.parts import ROUND, draw_bubble, figure_within, fitting
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, RAIL
from ti99roll.dice.screens.honours.pages import read_old_games
from ti99roll.dice.screens.menus.careers import Careers
from ti99roll.dice.screens.menus.menu import Entry, PagedMenu
from ti99roll.dice.screens.menus.scenery import (
    BRONZE,
    HEADING_Y,
    PLATE_RIGHT,
    draw_plate,
    draw_wall,
)
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.results import Results
from ti99roll.dice.screens.table.table import play_again
from ti99roll.dice.screens.words import seat_names, short_day_words, spell_name
from ti99roll.dice.storage.records import PLACES_OF_FAME, PastGame
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import painting
from ti99roll.system.calendar import Day

_MEDALS = (GOLD, GREY, BRONZE)
_CUP_TOP, _PLINTH_TOP, _SWITCH_Y = 88, 144, 161
_GAMES_COLUMN = 16


class HallOfFame(Screen):
    """Shows each game's best scores, and leads to the rest of the records."""

    help_topic = "records"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._game = 0
        self._places: list[PastGame] = []

    @property
    def _rules(self) -> Rules:
        return list(GAMES.values())[self._game]

    def reveal(self) -> None:
        self._places = self.host.services.records.hall_of_fame(self._rules.id, PLACES_OF_FAME)

    def press(self, code: int) -> None:
        place = code - ord("1")
        if code == Key.BACK:
            self.host.close()
        elif code in SIDEWAYS_STEPS:
            self._game = (self._game + SIDEWAYS_STEPS[code]) % len(GAMES)
            self.reveal()
        elif 0 <= place < len(self._places):
            open_past_game(self.host, self._places[place].key)
        elif code not in (Key.ENTER, Key.SPACE, ord("G")):
            self.host.refuse("arrows change the game")
        elif not (names := self.host.services.records.names(self._rules.id)):
            self.host.refuse("nobody has finished one yet")
        elif code == ord("G"):
            self.host.open(PastGames(self.host, self._rules))
        else:
            self.host.open(Careers(self.host, self._rules, names))

    def draw(self, canvas: Canvas) -> None:
        draw_wall(canvas, "HALL OF FAME", "{ENTER} PLAYERS  {G} GAMES  {ESC}")
        switch = f"{{←}} {self._rules.name.upper()} {{→}}"
        middle = COLUMNS // 2 if canvas.is_plain else 20  # beside the cup
        key_text(canvas, middle - (len(self._rules.name) + 5) // 2, _SWITCH_Y, switch, GOLD)
        canvas.rule(16)
        self._draw_trophy(canvas)
        if self._places:
            self._draw_places(canvas)
        else:
            words = ["NOBODY YET!", "", "FINISH A GAME", "WITH NO HINTS", "TO WIN THE CUP"]
            bubble = Region.band(40, 110) if canvas.is_plain else Region(92, 40, 240, 110)
            draw_bubble(canvas, bubble, words, tail=(76, 62))

    def _draw_trophy(self, canvas: Canvas) -> None:
        """Stand the best player in a great cup. The coach keeps it warm until there is one."""
        canvas.fill(Region(16, _CUP_TOP - 2, 64, _CUP_TOP), RAIL)  # the far side of its rim
        if self._places:
            face = animal_of(self._places[0].results[0].name, self.host.settings)
            draw_face(canvas, 1, _CUP_TOP - 58, face, Pose.CHEER)
        else:
            draw_face(canvas, LEFT, _CUP_TOP - 48, COACH)
        canvas.fill(Region(8, _CUP_TOP, 72, _PLINTH_TOP), BLACK)
        canvas.painting(8, _CUP_TOP, painting("trophy.png"))
        canvas.fill(Region(16, _PLINTH_TOP, 64, _PLINTH_TOP + 22), Colour.DARK_RED)
        draw_plate(canvas, Region(12, _PLINTH_TOP + 21, 68, _PLINTH_TOP + 24), BRONZE)
        canvas.tile(Region(20, _PLINTH_TOP + 4, 60, _PLINTH_TOP + 17), GOLD)
        if not canvas.is_plain:
            canvas.text(3, _PLINTH_TOP + 7, "BEST")

    def _draw_places(self, canvas: Canvas) -> None:
        left = LEFT + 2 if canvas.is_plain else 10  # beside the cup
        ys = [*canvas.lines(len(_MEDALS), 34, 81, 20)]
        ys += canvas.lines(PLACES_OF_FAME - len(_MEDALS), 94, _SWITCH_Y - 11)
        if canvas.is_plain:  # with no medals to set the first three apart
            ys = [*canvas.lines(PLACES_OF_FAME, 32, _SWITCH_Y - 9)]
        for place, (y, past) in enumerate(zip(ys, self._places, strict=False)):
            (result,) = past.results
            if place < len(_MEDALS):
                canvas.tile(Region(76, y - 4, 92, y + 11), _MEDALS[place], ROUND)
                draw_face(canvas, 12, y - 3, animal_of(result.name, self.host.settings), Pose.ICON)
                draw_plate(canvas, Region(116, y - 3, PLATE_RIGHT, y + 9), _MEDALS[place])
            canvas.text(left, y, str(place + 1), GOLD)
            canvas.text(left + 5, y, spell_name(result.name))
            canvas.text_before(RIGHT, y, figure_within(result.total, 4), GOLD)
            area = Region.of_line(left, y, RIGHT - left)
            tip = f"SEE THE GAME OF {_date_words(result.date)}"
            canvas.hotspots.append(Hotspot(area, ord("1") + place, tip=tip))


class _Outcome(NamedTuple):
    """How a past game ended."""

    past: PastGame
    winner: str
    face: str
    totals: list[int]  # the best first


class PastGames(PagedMenu[_Outcome]):
    """Lists finished games by who won. Each opens at its results, with its cards and review."""

    help_topic = "records"

    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules
        self._asked: set[int] = set()  # the keys of old games, each of which is read only once

    def fetch(self, count: int, skip: int) -> list[_Outcome]:
        games = self.host.services.records.past_games(self._rules.id, count, skip)
        old = [past.key for past in games if not (past.totals or past.key in self._asked)]
        self._asked.update(old)
        read_old_games(self, old, then=self.reveal)
        return [self._outcome(past) for past in games]

    def _outcome(self, past: PastGame) -> _Outcome:
        seats, totals = past.seats, past.totals
        if not totals or len(totals) != len(seats):  # only the people's are known as yet
            seats = tuple(Seat(result.name) for result in past.results)
            totals = [result.total for result in past.results]
        best = totals.index(max(totals))
        face = faces_of(seats, self.host.settings)[best]
        return _Outcome(past, seat_names(seats)[best], face, sorted(totals, reverse=True))

    def entry(self, key: str, item: _Outcome) -> Entry:
        best, *others = item.totals
        if len(item.totals) < len(item.past.seats):
            words, score = item.winner, f"{figure_within(best, 5)} POINTS"
        elif others:
            words = "A TIE" if best in others else f"{item.winner} WON"
            score = f"{figure_within(best, 5)} TO {figure_within(others[0], 5)}"
        else:
            words = fitting(f"{item.winner} SOLO", item.winner, width=RIGHT - _GAMES_COLUMN)
            score = f"{figure_within(best, 5)} POINTS"
        action = partial(open_past_game, self.host, item.past.key)
        return Entry(key, words, action, detail=score, faces=[item.face])

    def draw(self, canvas: Canvas) -> None:
        draw_wall(canvas, "PAST GAMES", "{ENTER} SEE IT  {ESC} BACK")
        canvas.rule(16)
        if self._page:
            key_text(canvas, LEFT, HEADING_Y + 3, "{←}")
        if len(self.items) > len(self.entries()):
            key_text(canvas, RIGHT - 1, HEADING_Y + 3, "{→}")
        entries = self.entries()
        ys = canvas.lines(len(entries), 36, 158, most=28)
        _draw_snapshot(canvas, self.items[self.pointer], ys[self.pointer])
        for number, (y, entry) in enumerate(zip(ys, entries, strict=True)):
            area = Region(_GAMES_COLUMN * 8 - 4, y - 3, PLATE_RIGHT, y + 19)
            if number == self.pointer:
                draw_plate(canvas, area)
            if number == self.pointer and canvas.is_plain:
                canvas.text(_GAMES_COLUMN - 1, y, ">")
            draw_face(canvas, _GAMES_COLUMN - 3, y + 1, entry.faces[0], Pose.ICON)
            canvas.text(_GAMES_COLUMN, y, entry.words)
            canvas.text(_GAMES_COLUMN, y + 10, entry.detail, GOLD)
            self.add_hotspot(canvas, number, entry, area)


def _draw_snapshot(canvas: Canvas, outcome: _Outcome, line_y: int) -> None:
    """Pin up a photograph of the winner, with the date. A plain edition dates the line instead."""
    canvas.painting(0, 28, painting("snapshot.png"))
    draw_face(canvas, LEFT + 1, 62, outcome.face, Pose.CHEER)
    date = _date_words(outcome.past.results[0].date)
    canvas.text(LEFT + 5 - len(date) / 2, line_y if canvas.is_plain else 144, date)


def _date_words(date: str) -> str:
    """Write a date such as 1983-12-25 as 25 DEC 83. A damaged one is shown as it is stored."""
    try:
        day = Day.fromisoformat(date)
    except ValueError:
        return spell_name(date, 9)
    return f"{short_day_words(day)} {day:%y}"


def open_past_game(host: Host, key: int) -> None:
    saved = host.services.library.finished(key)
    if saved:
        host.open(Results(host, saved, partial(play_again, host)))
    else:
        host.refuse("that game cannot be read")
