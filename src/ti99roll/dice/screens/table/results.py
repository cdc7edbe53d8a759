"""The screen at the end of a game, which announces the winner and offers what to do next."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.review import Review, review
from ti99roll.dice.rules.setup import Setup
from ti99roll.dice.screens import narration, sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import draw_prompt
from ti99roll.dice.screens.honours.celebration import celebrate
from ti99roll.dice.screens.honours.pages import BADGES_KEY, LADDER_KEY, Honours
from ti99roll.dice.screens.narration import Narrator
from ti99roll.dice.screens.stack import LIST_DEPTH, Host, Screen, Script
from ti99roll.dice.screens.table.all_cards import AllCards
from ti99roll.dice.screens.table.news import NewsTicker
from ti99roll.dice.screens.table.podium import FLOOR, Ceremony, Finisher, draw_podium
from ti99roll.dice.screens.table.review import ReviewScreen
from ti99roll.dice.screens.waiting import after_job, with_coach
from ti99roll.dice.screens.words import remark_for, seat_names, verdict_on
from ti99roll.dice.session.banter import last_word
from ti99roll.dice.session.today import is_todays
from ti99roll.dice.storage.records import SavedGame
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_TODAY_KEY = ord("T")
_SUSPENSE = 70  # frames before each place
_COUNTING_STEPS = 24
_CONFETTI_FALL = 136  # dots, which brings it back to where it began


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
        """`take_back` is given only for a game that has just ended, whose table lies beneath."""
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
        self._review: Job[list[Review]] | None = None
        self._news = NewsTicker(host, match, self._repeats, self._key_lines())
        is_contest = len(self._names) > 1
        self._ceremony = Ceremony(
            self._verdict.headline,
            self._finishers(),
            is_contest,
            has_trophy=is_contest or self._verdict.is_triumph,
        )

    def _key_lines(self) -> list[str]:
        """Name the keys for which the bottom line has no room."""
        cards = "{C} CARDS  {U} UNDO" if self._take_back else "{C} CARDS"
        return [cards, "{B} BADGES  {L} LADDER"] if self._people else [cards]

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
            # The coach has the higher of two low steps, unless the player has matched it.
            player, rank = finishers[0], 3
            if player.total < average:
                player, rank = player._replace(rank=3), 2
            return [player, Finisher("I AVERAGE", COACH, average, rank, Pose.GLAD, says=praise)]
        return sorted(finishers, key=lambda finisher: finisher.rank)

    def _last_word(self) -> tuple[int | None, str]:
        """Return the seat of the rival that speaks, and the next of its closing lines."""
        if not (word := last_word(self._game)):
            return None, ""
        seats, totals = self._match.setup.seats, self._game.totals
        alike = (number for number, seat in enumerate(seats) if seat.level == word.level)
        games = self.host.services.records.games_against(word.level)
        return max(alike, key=totals.__getitem__), remark_for(word, games).words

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
        self._ceremony = announced
        self._news.restart()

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
        return self._news.tick(is_paused=self.busy) or has_changed

    def press(self, code: int) -> None:
        if code == ord("P"):
            self.host.play(sounds.BEEP)
            self._play_again(self._match.setup)
        elif code == ord("R"):
            self._with_reviews(self._open_review)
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
            self._news.turn(SIDEWAYS_STEPS[code])
        else:
            self.host.refuse("press P, R, C or ESC")

    def _with_reviews(self, then: Callable[[Coach, list[Review]], None]) -> None:
        """Do something with each seat's review, after a progress bar if they are yet to be made."""

        def start(coach: Coach) -> None:
            if self._review is None:
                self._review = Job("The coach is reviewing", partial(review, self._match, coach))
                self.host.services.hardware.launch(self._review)
            after_job(self.host, self._review, partial(then, coach))

        with_coach(self.host, self._game.rules, start)

    def _open_review(self, coach: Coach, reviews: list[Review]) -> None:
        self.host.play(sounds.BEEP)
        self.host.open(ReviewScreen(self.host, self._game, reviews, coach))

    def draw(self, canvas: Canvas) -> None:
        draw_podium(canvas, self._ceremony)
        steps = Region(LEFT * 8, FLOOR - 40, RIGHT * 8, FLOOR)
        canvas.hotspots.append(Hotspot(steps, ord("C"), mouse_only=True, tip="{C} THE CARDS"))
        first = "{T} RIVALS" if is_todays(self._match.setup) else "{P} AGAIN"
        way_out = "MENU" if self._is_over_table else "BACK"
        draw_prompt(canvas, f"{first}  {{R}} REVIEW  {{ESC}} {way_out}")
        if self._ceremony.is_announced:  # after the prompt, on whose first key the joystick starts
            self._news.draw(canvas)
