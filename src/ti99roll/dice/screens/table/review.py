"""The coach as a teacher: the review of a game, and the page that explains one decision."""

import math
import textwrap

from ti99roll.dice.coach.advice import Choice, Coach
from ti99roll.dice.coach.reasons import Option, ranked
from ti99roll.dice.coach.review import LEAST_COST, Decision, Review
from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold
from ti99roll.dice.rules.variants import jokers_left
from ti99roll.dice.screens.coach_words import cost_words, move_words, reason_words
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Region
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import (
    PAGE_TOP,
    bar_places,
    draw_axis,
    draw_bars,
    draw_luck,
    draw_old_page,
    fitting,
)
from ti99roll.dice.screens.drawing.theme import DIM, GREEN, RED, SAVED, THIN, WHITE
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.words import bonus_words, seat_names
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key

_LUCK_AXIS, _MISTAKES_AXIS, _TURNS_Y = 104, 136, 154
_MOST_BARS, _TALLEST_BAR = 14, 12

_TRAY_BOTTOM, _LAST_REASON = 56, 175


class ReviewScreen(Screen):
    """Shows luck and mistakes turn by turn, and then the costliest decisions one by one."""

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
            draw_old_page(
                canvas, title, f"TURN {game.turn_number}", "{SPACE} NEXT  {←} PREV  {F9} BACK"
            )
            options = ranked(self._coach, game, self._coach.advise_in(game), made)
            draw_decision(canvas, game, options, made)
            return
        title = "REVIEW" if self._coach.is_exact else "REVIEW: ESTIMATE"
        name = seat_names(self._game.setup.seats)[self._seat]
        prompt = f"{'{SPACE} MISTAKES' if self._mistakes else 'NO MISTAKES!'}  {{F9}} BACK"
        draw_old_page(
            canvas, title, name, prompt, "{↓} NEXT PLAYER" if len(self._reviews) > 1 else ""
        )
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
        for y, label in zip(canvas.lines(len(terms), 19, 48, 11), terms, strict=True):
            canvas.text(LEFT, y, label, THIN)
            canvas.text_before(RIGHT, y, terms[label])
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
        span = f"0 TO -{max(mistakes):.0f}" if any(mistakes) else ""
        _draw_heading(canvas, 123, f"MISTAKES {by}", span)
        draw_axis(canvas, _MISTAKES_AXIS)
        draw_bars(canvas, _MISTAKES_AXIS, [-height for height in _heights(mistakes)], RED)
        _draw_turn_numbers(canvas, len(luck), turns_a_bar)


def _draw_heading(canvas: Canvas, y: int, title: str, span: str) -> None:
    canvas.text(LEFT, y, fitting(title, title.split()[0], width=SAFE_WIDTH - len(span) - 2))
    canvas.text_before(RIGHT, y, span, DIM)


def _summed(points: list[float], count: int) -> list[float]:
    return [sum(points[first : first + count]) for first in range(0, len(points), count)]


def _heights(points: list[float]) -> list[int]:
    """Scale points to the heights of bars, so that the least that is not nothing still shows."""
    scale = _TALLEST_BAR / max(10, *map(abs, points))
    return [int(math.copysign(math.ceil(round(abs(each) * scale, 2)), each)) for each in points]


def _draw_turn_numbers(canvas: Canvas, bars: int, turns_a_bar: int) -> None:
    """Write under every other bar the number of its first turn."""
    for bar, left in list(enumerate(bar_places(bars)))[::2]:
        turn = str(1 + bar * turns_a_bar)
        canvas.text(min((left + 2) // 8, RIGHT - len(turn)), _TURNS_Y, turn, THIN)


class Reasons(Screen):
    """Explains a hint by the best few moves, one key away from the table."""

    help_topic = "reasons"

    def __init__(self, host: Host, game: Game, options: list[Option], is_exact: bool) -> None:
        super().__init__(host)
        self.rules = game.rules
        self._game, self._options = game, options
        self._title = "THE BEST MOVES" if is_exact else "ESTIMATED BEST"

    def press(self, code: int) -> None:
        self.host.close()
        if code not in (Key.BACK, Key.ENTER, Key.SPACE, ord("W")):  # it is meant for the table
            self.host.top.press(code)

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    def draw(self, canvas: Canvas) -> None:
        draw_old_page(canvas, self._title, "POINTS LOST", "{F9} BACK TO THE TABLE")
        draw_decision(canvas, self._game, self._options)


def draw_decision(
    canvas: Canvas, game: Game, options: list[Option], made: Choice | None = None
) -> None:
    """Draw the dice and the best moves with their reasons, and for a move `made`, its card too."""
    best = options[0].choice
    canvas.fill(Region.band(PAGE_TOP, _TRAY_BOTTOM), canvas.theme.felt)
    for place, die in enumerate(game.dice):
        is_kept = isinstance(best, Hold) and place in best.places
        canvas.die(canvas.die_places[place], 21 - 3 * is_kept, die, SAVED if is_kept else WHITE)
    canvas.text_before(RIGHT, 24, "ROLL")
    canvas.text_before(RIGHT, 36, f"{game.rolls}/3")
    lines = _card_lines(game) if made else []
    for y, line in zip(canvas.lines(len(lines), _TRAY_BOTTOM + 3, 96, 9), lines, strict=True):
        canvas.text(LEFT, y, line, DIM)
    top = _TRAY_BOTTOM + 9 * len(lines) + 11
    ys = canvas.lines(len(options), top, _LAST_REASON - 12, 38)
    for y, option in zip(ys, options, strict=True):
        _draw_option(canvas, game, option, y, option.choice == made)


def _draw_option(canvas: Canvas, game: Game, option: Option, y: int, was_made: bool) -> None:
    words, cost = move_words(option.choice, game), cost_words(option)
    colour = Colour.LIGHT_RED if was_made else canvas.theme.tint
    canvas.rule(y - 5)
    canvas.fill(Region.band(y - 2, y + 9), GREEN if option.cost < LEAST_COST else colour)
    if was_made:
        who = seat_names(game.setup.seats)[game.player] if len(game.sheets) > 1 else "YOU"
        words = fitting(f"{who}: {words}", f">{words}", width=SAFE_WIDTH - len(cost) - 1)
    canvas.text(LEFT, y, words)
    canvas.text_before(RIGHT, y, cost)
    reason = reason_words(option)
    canvas.text(min(LEFT + 1, RIGHT - len(reason)), y + 12, reason, THIN)


def _card_lines(game: Game) -> list[str]:
    if game.rules.has_several_cards:
        uses = (_open_or_used(game, card) for card in game.cards)
        return [
            f"x{times} {word} {' '.join(map(_initials, boxes))}"
            for (word, boxes), times in zip(uses, game.rules.multipliers, strict=True)
        ]
    (card,) = game.cards
    word, boxes = _open_or_used(game, card)
    names = ", ".join(box.short_name.replace(" ", "_") for box in boxes)
    standing = (
        f"JOKERS: {jokers_left(card)}" if game.rules.last_resort else bonus_words(game.rules, card)
    )
    words = f"{word} {names}".strip() + f" ({'_'.join(standing.split())})"
    return [line.replace("_", " ") for line in textwrap.wrap(words, SAFE_WIDTH)]


def _open_or_used(game: Game, card: Card) -> tuple[str, list[Box]]:
    """Return a card's open boxes or its used ones, whichever are fewer, with a heading."""
    used = [box for box in game.rules.boxes if game.rules.is_shut(card, box)]
    unused = [box for box in game.rules.boxes if box not in used]
    if not (used and unused):
        return "ALL USED" if used else "ALL OPEN", []
    return ("USED:", used) if len(used) < len(unused) else ("OPEN:", unused)


def _initials(box: Box) -> str:
    """Shorten a box's name as the calculators do: 6, 3K, FH."""
    first, *others = box.name.split()
    return str(box.face or (first[0] + others[-1][0] if others else first[:2]))
