"""The coach as a teacher: the review of a game, and the page that explains a hint."""

import math

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.reasons import compared
from ti99roll.dice.coach.review import Decision, Review
from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.coach_words import BOARD_WIDTH, lesson_on
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, faces_of
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.theme import GOLD, GREY, OFFER, WARNING, WHITE
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.all_cards import AllCards
from ti99roll.dice.screens.table.blackboard import (
    BOARD,
    PUPIL,
    chalk_column,
    draw_classroom,
    draw_lesson,
    draw_pupil,
)
from ti99roll.dice.screens.words import seat_names
from ti99roll.dice.session.hint import Hint
from ti99roll.machine.chips.keyboard import Key

_LUCK_KEY, _CARD_KEY = b"LC"
_LUCK_AXIS, _TALLEST_BAR = 136, 15
_ESTIMATE = "BY ESTIMATE,"
_NOTABLE_LUCK = 0.04  # of the coach's mean score


class ReviewScreen(Screen):
    """Shows a player's mistakes from the costliest down, and then their luck."""

    help_topic = "review"

    def __init__(self, host: Host, game: Game, reviews: list[Review], coach: Coach) -> None:
        super().__init__(host)
        self.rules = game.rules
        self._game, self._reviews, self._coach = game, reviews, coach
        people = (number for number, seat in enumerate(game.setup.seats) if not seat.level)
        self._seat = next(people, 0)
        self._page = 0  # one for each mistake, and then one for luck

    @property
    def _mistakes(self) -> list[Decision]:
        """Those that cost a whole point."""
        return [each for each in self._reviews[self._seat].mistakes_by_cost if round(each.cost)]

    def press(self, code: int) -> None:
        step = 1 if code in (Key.SPACE, Key.ENTER) else SIDEWAYS_STEPS.get(code, 0)
        mistakes = self._mistakes
        if code == Key.BACK:
            self.host.close()
        elif step and mistakes:
            self._page = (self._page + step) % (len(mistakes) + 1)
        elif code == _LUCK_KEY:
            self._page = len(mistakes)
        elif code == _CARD_KEY:
            game = mistakes[self._page].game if self._page < len(mistakes) else self._game
            self.host.open(AllCards(self.host, game))
        elif code in POINTER_STEPS and len(self._reviews) > 1:
            was_on_luck = bool(mistakes) and self._page == len(mistakes)
            self._seat = (self._seat + POINTER_STEPS[code]) % len(self._reviews)
            self._page = len(self._mistakes) if was_on_luck else 0
        else:
            self.host.refuse("no mistakes to show" if step else "space steps, ESC goes back")

    def draw(self, canvas: Canvas) -> None:
        seats, mistakes = self._game.setup.seats, self._mistakes
        name = seat_names(seats)[self._seat]
        if self._page < len(mistakes):
            pose = Pose.CALM
            self._draw_mistake(canvas, name, mistakes[self._page])
        else:
            pose = Pose.GLAD if self._reviews[self._seat].luck > 0 else Pose.GLUM
            self._draw_luck(canvas, name)
        draw_pupil(canvas, faces_of(seats, self.host.settings)[self._seat], pose)
        if len(seats) > 1:
            canvas.hotspots.append(Hotspot(PUPIL, Key.DOWN, tip="{↓} THE NEXT PLAYER"))

    def _draw_mistake(self, canvas: Canvas, name: str, mistake: Decision) -> None:
        options = compared(self._coach, mistake.game, mistake.made)
        openings = [f"GOOD TRY, {name}!", "GOOD TRY!"] if self._coach.is_exact else [_ESTIMATE]
        speech = lesson_on(options[1]).said_after(*openings)
        draw_classroom(canvas, speech, "{SPACE} NEXT  {L} LUCK  {ESC} BACK")
        draw_lesson(canvas, mistake.game, options, mistake.made, f"TURN {mistake.game.turn_number}")
        board = BOARD.widened(-4)
        canvas.hotspots.append(Hotspot(board, _CARD_KEY, tip="{C} THE CARD AS IT STOOD"))

    def _draw_luck(self, canvas: Canvas, name: str) -> None:
        review, total = self._reviews[self._seat], self._game.totals[self._seat]
        expected, mistakes = round(review.expected), round(review.mistakes)
        luck = total - expected + mistakes  # it takes up the others' rounding, so the sum adds up
        keys = ["{→} TIPS"] if self._mistakes else []
        keys += ["{↓} PLAYER"] if len(self._reviews) > 1 else []
        draw_classroom(canvas, self._summing_up(name, luck), "  ".join([*keys, "{ESC} BACK"]))
        terms = [
            ("COACH'S AVERAGE", expected, WHITE),
            ("GOOD LUCK GAVE", luck, OFFER) if luck >= 0 else ("BAD LUCK TOOK", -luck, WARNING),
            ("MISTAKES COST", mistakes, WARNING),
        ]
        column = chalk_column(canvas)
        end = column + BOARD_WIDTH
        for y, (label, points, ink) in zip(canvas.lines(3, 44, 76), terms, strict=True):
            canvas.text(column, y, label, ink)
            canvas.text_before(end, y, str(points), ink)
        canvas.fill(Region(column * 8, 80, end * 8, 81), WHITE)
        canvas.tall_text(column, 85, "YOU SCORED", GOLD)
        canvas.tall_text(end - len(str(total)), 85, str(total), GOLD)
        _draw_luck_chart(canvas, review.by_turn()[0])

    def _summing_up(self, name: str, luck: int) -> str:
        if abs(luck) < _NOTABLE_LUCK * self._game.rules.means.perfect:
            dice = "FAIR TO"
        else:
            dice = "KIND TO" if luck > 0 else "HARD ON"
        opening = "" if self._coach.is_exact else f"{_ESTIMATE} "
        praise = "" if self._mistakes else " NO MISTAKES TO SHOW!"
        return f"{opening}THE DICE WERE {dice} YOU, {name}.{praise}"


def _draw_luck_chart(canvas: Canvas, luck: list[float]) -> None:
    """Chart each turn's luck, or in a long game that of a few turns together."""
    turns = math.ceil(len(luck) / BOARD_WIDTH)
    bars = [sum(luck[first : first + turns]) for first in range(0, len(luck), turns)]
    column, scale = chalk_column(canvas), _TALLEST_BAR / max(10, *map(abs, bars))
    canvas.text(column, 108, "LUCKY TURNS" if turns == 1 else "LUCKY SPELLS", OFFER)
    canvas.text(column, 158, "UNLUCKY ONES", WARNING)
    canvas.fill(
        Region(column * 8, _LUCK_AXIS - 2, (column + BOARD_WIDTH) * 8, _LUCK_AXIS - 1), GREY
    )
    for number, points in enumerate(bars):
        left = (column + (BOARD_WIDTH - len(bars)) // 2 + number) * 8
        height = math.ceil(abs(points) * scale)
        if points > 0:
            canvas.bar(Region(left, _LUCK_AXIS - 2 - height, left + 6, _LUCK_AXIS - 2), OFFER)
        elif height:
            canvas.bar(Region(left, _LUCK_AXIS, left + 6, _LUCK_AXIS + height), WARNING)


class Reasons(Screen):
    """Explains a hint by comparing it with the next best moves, one key away from the table."""

    help_topic = "reasons"

    def __init__(self, host: Host, game: Game, hint: Hint) -> None:
        super().__init__(host)
        self.rules = game.rules
        self._game, self._hint = game, hint
        self._best, *self._others = hint.shown(game)

    def press(self, code: int) -> None:
        if code == ord("N") and self._others:
            self._others.append(self._others.pop(0))
            return
        self.host.close()
        if code not in (Key.BACK, Key.ENTER, Key.SPACE, ord("W")):  # it is meant for the table
            self.host.top.press(code)

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    def draw(self, canvas: Canvas) -> None:
        lesson = lesson_on(self._others[0] if self._others else None)
        speech = lesson.speech if self._hint.is_exact else lesson.said_after(_ESTIMATE)
        more = "{N} ANOTHER MOVE  " if len(self._others) > 1 else ""
        draw_classroom(canvas, speech, more + "{ESC} BACK")
        draw_lesson(canvas, self._game, [self._best, *self._others], None)
        score = str(round(self._hint.final_score))
        if canvas.is_plain:
            canvas.centred(24, f" EXPECT {score} IN ALL ")
        else:
            canvas.text(LEFT, 120, "EXPECT")
            canvas.tall_text(LEFT + 3 - (len(score) + 1) // 2, 131, score, GOLD)
            canvas.text(LEFT, 149, "IN ALL")
