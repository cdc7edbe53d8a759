"""The review: luck and mistakes turn by turn, then the costliest decisions one by one."""

import math

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.reasons import ranked
from ti99roll.dice.coach.review import Decision, Review
from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas
from ti99roll.dice.screens.drawing.chart import draw_bars
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import draw_figures, draw_page, draw_prompt
from ti99roll.dice.screens.drawing.theme import BAD, GOLD, GOOD, WHITE
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.lessons.position_view import draw_position
from ti99roll.dice.screens.names import seat_names
from ti99roll.dice.screens.screen import Screen
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

_LUCK_AXIS, _MISTAKES_AXIS, _BAR_LINES = 102, 140, 20


class ReviewScreen(Screen):
    help_topic = "review"

    def __init__(self, host: Host, game: Game, reviews: list[Review], coach: Coach) -> None:
        super().__init__(host)
        self._game, self._reviews, self._coach = game, reviews, coach
        people = (number for number, seat in enumerate(game.setup.seats) if not seat.level)
        self._seat = next(people, 0)
        self._page = 0  # the chart, then one for each mistake

    @property
    def _mistakes(self) -> list[Decision]:
        return self._reviews[self._seat].mistakes_by_cost

    def press(self, code: int) -> None:
        step = 1 if code in (Key.SPACE, Key.ENTER) else SIDEWAYS_STEPS.get(code, 0)
        if code == Key.BACK and self._page:
            self._page = 0
        elif code == Key.BACK:
            self.host.close()
        elif step and self._mistakes:
            self._page = (self._page + step) % (len(self._mistakes) + 1)
        elif code in POINTER_STEPS and len(self._reviews) > 1:
            self._seat, self._page = (self._seat + POINTER_STEPS[code]) % len(self._reviews), 0
        else:
            self.host.refuse("no mistakes to show" if step else "space steps, F9 goes back")

    def draw(self, canvas: Canvas) -> None:
        name = seat_names(self._game.setup.seats)[self._seat]
        border = canvas.theme.seats[self._seat]
        if self._page:
            game, made, *_ = self._mistakes[self._page - 1]
            title = f"MISTAKE {self._page}/{len(self._mistakes)}"
            draw_page(canvas, title, f"TURN {game.turn_number}", border)
            options = ranked(self._coach, game, self._coach.advise_in(game), made)
            draw_position(canvas, game, options, made)
            draw_prompt(canvas, "{SPACE} NEXT  {←} PAGE  {F9} BACK")
            return
        draw_page(canvas, "REVIEW" if self._coach.is_exact else "REVIEW: ESTIMATE", name, border)
        self._draw_sum(canvas)
        self._draw_charts(canvas)
        mistakes = "{SPACE} MISTAKES" if self._mistakes else "NO MISTAKES!"
        draw_prompt(canvas, f"{mistakes}  {{F9}} BACK")
        if len(self._reviews) > 1:
            centred_keys(canvas, 21, "{↓} NEXT PLAYER")

    def _draw_sum(self, canvas: Canvas) -> None:
        review, total = self._reviews[self._seat], self._game.totals[self._seat]
        expected, mistakes = round(review.expected, 1), round(review.mistakes, 1)
        # Luck takes up what the other two lost in rounding, so that the sum adds up.
        luck = review.luck + (review.expected - expected) - (review.mistakes - mistakes)
        terms = {
            "EXPECTED": f"{expected:.1f}",
            "LUCK": f"{luck:+.1f}",
            "MISTAKES": f"-{mistakes:.1f}" if mistakes else "0.0",
        }
        draw_figures(canvas, terms)
        canvas.text(LEFT, 7, "FINAL SCORE", GOLD)
        canvas.text_before(RIGHT, 7, f"{total:.1f}", GOLD)
        canvas.fill_lines(LEFT, SAFE_WIDTH, 51, 52, WHITE)

    def _draw_charts(self, canvas: Canvas) -> None:
        luck, mistakes = self._reviews[self._seat].by_turn()

        def draw(axis: int, sign: int, points: list[float], ink: Colour) -> None:
            scale = _BAR_LINES / max(10, *map(abs, points))
            heights = [sign * math.ceil(max(0, round(each * scale, 2))) for each in points]
            draw_bars(canvas, LEFT + 1, SAFE_WIDTH - 2, axis, heights, ink)

        draw(_LUCK_AXIS, 1, luck, GOOD)
        draw(_LUCK_AXIS, -1, [-points for points in luck], canvas.theme.dim)
        draw(_MISTAKES_AXIS, -1, mistakes, BAD)
        canvas.text(LEFT, 9, "LUCK BY TURN", GOOD, thin=True)
        canvas.text_before(RIGHT, 9, f"TOP {max(luck):+.0f}", GOOD, thin=True)
        canvas.text(LEFT, 16, "MISTAKES BY TURN", BAD, thin=True)
        canvas.text_before(RIGHT, 16, f"WORST {max(mistakes):.0f}", BAD, thin=True)
