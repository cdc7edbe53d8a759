"""The ending of a day's game: the rivals and the household in their places on a podium."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.review import Review
from ti99roll.dice.rules.setup import Seat, Setup, person
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, animal_of, faces_of, rival_face
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import draw_prompt
from ti99roll.dice.screens.stack import Host
from ti99roll.dice.screens.table.day_podium_view import ABREAST, draw_days_podium
from ti99roll.dice.screens.table.podium import Finisher
from ti99roll.dice.screens.table.replay import Replay
from ti99roll.dice.screens.table.results import Results
from ti99roll.dice.screens.table.share import Share
from ti99roll.dice.screens.words import COMPUTER_NAMES, spell_name
from ti99roll.dice.session.postcard import Postcard, marks_of
from ti99roll.dice.session.race import Rivals
from ti99roll.dice.session.today import RULES, first_goes
from ti99roll.dice.settings import ANIMALS
from ti99roll.dice.storage.records import SavedGame
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.calendar import Day

_SHARE_KEY = ord("S")
_MEDALS = 3
_CORNERS = (Region(16, 22, 56, 40), Region(200, 22, 240, 40))  # where it says MORE


class _Runner(NamedTuple):
    """A rival, or a person who has played the day's game."""

    seat: Seat
    total: int
    is_fair: bool = True
    key: int | None = None  # of a housemate's stored game


class DayPodium(Results):
    """Shows one person's place in a day's race. The keys of any other results work here too."""

    help_topic, follows_mouse, repeating_keys = "podium", True, SIDEWAYS_STEPS

    def __init__(
        self,
        host: Host,
        saved: SavedGame,
        day: Day,
        seat: int,
        play_again: Callable[[Setup], None],
        take_back: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(host, saved, play_again, take_back)
        services, match = host.services, saved.match
        self._day, self._seat = day, seat
        self._caveat = "with help" if match.is_assisted(seat) else ""
        if seat in self._repeats:
            self._caveat = "knew the dice"
        self._own = _Runner(match.setup.seats[seat], match.game.totals[seat], not self._caveat)
        self._housemates = [
            _Runner(Seat(go.result.name), go.result.total, go.result.is_fair, go.key)
            for who, go in first_goes(services.records, match.setup.seed).items()
            if who != person(self._own.seat.name)
        ]
        people = [each.seat for each in (self._own, *self._housemates)][: len(ANIMALS)]
        self._animals = dict(zip(people, faces_of(people, host.settings), strict=True))
        self._rivals = Rivals(services.coaches, services.hardware.launch, match.setup.seed, seat)
        self._rank_everyone()

    def _rank_everyone(self) -> None:
        """Rank everyone who has played, and point at the person."""
        rivals = [
            _Runner(Seat(COMPUTER_NAMES[level], level), game.totals[-1])
            for level, game in reversed(self._rivals.games.items())
        ]
        self._ranked = sorted([self._own, *self._housemates, *rivals], key=lambda each: -each.total)
        services, own = self.host.services, self._own
        if (key := services.library.key_of(self._saved)) is not None:
            services.feats.add(key, own.seat.name, self._rivals.beaten_by(own.total))  # the ladder
        self._scroll = max(range(len(self._ranked)), key=self._rate_scroll)
        self._picked: _Runner | None = None
        self._verdict = self._verdict._replace(is_triumph=self._rank_of(self._own) <= _MEDALS)

    def _rate_scroll(self, first: int) -> tuple[int, int]:
        """Rate a scroll position by how many people it shows, and then by their points."""
        shown = self._runners[first:][:ABREAST]
        return sum(not each.seat.level for each in shown), sum(each.total for each in shown)

    def _rank_of(self, runner: _Runner) -> int:
        return 1 + sum(other.total > runner.total for other in self._ranked)

    @property
    def _runners(self) -> list[_Runner]:
        """All in their order on the screen. On a podium the winner is in the middle."""
        ranked = self._ranked
        return ranked if self.host.is_plain(RULES) else ranked[1::2][::-1] + ranked[::2]

    @property
    def _pointer(self) -> int:
        return self._runners.index(self._picked or self._own)

    @property
    def _first_shown(self) -> int:
        """The first of those who fit on the screen, among whom is the one pointed at."""
        least = max(self._pointer + 1 - ABREAST, 0)
        return max(min(self._scroll, self._pointer, len(self._ranked) - ABREAST), least)

    def _point_at(self, place: int) -> None:
        self._scroll, self._picked = self._first_shown, self._runners[place]

    def _step(self, step: int) -> None:
        self._point_at((self._pointer + step) % len(self._ranked))

    @property
    def busy(self) -> bool:
        return super().busy or not self._rivals.games

    def tick(self) -> bool:
        if have_come := self._rivals.poll():
            self._rank_everyone()
        return super().tick() or have_come

    def press(self, code: int) -> None:
        if step := SIDEWAYS_STEPS.get(code) or POINTER_STEPS.get(code):
            self._step(step)
        elif code in (Key.ENTER, Key.SPACE) and self._is_over_table and not self._picked:
            # One ENTER too many at the table must not hide the podium.
            self.host.refuse("first pick with the arrows")
        elif code == Key.ENTER:
            self._choose(self._pointer)
        elif code == Key.SPACE:
            self.host.refuse("press ENTER")
        elif code == _SHARE_KEY and self._rivals.games:
            self._with_reviews(self._share)
        elif code == _SHARE_KEY:
            self.host.refuse("the rivals are still playing")
        else:
            super().press(code)

    def _choose(self, place: int) -> None:
        """Watch a rival play, or open a person's own results."""
        self._point_at(place)
        host, runner, saved = self.host, self._runners[place], self._saved
        host.play(sounds.BEEP)
        if level := runner.seat.level:
            host.open(Replay(host, self._rivals.games[level].match, saved.match, self._seat))
        elif game := host.services.library.finished(runner.key) if runner.key else saved:
            host.open(Results(host, game, self._play_again))
        else:
            host.refuse("that game cannot be read")

    def _share(self, coach: Coach, reviews: list[Review]) -> None:
        own, marks = self._own, marks_of(reviews[self._seat])
        beaten = [COMPUTER_NAMES[level].title() for level in self._rivals.beaten_by(own.total)]
        postcard = Postcard(self._day, own.seat.name, own.total, self._caveat, beaten, marks)
        self.host.open(Share(self.host, postcard))

    def draw(self, canvas: Canvas) -> None:
        first, shown = self._first_shown, self._runners[self._first_shown :][:ABREAST]
        finishers = [self._finisher(each) for each in shown]
        ceremony = self._ceremony._replace(finishers=finishers, has_trophy=self._verdict.is_triumph)
        if ceremony.is_announced:
            ceremony = ceremony._replace(headline=self._headline)
        has_more = first > 0, first + ABREAST < len(self._ranked)
        areas = draw_days_podium(canvas, ceremony, self._pointer - first, has_more)
        for place, area in enumerate(areas, first):
            choose, point = partial(self._choose, place), partial(self._point_at, place)
            # The joystick steps as the arrows do, or it could not reach those out of view.
            is_home = place == self._pointer
            spot = Hotspot(area, choose, point, self._step, is_home=is_home, mouse_only=not is_home)
            canvas.hotspots.append(spot)
        for area, place, is_so in zip(
            _CORNERS, (first - 1, first + ABREAST), has_more, strict=True
        ):
            if is_so:
                show = partial(self._point_at, place)
                canvas.hotspots.append(Hotspot(area, show, repeats=True, mouse_only=True))
        draw_prompt(canvas, self._prompt)

    def _finisher(self, runner: _Runner) -> Finisher:
        rank, level = self._rank_of(runner), runner.seat.level
        if level and runner.total < self._own.total:
            pose = Pose.GLUM
        else:
            pose = Pose.GLAD if rank <= _MEDALS else Pose.CALM
        face = rival_face(level) if level else self._animals.get(runner.seat)
        face = face or animal_of(runner.seat.name, self.host.settings)  # too many to be unalike
        footnote = "" if runner.is_fair else "*"
        return Finisher(spell_name(runner.seat.name), face, runner.total, rank, pose, "", footnote)

    @property
    def _headline(self) -> str:
        total, games = self._own.total, self._rivals.games
        if not games:
            return f"{total} POINTS"
        if self._rank_of(self._own) == 1:
            is_tied = sum(each.total == total for each in self._runners) > 1
            return "A TIE FOR 1ST!" if is_tied else f"{spell_name(self._own.seat.name)} WINS!"
        if beaten := self._rivals.beaten_by(total):
            return f"YOU BEAT {COMPUTER_NAMES[beaten[-1]]}!"[: SAFE_WIDTH // 2]  # to stay large
        return "THE DAY'S RACE"

    @property
    def _prompt(self) -> str:
        if not self._rivals.games:
            return "RIVALS STILL PLAYING  {ESC}"
        if self._runners[self._pointer].seat.level:
            return "{ENTER} WATCH  {S} SHARE  {ESC}"
        return "{→} RIVALS  {S} SHARE  {R} REVIEW"
