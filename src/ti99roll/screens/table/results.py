"""The end of a game: who won, and what to do next."""

from collections.abc import Callable

from ti99roll.coach.advice import Coach
from ti99roll.coach.review import review
from ti99roll.console.colours import Colour
from ti99roll.console.keyboard import Key
from ti99roll.rules.match import Match
from ti99roll.screens import sounds
from ti99roll.screens.dialogs import with_coach
from ti99roll.screens.drawing.canvas import LEFT, RIGHT, Canvas, Cells
from ti99roll.screens.drawing.font import BOLD, spell_name
from ti99roll.screens.drawing.parts import PAGE, draw_footer, draw_page, keyed_text
from ti99roll.screens.screen import LIST_DEPTH, Host, Screen, Script
from ti99roll.screens.table.flourish import FLOURISH_STEPS, draw_sparks
from ti99roll.screens.table.layouts import LAYOUTS
from ti99roll.screens.table.review_screen import ReviewScreen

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
        self._spark_age: int | None = None
        if celebrate:
            self.animate(self._celebrate())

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
        self.host.play(sounds.BEEP)
        self.host.open(
            ReviewScreen(self.host, self._game, review(self._match, coach), coach.is_exact)
        )

    def draw(self, canvas: Canvas) -> None:
        game = self._game
        scheme = LAYOUTS[game.rules.id].scheme
        draw_page(canvas, "FINAL SCORE", scheme.backdrop, f"GAME {game.setup.seed}")
        canvas.large_text(4 - (len(game.sheets) > 3), self._headline(), Colour.DARK_BLUE)
        self._draw_standings(canvas)
        canvas.fill_lines(PAGE.column, PAGE.width, 14 * 8 + 2, 14 * 8 + 3, Colour.GREY)
        for row, choice in zip((15, 17, 19), _CHOICES, strict=True):
            keyed_text(canvas, LEFT + 1, row, choice, (Colour.BLACK, Colour.DARK_BLUE))
        note = game.rules.name.upper() + ", ASSISTED" * self._match.assisted
        draw_footer(canvas, note, "{F8} TAKE BACK  " * self._has_people + "{F9} MENU")
        if self._spark_age is not None:
            draw_sparks(canvas, 40, self._spark_age)

    def _headline(self) -> str:
        winners = self._game.winners
        if len(winners) > 1:
            return "A TIE!"
        return f"{spell_name(self._game.setup.seats[winners[0]].name, 8)} WINS"

    def _draw_standings(self, canvas: Canvas) -> None:
        game, totals = self._game, self._game.totals
        order = sorted(range(len(totals)), key=lambda seat: -totals[seat])
        for place, seat in enumerate(order):
            row = 10 - len(order) + 2 * place
            if seat in game.winners:
                canvas.panel(Cells(LEFT, row, RIGHT - LEFT), Colour.LIGHT_YELLOW, margin=3)
                canvas.text(LEFT + 1, row, "♛", Colour.DARK_RED)
                canvas.text(LEFT + 14, row, "WINNER", Colour.BLACK)
            canvas.text(LEFT + 3, row, spell_name(game.setup.seats[seat].name), Colour.BLACK)
            canvas.text_before(RIGHT - 2, row, str(totals[seat]), Colour.BLACK, BOLD)
