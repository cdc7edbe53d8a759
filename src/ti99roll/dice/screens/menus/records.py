"""The records: each game's hall of fame, and the list of its past games."""

import re
from functools import partial

from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.drawing.canvas import (
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    Hotspot,
    Region,
    enlarged,
)
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import draw_old_page
from ti99roll.dice.screens.drawing.theme import DIM, GOLD, THIN
from ti99roll.dice.screens.menus.careers import Careers
from ti99roll.dice.screens.menus.menu import Entry, PagedMenu
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.results import Results
from ti99roll.dice.screens.table.table import play_again
from ti99roll.dice.screens.words import COMPUTER_NAMES, name_list, spell_name
from ti99roll.dice.storage.records import PLACES_OF_FAME, PastGame
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import pictures

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")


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
        more_keys = "{G} ALL RESULTS  {ENTER} CAREERS"
        draw_old_page(
            canvas, "RECORDS", self._rules.name.upper(), "{←} {→} OTHER GAMES  {F9} BACK", more_keys
        )
        canvas.fill(Region.band(14, 40), canvas.theme.board)
        canvas.centred(24, "HALL OF FAME")
        cup = pictures("sprites.txt")["spark"]
        for x in (24, 208):
            canvas.picture(x, 17, cup, GOLD)
        if not self._places:
            canvas.picture(104, 66, enlarged(cup), Colour.DARK_YELLOW)
            canvas.centred(120, "NOBODY IS HERE YET")
            canvas.centred(136, "FINISH A GAME WITH NO HINT", THIN)
            canvas.centred(147, "OR UNDO TO BE THE FIRST", THIN)
            return
        for place, y in enumerate(canvas.lines(PLACES_OF_FAME, 44, 164)):
            if place >= len(self._places):
                canvas.text(LEFT, y, f"{place + 1} {'.' * (SAFE_WIDTH - 2)}", DIM)
                continue
            (result,) = self._places[place].results
            canvas.text(LEFT, y, f"{place + 1} {spell_name(result.name)}")
            canvas.text_before(RIGHT - 11, y, str(result.total))
            canvas.text_before(RIGHT, y, date_words(result.date), DIM)
            canvas.hotspots.append(Hotspot(Region.of_line(LEFT, y, SAFE_WIDTH), ord("1") + place))


class PastGames(PagedMenu[PastGame]):
    """Lists finished games. Each opens at its results, with its cards and review."""

    help_topic = "records"

    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules

    def fetch(self, count: int, skip: int) -> list[PastGame]:
        return self.host.services.records.past_games(self._rules.id, count, skip)

    def entry(self, key: str, item: PastGame) -> Entry:
        best, *others = (f"{spell_name(result.name)} {result.total}" for result in item.results)
        first = item.results[0]
        rivals = [COMPUTER_NAMES[level] for level in item.computers if level in COMPUTER_NAMES]
        company = [*others, *(f"VS {name}" for name in rivals)]
        detail = name_list(company) if company else "PLAYED ALONE"
        action = partial(open_past_game, self.host, item.key)
        return Entry(key, best[:15], action, date_words(first.date), detail)

    def draw(self, canvas: Canvas) -> None:
        self.draw_list(canvas, "PAST GAMES", "{ENTER} OPENS IT  {F9} BACK")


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
