"""Setting up a game: how many play, who they are, and which dice they get."""

import unicodedata
from functools import partial

from ti99roll.dice.rules.dice import MAX_SEED
from ti99roll.dice.rules.setup import LEVELS, MAX_SEATS, Seat, default_name, name_computers
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import spell_name, transliterate
from ti99roll.dice.screens.drawing.parts import draw_footer, draw_page, point_at_rows
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.table.layouts import LAYOUTS
from ti99roll.dice.screens.table.table import open_table
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

_NAME_LENGTH = 10
_KINDS = ("", *LEVELS)
_NUMBER_ROW, _START_ROW = 16, 19


class PlayerCount(Menu):
    help_topic = "seating"

    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules
        self.pointer = max(len(host.services.preferences.settings.players) - 1, 0)

    def entries(self) -> list[Entry]:
        words = ("ONE PLAYER", "TWO PLAYERS", "THREE PLAYERS", "FOUR PLAYERS")
        return [Entry(f"FOR {words[n]}", partial(self._choose, n + 1)) for n in range(MAX_SEATS)]

    def _choose(self, count: int) -> None:
        self.host.open(Seating(self.host, self._rules, count))

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, self._rules.name.upper(), LAYOUTS[self._rules.id].scheme.backdrop)
        canvas.text(LEFT + 2, 5, "HOW MANY PLAYERS?", Colour.BLACK)
        self.draw_entries(canvas, 8)
        canvas.text(LEFT + 2, 18, "COUNT ANY COMPUTERS TOO", Colour.DARK_BLUE)
        draw_footer(canvas, "{1-4} CHOOSE  {F9} BACK")


class Seating(Screen):
    """A form with a line for each seat and one for the game number."""

    help_topic = "seating"
    takes_text = True
    repeating_keys = (Key.UP, Key.DOWN, Key.LEFT)

    def __init__(self, host: Host, rules: Rules, count: int) -> None:
        super().__init__(host)
        self._rules = rules
        seats = [*host.services.preferences.settings.players, *[Seat("")] * count][:count]
        self._levels = [seat.level for seat in seats]
        self._defaults = [
            seat.name if seat.name and not seat.level else default_name(number)
            for number, seat in enumerate(seats)
        ]
        self._typed = [""] * (count + 1)
        self._line = 0

    @property
    def _on_number(self) -> bool:
        return self._line == len(self._levels)

    @property
    def _enter_starts(self) -> bool:
        return self._line >= len(self._levels) - 1

    def _seats(self) -> tuple[Seat, ...]:
        fields = zip(self._typed[:-1], self._defaults, self._levels, strict=True)
        return name_computers([Seat(typed.strip() or name, level) for typed, name, level in fields])

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        elif code == Key.ENTER and self._enter_starts:
            self._start()
        elif code in (Key.ENTER, Key.DOWN, Key.UP):
            self._line = (self._line + (-1 if code == Key.UP else 1)) % len(self._typed)
        elif code == Key.RIGHT and not self._on_number:
            self._change_kind(self._line)
        elif code in (Key.LEFT, Key.DEL):
            self._typed[self._line] = self._typed[self._line][:-1]
        elif code == Key.ERASE:
            self._typed[self._line] = ""
        else:
            # Codes past ASCII are those of CTRL and FCTN, and are no characters.
            self.type_character(chr(code) if code < 128 else "\0")

    def type_character(self, character: str) -> None:
        if refusal := self._refusal(character):
            self.host.refuse(refusal)
        else:
            self._typed[self._line] += character.upper()

    def _refusal(self, character: str) -> str:
        length = len(self._typed[self._line])
        if self._on_number:
            fits = character in "0123456789" and length < len(str(MAX_SEED))
            return "" if fits else "a number of up to 9 digits"
        if self._levels[self._line]:
            return "right arrow makes a person"
        if not _belongs_in_a_name(character):
            return "use letters and digits"
        return "" if length < _NAME_LENGTH else f"{_NAME_LENGTH} letters at most"

    def _change_kind(self, seat: int) -> None:
        self._line = seat
        self._levels[seat] = _KINDS[(_KINDS.index(self._levels[seat]) + 1) % len(_KINDS)]
        self.host.play(sounds.click(up=True))

    def _start(self) -> None:
        services, seats = self.host.services, self._seats()
        services.preferences.change("players", seats)
        self.host.play(sounds.BEEP)
        seed = int(self._typed[-1]) if self._typed[-1] else None
        open_table(self.host, services.dealer.deal(self._rules, seats, seed))

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, self._rules.name.upper(), LAYOUTS[self._rules.id].scheme.backdrop)
        canvas.text(LEFT + 2, 4, "WHO IS PLAYING?", Colour.BLACK)
        for number, seat in enumerate(self._seats()):
            row = 7 + 2 * number
            typed = "" if seat.level else transliterate(self._typed[number]).upper()[:_NAME_LENGTH]
            self._draw_field(canvas, number, LEFT + 4, row, typed, spell_name(seat.name))
            canvas.text(LEFT + 2, row, str(number + 1), Colour.DARK_BLUE)
            canvas.text_before(RIGHT - 1, row, f"{seat.level.upper() or 'PERSON'} →", Colour.BLACK)
            point = partial(setattr, self, "_line", number)
            change = partial(self._change_kind, number)
            canvas.hotspots.append(Hotspot(Cells(RIGHT - 10, row, 9), change, point, repeats=True))
        self._draw_field(canvas, len(self._levels), LEFT + 17, _NUMBER_ROW, self._typed[-1], "ANY")
        canvas.text(LEFT + 2, _NUMBER_ROW, "GAME NUMBER", Colour.BLACK)
        button = Cells(11, _START_ROW, 10)
        canvas.panel(button, Colour.DARK_BLUE, margin=4)
        canvas.centred(_START_ROW, "PLAY", Colour.WHITE)
        canvas.hotspots.append(Hotspot(button, self._start, is_home=True))
        if self._on_number:
            upper = "TYPE A GAME NUMBER"
        else:
            upper = (
                "{→} NEXT LEVEL, OR PERSON"
                if self._levels[self._line]
                else "TYPE A NAME  {→} COMPUTER"
            )
        enter = "{ENTER} PLAY" if self._enter_starts else "{ENTER} NEXT"
        draw_footer(canvas, upper, f"{enter} {{↑↓}} MOVE {{F9}} BACK")

    def _draw_field(
        self, canvas: Canvas, line: int, column: int, row: int, typed: str, default: str
    ) -> None:
        if line == self._line:
            point_at_rows(canvas, row)
        canvas.text(column, row, typed or default, Colour.BLACK if typed else Colour.DARK_BLUE)
        if line == self._line and typed:
            canvas.text(column + len(typed), row, "█", Colour.BLACK)
        point = partial(setattr, self, "_line", line)
        canvas.hotspots.append(Hotspot(Cells(LEFT, row, SAFE_WIDTH), point, mouse_only=True))


def _belongs_in_a_name(character: str) -> bool:
    """Letters, accents and digits of any script, and a few signs."""
    return unicodedata.category(character)[0] in "LMN" or character in " -'\u2019.&"
