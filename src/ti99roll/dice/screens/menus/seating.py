"""Seating, where the players get their names and faces, and the game its number."""

from collections.abc import Callable
from copy import copy
from functools import partial

from ti99roll.dice.rules.setup import LEVELS, MAX_SEATS, Seat, default_name, name_computers, person
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    RIGHT,
    Canvas,
    Hotspot,
    Region,
    centred_column,
)
from ti99roll.dice.screens.drawing.cast import COACH, animal_of, faces_of
from ti99roll.dice.screens.drawing.parts import (
    draw_heading,
    draw_prompt,
    draw_room,
    fitting,
)
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, RAIL, RED, WHITE
from ti99roll.dice.screens.menus.chairs import (
    CHAIR_COLUMNS,
    CHAIR_PLACES,
    FACE_TOP,
    HEADING_Y,
    SPEECH_Y,
    TABLE_BOTTOM,
    TABLE_TOP,
    chair_area,
    draw_seated,
    draw_speech,
    draw_stars,
)
from ti99roll.dice.screens.menus.furniture import draw_round_table, room_bottom
from ti99roll.dice.screens.menus.naming import KnownPlayers, LetterBoard, NameField, NumberField
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.table import open_table
from ti99roll.dice.screens.words import NAME_LENGTH, seat_names, spell_name, strength_words
from ti99roll.dice.session.dealer import todays_number
from ti99roll.dice.session.history import Wins, counting_job
from ti99roll.dice.settings import ANIMALS, Settings
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job
from ti99roll.system.assets import painting

_KINDS = ("", *LEVELS)
_STRENGTHS = ("EASY", "FAIR", "TOUGH", "BEST")  # of the levels
_FACE_KEYS = b"+="  # one key of a PC, with and without SHIFT
_PLATE_Y, _PLATE_PITCH = TABLE_TOP + 9, 15
_PLAY = Region(88, 138, 168, 156)
_PROPS_Y, _CUP_WIDTH = 131, 32  # in `assets/props.png` the die follows the cup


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
            self.host.turn_tutor(self._seats()[self._line].name)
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
            self._levels[line] = _KINDS[(_KINDS.index(self._levels[line]) + 1) % len(_KINDS)]
            if self.host.services.hardware.is_live:  # it can study while the choice is made
                self.host.services.coaches.job(self._rules)
        self.host.play(sounds.click(up=True))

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
            return f"HAS NOT PLAYED {name}"
        return fitting(f"{name} WON {won}, LOST {lost}", f"WON {won}, LOST {lost}")

    def draw(self, canvas: Canvas) -> None:
        draw_room(canvas, room_bottom(TABLE_TOP, TABLE_BOTTOM))
        self._draw_heading(canvas)
        if canvas.is_plain:
            self._draw_lines(canvas)
        else:
            self._draw_chairs(canvas)
            draw_round_table(canvas, TABLE_TOP, TABLE_BOTTOM)
            self._draw_nameplates(canvas)
        self._draw_advice(canvas)
        self._draw_play(canvas)
        self._draw_props(canvas)
        if canvas.is_plain or self._on_computer or self._on_number:
            onward = "PLAY" if self._enter_starts else "NEXT"
            draw_prompt(canvas, f"{{ENTER}} {onward}  {{→}} {self._next_kind}  {{ESC}}")
        else:
            draw_prompt(canvas, "{+} FACE {→} COMPUTER {ESC} BACK")

    @property
    def _next_kind(self) -> str:
        if self._on_number:
            return "ANY GAME" if self._number.text == self._todays_number else "TODAY'S"
        if self._on_computer:
            return "A PERSON" if self._levels[self._line] == LEVELS[-1] else "TOUGHER"
        return "COMPUTER"

    @property
    def _number_words(self) -> str:
        label = "TODAY'S GAME" if self._number.text == self._todays_number else "GAME NUMBER"
        return f"{label} {self._number.text}"

    def _draw_heading(self, canvas: Canvas) -> None:
        if self._on_computer:
            words = strength_words(self._levels[self._line], self._rules)
            canvas.tall_text(centred_column(len(words)), HEADING_Y, words, GOLD)
        elif self._number.text and not self._on_number:
            draw_heading(canvas, HEADING_Y, self._number_words)
        else:
            draw_heading(canvas, HEADING_Y, "WHO PLAYS?")

    def _draw_advice(self, canvas: Canvas) -> None:
        """Say what can be done where the focus is. A click on that opens the help."""
        if self._on_number:
            words = f"{self._number_words}█"
        elif self._on_computer:
            words = self._record_against(self._levels[self._line]) or "A COMPUTER"
        elif self.host.settings.tutors_limit(self._seats()[self._line].name):
            words = "TYPE A NAME, TUTOR✓"
        else:
            words = "TYPE A NAME" if canvas.is_plain else "TYPE A NAME, THEN ENTER"
        if canvas.is_plain or self._on_number:
            y = 112 if canvas.is_plain else SPEECH_Y
            area = Region.of_line(centred_column(len(words)), y, len(words), reach=3).widened(4)
            canvas.tile(area, GOLD)
            canvas.centred(y, words)
        else:
            area = draw_speech(canvas, CHAIR_PLACES[len(self._levels)][self._line], words)
        canvas.hotspots.append(Hotspot(area, Key.AID, tip="CLICK FOR MORE CHOICES"))

    def _shown_names(self) -> list[str]:
        names = [*seat_names(self._seats())]
        if not (self._on_number or self._on_computer) and (typed := self._names[self._line].shown):
            names[self._line] = f"{typed}█"[:NAME_LENGTH]
        return names

    def _add_hotspot(
        self, canvas: Canvas, line: int, area: Region, action: Callable[[int], None], tip: str
    ) -> None:
        point = partial(self._point_at, line)
        canvas.hotspots.append(
            Hotspot(area, partial(action, line), point, repeats=action != self._pick, tip=tip)
        )

    def _draw_lines(self, canvas: Canvas) -> None:
        """List the seats, in an edition that has no faces."""
        canvas.rule(18)
        for line, (name, level) in enumerate(zip(self._shown_names(), self._levels, strict=True)):
            y, kind = 40 + 16 * line, "COMPUTER →" if level else "PERSON →"
            canvas.text(LEFT, y, f"{'>' if line == self._line else ' '}{line + 1} {name}")
            canvas.text_before(RIGHT, y, kind)
            self._add_hotspot(canvas, line, Region.of_line(LEFT, y, 14), self._pick, "")
            self._add_hotspot(
                canvas, line, Region.of_line(RIGHT - 10, y, 10), self._change_kind, ""
            )

    def _draw_chairs(self, canvas: Canvas) -> None:
        """Draw each player in a chair, whose crest turns the seat to the next kind of player."""
        faces = self._faces()
        draw_stars(canvas, CHAIR_PLACES[len(faces)][0] - 1, drop=16)
        for line, column in enumerate(CHAIR_PLACES[len(faces)]):
            is_lit, level = line == self._line, self._levels[line]
            draw_seated(canvas, column, faces[line], is_lit)
            area = chair_area(column)
            tip = "CLICK FOR THE NEXT RIVAL" if level else "CLICK FOR A COMPUTER"
            self._add_hotspot(canvas, line, area._replace(bottom=FACE_TOP), self._change_kind, tip)
            if not is_lit:
                tip = "CLICK TO CHANGE THIS SEAT"
            elif not level:
                tip = "CLICK FOR ANOTHER FACE"
            self._add_hotspot(canvas, line, area._replace(top=FACE_TOP), self._touch_face, tip)

    def _plate_names(self, names: list[str]) -> list[str]:
        """Shorten PLAYER 4 and the like at a full table, where they would crowd the plates."""
        short = {default_name(seat): f"NO. {seat + 1}" for seat in range(MAX_SEATS)}
        return (
            [short.get(name, name) for name in names] if len(self._levels) == MAX_SEATS else names
        )

    @property
    def _longest_name(self) -> int:
        """The most letters on a plate. Last time's names keep it steady during typing."""
        seats = zip(self._defaults, self._levels, strict=True)
        people = [spell_name(name) for name, level in seats if not level]
        return max(map(len, self._plate_names([*self._shown_names(), *people])))

    @property
    def _is_crowded(self) -> bool:
        columns = CHAIR_PLACES[len(self._levels)]
        return len(columns) > 1 and self._longest_name >= columns[1] - columns[0] - 1

    def _draw_nameplates(self, canvas: Canvas) -> None:
        """Lay equal plates before the chairs. If they are too wide, the outer two stand nearer."""
        names, columns = self._plate_names(self._shown_names()), CHAIR_PLACES[len(self._levels)]
        longest, is_crowded = self._longest_name, self._is_crowded
        width = max(longest + longest % 2, CHAIR_COLUMNS)
        for line, (name, chair) in enumerate(zip(names, columns, strict=True)):
            column, y = chair + (CHAIR_COLUMNS - width) // 2, _PLATE_Y
            colour, side = (GOLD, RAIL) if line == self._line else (WHITE, GREY)
            if is_crowded and line in (0, len(names) - 1):
                column, y = min(max(column, LEFT + 1), RIGHT - 1 - width), y + _PLATE_PITCH
                x = (chair + (1 if line == 0 else CHAIR_COLUMNS - 2)) * 8 + 2
                canvas.fill(Region(x, TABLE_TOP + 6, x + 3, y), colour)  # a string to its chair
            elif is_crowded and len(names) == MAX_SEATS:
                column = COLUMNS // 2 - 1 - width if line == 1 else COLUMNS // 2 + 1
            area = Region.of_line(column, y, width, reach=3).widened(2 if longest == width else 0)
            canvas.tile(area, colour)
            canvas.fill(area._replace(top=area.bottom - 1).widened(-1), side)
            canvas.text(column + (width - len(name)) / 2, y, name)
            if (level := self._levels[line]) and not is_crowded:
                word = _STRENGTHS[LEVELS.index(level)]
                canvas.tile(Region.of_line(chair, y + 12, CHAIR_COLUMNS), BLACK)
                canvas.text(chair + (CHAIR_COLUMNS - len(word)) / 2, y + 12, word, GOLD)
            tip = "CLICK FOR THE NEXT RIVAL" if level else "CLICK TO CHANGE THE NAME"
            self._add_hotspot(canvas, line, area, self._pick, tip)

    def _draw_play(self, canvas: Canvas) -> None:
        """Draw a gilded word in a red button, whose dark side shows beneath it."""
        left, top, right, bottom = _PLAY
        rim = Region(left - 4, top - 3, right + 4, bottom + 3)
        canvas.tile(rim._replace(bottom=rim.bottom + 2), RED, (4, 2, 1, 1))
        canvas.fill(Region(left, rim.top, right, rim.top + 1), Colour.LIGHT_RED)
        canvas.fill(Region(left, rim.bottom, right, rim.bottom + 2), Colour.DARK_RED)
        canvas.tile(_PLAY, BLACK, (2, 1))
        canvas.large_text(COLUMNS // 2, top + 2, "PLAY", GOLD)
        canvas.hotspots.append(Hotspot(_PLAY, self._start, is_home=True))

    def _draw_props(self, canvas: Canvas) -> None:
        """Draw the cup, and the die that stands for the game number."""
        props, area = painting("props.png"), Region(176, _PLAY.top, 224, _PLAY.bottom)
        if canvas.is_plain:
            canvas.text(22, area.top + 8, "NUMBER")
        elif self._is_crowded:
            canvas.small_die(23, area.top + 7, 5)
        else:
            canvas.painting(40, _PROPS_Y + 1, props[:, :_CUP_WIDTH])
            canvas.painting(area.left, _PROPS_Y, props[:, _CUP_WIDTH:])
        pick = partial(self._pick, len(self._levels))
        canvas.hotspots.append(Hotspot(area, pick, tip="CLICK TO SET THE GAME NUMBER"))
