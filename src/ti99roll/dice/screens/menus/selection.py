"""The selection list, from which everything else is reached, and its list of saved games."""

from collections.abc import Callable
from functools import partial
from textwrap import wrap
from typing import NamedTuple

from ti99roll.dice.rules.dice import DICE, Die
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS, draw_key_cap, key_text
from ti99roll.dice.screens.drawing.parts import PROMPT_Y, draw_bubble, draw_page, draw_room, fitting
from ti99roll.dice.screens.drawing.theme import BLACK, CARD_COLOURS, GOLD, WHITE
from ti99roll.dice.screens.menus.furniture import draw_round_table, room_bottom
from ti99roll.dice.screens.menus.menu import Entry, Menu, PagedMenu, detail_width
from ti99roll.dice.screens.menus.options import Options
from ti99roll.dice.screens.menus.player_count import PlayerCount
from ti99roll.dice.screens.menus.records import HallOfFame
from ti99roll.dice.screens.menus.today import entrants
from ti99roll.dice.screens.question import Question
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words import counted, name_list, seat_names
from ti99roll.dice.storage.records import ListedGame
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import painting


class Pitch(NamedTuple):
    """How an entry of the list is shown off: who speaks for it, and what lies on the table."""

    face: str
    words: str
    dice: str  # a face for each, and any suit
    held: int = 0  # how many of them, from the left


_PITCHES = {
    "1": Pitch("bitsy", "THE 1983 CLASSIC!", "5 5 5 6 2", held=3),
    "2": Pitch("chip", "ROLL FIVE ALIKE FOR 50!", "6 6 6 6 6", held=5),
    "3": Pitch("ace", "THREE CARDS AT ONCE!", "3 3"),
    "4": Pitch("tex", "SUITS, HANDS AND JOKERS!", "2H 3S 4D 5C 6H"),
    "5": Pitch("bear", "THE RULES FROM THE BOX!", "1 2 3 4 5"),
    "T": Pitch("frog", "THE SAME DICE FOR EVERYONE", "4 4 2 2 2", held=2),
    "C": Pitch("fox", "BACK TO {game}", "3 3 3 1 6", held=3),
    "S": Pitch("panda", "GAMES STILL TO FINISH", "2 2 6 4 1", held=2),
    "R": Pitch(COACH, "SEE THE HALL OF FAME!", "6 6 6 6 6", held=5),
    "O": Pitch("cat", "PICTURE, SOUND AND SPEED", "1 3 5 2 4"),
}
_BASIC_KEY = ord("B")
_GAME_COUNT = len(GAMES) + 1  # with today's
_GAMES_Y, _GAME_PITCH, _GAME_WIDTH = 25, 14, 17
_TABLE_TOP, _EXTRAS_Y = 107, 167
_EXTRA_PITCH, _EXTRA_WIDTH = 14, 13
_BUBBLE, _BUBBLE_LETTERS = Region(162, 5, 246, 44), 9
_HOST_COLUMN, _PROP_COLUMN = 21, 23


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
        elif code in SIDEWAYS_STEPS and self.pointer >= _GAME_COUNT:  # these stand side by side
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
        pitch = _PITCHES[entries[self.pointer].key]
        last_game = self._unfinished[0].setup.rules.name.upper() if self._unfinished else ""
        pitch = pitch._replace(words=pitch.words.format(game=last_game))
        if canvas.is_plain:
            draw_page(canvas, "PICK A GAME", "")
            self.draw_entries(canvas, 32, 152)
            canvas.centred(166, pitch.words.rstrip("!"))
        else:
            self._draw_scene(canvas, pitch, entries)
        key_text(canvas, LEFT + 1, PROMPT_Y, "{B} TI BASIC   {?} HELP")
        draw_key_cap(canvas, RIGHT - 4, PROMPT_Y, "QUIT")
        area, switch_off = (
            Region.of_line(RIGHT - 4, PROMPT_Y, 4),
            self.host.services.hardware.switch_off,
        )
        canvas.hotspots.append(Hotspot(area, switch_off, tip="SWITCH OFF, AS CTRL+Q DOES"))

    def _draw_scene(self, canvas: Canvas, pitch: Pitch, entries: list[Entry]) -> None:
        """Draw the games on the wall, a table that shows one off, and the other entries below."""
        extras_y = _EXTRAS_Y - _EXTRA_PITCH if self._unfinished else _EXTRAS_Y
        bottom = extras_y - 3
        draw_room(canvas, room_bottom(_TABLE_TOP, bottom))
        canvas.large_text(LEFT + 8, 4, "PICK ONE", GOLD)
        draw_face(canvas, _HOST_COLUMN, _TABLE_TOP - 55, pitch.face, Pose.CHEER)
        draw_bubble(canvas, _BUBBLE, wrap(pitch.words, _BUBBLE_LETTERS), (186, 50))
        draw_round_table(canvas, _TABLE_TOP, bottom)
        self._draw_props(canvas, pitch, (_TABLE_TOP + bottom) // 2 - 17)
        for number, entry in enumerate(entries[:_GAME_COUNT]):
            self._draw_entry(canvas, number, entry, LEFT, _GAMES_Y + number * _GAME_PITCH)
        for number, entry in enumerate(entries[_GAME_COUNT:], _GAME_COUNT):
            is_second_row = entry.key in "RO"
            column = LEFT + _EXTRA_WIDTH if entry.key in "SO" else LEFT
            self._draw_entry(
                canvas, number, entry, column, _EXTRAS_Y if is_second_row else extras_y
            )

    def _draw_props(self, canvas: Canvas, pitch: Pitch, y: int) -> None:
        dice = [Die(int(each[0]), each[1:]) for each in pitch.dice.split()]
        for place, die in enumerate(dice):
            canvas.die(3 + 4 * place, y, die, GOLD if place < pitch.held else WHITE)
        if len(dice) < DICE:  # Triple Yahtzee, whose three cards take the other places
            for card, colour in enumerate(CARD_COLOURS):
                column = 11 + 4 * card
                canvas.tile(Region(column * 8, y, column * 8 + 28, y + 30), colour)
                canvas.tall_text(column + 1, y + 3, f"x{card + 1}")
                for line in (y + 21, y + 25):
                    canvas.fill(Region(column * 8 + 4, line, column * 8 + 24, line + 1), BLACK)
        if self._streak:
            canvas.tile(Region(_PROP_COLUMN * 8, y + 3, RIGHT * 8, y + 27), BLACK)
            days = fitting(f"{self._streak} DAY", str(self._streak), width=6)
            for below, words in ((6, days), (17, "STREAK")):
                canvas.text((_PROP_COLUMN + RIGHT - len(words)) / 2, y + below, words, GOLD)
        else:
            canvas.painting(_PROP_COLUMN * 8 + 16, y, painting("cup.png"))

    def _draw_entry(self, canvas: Canvas, number: int, entry: Entry, column: int, y: int) -> None:
        width = _GAME_WIDTH if number < _GAME_COUNT else max(len(entry.words) + 3, _EXTRA_WIDTH - 1)
        area = Region.of_line(column, y, width)
        if number == self.pointer:
            canvas.tile(area.widened(3)._replace(bottom=area.bottom + 1), GOLD)
            canvas.text(column, y, f">{entry.key}")
        else:
            draw_key_cap(canvas, column + 1, y, entry.key)
        canvas.text(column + 3, y, entry.words)
        self.add_hotspot(canvas, number, entry, area)


class SavedGames(PagedMenu[ListedGame]):
    """Lists the unfinished games, to continue or to erase."""

    def fetch(self, count: int, skip: int) -> list[ListedGame]:
        return self.host.services.library.unfinished(count, skip)

    def entry(self, key: str, item: ListedGame) -> Entry:
        game, seats = item.setup.rules.name.upper(), item.setup.seats
        faces = faces_of(seats, self.host.settings)
        names = name_list(seat_names(seats), detail_width(faces))
        return Entry(key, game, partial(self._open, item), f"TURN {item.turn}", names, faces)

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
        self.draw_list(canvas, "SAVED GAMES", "{ENTER} GO  {F3} ERASE  {ESC} BACK")
