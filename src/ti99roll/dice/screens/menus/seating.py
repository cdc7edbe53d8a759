"""The second step in setting up a game: who plays, and which dice they get."""

from functools import partial

from ti99roll.dice.rules.setup import LEVELS, MAX_SEATS, Seat, default_name, name_computers
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import HIGH, LOW
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import (
    draw_button,
    draw_face,
    draw_page,
    draw_prompt,
    point_at_rows,
)
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.menus.fields import NameField, NumberField
from ti99roll.dice.screens.menus.naming import KnownPlayers, LetterBoard
from ti99roll.dice.screens.names import seat_names
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.tutors import turn_tutor, tutor_reading
from ti99roll.dice.session.dealer import todays_number
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

_KINDS = ("", *LEVELS)
_FIELD_COLUMN, _KIND_COLUMN = LEFT + 4, RIGHT - 10
_PLAY_ROW, _ADVICE_ROW = 18, 21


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
        self._names, self._number = [NameField() for _ in seats], NumberField()
        self._fields = [*self._names, self._number]
        self._line = 0

    @property
    def _on_number(self) -> bool:
        return self._line == len(self._levels)

    @property
    def _on_computer(self) -> bool:
        return not self._on_number and bool(self._levels[self._line])

    @property
    def _enter_starts(self) -> bool:
        return self._line >= len(self._levels) - 1

    @property
    def _todays_number(self) -> str:
        return str(todays_number())

    def _seats(self) -> tuple[Seat, ...]:
        lines = zip(self._names, self._defaults, self._levels, strict=True)
        return name_computers(
            [Seat(field.text.strip() or default, level) for field, default, level in lines]
        )

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        elif code == Key.ENTER and self._enter_starts:
            self._start()
        elif code in (Key.ENTER, Key.DOWN, Key.UP):
            self._point_at((self._line + (-1 if code == Key.UP else 1)) % len(self._fields))
        elif code == Key.RIGHT:
            self._change_kind(self._line)
        elif self._on_computer and code not in (Key.LEFT, Key.DEL, Key.ERASE):
            self.host.refuse("right arrow makes a person")
        elif code == Key.REDO and not self._on_number:
            turn_tutor(self.host.services, self._seats()[self._line].name)
            self.host.play(sounds.click(up=True))
        elif code == Key.PROCD:
            self._pick(self._line)
        elif refusal := self._fields[self._line].press(code):
            self.host.refuse(refusal)

    def type_character(self, character: str) -> None:
        if self._on_computer:
            self.host.refuse("right arrow makes a person")
        elif refusal := self._fields[self._line].type(character):
            self.host.refuse(refusal)

    def nudge(self, step: int) -> None:
        """At a line's end the joystick stays where it is."""

    def _point_at(self, line: int) -> None:
        self._line = line

    def _change_kind(self, line: int) -> None:
        """A seat goes to the next level of computer, and the number between any and today's."""
        self._point_at(line)
        if self._on_number:
            is_todays = self._number.text == self._todays_number
            self._number.text = "" if is_todays else self._todays_number
        else:
            self._levels[line] = _KINDS[(_KINDS.index(self._levels[line]) + 1) % len(_KINDS)]
        self.host.play(sounds.click(up=True))

    def _pick(self, line: int) -> None:
        self._point_at(line)
        if self._on_computer:
            self._change_kind(line)
        elif self._on_number:
            self.host.open(LetterBoard(self.host, "GAME NUMBER", self._number))
        else:
            title, field = f"WHO IS PLAYER {line + 1}?", self._names[line]
            if known := self._known_players():
                self.host.open(KnownPlayers(self.host, title, field, known, self._seat_known))
            else:
                self.host.open(LetterBoard(self.host, title, field))

    def _seat_known(self, name: str) -> None:
        """If they sat elsewhere last time, the two seats change places."""
        for seat, default in enumerate(self._defaults):
            if seat != self._line and default.casefold() == name.casefold():
                self._defaults[seat], self._defaults[self._line] = self._defaults[self._line], name
        self._names[self._line].text = name

    def _known_players(self) -> list[str]:
        """Those last seated and those in the records, but nobody already named at this table."""
        services = self.host.services
        last_seated = [
            seat.name for seat in services.preferences.settings.players if not seat.level
        ]
        passed_over = {
            field.text.casefold() for field in self._names if field is not self._names[self._line]
        }
        passed_over |= {default_name(seat).casefold() for seat in range(MAX_SEATS)}
        names = {name.casefold(): name for name in (*last_seated, *services.records.everyone())}
        return [name for folded, name in names.items() if folded not in passed_over]

    def _start(self) -> None:
        services, seats = self.host.services, self._seats()
        services.preferences.change("players", seats)
        self.host.play(sounds.BEEP)
        seed = int(self._number.text) if self._number.text else None
        open_table(self.host, services.dealer.deal(self._rules, seats, seed))

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, self._rules.name.upper(), "WHO PLAYS?")
        seats = self._seats()
        top = 8 - 3 * len(seats) // 2 + 1
        for line, (seat, name) in enumerate(zip(seats, seat_names(seats), strict=True)):
            row, colour = top + 3 * line, canvas.theme.seats[line]
            typed = "" if seat.level else self._names[line].shown
            ink = self._draw_line(canvas, line, row, typed, name, seat.level.upper() or "PERSON")
            draw_face(
                canvas, LEFT + 1, row * 8 - 4, seat.level, ink if line == self._line else colour
            )
        number = self._number.text
        kind = "TODAY'S" if number == self._todays_number else "NUMBER" if number else "ANY"
        self._draw_line(canvas, len(seats), 15, number, "GAME NUMBER", kind)
        button = Cells(11, _PLAY_ROW, 10)
        draw_button(canvas, button, "PLAY", GOLD)
        canvas.hotspots.append(Hotspot(button, self._start, is_home=True))
        if not (self._on_number or self._on_computer):
            reading = tutor_reading(self.host.services, seats[self._line].name)
            centred_keys(canvas, _ADVICE_ROW - 1, f"{{F8}} TUTOR: {reading}", drop=HIGH)
        centred_keys(canvas, _ADVICE_ROW, self._advice(), drop=LOW)
        enter = "{ENTER} PLAY" if self._enter_starts else "{ENTER} NEXT"
        draw_prompt(canvas, f"{enter} {{↑↓}} MOVE {{F9}} BACK")

    def _advice(self) -> str:
        if self._on_number:
            return "TYPE ONE, OR {→} TODAY'S GAME"
        if self._on_computer:
            return "{→} NEXT LEVEL, OR A PERSON"
        return "TYPE OR {F6} PICK  {→} COMPUTER"

    def _draw_line(
        self, canvas: Canvas, line: int, row: int, typed: str, default: str, kind: str
    ) -> Colour:
        ink = point_at_rows(canvas, row) if line == self._line else WHITE
        canvas.text(_FIELD_COLUMN, row, typed or default, ink, thin=not typed)
        if line == self._line and typed:
            canvas.text(_FIELD_COLUMN + len(typed), row, "█", ink)
        canvas.text_before(RIGHT, row, f"{kind} →", ink, thin=True)
        point = partial(self._point_at, line)
        canvas.hotspots += [
            Hotspot(Cells(LEFT, row, _KIND_COLUMN - LEFT - 2), partial(self._pick, line), point),
            Hotspot(
                Cells(_KIND_COLUMN, row, 10), partial(self._change_kind, line), point, repeats=True
            ),
        ]
        return ink
