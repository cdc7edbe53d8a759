"""The review: luck and mistakes turn by turn, then the costliest decisions one by one."""

import math

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.reasons import ranked
from ti99roll.dice.coach.review import Decision, Review
from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import DIM, LEFT, RIGHT, SAFE_WIDTH, THIN, Canvas
from ti99roll.dice.screens.drawing.chart import bar_places, draw_axis, draw_bars, draw_luck
from ti99roll.dice.screens.drawing.parts import draw_figure, draw_page, fitting
from ti99roll.dice.screens.drawing.theme import RED
from ti99roll.dice.screens.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.lessons.decision import draw_decision
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.words.names import seat_names
from ti99roll.machine.chips.keyboard import Key

_LUCK_AXIS, _MISTAKES_AXIS, _TURNS_Y = 104, 136, 154
_MOST_BARS, _BAR_LINES = 14, 12


class ReviewScreen(Screen):
    help_topic = "review"

    def __init__(self, host: Host, game: Game, reviews: list[Review], coach: Coach) -> None:
        super().__init__(host)
        self.rules = game.rules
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
        if self._page:
            game, made, *_ = self._mistakes[self._page - 1]
            title = f"MISTAKE {self._page} OF {len(self._mistakes)}"
            draw_page(
                canvas, title, f"TURN {game.turn_number}", "{SPACE} NEXT  {←} PREV  {F9} BACK"
            )
            options = ranked(self._coach, game, self._coach.advise_in(game), made)
            draw_decision(canvas, game, options, made)
            return
        title = "REVIEW" if self._coach.is_exact else "REVIEW: ESTIMATE"
        name = seat_names(self._game.setup.seats)[self._seat]
        prompt = f"{'{SPACE} MISTAKES' if self._mistakes else 'NO MISTAKES!'}  {{F9}} BACK"
        draw_page(canvas, title, name, prompt, "{↓} NEXT PLAYER" * (len(self._reviews) > 1))
        self._draw_sum(canvas)
        self._draw_charts(canvas)

    def _draw_sum(self, canvas: Canvas) -> None:
        review, total = self._reviews[self._seat], self._game.totals[self._seat]
        expected, mistakes = round(review.expected), round(review.mistakes)
        terms = {
            "BEST PLAY AVERAGES": str(expected),
            # Luck takes up what the other two lost in rounding, so that the sum adds up.
            "LUCK": f"{total - expected + mistakes:+}",
            "MISTAKES": str(-mistakes),
        }
        for y, term in zip(canvas.lines(len(terms), 19, 48, 11), terms.items(), strict=True):
            draw_figure(canvas, y, *term)
        canvas.panel(52, 67, canvas.theme.board)
        canvas.text(LEFT, 56, "FINAL SCORE")
        canvas.text_before(RIGHT, 56, str(total))

    def _draw_charts(self, canvas: Canvas) -> None:
        luck, mistakes = self._reviews[self._seat].by_turn()
        turns_a_bar = math.ceil(len(luck) / _MOST_BARS)
        luck, mistakes = _summed(luck, turns_a_bar), _summed(mistakes, turns_a_bar)
        by = "BY TURN" if turns_a_bar == 1 else f"BY {turns_a_bar} TURNS"
        _draw_heading(canvas, 75, f"LUCK {by}", f"{min(luck):+.0f} TO {max(luck):+.0f}")
        draw_luck(canvas, _LUCK_AXIS, _heights(luck))
        _draw_heading(canvas, 123, f"MISTAKES {by}", f"0 TO -{max(mistakes):.0f}" * any(mistakes))
        draw_axis(canvas, _MISTAKES_AXIS)
        draw_bars(canvas, _MISTAKES_AXIS, [-height for height in _heights(mistakes)], RED)
        _draw_turn_numbers(canvas, len(luck), turns_a_bar)


def _draw_heading(canvas: Canvas, y: int, title: str, span: str) -> None:
    canvas.text(LEFT, y, fitting(title, title.split()[0], width=SAFE_WIDTH - len(span) - 2))
    canvas.text_before(RIGHT, y, span, DIM)


def _summed(points: list[float], count: int) -> list[float]:
    return [sum(points[first : first + count]) for first in range(0, len(points), count)]


def _heights(points: list[float]) -> list[int]:
    """The least that is not nothing still shows."""
    scale = _BAR_LINES / max(10, *map(abs, points))
    return [int(math.copysign(math.ceil(round(abs(each) * scale, 2)), each)) for each in points]


def _draw_turn_numbers(canvas: Canvas, bars: int, turns_a_bar: int) -> None:
    """Under every other bar, its first turn."""
    for bar, left in list(enumerate(bar_places(bars)))[::2]:
        turn = str(1 + bar * turns_a_bar)
        canvas.text(min((left + 2) // 8, RIGHT - len(turn)), _TURNS_Y, turn, THIN)
