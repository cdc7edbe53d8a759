"""The end of a game: who won, what is worth recalling, and what to do next."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.review import Review, review
from ti99roll.dice.rules.setup import Setup
from ti99roll.dice.screens import narration, sounds
from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    Hotspot,
    Region,
)
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS, centred_keys
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_prompt,
    draw_ribbon,
    fitting,
)
from ti99roll.dice.screens.honours.celebration import celebrate
from ti99roll.dice.screens.honours.pages import BADGES_KEY, LADDER_KEY, Honours
from ti99roll.dice.screens.narration import Narrator
from ti99roll.dice.screens.stack import LIST_DEPTH, Host, Screen, Script
from ti99roll.dice.screens.table.all_cards import AllCards
from ti99roll.dice.screens.table.podium import FLOOR, Ceremony, Finisher, draw_podium
from ti99roll.dice.screens.table.review import ReviewScreen
from ti99roll.dice.screens.waiting import after_job, with_coach
from ti99roll.dice.screens.words import remark_for, seat_names, verdict_on
from ti99roll.dice.session.banter import last_word
from ti99roll.dice.session.history import Wins, counting_job
from ti99roll.dice.session.moments import best_turn
from ti99roll.dice.session.today import is_todays
from ti99roll.dice.storage.records import PLACES_OF_FAME, Result, SavedGame
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_TODAY_KEY = ord("T")
_SUSPENSE = 70  # frames before each place
_COUNTING_STEPS = 24
_CONFETTI_FALL = 136  # dots, which brings it back to where it began
_NEWS_FRAMES = 240  # for which each item stays
_NEWS, _NEWS_Y = Region(16, FLOOR + 3, 240, SET_BOTTOM - 1), FLOOR + 6
_BEST_TURN = "BEST TURN"


class News(NamedTuple):
    """One of the lines that take turns under the podium."""

    words: str
    is_honour: bool = False  # and so is on a ribbon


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
        self._saved, self._play_again = saved, play_again
        self._match, self._game = match, match.game
        self._repeats = host.services.library.repeating_seats(saved)
        self._people = [seat.name for seat in match.setup.seats if not seat.level]
        self._is_over_table = take_back is not None
        self._take_back = take_back if self._people else None
        self._verdict = verdict_on(self._game)
        self._names = seat_names(match.setup.seats)
        self._faces = faces_of(match.setup.seats, host.settings)
        places = host.services.records.hall_of_fame(self._game.rules.id, PLACES_OF_FAME)
        hall = [place.results[0] for place in places]
        self._fame = [self._fame_of(seat, hall) for seat in range(len(match.setup.seats))]
        self._best_turn = best_turn(match)
        self._review: Job[list[Review]] | None = None
        self._counting = self._count_wins()
        self._wins = self._counting.result if self._counting else None
        self._item = self._item_age = 0  # of the news
        is_contest = len(self._names) > 1
        self._ceremony = Ceremony(
            self._verdict.headline,
            self._finishers(),
            is_contest,
            has_trophy=is_contest or self._verdict.is_triumph,
        )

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

    def _finishers(self) -> list[Finisher]:
        """List the players, the best first. A lone one has the coach for company."""
        game, finishers = self._game, []
        speaker, speech = self._last_word()
        for seat, total in enumerate(game.totals):
            rank = 1 + sum(other > total for other in game.totals)
            if rank == 1:
                pose = Pose.CHEER if len(game.totals) > 1 or self._verdict.is_triumph else Pose.CALM
            else:
                pose = Pose.GLUM if rank == len(game.totals) and seat != speaker else Pose.GLAD
            says = speech if seat == speaker else ""
            finishers.append(
                Finisher(self._names[seat], self._faces[seat], total, rank, pose, says)
            )
        if len(finishers) == 1:
            average, praise = game.rules.means.perfect, self._verdict.remark
            finishers.append(Finisher("I AVERAGE", COACH, average, 3, Pose.GLAD, says=praise))
        return sorted(finishers, key=lambda finisher: finisher.rank)

    def _last_word(self) -> tuple[int | None, str]:
        """Return the seat of the rival that speaks, and the next of its closing lines."""
        if not (word := last_word(self._game)):
            return None, ""
        seats, totals = self._match.setup.seats, self._game.totals
        alike = (number for number, seat in enumerate(seats) if seat.level == word.level)
        games = self.host.services.records.games_against(word.level)
        return max(alike, key=totals.__getitem__), remark_for(word, games).words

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
        celebrate(self.host, self._saved)

    def _announcing(self, narrator: Narrator) -> Script:
        """Reveal a close finish from the last place up. In any other, the totals race."""
        announced = self._ceremony
        for hidden in range(len(self._names), 0, -1) if self._verdict.is_close else ():
            self._ceremony = announced._replace(headline="SO CLOSE!", hidden=hidden)
            self.host.play(sounds.drum_roll())
            yield _SUSPENSE
        if not self._verdict.is_close:
            self.host.play(sounds.counting(50))
            yield from self._adding_up(announced)
        tune = sounds.winning_tune() if self._verdict.is_triumph else sounds.lead_tune()
        self.host.play(tune)
        narrator.cheer(narration.ending(self._game), after=tune)
        for fall in range(_CONFETTI_FALL if self._verdict.is_triumph else 0):
            self._ceremony = announced._replace(confetti_fall=fall)
            yield 2
        self._ceremony, self._item, self._item_age = announced, 0, 0

    def _adding_up(self, announced: Ceremony) -> Script:
        """Count to the second best total, with all on one level, so that none looks the winner."""
        level = [
            Finisher(name, face, total, rank=1, pose=Pose.CALM)
            for name, face, total in zip(self._names, self._faces, self._game.totals, strict=True)
        ]
        finishers = level if announced.is_contest else announced.finishers
        goal = sorted(self._game.totals)[-2:][0]
        for step in range(_COUNTING_STEPS):
            self._ceremony = announced._replace(
                headline="ADDING UP",
                finishers=finishers,
                is_contest=False,
                counted=goal * step // _COUNTING_STEPS,
            )
            yield 3

    def tick(self) -> bool:
        has_changed = super().tick()
        if self._counting and self._wins is None:
            self._wins = self._counting.result
            has_changed |= self._wins is not None
        is_pointed_at = self.host.mouse and _NEWS.contains(*self.host.mouse)
        if not (self.busy or is_pointed_at or self.host.uses_joystick):
            self._item_age += 1
        if self._item_age < _NEWS_FRAMES:
            return has_changed
        self._turn_news(1)
        return True

    def _turn_news(self, step: int) -> None:
        self._item, self._item_age = self._item + step, 0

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
        elif code in (BADGES_KEY, LADDER_KEY) and self._people:
            self.host.open(Honours(self.host, self._people, page=code))
        elif code == Key.REDO and self._take_back:
            self.host.close()
            self._take_back()
        elif code == _TODAY_KEY and is_todays(self._match.setup):
            self.host.play(sounds.BEEP)
            self.host.services.open_today()
        elif code == Key.BACK:
            self.host.close(LIST_DEPTH if self._is_over_table else -1)
        elif code in SIDEWAYS_STEPS:
            self._turn_news(SIDEWAYS_STEPS[code])
        else:
            self.host.refuse("press P, R, C or ESC")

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

    @property
    def _news(self) -> list[News]:
        seats = sorted(range(len(self._fame)), key=lambda seat: -self._game.totals[seat])
        fame = dict.fromkeys(filter(None, (self._fame[seat] for seat in seats)))  # each only once
        lines = [_BEST_TURN, *self._rivalries]
        lines += [self._verdict.remark] if self._ceremony.is_contest else []
        lines += ["{C} CARDS  {U} UNDO" if self._take_back else "{C} CARDS"]
        lines += ["{B} BADGES  {L} LADDER"] if self._people else []
        return [*fame, *map(News, lines), News(f"GAME {self._game.setup.seed}")]

    def draw(self, canvas: Canvas) -> None:
        draw_podium(canvas, self._ceremony)
        steps = Region(LEFT * 8, FLOOR - 40, RIGHT * 8, FLOOR)
        canvas.hotspots.append(Hotspot(steps, ord("C"), mouse_only=True, tip="{C} THE CARDS"))
        first = "{T} RIVALS" if is_todays(self._match.setup) else "{P} AGAIN"
        way_out = "MENU" if self._is_over_table else "BACK"
        draw_prompt(canvas, f"{first}  {{R}} REVIEW  {{ESC}} {way_out}")
        if self._ceremony.is_announced:  # after the prompt, on whose first key the joystick starts
            self._draw_news(canvas)

    def _draw_news(self, canvas: Canvas) -> None:
        news = self._news
        words, is_honour = news[self._item % len(news)]
        canvas.hotspots.append(Hotspot(_NEWS, Key.RIGHT, repeats=True, tip="{→} MORE NEWS"))
        if is_honour:
            draw_ribbon(canvas, COLUMNS // 2, _NEWS_Y, words)
        elif words == _BEST_TURN:
            self._draw_best_turn(canvas)
        else:
            centred_keys(canvas, _NEWS_Y, words)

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
