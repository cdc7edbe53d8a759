"""The two steps in setting up a game: how many play, and then who they are and with which dice."""

from functools import partial

from ti99roll.dice.rules.setup import LEVELS, MAX_SEATS, Seat, default_name, name_computers, person
from ti99roll.dice.rules.variants import RollFive, Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import LIST_TOP, draw_menu_page, draw_pointer, fitting
from ti99roll.dice.screens.drawing.theme import GREEN, THIN
from ti99roll.dice.screens.menus.menu import Entry, Menu
from ti99roll.dice.screens.menus.naming import KnownPlayers, LetterBoard, NameField, NumberField
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words import portrait_of, seat_names, spell_name, strength_words
from ti99roll.dice.session.dealer import todays_number
from ti99roll.dice.session.history import Wins, counting_job
from ti99roll.dice.settings import Settings
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_COUNTS = ("ONE PLAYER", "TWO PLAYERS", "THREE PLAYERS", "FOUR PLAYERS")

_KINDS = ("", *LEVELS)
_FIELD_COLUMN, _KIND_COLUMN = LEFT + 3, RIGHT - 10
_PLAY_Y, _ADVICE_Y = 140, 160


class PlayerCount(Menu):
    """Asks how many play."""

    def __init__(self, host: Host, rules: Rules) -> None:
        super().__init__(host)
        self._rules = rules
        self.pointer = max(len(host.settings.players) - 1, 0)

    def entries(self) -> list[Entry]:
        return [
            Entry(str(count), f"FOR {words}", partial(self._choose, count))
            for count, words in enumerate(_COUNTS, 1)
        ]

    def _choose(self, count: int) -> None:
        self.host.open(Seating(self.host, self._rules, count))

    def draw(self, canvas: Canvas) -> None:
        title, prompt = self._rules.name.upper(), "{1-4} CHOOSE  {F9} BACK"
        draw_menu_page(canvas, title, "HOW MANY PLAY?", prompt)
        self.draw_entries(canvas, 62, 128, 18)
        canvas.centred(142, "COUNT ANY COMPUTERS TOO", THIN)
        if self._rules.id == RollFive.id:
            edition = self.host.settings.edition.upper()
            centred_keys(canvas, 160, f"{{CTRL+E}} EDITION: {edition}")


class Seating(Screen):
    """A form with a line for each seat and one for the game number."""

    help_topic = "seating"
    takes_text = True
    repeating_keys = (Key.UP, Key.DOWN, Key.LEFT)

    def __init__(self, host: Host, rules: Rules, count: int, number: str = "") -> None:
        super().__init__(host)
        self._rules = rules
        seats = [*host.settings.players, *[Seat("")] * count][:count]
        self._levels = [seat.level for seat in seats]
        self._defaults = [
            seat.name if seat.name and not seat.level else default_name(place)
            for place, seat in enumerate(seats)
        ]
        self._names, self._number = [NameField() for _ in seats], NumberField()
        self._fields = [*self._names, self._number]
        self._line, self._number.text = 0, number
        if number:  # today's game, which is for a person
            self._levels = [""] * count
        self._counts: dict[str, Job[Wins]] = {}  # against every level, by a person's name
        self._wins: dict[str, Wins] = {}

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
            self.host.turn_tutor(self._seats()[self._line].name)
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

    def _point_at(self, line: int) -> None:
        self._line = line

    def _change_kind(self, line: int) -> None:
        """Turn a seat to the next level of computer, or the game number between any and today's."""
        self._point_at(line)
        if self._on_number:
            is_todays = self._number.text == self._todays_number
            self._number.text = "" if is_todays else self._todays_number
        else:
            self._levels[line] = _KINDS[(_KINDS.index(self._levels[line]) + 1) % len(_KINDS)]
            if self.host.services.hardware.is_live:  # it can study while the choice is made
                self.host.services.coaches.job(self._rules)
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
        """Seat a known person. If they sat elsewhere last time, the two seats change places."""
        for seat, default in enumerate(self._defaults):
            if seat != self._line and person(default) == person(name):
                self._defaults[seat], self._defaults[self._line] = self._defaults[self._line], name
        self._names[self._line].text = name

    def _known_players(self) -> list[str]:
        """Name those last seated and those in the records, but nobody already at this table."""
        services = self.host.services
        last_seated = [seat.name for seat in services.settings.players if not seat.level]
        passed_over = {
            person(field.text) for field in self._names if field is not self._names[self._line]
        }
        passed_over |= {person(default_name(seat)) for seat in range(MAX_SEATS)}
        names = {person(name): name for name in (*last_seated, *services.records.everyone())}
        return [name for folded, name in names.items() if folded not in passed_over]

    def _start(self) -> None:
        services, seats = self.host.services, self._seats()
        self.host.knobs.change(Settings.players, seats)
        self.host.play(sounds.BEEP)
        seed = int(self._number.text) if self._number.text else None
        open_table(self.host, services.dealer.deal(self._rules, seats, seed))

    @property
    def _challenger(self) -> Seat | None:
        """The person whose record is shown, while a computer is being chosen."""
        return next((seat for seat in self._seats() if self._on_computer and not seat.level), None)

    @property
    def busy(self) -> bool:
        return self._challenger is not None and self._challenger.name not in self._wins

    def tick(self) -> bool:
        if not (self.busy and (seat := self._challenger)):
            return False
        if seat.name not in self._counts:
            seats = (seat, *(Seat("", level) for level in LEVELS))
            self._counts[seat.name] = job = counting_job(
                self.host.services.records, self._rules, seats
            )
            self.host.services.hardware.launch(job)
        if (wins := self._counts[seat.name].result) is not None:
            self._wins[seat.name] = wins
        return wins is not None

    def _record_against(self, level: str) -> str:
        if not (seat := self._challenger) or seat.name not in self._wins:
            return ""
        wins, rival = self._wins[seat.name], 1 + LEVELS.index(level)
        won, lost, name = wins[0, rival], wins[rival, 0], spell_name(seat.name)
        if not won + lost:
            return f"HAS NOT MET {name}"
        return fitting(f"{name} WON {won}, LOST {lost}", f"WON {won}, LOST {lost}", width=23)

    def draw(self, canvas: Canvas) -> None:
        seats, prompt = self._seats(), "{ENTER} PLAY" if self._enter_starts else "{ENTER} NEXT"
        if self._on_number or self._on_computer:
            prompt += "  {↑↓} MOVE"
        else:
            limit = self.host.settings.tutors_limit(seats[self._line].name)
            prompt += f"  {{F8}} TUTOR: {limit or 'OFF'}"
        if self._on_computer:
            level = self._levels[self._line]
            title, record = strength_words(level, self._rules), self._record_against(level)
            draw_menu_page(canvas, title, record, prompt)
            canvas.portrait(LEFT, 12, portrait_of(level))
        else:
            draw_menu_page(canvas, self._rules.name.upper(), "WHO PLAYS? TYPE NAMES", prompt)
        *ys, number_y = canvas.lines(len(seats) + 1, LIST_TOP + 2, 128)
        canvas.fill(Region.band(ys[0] - 6, number_y + 13), canvas.theme.paper)
        for line, (seat, name) in enumerate(zip(seats, seat_names(seats), strict=True)):
            typed = "" if seat.level else self._names[line].shown
            kind = f"{seat.level.upper()} CPU" if seat.level else "PERSON"
            self._draw_line(canvas, line, ys[line], typed, name, kind)
            canvas.text(LEFT + 1, ys[line], str(line + 1))
        number = self._number.text
        kind = "TODAY'S" if number == self._todays_number else "NUMBER" if number else "ANY"
        self._draw_line(canvas, len(seats), number_y, number, "GAME NUMBER", kind)
        button = Region.of_line(10, _PLAY_Y, 12, reach=3)
        canvas.tile(button, GREEN)
        canvas.centred(_PLAY_Y, "★ PLAY ★")
        canvas.hotspots.append(Hotspot(button, self._start, is_home=True))
        centred_keys(canvas, _ADVICE_Y, self._advice())

    def _advice(self) -> str:
        if self._on_number:
            return "TYPE ONE, OR {→} TODAY'S GAME"
        if self._on_computer:
            return "{→} NEXT LEVEL, OR A PERSON"
        return "{F6} PICK A NAME  {→} COMPUTER"

    def _draw_line(
        self, canvas: Canvas, line: int, y: int, typed: str, default: str, kind: str
    ) -> None:
        if line == self._line:
            draw_pointer(canvas, y)
        cursor = "█" if typed and line == self._line else ""
        canvas.text(_FIELD_COLUMN, y, typed + cursor or default)
        canvas.text_before(RIGHT, y, f"{kind} →", THIN)
        point = partial(self._point_at, line)
        name_area = Region.of_line(LEFT, y, _KIND_COLUMN - LEFT - 2)
        kind_area = Region.of_line(_KIND_COLUMN, y, RIGHT - _KIND_COLUMN)
        canvas.hotspots += [
            Hotspot(name_area, partial(self._pick, line), point),
            Hotspot(kind_area, partial(self._change_kind, line), point, repeats=True),
        ]
