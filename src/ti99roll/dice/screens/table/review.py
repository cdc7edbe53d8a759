"""The coach as a teacher: the review of a game, and the page that explains a hint."""

import textwrap

from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.coach.reasons import compared
from ti99roll.dice.coach.review import Decision, Review
from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.coach_words import BOARD_WIDTH, SPEECH_LINES, SPEECH_WIDTH, lesson_on
from ti99roll.dice.screens.drawing.canvas import Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.theme import APRON, GOLD, OFFER, WARNING, WHITE
from ti99roll.dice.screens.stack import Host, Overlay, Screen
from ti99roll.dice.screens.table.all_cards import AllCards
from ti99roll.dice.screens.table.blackboard import BOARD, chalk_column, draw_classroom, draw_lesson
from ti99roll.dice.screens.words import seat_names
from ti99roll.dice.session.hint import Hint
from ti99roll.machine.chips.keyboard import Key

_LUCK_KEY, _CARD_KEY = b"LC"
_ESTIMATE = "BY ESTIMATE"
_LARGE_NAME = 6  # letters, that fit beside a face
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
            self._draw_mistake(canvas, name, mistakes[self._page])
        else:
            self._draw_luck(canvas, name)

    def _draw_mistake(self, canvas: Canvas, name: str, mistake: Decision) -> None:
        options = compared(self._coach, mistake.game, mistake.made)
        lesson, turn = lesson_on(mistake.game, options, mistake.made), mistake.game.turn_number
        if self._coach.is_exact:
            speech = lesson.said_after(f"{name}, ON TURN {turn}:", f"TURN {turn}:")
        else:
            estimate = f"TURN {turn}, {_ESTIMATE}:"
            speech = lesson.said_after(f"{name}, {estimate}", estimate)
        draw_classroom(canvas, speech, "{SPACE} NEXT  {L} LUCK  {ESC} BACK")
        draw_lesson(canvas, mistake.game, options, mistake.made)
        board = BOARD.widened(-4)
        canvas.hotspots.append(Hotspot(board, _CARD_KEY, tip="{C} THE CARD AS IT STOOD"))

    def _draw_luck(self, canvas: Canvas, name: str) -> None:
        review, total = self._reviews[self._seat], self._game.totals[self._seat]
        expected, mistakes = round(review.expected), round(review.mistakes)
        luck = total - expected + mistakes  # it takes up the others' rounding, so the sum adds up
        keys = ["{→} TIPS"] if self._mistakes else []
        keys += ["{↓} PLAYER"] if len(self._reviews) > 1 else []
        speech = self._summing_up(luck, mistakes)
        draw_classroom(canvas, speech, "  ".join([*keys, "{ESC} BACK"]))
        column = chalk_column(canvas)
        end = column + BOARD_WIDTH
        face = faces_of(self._game.setup.seats, self.host.settings)[self._seat]
        draw_face(canvas, column, 45, face, Pose.GLAD if total >= expected else Pose.GLUM)
        canvas.fill(Region(column * 8, 93, end * 8, 95), APRON)
        if len(name) <= _LARGE_NAME:
            canvas.large_text(column + 13, 63, name, GOLD)
        else:
            canvas.tall_text(column + 13 - len(name) // 2, 63, name, GOLD)
        terms = [
            ("COACH'S AVERAGE", f"{expected}", WHITE),
            ("GOOD LUCK", f"+{luck}", OFFER) if luck >= 0 else ("BAD LUCK", f"{luck}", WARNING),
            ("MISTAKES", f"{-mistakes}", WARNING if mistakes else WHITE),
        ]
        for y, (label, points, ink) in zip(canvas.lines(3, 101, 141, 14), terms, strict=True):
            canvas.text(column, y, label, ink)
            canvas.text_before(end, y, points, ink)
        canvas.fill(Region(column * 8, 142, end * 8, 143), WHITE)
        canvas.tall_text(column, 150, "YOU SCORED", GOLD)
        canvas.tall_text(end - len(str(total)), 150, str(total), GOLD)

    def _summing_up(self, luck: int, mistakes: int) -> str:
        if abs(luck) < _NOTABLE_LUCK * self._game.rules.means.perfect:
            dice = "FAIR TO"
        else:
            dice = "KIND TO" if luck > 0 else "HARD ON"
        opening = "" if self._coach.is_exact else f"{_ESTIMATE}, "
        if not self._mistakes:
            ending = ". NO MISTAKES TO SHOW!"
        elif dice == "HARD ON" and mistakes > -luck:
            ending = ", BUT MISTAKES COST MORE."
        else:
            ending = "."
        return f"{opening}THE DICE WERE {dice} YOU{ending}"


class Reasons(Overlay):
    """Explains a hint by comparing it with the player's own move, and with the next best."""

    help_topic = "reasons"

    def __init__(self, host: Host, game: Game, hint: Hint) -> None:
        super().__init__(host)
        self.rules = game.rules
        self._game, self._hint = game, hint
        self._best, *self._others = hint.shown(game)

    def press(self, code: int) -> None:
        if code == ord("N") and self._others:
            self._others.append(self._others.pop(0))
        else:
            self.close_on(code, opening_key=ord("W"))

    def draw(self, canvas: Canvas) -> None:
        options = [self._best, *self._others]
        lesson = lesson_on(self._game, options)
        speech = lesson.speech if self._hint.is_exact else lesson.said_after(f"{_ESTIMATE}:")
        outlook = f"EXPECT TO FINISH ON {round(self._hint.final_score)}."
        if len(textwrap.wrap(speech, SPEECH_WIDTH)) < SPEECH_LINES:
            speech = f"{speech} {outlook}"
        more = "{N} ANOTHER MOVE  " if len(self._others) > 1 else ""
        draw_classroom(canvas, speech, more + "{ESC} BACK")
        draw_lesson(canvas, self._game, options, None)
