"""The lines of news that take turns under the podium: fame, the best turn, and past wins."""

from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    Hotspot,
    Region,
)
from ti99roll.dice.screens.drawing.cast import Pose, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import SET_BOTTOM, draw_ribbon, fitting
from ti99roll.dice.screens.stack import Host
from ti99roll.dice.screens.table.podium import FLOOR
from ti99roll.dice.screens.words import seat_names, verdict_on
from ti99roll.dice.session.history import Wins, counting_job
from ti99roll.dice.session.moments import best_turn
from ti99roll.dice.storage.records import PLACES_OF_FAME, Result
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_FRAMES_AN_ITEM = 240
_NEWS, _NEWS_Y = Region(16, FLOOR + 3, 240, SET_BOTTOM - 1), FLOOR + 6
_BEST_TURN = "BEST TURN"  # stands for the one item that is a picture


class News(NamedTuple):
    """One line of news."""

    words: str
    is_honour: bool = False  # and so is on a ribbon


class NewsTicker:
    """Shows one line of news about a finished game, and turns to the next every few seconds."""

    def __init__(self, host: Host, match: Match, repeats: set[int], key_lines: list[str]) -> None:
        """`repeats` are the seats that had played these dice before."""
        self._host, self._match, self._repeats = host, match, repeats
        game, seats, records = match.game, match.setup.seats, host.services.records
        self._game, self._names = game, seat_names(seats)
        self._faces = faces_of(seats, host.settings)
        hall = [place.results[0] for place in records.hall_of_fame(game.rules.id, PLACES_OF_FAME)]
        best_first = sorted(range(len(seats)), key=lambda seat: -game.totals[seat])
        fame = (self._fame_of(seat, hall) for seat in best_first)
        self._fame = list(dict.fromkeys(filter(None, fame)))  # each line only once
        margin = [verdict_on(game).remark] if len(seats) > 1 else []
        self._last_lines = [*margin, *key_lines, f"GAME {game.setup.seed}"]
        self._counting = self._count_wins()
        self._wins = self._counting.result if self._counting else None
        self._item = self._item_age = 0

    def _fame_of(self, seat: int, hall: list[Result]) -> News | None:
        """Tell a person's place in the hall of fame, or what kept them out of it."""
        setup, total, name = self._match.setup, self._game.totals[seat], self._names[seat]
        if setup.seats[seat].level:
            return None
        if setup.loaded:
            return News("LOADED DICE: NO HALL OF FAME")
        if self._match.is_assisted(seat):
            return News(f"{name} HAD HELP: NO FAME")
        if seat in self._repeats:
            return News(fitting(f"{name} KNEW THE DICE: NO FAME", f"{name} REPEATED: NO FAME"))
        entry = (setup.seats[seat].name, total, setup.seed)
        for place, result in enumerate(hall, start=1):
            if (result.name, result.total, result.seed) == entry:
                whole, brief = f"{name}: HALL OF FAME NO.{place}", f"{name}: FAME NO.{place}"
                words = fitting(whole, brief, width=SAFE_WIDTH - 2)
                # Any score gets on to a short list, and a poor one is no honour.
                return News(words, is_honour=True) if total >= setup.rules.means.novice else None
        if len(hall) == PLACES_OF_FAME and total <= hall[-1].total:
            return News(f"HALL OF FAME NEEDS {hall[-1].total + 1}")
        return News("NOT YET IN THE RECORDS")

    def _count_wins(self) -> Job[Wins] | None:
        services, setup = self._host.services, self._match.setup
        if len(setup.seats) == 1 or all(seat.level for seat in setup.seats):
            return None
        job = counting_job(services.records, setup.rules, setup.seats)
        services.hardware.launch(job)
        return job

    @property
    def _rivalries(self) -> list[str]:
        """A line for each two players who have met before this game."""
        wins, names, lines = self._wins or Wins(), self._names, []
        for pair in combinations(range(len(names)), 2):
            one, other = pair if wins[pair] >= wins[pair[1], pair[0]] else pair[::-1]
            won, lost = wins[one, other], wins[other, one]
            verb = "LEADS" if won > lost else "TIES"
            if won + lost > 1:
                plain = f"{names[one]} {verb} {names[other]} {won}-{lost}"
                brief = f"{names[one]} {won}-{lost} {names[other]}"
                lines.append(fitting(f"{plain} IN WINS", plain, brief))
        return lines

    def restart(self) -> None:
        self._item = self._item_age = 0

    def turn(self, step: int) -> None:
        self._item, self._item_age = self._item + step, 0

    def tick(self, is_paused: bool) -> bool:
        """Let one frame pass, and tell whether the news changed."""
        host, has_changed = self._host, False
        if self._counting and self._wins is None:
            self._wins = self._counting.result
            has_changed = self._wins is not None
        is_pointed_at = host.mouse and _NEWS.contains(*host.mouse)
        if not (is_paused or is_pointed_at or host.uses_joystick):
            self._item_age += 1
        if self._item_age < _FRAMES_AN_ITEM:
            return has_changed
        self.turn(1)
        return True

    def draw(self, canvas: Canvas) -> None:
        news = [*self._fame, *map(News, [_BEST_TURN, *self._rivalries, *self._last_lines])]
        words, is_honour = news[self._item % len(news)]
        canvas.hotspots.append(Hotspot(_NEWS, Key.RIGHT, repeats=True, tip="{→} MORE NEWS"))
        if is_honour:
            draw_ribbon(canvas, COLUMNS // 2, _NEWS_Y, words)
        elif words == _BEST_TURN:
            self._draw_best_turn(canvas)
        else:
            centred_keys(canvas, _NEWS_Y, words)

    @cached_property
    def _best_turn(self) -> tuple[Game, Score]:
        """It takes a replay of the game to find, and the day's podium never shows it."""
        return best_turn(self._match)

    def _draw_best_turn(self, canvas: Canvas) -> None:
        game, score = self._best_turn
        points = game.offers(score.card)[score.box]
        if canvas.is_plain:
            canvas.centred(_NEWS_Y - 8, f"{_BEST_TURN}: {self._names[game.player]}")
            canvas.centred(_NEWS_Y, f"{points} IN {game.rules.box(score.box).name}")
            return
        canvas.text(LEFT, _NEWS_Y, "BEST")
        draw_face(canvas, 7, _NEWS_Y - 2, self._faces[game.player], Pose.ICON)
        for place, die in enumerate(sorted(game.dice)):
            canvas.small_die(10 + 3 * place, _NEWS_Y + 1, die.face)
        canvas.text_before(RIGHT, _NEWS_Y, f"+{points}")
