"""The end of a game: who won, and what to do next."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.review import Review, review
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.records import PLACES_OF_FAME
from ti99roll.dice.rules.setup import Setup
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.arrows import SIDEWAYS_STEPS
from ti99roll.dice.screens.dialogs import after_job, with_coach
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import draw_prompt
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.edition_1983 import pages
from ti99roll.dice.screens.edition_1983.page import Page
from ti99roll.dice.screens.host import LIST_DEPTH, Host
from ti99roll.dice.screens.lessons.review_screen import ReviewScreen
from ti99roll.dice.screens.names import name_list, seat_names, spell_name
from ti99roll.dice.screens.screen import Screen, Script
from ti99roll.dice.screens.table.cards import Cards
from ti99roll.dice.screens.table.flourish import FLOURISH_STEPS, draw_sparks
from ti99roll.dice.screens.table.results_view import draw_results
from ti99roll.dice.screens.table.tally import draw_tally, is_paged
from ti99roll.dice.screens.table.verdict import verdict_on
from ti99roll.dice.session.rivalry import GAMES_COUNTED, Wins, count_wins
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job


class Results(Screen):
    """Its keys are letters, so that one ENTER or digit too many does not dismiss it."""

    help_topic = "results"

    def __init__(
        self, host: Host, match: Match, play_again: Callable[[Setup], None], celebrate: bool = False
    ) -> None:
        super().__init__(host)
        self._match, self._game, self._play_again = match, match.game, play_again
        self._people = [seat.name for seat in match.setup.seats if not seat.level]
        self._verdict = verdict_on(self._game)
        self._fame = self._place_in_hall_of_fame()
        self._review: Job[list[Review]] | None = None
        self._counting = self._count_wins()
        self._wins = self._counting.result if self._counting else None
        self._tally_seat = self._game.winners[0]
        self._spark_age: int | None = None
        if celebrate and self._verdict.is_triumph:
            self.animate(self._celebrate())

    def _place_in_hall_of_fame(self) -> str:
        game = self._game
        scores = {
            (seat.name, total) for seat, total in zip(game.setup.seats, game.totals, strict=True)
        }
        hall = self.host.services.records.hall_of_fame(game.rules.id, PLACES_OF_FAME)
        for place, (_, (result,)) in enumerate(hall, start=1):
            if result.seed == game.setup.seed and (result.name, result.total) in scores:
                return f"HALL OF FAME NO.{place} {spell_name(result.name)}"
        names = seat_names(game.setup.seats)
        people = [number for number, seat in enumerate(game.setup.seats) if not seat.level]
        helped = [names[seat] for seat in people if self._match.is_assisted(seat)]
        if len(helped) == len(people):
            return "ASSISTED: NO HALL OF FAME" if self._match.assisted else ""
        return f"ASSISTED: {name_list(helped, 18)}" if helped else ""

    def _count_wins(self) -> Job[Wins] | None:
        services, setup = self.host.services, self._match.setup
        if len(setup.seats) == 1 or not self._people:
            return None
        documents = services.records.games_in_company(setup.rules.id, self._people, GAMES_COUNTED)
        job = Job("Counting wins", partial(count_wins, setup.seats, documents))
        services.hardware.launch(job)
        return job

    def _celebrate(self) -> Script:
        self.host.play(sounds.winning_tune())
        for age in range(FLOURISH_STEPS):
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
        elif code == ord("C"):
            self._see_cards()
        elif code == Key.REDO and self._can_take_back:
            self.host.close()
            self.host.top.press(code)
        elif code == Key.BACK:
            self._leave()
        elif code in SIDEWAYS_STEPS and is_paged(self._game):
            self._tally_seat = (self._tally_seat + SIDEWAYS_STEPS[code]) % len(self._game.sheets)
        else:
            self.host.refuse("press P, R, C or F9")

    @property
    def _can_take_back(self) -> bool:
        return bool(self._people)

    def _see_cards(self) -> None:
        self.host.close()  # the table beneath shows them

    def _leave(self) -> None:
        self.host.close(LIST_DEPTH)

    def _open_review(self, coach: Coach) -> None:
        def show(reviews: list[Review]) -> None:
            self.host.play(sounds.BEEP)
            self.host.open(ReviewScreen(self.host, self._game, reviews, coach))

        if self._review is None:
            self._review = Job("The coach is reviewing", partial(review, self._match, coach))
            self.host.services.hardware.launch(self._review)
        after_job(self.host, self._review, "EVERY MOVE OF THE GAME", show)

    def draw(self, canvas: Canvas) -> None:
        row = draw_results(canvas, self._game, self._verdict)
        draw_prompt(canvas, "{P} AGAIN  {R} REVIEW  {C} CARDS")
        if self._wins is not None:
            if is_paged(self._game):
                centred_keys(canvas, row, "{←} WINS SO FAR {→}")
                row += 1
            else:
                canvas.centred(row, "WINS SO FAR", WHITE, thin=True)
                row += 2
            draw_tally(canvas, row, self._game, self._wins, self._tally_seat)
        canvas.centred(19, self._fame, GOLD, thin=True)
        centred_keys(canvas, 21, "{F8} UNDO  {F9} MENU" if self._can_take_back else "{F9} BACK")
        if self._spark_age is not None:
            draw_sparks(canvas, 124, 32, self._spark_age)

    @property
    def is_in_cells(self) -> bool:
        return self.host.is_in_1983(self._game.rules)

    def draw_cells(self, page: Page) -> None:
        headline, remark, is_triumph = self._verdict
        if is_triumph:
            age = FLOURISH_STEPS if self._spark_age is None else self._spark_age
            headline = pages.between_stars(headline, age)
        pages.draw_results(page, self._game, (headline, remark, self._fame))


class PastResults(Results):
    """Opened from the records. There is no table beneath it, and its record cannot be changed."""

    @property
    def _can_take_back(self) -> bool:
        return False

    def _see_cards(self) -> None:
        self.host.open(Cards(self.host, self._game))

    def _leave(self) -> None:
        self.host.close()
