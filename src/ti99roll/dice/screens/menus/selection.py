"""The selection list, from which everything else is reached, and its list of saved games."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.parts import PROMPT_Y, draw_menu_page
from ti99roll.dice.screens.drawing.theme import GOLD, THIN, WHITE
from ti99roll.dice.screens.menus.menu import Entry, Menu, PagedMenu
from ti99roll.dice.screens.menus.options import Options
from ti99roll.dice.screens.menus.records import HallOfFame
from ti99roll.dice.screens.menus.seating import PlayerCount
from ti99roll.dice.screens.menus.today import entrants, streak_words
from ti99roll.dice.screens.question import Question
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words import name_list, seat_names
from ti99roll.dice.storage.records import ListedGame
from ti99roll.machine.chips.keyboard import Key

_SUMMARIES = {
    **{rules.list_key: rules.summary for rules in GAMES.values()},
    "C": "RESUMES THE LAST GAME",
    "S": "LISTS UNFINISHED GAMES",
    "R": "HAS THE HALL OF FAME",
    "O": "SETS PICTURE AND SOUND",
}
_TODAY_KEY, _TODAY_Y = ord("T"), 163
_BASIC_KEY, _BASIC = ord("B"), Region.of_line(LEFT + 5, 31, 17)
_SWITCH_OFF = Region.of_line(12, PROMPT_Y, 17)


class SelectionList(Menu):
    """Offers the games, the records and the options."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._unfinished: list[ListedGame] = []
        self._has_played_today, self._streak = False, 0  # of whoever played last

    def reveal(self) -> None:
        """Read the saved games again, and point at one to continue if it is new or has moved on."""
        (entrant,) = entrants(self.host.services, 1)
        self._has_played_today, self._streak = entrant.played is not None, entrant.streak
        key = self.entries()[self.pointer].key
        known, self._unfinished = self._unfinished, self.host.services.library.unfinished(2)
        if self._unfinished and not (known and known[0].document == self._unfinished[0].document):
            key = "C"
        keys = [entry.key for entry in self.entries()]
        self.pointer = keys.index(key) if key in keys else 0

    def entries(self) -> list[Entry]:
        def opener(screen: Callable[..., Screen], *arguments: Rules) -> Callable[[], None]:
            return lambda: self.host.open(screen(self.host, *arguments))

        entries = [
            Entry(rules.list_key, f"FOR {rules.name.upper()}", opener(PlayerCount, rules))
            for rules in GAMES.values()
        ]
        if self._unfinished:
            name = self._unfinished[0].setup.rules.name.upper().removesuffix(" YAHTZEE")
            entries.append(Entry("C", f"TO CONTINUE {name}", self._continue))
        if len(self._unfinished) > 1:
            entries.append(Entry("S", "FOR SAVED GAMES", opener(SavedGames)))
        entries.append(Entry("R", "FOR RECORDS", opener(HallOfFame)))
        entries.append(Entry("O", "FOR OPTIONS", opener(Options)))
        return entries

    def press(self, code: int) -> None:
        if code == _TODAY_KEY:
            self.host.play(sounds.BEEP)
            self.host.services.open_today()
        elif code == _BASIC_KEY:
            self.host.services.open_basic()
        else:
            super().press(code)

    def _continue(self) -> None:
        # Read again, since another window may have played on.
        if saved := self.host.services.library.latest_unfinished():
            open_table(self.host, saved)
        else:
            self.reveal()

    def draw(self, canvas: Canvas) -> None:
        keys = "{F7} HELP  {CTRL+Q} SWITCH OFF"
        draw_menu_page(canvas, "PRESS A KEY", "OR B FOR TI BASIC", keys)
        canvas.hotspots.append(Hotspot(_BASIC, _BASIC_KEY))
        canvas.hotspots.append(Hotspot(_SWITCH_OFF, self.host.services.hardware.switch_off))
        entries = self.entries()
        has_room = canvas.lines(len(entries), 52, 142).step > 10  # for a line on the choice
        self.draw_entries(canvas, 52, 142 if has_room else 157)
        if has_room:
            key = entries[self.pointer].key
            canvas.centred(149, f"({key} {_SUMMARIES[key]})", THIN)
        self._draw_today(canvas)

    def _draw_today(self, canvas: Canvas) -> None:
        area = Region.of_line(LEFT, _TODAY_Y, SAFE_WIDTH)
        canvas.plate(LEFT, _TODAY_Y, SAFE_WIDTH, WHITE if self._has_played_today else GOLD)
        canvas.text(LEFT + 1, _TODAY_Y, "T FOR TODAY'S GAME")
        canvas.text(LEFT, _TODAY_Y, "✓" if self._has_played_today else "★")
        note = streak_words(self._streak) or ("PLAYED" if self._has_played_today else "NEW")
        canvas.text_before(RIGHT, _TODAY_Y, note, THIN)
        canvas.hotspots.append(Hotspot(area, _TODAY_KEY))


class SavedGames(PagedMenu[ListedGame]):
    """Lists the unfinished games, to continue or to erase."""

    def fetch(self, count: int, skip: int) -> list[ListedGame]:
        return self.host.services.library.unfinished(count, skip)

    def entry(self, key: str, item: ListedGame) -> Entry:
        game, names = item.setup.rules.name.upper(), name_list(seat_names(item.setup.seats))
        return Entry(key, game, partial(self._open, item), f"TURN {item.turn}", names)

    def _open(self, listing: ListedGame) -> None:
        if saved := self.host.services.library.open(listing):
            open_table(self.host, saved)

    def press(self, code: int) -> None:
        if code == Key.ERASE:
            entry = self.entries()[self.pointer]
            erase = partial(self._erase, self.items[self.pointer])
            detail = f"{entry.words}, {entry.note}"
            self.host.ask(Question("ERASE THIS GAME FOR GOOD?", detail, erase, ("ERASE", "KEEP")))
        else:
            super().press(code)

    def _erase(self, listing: ListedGame) -> None:
        self.host.services.library.erase(listing)
        self.reveal()

    def draw(self, canvas: Canvas) -> None:
        self.draw_list(canvas, "SAVED GAMES", "{ENTER} GO  {F3} ERASE  {F9} BACK")
