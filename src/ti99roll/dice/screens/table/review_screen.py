"""The review: luck and mistakes turn by turn, then the costliest decisions one by one."""

import math

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.review import Decision, Review
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold
from ti99roll.dice.screens.arrows import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas
from ti99roll.dice.screens.drawing.chart import draw_bars
from ti99roll.dice.screens.drawing.dice import draw_die, draw_small_die
from ti99roll.dice.screens.drawing.font import BOLD, COMPACT, spell_name
from ti99roll.dice.screens.drawing.parts import PAGE, draw_footer, draw_page, highlight_rows
from ti99roll.dice.screens.host import Host
from ti99roll.dice.screens.screen import Screen
from ti99roll.dice.screens.table.box_names import BOX_NAMES
from ti99roll.dice.screens.table.layouts import LAYOUTS
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

_SMALLEST_SHOWN = 0.05
_CHART_LEFT, _CHART_WIDTH = LEFT + 1, 26
_LUCK_AXIS, _MISTAKES_AXIS, _BAR_LINES = 103, 144, 22
_SUIT_SIGNS = {"H": "♥", "S": "♠", "C": "♣", "D": "♦", "": ""}


class ReviewScreen(Screen):
    help_topic = "review"

    def __init__(self, host: Host, game: Game, reviews: list[Review], is_exact: bool) -> None:
        super().__init__(host)
        self._game, self._reviews, self._is_exact = game, reviews, is_exact
        people = (number for number, seat in enumerate(game.setup.seats) if not seat.level)
        self._seat = next(people, 0)
        self._page = 0  # the chart, then one for each mistake

    @property
    def _mistakes(self) -> list[Decision]:
        decisions = self._reviews[self._seat].decisions
        return sorted((d for d in decisions if d.cost >= _SMALLEST_SHOWN), key=lambda d: -d.cost)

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
        name = spell_name(self._game.setup.seats[self._seat].name)
        title = f"MISTAKE {self._page} OF {len(self._mistakes)}" if self._page else "REVIEW"
        if not (self._is_exact or self._page):
            title += ": ESTIMATE"
        draw_page(canvas, title, LAYOUTS[self._game.rules.id].scheme.backdrop, name)
        canvas.font = COMPACT
        if self._page:
            _draw_decision(canvas, self._mistakes[self._page - 1])
            upper = "{SPACE} NEXT  {←} PREVIOUS"
        else:
            self._draw_sum(canvas)
            self._draw_charts(canvas)
            upper = "{SPACE} COSTLIEST MISTAKES" if self._mistakes else "NOT ONE MISTAKE!"
        draw_footer(canvas, upper, "{↓} NEXT PLAYER  " * (len(self._reviews) > 1) + "{F9} BACK")

    def _draw_sum(self, canvas: Canvas) -> None:
        review, total = self._reviews[self._seat], self._game.totals[self._seat]
        expected, mistakes = round(review.expected, 1), round(review.mistakes, 1)
        luck = total - expected + mistakes  # takes up the rounding, so that the sum adds up
        terms = {
            "EXPECTED": f"{expected:.1f}",
            "LUCK": f"{luck:+.1f}",
            "MISTAKES": f"-{mistakes:.1f}" if mistakes else "0.0",
            "FINAL SCORE": f"{total:.1f}",
        }
        canvas.fill_lines(PAGE.column, PAGE.width, 6 * 8, 7 * 8, Colour.LIGHT_YELLOW)
        for row, (label, figure) in enumerate(terms.items(), start=PAGE.row):
            canvas.text(_CHART_LEFT, row, label, Colour.BLACK)
            canvas.text_before(RIGHT - 1, row, figure, Colour.BLACK, BOLD)

    def _draw_charts(self, canvas: Canvas) -> None:
        luck, mistakes = self._reviews[self._seat].by_turn()

        def draw(axis: int, sign: int, points: list[float], ink: Colour) -> None:
            scale = _BAR_LINES / max(10, *map(abs, points))
            heights = [sign * math.ceil(max(0, round(p * scale, 2))) for p in points]
            draw_bars(canvas, _CHART_LEFT, _CHART_WIDTH, axis, heights, ink)

        draw(_LUCK_AXIS, 1, luck, Colour.DARK_GREEN)
        draw(_LUCK_AXIS, -1, [-points for points in luck], Colour.LIGHT_BLUE)
        draw(_MISTAKES_AXIS + 1, -1, mistakes, Colour.DARK_RED)
        canvas.text(_CHART_LEFT, 8, f"LUCK, TURNS 1-{len(luck)}", Colour.DARK_BLUE)
        canvas.text_before(RIGHT - 1, 8, f"TOP {max(luck):+.0f}", Colour.BLACK)
        canvas.text(_CHART_LEFT, 17, "MISTAKES", Colour.DARK_BLUE)
        canvas.text_before(RIGHT - 1, 17, f"WORST {max(mistakes):.0f}", Colour.BLACK)


def _draw_decision(canvas: Canvas, decision: Decision) -> None:
    game = decision.game
    canvas.centred(3, f"TURN {game.turn + 1}, ROLL {game.rolls}", Colour.BLACK)
    tray_lines = 48 if game.rules.suited else 36
    top = 60 - tray_lines // 2
    canvas.fill_lines(PAGE.column, PAGE.width, top, top + tray_lines, Colour.DARK_BLUE)
    for place, die in enumerate(game.dice):
        draw_die(canvas, 4 + 5 * place, 40 if die.suit else 48, die)
    for row, label, choice, ink in (
        (12, "MADE", decision.made, Colour.DARK_RED),
        (15, "BEST", decision.best, Colour.DARK_BLUE),
    ):
        canvas.text(LEFT, row, label, ink)
        _draw_choice(canvas, LEFT + 5, row, choice, game)
    highlight_rows(canvas, 19)
    canvas.text(LEFT, 19, "POINTS LOST", Colour.BLACK)
    canvas.text_before(RIGHT, 19, f"{decision.cost:.1f}", Colour.BLACK, BOLD)


def _draw_choice(canvas: Canvas, column: int, row: int, choice: Choice, game: Game) -> None:
    if not isinstance(choice, Hold):
        card = f" x{choice.card + 1}" * game.rules.has_several_cards
        points = game.offers(choice.card)[choice.box]
        canvas.text(column, row, f"{points} IN {BOX_NAMES[choice.box][1]}{card}", Colour.BLACK)
        return
    canvas.text(column, row, "KEEP" if choice.places else "ROLL ALL FIVE", Colour.BLACK)
    for number, die in enumerate(sorted(game.dice[place] for place in choice.places)):
        left = column + 5 + number * (4 if die.suit else 2)
        draw_small_die(canvas, left, row, die.face)
        canvas.text(left + 2, row, _SUIT_SIGNS[die.suit], Colour.BLACK)
