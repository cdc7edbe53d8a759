"""Seating, where the players get their names and faces, and the game its number."""

from copy import copy

from ti99roll.dice.rules.setup import LEVELS, MAX_SEATS, Seat, default_name, name_computers, person
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.cast import COACH, animal_of, faces_of
from ti99roll.dice.screens.drawing.parts import fitting
from ti99roll.dice.screens.honours.pages import read_old_games
from ti99roll.dice.screens.menus.naming import KnownPlayers, LetterBoard, NameField, NumberField
from ti99roll.dice.screens.menus.seating_view import (
    Actions,
    Place,
    SeatingView,
    draw_way_out_and_help,
)
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words import NAME_LENGTH, seat_names, spell_name, strength_words
from ti99roll.dice.session.dealer import todays_number
from ti99roll.dice.session.history import Wins, counting_job
from ti99roll.dice.session.honours import rivals_in_order
from ti99roll.dice.settings import ANIMALS, Settings
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_FACE_KEYS = b"+="  # one key of a PC, with and without SHIFT


def last_seats(settings: Settings, count: int) -> list[Seat]:
    """Return who sat in the first so many seats last time. A seat that was empty has a number."""
    seats = [*settings.players, *[Seat("")] * count][:count]
    return [
        seat if seat.name or seat.level else Seat(default_name(place))
        for place, seat in enumerate(seats)
    ]


class Seating(Screen):
    """Seats the players round the table. The focus goes from chair to chair, and to the number."""

    help_topic = "seating"
    takes_text = True
    repeating_keys = (Key.UP, Key.DOWN, Key.LEFT)

    def __init__(self, host: Host, rules: Rules, count: int, number: str = "") -> None:
        super().__init__(host)
        self._rules = rules
        seats = last_seats(host.settings, count)
        self._levels = [seat.level for seat in seats]
        self._defaults = [
            default_name(place) if seat.level else seat.name for place, seat in enumerate(seats)
        ]
        self._names, self._number = [NameField() for _ in seats], NumberField()
        self._fields = [*self._names, self._number]
        self._line, self._number.text = 0, number
        if number:  # today's game, which is for a person
            self._levels = [""] * count
        self._animals: dict[int, str] = {}  # that have been chosen here, by seat
        self._counting_jobs: dict[str, Job[Wins]] = {}  # against every level, by a person's name
        self._wins: dict[str, Wins] = {}
        self._rival_order: list[tuple[str, ...]] = [LEVELS] * count  # each seat's rivals, in order
        read_old_games(self, host.services.feats.unsummarised())  # for they count on the ladder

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

    def _with_animals(self) -> Settings:
        """Return a copy of the settings, in which the people here have the animals on show.

        A newcomer keeps the one that was in the chair, or it would change with each letter typed.
        """
        settings, seats = copy(self.host.settings), self._seats()
        sitting = faces_of([*map(Seat, self._defaults)], settings)
        for place, seat in enumerate(seats):
            is_new = seat.name != self._defaults[place] and not settings.chosen_animal(seat.name)
            if not seat.level and (place in self._animals or is_new):
                animal = self._animals.get(place, sitting[place])
                settings.animals = settings.with_animal(seat.name, animal)
        return settings

    def _faces(self) -> list[str]:
        return faces_of(self._seats(), self._with_animals())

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
            self.host.cycle_tutor(self._seats()[self._line].name)
            self.host.play(sounds.click(up=True))
        elif code in _FACE_KEYS and not self._on_number:
            self._change_animal()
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
            if not self._on_computer:
                self._rival_order[line] = self._ladder_beside(line)
            self._levels[line] = self._next_kind
            if self.host.services.hardware.is_live:  # it can study while the choice is made
                self.host.services.coaches.job(self._rules)
        self.host.play(sounds.click(up=True))

    def _ladder_beside(self, line: int) -> tuple[str, ...]:
        """List the rivals for a seat, from the next on the ladder of the first person elsewhere."""
        people = [
            seat.name for at, seat in enumerate(self._seats()) if at != line and not seat.level
        ]
        return rivals_in_order(self.host.services.feats, people[0]) if people else LEVELS

    @property
    def _next_kind(self) -> str:
        """The level to which the seat in focus turns next, or none for a person."""
        kinds = ("", *self._rival_order[self._line], "")
        return kinds[kinds.index(self._levels[self._line]) + 1]

    def _change_animal(self) -> None:
        """Give the person in focus the next animal that nobody at the table has."""
        faces = self._faces()
        now = ANIMALS.index(faces[self._line])
        following = (*ANIMALS[now:], *ANIMALS[:now])
        self._animals[self._line] = next(each for each in following if each not in faces)
        self.host.play(sounds.click(up=True))

    def _touch_face(self, line: int) -> None:
        if line != self._line:
            self._point_at(line)
        elif self._on_computer:
            self._change_kind(line)
        else:
            self._change_animal()

    def _pick(self, line: int) -> None:
        self._point_at(line)
        if self._on_computer:
            self._change_kind(line)
        elif self._on_number:
            self.host.open(LetterBoard(self.host, "GAME NUMBER", self._number, COACH))
        else:
            title, field = f"WHO IS PLAYER {line + 1}?", self._names[line]
            face = self._faces()[line]
            if known := self._known_players():
                self.host.open(KnownPlayers(self.host, title, field, known, self._seat_known, face))
            else:
                self.host.open(LetterBoard(self.host, title, field, face))

    def _seat_known(self, name: str) -> None:
        """Seat a known person. If they sat elsewhere last time, the two seats change places."""
        for seat, default in enumerate(self._defaults):
            if seat != self._line and person(default) == person(name):
                self._defaults[seat], self._defaults[self._line] = self._defaults[self._line], name
        self._names[self._line].text = name
        self._animals[self._line] = animal_of(name, self.host.settings)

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
        self.host.knobs.change(Settings.animals, self._with_animals().animals)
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
        if seat.name not in self._counting_jobs:
            seats = (seat, *(Seat("", level) for level in LEVELS))
            self._counting_jobs[seat.name] = job = counting_job(
                self.host.services.records, self._rules, seats
            )
            self.host.services.hardware.launch(job)
        if (wins := self._counting_jobs[seat.name].result) is not None:
            self._wins[seat.name] = wins
        return wins is not None

    def _record_against(self, level: str) -> str:
        if not (seat := self._challenger) or seat.name not in self._wins:
            return ""
        wins, rival = self._wins[seat.name], 1 + LEVELS.index(level)
        won, lost, name = wins[0, rival], wins[rival, 0], spell_name(seat.name)
        if not won + lost:
            return f"HAS NOT PLAYED {name}"
        record = f"WON {won}, LOST {lost}"
        return fitting(f"{name} {record}", record)

    def draw(self, canvas: Canvas) -> None:
        names = [*seat_names(self._seats())]
        if not (self._on_number or self._on_computer) and (typed := self._names[self._line].shown):
            names[self._line] = f"{typed}█"[:NAME_LENGTH]
        seats = zip(names, self._faces(), self._levels, self._defaults, strict=True)
        places = [
            Place(name, face, level, "" if level else spell_name(default))
            for name, face, level, default in seats
        ]
        actions = Actions(
            self._point_at, self._touch_face, self._change_kind, self._pick, self._start
        )
        prompt = self._prompt(has_faces=not canvas.is_plain)
        # The button tells what ENTER does, until there is something to click it with.
        can_click = self.host.uses_joystick or self.host.mouse is not None
        offers_play = self._enter_starts or can_click
        words = self._heading, self._advice, prompt
        SeatingView(places, self._line, *words, offers_play, actions).draw(canvas)
        if can_click:
            draw_way_out_and_help(canvas)

    @property
    def _number_words(self) -> str:
        label = "TODAY'S GAME" if self._number.text == self._todays_number else "GAME NUMBER"
        return f"{label} {self._number.text}"

    @property
    def _heading(self) -> str:
        if self._on_computer:
            return strength_words(self._levels[self._line], self._rules)
        return self._number_words if self._number.text and not self._on_number else "WHO PLAYS?"

    @property
    def _advice(self) -> str:
        if self._on_number:
            return f"{self._number_words}█"
        if self._on_computer:
            return self._record_against(self._levels[self._line]) or "A COMPUTER"
        has_tutor = self.host.settings.tutors_limit(self._seats()[self._line].name)
        return "THE TUTOR IS ON" if has_tutor else ""

    def _prompt(self, has_faces: bool) -> str:
        """Say what ENTER does, and name the one other key that is most likely to be wanted."""
        enter = "{ENTER} PLAY" if self._enter_starts else "{ENTER} NEXT"
        if self._on_number:
            change = "ANY GAME" if self._number.text == self._todays_number else "TODAY'S"
        elif self._on_computer:
            change = {"": "A PERSON", LEVELS[0]: "EASIER"}.get(self._next_kind, "TOUGHER")
        elif self._names[self._line].text and has_faces:
            return f"{enter}  {{+}} NEW FACE"
        elif self._line == 0:
            return "TYPE A NAME, OR PRESS {ENTER}"
        elif self._defaults[self._line] == default_name(self._line):
            return "TYPE A NAME, OR {→} COMPUTER"
        else:
            return f"{enter}  {{→}} USE COMPUTER"
        return f"{enter}  {{→}} {change}  {{ESC}}"
