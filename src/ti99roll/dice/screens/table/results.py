"""The end of a game: who won, and what to do next."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.review import Review, review
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.setup import Setup
from ti99roll.dice.screens import narration, sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import (
    FLOURISH_STEPS,
    PAGE_TOP,
    draw_old_page,
    draw_sparks,
    figure_within,
    fitting,
)
from ti99roll.dice.screens.drawing.theme import DIM
from ti99roll.dice.screens.narration import Narrator
from ti99roll.dice.screens.stack import LIST_DEPTH, Host, Screen, Script
from ti99roll.dice.screens.table.all_cards import AllCards
from ti99roll.dice.screens.table.review import ReviewScreen
from ti99roll.dice.screens.waiting import after_job, with_coach
from ti99roll.dice.screens.words import Verdict, portrait_of, remark_for, seat_names, verdict_on
from ti99roll.dice.session.banter import last_word
from ti99roll.dice.session.history import Wins, counting_job
from ti99roll.dice.session.today import is_todays
from ti99roll.dice.storage.records import PLACES_OF_FAME, Result, SavedGame
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_TODAY_KEY = ord("T")
_SUSPENSE = 70  # frames before each place
_COUNTING_STEPS = 24
_ORDINALS = {1: "1ST", 2: "2ND", 3: "3RD"}

_STANDINGS_BOTTOM = 163
_TOTALS_END = 19  # the column, when there are many


class FameNote(NamedTuple):
    """Where a score stands in the hall of fame, or why it is not there."""

    line: str
    in_short: str  # under the heading HALL OF FAME?


class Reveal(NamedTuple):
    """How far the announcement of the results has got."""

    hidden: int  # the top places that are not yet shown
    counted: int | None  # while the totals count up, the points that they have reached

    @property
    def is_over(self) -> bool:
        return not self.hidden and self.counted is None


class Results(Screen):
    """Shows who won. Its keys are letters, so that one ENTER too many does not dismiss it."""

    help_topic, has_laptop_keys = "results", True

    def __init__(
        self,
        host: Host,
        saved: SavedGame,
        play_again: Callable[[Setup], None],
        take_back: Callable[[], None] | None = None,
    ) -> None:
        """Only a game that has just been played has `take_back`, and its table lies beneath."""
        super().__init__(host)
        match = saved.match
        self.rules = match.setup.rules
        self._match, self._game, self._play_again = match, match.game, play_again
        self._repeats = host.services.library.repeating_seats(saved)
        self._people = [seat.name for seat in match.setup.seats if not seat.level]
        self._is_over_table = take_back is not None
        self._take_back = take_back if self._people else None
        self._verdict = verdict_on(self._game)
        places = host.services.records.hall_of_fame(self._game.rules.id, PLACES_OF_FAME)
        hall = [result for _, (result,), _ in places]
        self._fame = [self._fame_of(seat, hall) for seat in range(len(match.setup.seats))]
        self._review: Job[list[Review]] | None = None
        self._counting = self._count_wins()
        self._wins = self._counting.result if self._counting else None
        self._rivalry = 0  # the one on show
        self._spark_age: int | None = None
        self._hidden = 0  # the top places that are yet to be revealed
        self._counted: int | None = None  # the points that the totals have reached
        word = last_word(self._game)
        self._remark = word and remark_for(word, match.setup.seed)
        self._calm_face = portrait_of(word.level) if word else ""

    def _fame_of(self, seat: int, hall: list[Result]) -> FameNote:
        setup, total = self._match.setup, self._game.totals[seat]
        if setup.seats[seat].level:
            return FameNote(
                "NO FAME FOR COMPUTERS" if seat in self._game.winners else "", "NO: A CPU"
            )
        if setup.loaded:
            return FameNote("LOADED DICE: NO HALL OF FAME", "NO: LOADED")
        if self._match.is_assisted(seat):
            return FameNote("ASSISTED: NO HALL OF FAME", "NO: HELPED")
        if seat in self._repeats:
            return FameNote("A REPEAT: NO HALL OF FAME", "NO: REPEAT")
        entry = (setup.seats[seat].name, total, setup.seed)
        for place, result in enumerate(hall, start=1):
            if (result.name, result.total, result.seed) == entry:
                return FameNote(
                    f"HALL OF FAME: NO.{place}", f"YES: {_ORDINALS.get(place, f'{place}TH')}"
                )
        if len(hall) == PLACES_OF_FAME and total <= hall[-1].total:
            needs = f"NEEDS {hall[-1].total + 1}"
            return FameNote(f"HALL OF FAME {needs}", needs)
        return FameNote("NOT YET IN THE RECORDS", "NOT YET")

    def _count_wins(self) -> Job[Wins] | None:
        services, setup = self.host.services, self._match.setup
        if len(setup.seats) == 1 or not self._people:
            return None
        job = counting_job(services.records, setup.rules, setup.seats)
        services.hardware.launch(job)
        return job

    def announce(self, narrator: Narrator) -> None:
        """Reveal the results of a game that has just ended."""
        self.animation.start(self._announcing(narrator))

    def _announcing(self, narrator: Narrator) -> Script:
        """Reveal a close finish from the last place up. In any other, the totals race."""
        for hidden in range(len(self._fame), 0, -1) if self._verdict.is_close else ():
            self._hidden = hidden
            self.host.play(sounds.drum_roll())
            yield _SUSPENSE
        self._hidden = 0
        if not self._verdict.is_close:
            self.host.play(sounds.counting(50))
            for step in range(_COUNTING_STEPS):
                self._counted = max(self._game.totals) * step // _COUNTING_STEPS
                yield 3
            self._counted = None
        tune = sounds.winning_tune() if self._verdict.is_triumph else sounds.lead_tune()
        self.host.play(tune)
        narrator.cheer(narration.ending(self._game), after=tune)
        for age in range(3 * FLOURISH_STEPS if self._verdict.is_triumph else 0):
            self._spark_age = age
            yield 2
        self._spark_age = None

    def tick(self) -> bool:
        has_changed = super().tick()
        if self._counting and self._wins is None:
            self._wins = self._counting.result
            has_changed |= self._wins is not None
        return has_changed

    def press(self, code: int) -> None:
        if code == ord("P"):
            self.host.play(sounds.BEEP)
            self._play_again(self._match.setup)
        elif code == ord("R"):
            with_coach(self.host, self._game.rules, self._open_review)
        elif code == ord("C") and self._is_over_table:
            self.host.close()  # the table shows the cards
        elif code == ord("C"):
            self.host.open(AllCards(self.host, self._game))
        elif code == Key.REDO and self._take_back:
            self.host.close()
            self._take_back()
        elif code == _TODAY_KEY and is_todays(self._match.setup):
            self.host.play(sounds.BEEP)
            self.host.services.open_today()
        elif code == Key.BACK:
            self.host.close(LIST_DEPTH if self._is_over_table else -1)
        elif code in SIDEWAYS_STEPS and len(self._rivalries) > 1:
            self._rivalry += SIDEWAYS_STEPS[code]
        else:
            self.host.refuse("press P, R, C or F9")

    def _open_review(self, coach: Coach) -> None:
        def show(reviews: list[Review]) -> None:
            self.host.play(sounds.BEEP)
            self.host.open(ReviewScreen(self.host, self._game, reviews, coach))

        if self._review is None:
            self._review = Job("The coach is reviewing", partial(review, self._match, coach))
            self.host.services.hardware.launch(self._review)
        after_job(self.host, self._review, show)

    @property
    def _rivalries(self) -> list[str]:
        """A line for each two players who have met before this game."""
        wins, names, lines = self._wins or Wins(), seat_names(self._match.setup.seats), []
        for pair in combinations(range(len(names)), 2):
            one, other = pair if wins[pair] >= wins[pair[1], pair[0]] else pair[::-1]
            won, lost = wins[one, other], wins[other, one]
            verb = "LEADS" if won > lost else "TIES"
            if won + lost > 1:
                plain = f"{names[one]} {verb} {names[other]} {won}-{lost}"
                brief = f"{names[one]} {won}-{lost} {names[other]}"
                lines.append(fitting(f"{plain} IN WINS", plain, brief))
        return lines

    def draw(self, canvas: Canvas) -> None:
        rivalries = self._rivalries
        keys = ["{F8} UNDO", "{F9} MENU"] if self._take_back else ["{F9} BACK"]
        if len(rivalries) > 1:
            keys.append("{→} WINS")
        prompt = "{P} AGAIN  {R} REVIEW  {C} CARDS"
        if is_todays(self._match.setup):
            prompt = "{T} SEE WHAT THE RIVALS SCORED"
            keys = ["{R} REVIEW", "{C} CARDS", "{F9} BACK"]
        draw_old_page(
            canvas, "FINAL SCORE", f"GAME {self._game.setup.seed}", prompt, "  ".join(keys)
        )
        notes = [self._remark.words] if self._remark else []
        notes += [rivalries[self._rivalry % len(rivalries)]] if rivalries else []
        reveal = Reveal(self._hidden, self._counted)
        portrait = "" if self._remark and reveal.is_over else self._calm_face
        _draw_results(canvas, self._game, self._verdict, self._fame, portrait, notes, reveal)
        if self._spark_age is not None:  # bursts at the head, over the scores, and at the head
            burst, age = divmod(self._spark_age, FLOURISH_STEPS)
            draw_sparks(canvas, Region.band(56, 166) if burst == 1 else Region.band(0, 66), age)


class _Finisher(NamedTuple):
    name: str
    total: int
    fame: FameNote
    is_winner: bool
    share: float  # of the best total
    portrait: str = ""


def _draw_results(
    canvas: Canvas,
    game: Game,
    verdict: Verdict,
    fame: list[FameNote],
    portrait: str,
    notes: list[str],
    reveal: Reveal,
) -> None:
    """Draw the results. `fame` has a note for each seat. A rival that won is in the heading."""
    has_rival_won = any(game.setup.seats[seat].level for seat in game.winners)
    canvas.panel(PAGE_TOP, 55, canvas.theme.board)
    if reveal.is_over:
        _draw_heading(canvas, game, verdict, portrait if has_rival_won else "")
    else:
        canvas.large_text(16, 21, "SO CLOSE!" if reveal.hidden else "GAME OVER")
        canvas.centred(
            41, "AND THE WINNER IS..." if reveal.hidden and len(fame) > 1 else "ADDING UP..."
        )
    places = _places(game, fame, "" if has_rival_won else portrait, reveal.counted)
    draw_places = _draw_few if len(places) < 3 else _draw_many
    bottom = _STANDINGS_BOTTOM - 12 * len(notes)
    draw_places(canvas, places, bottom, reveal.hidden)
    if notes and reveal.is_over:
        canvas.fill(Region.band(bottom + 3, _STANDINGS_BOTTOM + 5), canvas.theme.tint)
        ys = canvas.lines(len(notes), bottom + 5, _STANDINGS_BOTTOM + 2, 11)
        for y, note in zip(ys, notes, strict=True):
            canvas.centred(y, note)


def _draw_heading(canvas: Canvas, game: Game, verdict: Verdict, portrait: str) -> None:
    canvas.large_text(16, 21, verdict.headline)
    canvas.centred(41, verdict.remark)
    for x in (16, 216) if verdict.is_triumph or len(game.sheets) > 1 else ():
        pass
    if portrait:
        canvas.fill(Region(16, 19, 48, 51), canvas.theme.board)
        is_crowded = max(2 * len(verdict.headline), len(verdict.remark)) > 18
        canvas.portrait(LEFT - is_crowded, 18, portrait)


def _places(
    game: Game, fame: list[FameNote], portrait: str, counted: int | None
) -> list[_Finisher]:
    """List the finishers, the best first. A lone player has the coach for company."""
    seats, no_fame = game.setup.seats, FameNote("", "")
    places = [
        _Finisher(
            name,
            total,
            fame[seat],
            seat in game.winners and len(seats) > 1,
            0,
            portrait if seats[seat].level else "",
        )
        for seat, (name, total) in enumerate(zip(seat_names(seats), game.totals, strict=True))
    ]
    places.sort(key=lambda place: -place.total)
    if len(places) == 1:
        places.append(_Finisher("THE COACH'S AVERAGE", game.rules.means.perfect, no_fame, False, 0))
    best = max(1, *(place.total for place in places))
    if counted is not None:
        places = [
            each._replace(total=min(each.total, counted), fame=no_fame, is_winner=False)
            for each in places
        ]
    return [place._replace(share=place.total / best) for place in places]


def _draw_few(canvas: Canvas, places: list[_Finisher], bottom: int, hidden: int) -> None:
    ys = canvas.lines(len(places), 61 if bottom < 150 else 65, bottom - 28, 48)
    end = RIGHT - 5 if any(place.portrait for place in places) else RIGHT
    for y, place in _revealed(canvas, ys, places, hidden):
        canvas.text(LEFT, y, f"{place.name} ★ WINNER" if place.is_winner else place.name)
        canvas.text_before(end, y, str(place.total))
        _draw_bar(canvas, Region(16, y + 12, end * 8, y + 20), place)
        canvas.text(LEFT, y + 24, place.fame.line, DIM)
        if place.portrait:
            canvas.portrait(RIGHT - 4, y - 2, place.portrait)


def _draw_many(canvas: Canvas, places: list[_Finisher], bottom: int, hidden: int) -> None:
    canvas.text_before(RIGHT, 60, "HALL OF FAME?", DIM)
    ys = canvas.lines(len(places), 73, bottom - 8, 26)
    for y, place in _revealed(canvas, ys, places, hidden):
        rank = 1 + sum(other.total > place.total for other in places)
        canvas.text(LEFT, y, f"{rank} {place.name}")
        canvas.text_before(_TOTALS_END, y, figure_within(place.total, 14 - len(place.name)))
        _draw_bar(canvas, Region(32, y + 10, _TOTALS_END * 8, y + 14), place)
        canvas.text_before(RIGHT, y, place.fame.in_short, DIM)


def _revealed(
    canvas: Canvas, ys: range, places: list[_Finisher], hidden: int
) -> list[tuple[int, _Finisher]]:
    """Draw question marks for the hidden places, and return the rest, each with its line."""
    for y in ys[:hidden]:
        canvas.centred(y, "? ? ?", DIM)
    return list(zip(ys, places, strict=True))[hidden:]


def _draw_bar(canvas: Canvas, track: Region, place: _Finisher) -> None:
    length = max(int(place.share * (track.right - track.left)), 2)
    colour = Colour.DARK_YELLOW if place.share == 1 else Colour.LIGHT_BLUE
    canvas.bar(track._replace(right=track.left + length), colour)
