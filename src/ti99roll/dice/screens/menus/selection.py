"""The selection list, from which everything else is reached."""

from collections.abc import Callable
from typing import NamedTuple

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    LETTER_HEIGHT,
    RIGHT,
    Canvas,
    Hotspot,
    Region,
)
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS, draw_key_cap, key_text
from ti99roll.dice.screens.drawing.parts import (
    PROMPT_Y,
    draw_backdrop,
    draw_heading,
    draw_page,
    fitting,
)
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, CARD_COLOURS, FELT, GOLD, RAIL, WHITE
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.options import Options
from ti99roll.dice.screens.menus.player_count import PlayerCount
from ti99roll.dice.screens.menus.records import HallOfFame
from ti99roll.dice.screens.menus.saved_games import SavedGames
from ti99roll.dice.screens.menus.today import entrants
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words import counted
from ti99roll.dice.storage.records import ListedGame
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import painting


class _Advert(NamedTuple):
    """The character, slogan and dice that are shown while an entry is pointed at."""

    face: str
    words: str
    dice: str  # a face for each, and any suit
    colours: tuple[Colour, ...] = (WHITE, GOLD, WHITE)


_ADVERTS = {
    "1": _Advert("bitsy", "THE SIMPLEST: START HERE!", "5 5 5"),
    "2": _Advert("chip", "EXTRA YAHTZEES PAY 100!", "6 6 6", (GOLD, GOLD, GOLD)),
    "3": _Advert("ace", "THREE CARDS AT ONCE!", "1 2 3", CARD_COLOURS),
    "4": _Advert("tex", "SUITS, HANDS AND JOKERS!", "5H 6S"),
    "5": _Advert("bear", "EXTRA YAHTZEES: 100 AND WILD", "4 4 4"),
    "T": _Advert("frog", "THE SAME DICE FOR EVERYONE", "4 2 4"),
    "C": _Advert("fox", "BACK TO {game}", "3 1 6"),
    "S": _Advert("panda", "GAMES STILL TO FINISH", "2 6 4"),
    "R": _Advert("rabbit", "SEE THE HALL OF FAME!", "6 6 6", (GOLD, GOLD, GOLD)),
    "O": _Advert("cat", "PICTURE, SOUND AND SPEED", "1 3 5"),
}
_BASIC_KEY = ord("B")
_FOOT_KEYS = "RO"  # these entries stand side by side on the bottom line
_PICTURE = Region(16, 43, 168, 127)  # the part of the television's screen that the list may fill
_CONTROLS_Y = 138
_FELT_TOP, _FELT_BOTTOM, _ROOM_BOTTOM = 132, 156, 176
_FELT_SHADING = (1, 3, 6)  # the lines on which it fades into the room
_HOST_COLUMN, _HOST_Y = 23, 78
_JUGGLED = ((23, 60), (26, 46), (29, 60))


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
            Entry(rules.list_key, rules.name.upper(), opener(PlayerCount, rules))
            for rules in GAMES.values()
        ]
        today = f"TODAY'S GAME {'✓' if self._has_played_today else '★'}"
        days = counted(self._streak, "DAY") if self._streak else ""
        entries.append(Entry("T", today, self.host.services.open_today, days))
        if self._unfinished:
            entries.append(Entry("C", "CONTINUE", self._continue))
        if len(self._unfinished) > 1:
            entries.append(Entry("S", "SAVED GAMES", opener(SavedGames)))
        entries.append(Entry("R", "RECORDS", opener(HallOfFame)))
        entries.append(Entry("O", "OPTIONS", opener(Options)))
        return entries

    def press(self, code: int) -> None:
        if code == _BASIC_KEY:
            self.host.services.open_basic()
        elif code in SIDEWAYS_STEPS and self.entries()[self.pointer].key in _FOOT_KEYS:
            super().press(Key.UP if code == Key.LEFT else Key.DOWN)
        else:
            super().press(code)

    def _continue(self) -> None:
        # Read again, since another window may have played on.
        if saved := self.host.services.library.latest_unfinished():
            open_table(self.host, saved)
        else:
            self.reveal()

    def draw(self, canvas: Canvas) -> None:
        entries = self.entries()
        advert = _ADVERTS[entries[self.pointer].key]
        last_game = self._unfinished[0].setup.rules.name.upper() if self._unfinished else ""
        advert = advert._replace(words=advert.words.format(game=last_game))
        if canvas.is_plain:
            draw_page(canvas, "PICK A GAME", "")
            self.draw_entries(canvas, 32, 152)
            canvas.centred(166, advert.words.rstrip("!"))
            key_text(canvas, LEFT + 1, PROMPT_Y, "{B} TI BASIC   {?} HELP")
            self._draw_switch(canvas, RIGHT - 4, PROMPT_Y)
        else:
            self._draw_room(canvas, advert)
            self._draw_television(canvas, entries[: -len(_FOOT_KEYS)])
            self._draw_foot(canvas, entries)

    def _draw_room(self, canvas: Canvas, advert: _Advert) -> None:
        """Draw the table, and on it whoever speaks for the entry that is pointed at."""
        draw_backdrop(canvas, _ROOM_BOTTOM)
        draw_heading(canvas, 7, "PICK ONE")
        canvas.fill(Region(0, _FELT_TOP, WIDTH, _FELT_BOTTOM), FELT)
        for y in _FELT_SHADING:
            canvas.fill(Region(0, _FELT_TOP + y, WIDTH, _FELT_TOP + y + 1), BLACK)
        canvas.fill(Region(0, _FELT_BOTTOM, WIDTH, _FELT_BOTTOM + 1), GOLD)
        canvas.fill(Region(0, _FELT_BOTTOM + 1, WIDTH, _FELT_BOTTOM + 3), RAIL)
        canvas.text((COLUMNS - len(advert.words)) / 2, _FELT_BOTTOM + 8, advert.words, GOLD)
        draw_face(canvas, _HOST_COLUMN, _HOST_Y, advert.face, Pose.CHEER)
        dice = [Die(int(each[0]), each[1:]) for each in advert.dice.split()]
        if self._streak:
            days = fitting(f"{self._streak} DAY", str(self._streak), width=6)
            for y, words in ((50, days), (61, "STREAK")):
                canvas.text(_HOST_COLUMN + 4 - len(words) / 2, y, words, GOLD)
        elif dice[0].suit:  # which a small die has no room to show
            for place, die in enumerate(dice):
                canvas.die(_HOST_COLUMN + 4 * place, 42 - 6 * place, die)
        else:
            for (column, y), die, colour in zip(_JUGGLED, dice, advert.colours, strict=True):
                canvas.small_die(column, y, die.face, colour)

    def _draw_television(self, canvas: Canvas, games: list[Entry]) -> None:
        canvas.painting(0, 6, painting("television.png"))
        ys = canvas.lines(len(games), _PICTURE.top, _PICTURE.bottom)
        for number, (y, entry) in enumerate(zip(ys, games, strict=True)):
            area = _PICTURE._replace(top=y - 3, bottom=y + ys.step - 3)
            if number == self.pointer:
                reach = min(ys.step - LETTER_HEIGHT - 2, 3)
                canvas.fill(area._replace(top=y - reach, bottom=y + LETTER_HEIGHT + reach), APRON)
                canvas.text(LEFT + 1, y, ">")
            canvas.text(LEFT + 2, y, f"{entry.key} {entry.words}")
            self.add_hotspot(canvas, number, entry, area)
        key_text(canvas, LEFT + 1, _CONTROLS_Y, "{B} TI BASIC")
        self._draw_switch(canvas, 16.5, _CONTROLS_Y)

    def _draw_switch(self, canvas: Canvas, column: float, y: int) -> None:
        canvas.text(column, y, "QUIT")
        area, switch_off = Region.of_line(int(column), y, 4), self.host.services.hardware.switch_off
        canvas.hotspots.append(Hotspot(area, switch_off, tip="SWITCH OFF, AS CTRL+Q DOES"))

    def _draw_foot(self, canvas: Canvas, entries: list[Entry]) -> None:
        column = LEFT
        for number, entry in enumerate(entries):
            if entry.key in _FOOT_KEYS:
                is_pointed = number == self.pointer
                words = f"{'>' if is_pointed else ''}{entry.key} {entry.words}"
                if is_pointed:
                    column = max(column - 1, LEFT)  # the pointer stands in the gap, if there is one
                    canvas.plate(column, PROMPT_Y, len(words), GOLD)
                    canvas.text(column, PROMPT_Y, words)
                else:
                    draw_key_cap(canvas, column, PROMPT_Y, entry.key)
                    canvas.text(column + 2, PROMPT_Y, entry.words)
                area = Region.of_line(column, PROMPT_Y, len(words))
                self.add_hotspot(canvas, number, entry, area)
                column += len(words) + 2
        key_text(canvas, RIGHT - 6, PROMPT_Y, "{?} HELP")
