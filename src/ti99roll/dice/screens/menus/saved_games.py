"""The list of saved games, behind which sit the players of the one that is pointed at."""

from functools import partial

from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, LETTER_HEIGHT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import key_text
from ti99roll.dice.screens.drawing.parts import (
    draw_felt,
    draw_heading,
    draw_page,
    draw_prompt,
    draw_room,
)
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, WHITE
from ti99roll.dice.screens.menus.menu import Entry, PagedMenu
from ti99roll.dice.screens.menus.scenery import (
    CHAIR_PLACES,
    draw_round_table,
    draw_stars,
    room_bottom,
)
from ti99roll.dice.screens.question import Question
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words import name_list, seat_names
from ti99roll.dice.storage.records import ListedGame
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

_TABLE_TOP, _TABLE_BOTTOM = 76, 177
_TICKETS_TOP, _TICKETS_HEIGHT, _TICKET_COLUMN = 100, 70, 3
_MOST_ON_ROUND_TABLE = 2  # more tickets than this need the corners
_NAMES_WIDTH = 24
_PLATE_LETTERS = {1: 10, 2: 10, 3: 8, 4: 6}  # the longest name that fits under each of so many


class SavedGames(PagedMenu[ListedGame]):
    """Lists the unfinished games, to continue or to erase."""

    def fetch(self, count: int, skip: int) -> list[ListedGame]:
        return self.host.services.library.unfinished(count, skip)

    def entry(self, key: str, item: ListedGame) -> Entry:
        game, seats = item.setup.rules.name.upper(), item.setup.seats
        faces = faces_of(seats, self.host.settings)
        names = name_list(seat_names(seats), _NAMES_WIDTH)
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
        entries = self.entries()
        prompt = "{ENTER} GO  {F3} ERASE  {ESC} BACK"
        if canvas.is_plain:
            draw_page(canvas, "SAVED GAMES", prompt)
            for y, entry in zip(self.draw_entries(canvas, 32, 152, 24), entries, strict=True):
                canvas.text(LEFT + 3, y + 8, entry.detail)
        else:
            self._draw_players(canvas, entries[self.pointer])
            self._draw_tickets(canvas, entries)
            draw_prompt(canvas, prompt)
        if self._page:
            key_text(canvas, LEFT, 10, "{←}")
        if len(self.items) > len(entries):
            key_text(canvas, RIGHT - 1, 10, "{→}")

    def _draw_players(self, canvas: Canvas, entry: Entry) -> None:
        """Seat the players of a game at the table, where they wait to go on."""
        draw_room(canvas, room_bottom(_TABLE_TOP, _TABLE_BOTTOM))
        draw_heading(canvas, 7, "SAVED GAMES")
        places = CHAIR_PLACES[len(entry.faces)]
        draw_stars(canvas, places[0] - 1)
        for column, face in zip(places, entry.faces, strict=True):
            draw_face(canvas, column, _TABLE_TOP - 48, face, Pose.GLAD)
        draw_table = draw_round_table if len(self.items) <= _MOST_ON_ROUND_TABLE else draw_felt
        draw_table(canvas, _TABLE_TOP, _TABLE_BOTTOM)
        names = seat_names(self.items[self.pointer].setup.seats)
        if max(map(len, names)) <= _PLATE_LETTERS[len(names)]:
            for column, name in zip(places, names, strict=True):
                _draw_name_plate(canvas, column + 3, name)
        else:
            _draw_name_plate(canvas, COLUMNS // 2, entry.detail)

    def _draw_tickets(self, canvas: Canvas, entries: list[Entry]) -> None:
        pitch = min(_TICKETS_HEIGHT // len(entries), 26)
        reach = (pitch - LETTER_HEIGHT) // 3
        first = _TICKETS_TOP + (pitch - LETTER_HEIGHT) // 2 + 1
        for number, entry in enumerate(entries):
            is_pointed, y = number == self.pointer, first + number * pitch
            area = Region.of_line(_TICKET_COLUMN, y, COLUMNS - 2 * _TICKET_COLUMN, reach).widened(4)
            _lay_on_felt(canvas, area, GOLD if is_pointed else APRON, shadow=min(reach // 2, 2))
            canvas.text(_TICKET_COLUMN, y, f"{'>' if is_pointed else ' '}{entry.key} {entry.words}")
            canvas.text_before(COLUMNS - _TICKET_COLUMN, y, entry.note)
            self.add_hotspot(canvas, number, entry, area)


def _draw_name_plate(canvas: Canvas, middle: int, words: str) -> None:
    y, reach = _TABLE_TOP + 9, (len(words) + 1) // 2 * 8 + 3
    _lay_on_felt(canvas, Region(middle * 8 - reach, y - 3, middle * 8 + reach, y + 10), WHITE, 1)
    canvas.text(middle - len(words) / 2, y, words)


def _lay_on_felt(canvas: Canvas, area: Region, colour: Colour, shadow: int) -> None:
    canvas.tile(area, colour)
    canvas.fill(Region(area.left + 4, area.bottom, area.right - 4, area.bottom + shadow), BLACK)
