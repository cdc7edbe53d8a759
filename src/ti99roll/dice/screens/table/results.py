"""The end of a game: who won, and what to do next."""

from collections.abc import Callable
from functools import partial

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.review import Review, review
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.records import PLACES_OF_FAME
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.dialogs import after_job, with_coach
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas
from ti99roll.dice.screens.drawing.font import BOLD, spell_name
from ti99roll.dice.screens.drawing.parts import (
    PAGE,
    draw_footer,
    draw_page,
    highlight_rows,
    keyed_text,
    without_braces,
)
from ti99roll.dice.screens.host import LIST_DEPTH, Host
from ti99roll.dice.screens.screen import Screen, Script
from ti99roll.dice.screens.table.flourish import FLOURISH_STEPS, draw_sparks
from ti99roll.dice.screens.table.layouts import LAYOUTS
from ti99roll.dice.screens.table.review_screen import ReviewScreen
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

# Letters, so that one ENTER or digit too many at the end of a game does not dismiss its results.
_CHOICES = ("{P} PLAY AGAIN", "{R} REVIEW LUCK AND SKILL", "{C} SEE THE CARD")


class Results(Screen):
    help_topic = "results"

    def __init__(
        self, host: Host, match: Match, again: Callable[[], None], celebrate: bool
    ) -> None:
        super().__init__(host)
        self._match, self._game, self._play_again = match, match.game, again
        self._has_people = any(not seat.level for seat in match.setup.seats)
        self._fame = self._place_in_hall_of_fame()
        self._spark_age: int | None = None
        self._review: Job[list[Review]] | None = None
        if celebrate:
            self.animate(self._celebrate())

    def _place_in_hall_of_fame(self) -> str:
        if self._match.assisted:
            return "ASSISTED: NO HALL OF FAME"
        game = self._game
        scores = {
            (seat.name, total) for seat, total in zip(game.setup.seats, game.totals, strict=True)
        }
        hall = self.host.services.records.hall_of_fame(game.rules.id, PLACES_OF_FAME)
        for place, result in enumerate(hall, start=1):
            if result.seed == game.setup.seed and (result.name, result.total) in scores:
                return f"{spell_name(result.name, 8)}: HALL OF FAME NO. {place}"
        return ""

    def _celebrate(self) -> Script:
        self.host.play(sounds.winning_tune())
        for age in range(FLOURISH_STEPS):
            self._spark_age = age
            yield 2
        self._spark_age = None

    def press(self, code: int) -> None:
        host = self.host
        if code == ord("P"):
            host.play(sounds.BEEP)
            self._play_again()
        elif code == ord("R"):
            with_coach(host, self._game.rules, self._open_review)
        elif code == ord("C"):
            host.close()
        elif code == Key.REDO and self._has_people:
            host.close()
            host.top.press(code)
        elif code == Key.BACK:
            host.close(LIST_DEPTH)
        else:
            host.refuse("press P, R, C or F9")

    def _open_review(self, coach: Coach) -> None:
        def show(reviews: list[Review]) -> None:
            self.host.play(sounds.BEEP)
            self.host.open(ReviewScreen(self.host, self._game, reviews, coach.is_exact))

        if self._review is None:
            self._review = Job("The coach is reviewing", partial(review, self._match, coach))
            self.host.services.hardware.launch(self._review)
        after_job(self.host, self._review, "EVERY MOVE OF THE GAME", show)

    def draw(self, canvas: Canvas) -> None:
        game = self._game
        scheme = LAYOUTS[game.rules.id].scheme
        draw_page(canvas, "FINAL SCORE", scheme.backdrop, f"GAME {game.setup.seed}")
        canvas.fill_lines(PAGE.column, PAGE.width, 2 * 8, 6 * 8, Colour.BLACK)
        canvas.large_text(3, self._headline(), Colour.LIGHT_YELLOW)
        self._draw_standings(canvas)
        canvas.fill_lines(PAGE.column, PAGE.width, 15 * 8, 22 * 8 - 2, scheme.paper)
        for row, choice in zip((16, 18, 20), _CHOICES, strict=True):
            canvas.fill_lines(LEFT + 1, 1, row * 8 - 1, row * 8 + 10, Colour.BLACK)
            keyed_text(canvas, LEFT + 1, row, choice, (Colour.BLACK, Colour.WHITE))
        draw_footer(
            canvas, without_braces(self._fame), "{F8} TAKE BACK  " * self._has_people + "{F9} MENU"
        )
        if self._spark_age is not None:
            draw_sparks(canvas, 32, self._spark_age)

    def _headline(self) -> str:
        game = self._game
        if len(game.sheets) == 1:
            return f"{game.totals[0]} POINTS"
        if len(game.winners) > 1:
            return "A TIE!"
        return f"{spell_name(game.setup.seats[game.winners[0]].name, 8)} WINS"

    def _draw_standings(self, canvas: Canvas) -> None:
        game, totals = self._game, self._game.totals
        order = sorted(range(len(totals)), key=lambda seat: -totals[seat])
        for place, seat in enumerate(order):
            row = 11 - len(order) + 2 * place
            if seat in game.winners:
                highlight_rows(canvas, row)
                canvas.text(LEFT + 1, row, "♛", Colour.DARK_RED)
                canvas.text(LEFT + 14, row, "WINNER", Colour.BLACK)
            canvas.text(LEFT + 3, row, spell_name(game.setup.seats[seat].name), Colour.BLACK)
            canvas.text_before(RIGHT - 1, row, str(totals[seat]), Colour.BLACK, BOLD)
