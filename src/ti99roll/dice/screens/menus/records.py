"""The records: each game's hall of fame, and the list of its past games."""

import re
from functools import partial
from typing import NamedTuple

from ti99roll.dice.rules.dice import DICE, FACES, Die
from ti99roll.dice.rules.setup import Seat
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, animal_of, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS, centred_keys, key_text
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_bubble,
    draw_felt,
    draw_heading,
    draw_prompt,
    draw_room,
    figure_within,
    fitting,
)
from ti99roll.dice.screens.drawing.theme import APRON, GOLD, GREY, RED
from ti99roll.dice.screens.menus.careers import Careers
from ti99roll.dice.screens.menus.line_up import Guest, draw_guest, draw_list, draw_stage
from ti99roll.dice.screens.menus.menu import Entry, PagedMenu
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.results import Results
from ti99roll.dice.screens.table.table import play_again
from ti99roll.dice.screens.words import seat_names, spell_name
from ti99roll.dice.storage.records import PLACES_OF_FAME, PastGame
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import painting

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_PLACES = {1: (13,), 2: (9, 17), 3: (5, 13, 21), 4: (2, 9, 17, 24)}  # of so many guests
_MEDALS = (GOLD, GREY, Colour.LIGHT_RED)
_SHELF = 154  # the top of the table on which the cup stands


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
        draw_room(canvas, _SHELF)
        draw_heading(canvas, 3, "HALL OF FAME")
        draw_felt(canvas, _SHELF, SET_BOTTOM)
        centred_keys(canvas, _SHELF + 7, f"{{←}} {self._rules.name.upper()} {{→}}")
        canvas.rule(16)
        self._draw_trophy(canvas)
        if self._places:
            self._draw_places(canvas)
        else:
            words = ["NOBODY IS HERE YET!", "FINISH A GAME WITH", "NO HINTS TO BE FIRST"]
            draw_bubble(canvas, Region(76, 34, 248, 90), words, tail=(66, 54))
            for place in range(DICE):
                canvas.die(10 + 4 * place, _SHELF - 30, Die(FACES))
        draw_prompt(canvas, "{ENTER} PLAYERS  {G} GAMES  {ESC}")

    def _draw_trophy(self, canvas: Canvas) -> None:
        """Draw the best player in a great cup. The coach keeps it warm until there is one."""
        best = self._places[0].results[0] if self._places else None
        face = animal_of(best.name, self.host.settings) if best else COACH
        draw_face(canvas, LEFT, 26, face, Pose.GLAD if best else Pose.CALM)
        canvas.painting(8, 74, painting("trophy.png"))
        canvas.tile(Region(10, 130, 70, _SHELF), RED, (2, 1))
        if best and not canvas.is_plain:
            figure = figure_within(best.total, 6)
            if len(figure) <= 3:
                canvas.large_text(5, 135, figure)
            else:
                canvas.tall_text(5 - len(figure) // 2, 135, figure)

    def _draw_places(self, canvas: Canvas) -> None:
        left = LEFT + 2 if canvas.is_plain else 10  # beside the cup
        for place, y in enumerate(canvas.lines(PLACES_OF_FAME, 26, _SHELF - 8)):
            canvas.text(left, y, str(place + 1), GOLD)
            if place >= len(self._places):
                canvas.fill(Region(112, y + 3, 244, y + 4), APRON)
                continue
            (result,) = self._places[place].results
            draw_face(canvas, 12, y - 4, animal_of(result.name, self.host.settings), Pose.ICON)
            colour = _MEDALS[place] if place < len(_MEDALS) else APRON
            canvas.tile(Region(112, y - 3, 244, y + 10), colour)
            canvas.text(left + 4.5, y, spell_name(result.name))
            canvas.text_before(RIGHT, y, figure_within(result.total, 5))
            area = Region.of_line(left, y, RIGHT - left, reach=3)
            tip = f"SEE THE GAME OF {date_words(result.date)}"
            canvas.hotspots.append(Hotspot(area, ord("1") + place, tip=tip))


class _Outcome(NamedTuple):
    """How a past game ended."""

    past: PastGame
    guests: list[Guest]  # the best first


class PastGames(PagedMenu[_Outcome]):
    """Lists finished games by who won. Each opens at its results, with its cards and review."""

    help_topic = "records"

    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules

    def fetch(self, count: int, skip: int) -> list[_Outcome]:
        games = self.host.services.records.past_games(self._rules.id, count, skip)
        return [_Outcome(past, self._guests(past)) for past in games]

    def _guests(self, past: PastGame) -> list[Guest]:
        seats = tuple(Seat(result.name) for result in past.results)
        totals = [result.total for result in past.results]
        # The records have no computer's total, so its game is played over.
        if past.computers and (saved := self.host.services.library.finished(past.key)):
            seats, totals = saved.match.setup.seats, list(saved.match.game.totals)
        best, faces = max(totals), faces_of(seats, self.host.settings)
        guests = [
            Guest(name, face, Pose.GLAD if total == best else Pose.GLUM, total, total == best)
            for name, face, total in zip(seat_names(seats), faces, totals, strict=True)
        ]
        return sorted(guests, key=lambda guest: guest.total or 0, reverse=True)

    def entry(self, key: str, item: _Outcome) -> Entry:
        best, *others = item.guests
        words = f"{best.name} WON" if others else f"{best.name} SOLO"
        if any(each.has_won for each in others):
            words = "A TIE"
        date = date_words(item.past.results[0].date)
        note = fitting(date, date[:-3], width=23 - len(words))  # without its year, if need be
        action = partial(open_past_game, self.host, item.past.key)
        return Entry(key, words, action, note, faces=[best.face])

    def draw(self, canvas: Canvas) -> None:
        draw_stage(canvas, "PAST GAMES", "{ENTER} OPENS IT  {ESC} BACK")
        if self._page:
            key_text(canvas, LEFT, 8, "{←}")
        if len(self.items) > len(self.entries()):
            key_text(canvas, RIGHT - 1, 8, "{→}")
        guests = self.items[self.pointer].guests
        for column, guest in zip(_PLACES[len(guests)], guests, strict=True):
            draw_guest(canvas, column, guest)
        if len(guests) <= 2:
            canvas.painting(24, 38, painting("cup.png"))
            if not canvas.is_plain:
                canvas.die(26, 39, Die(FACES))
        draw_list(canvas, self)


def date_words(date: str) -> str:
    """Write a date such as 1983-12-25 as 25 DEC 83."""
    if not (parts := re.fullmatch(r"\d\d(\d\d)-(0[1-9]|1[0-2])-0?(\d\d?)", date)):
        return spell_name(date, 9)
    return f"{parts[3]} {_MONTHS[int(parts[2]) - 1]} {parts[1]}"


def open_past_game(host: Host, key: int) -> None:
    saved = host.services.library.finished(key)
    if saved:
        host.open(Results(host, saved, partial(play_again, host)))
    else:
        host.refuse("that game cannot be read")
