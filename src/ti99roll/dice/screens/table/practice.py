"""Practice: a person's own worst decisions are dealt again, and their new answers graded."""

from functools import partial

from ti99roll.dice.coach.advice import Choice, Coach, choice_of
from ti99roll.dice.coach.reasons import Option, compared
from ti99roll.dice.coach.review import LEAST_COST, Decision
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Move
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.coach_words import lesson_on
from ti99roll.dice.screens.drawing.canvas import Canvas
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.table.blackboard import draw_classroom, draw_lesson
from ti99roll.dice.screens.table.board import Board
from ti99roll.dice.screens.waiting import after_job, with_coach
from ti99roll.dice.session.events import events_of
from ti99roll.dice.session.history import GAMES_SEARCHED, costliest_mistakes
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.jobs import Job

_CLOSE = 1  # point


def open_practice(host: Host, rules: Rules, name: str) -> None:
    """Search a person's past games for their worst moves, and deal those again."""

    def search(coach: Coach) -> None:
        games = host.services.library.games_of(rules.id, name, GAMES_SEARCHED)
        job = Job("The coach is searching", partial(costliest_mistakes, games, coach))
        host.services.hardware.launch(job)
        after_job(host, job, partial(begin, coach))

    def begin(coach: Coach, mistakes: list[Decision]) -> None:
        if mistakes:
            host.open(Practice(host, coach, mistakes))
        else:
            host.say("no mistakes to practise!")

    with_coach(host, rules, search)


class Practice(Board):
    """Deals past positions one by one, and grades each move.

    It has no session, and saves nothing.
    """

    def __init__(self, host: Host, coach: Coach, mistakes: list[Decision]) -> None:
        super().__init__(host, mistakes[0].game)
        self.help_topic = "practice"
        self._coach, self._mistakes = coach, mistakes
        self._number = self._right = 0
        self._deal()

    @property
    def game(self) -> Game:
        return self._game

    def _deal(self) -> None:
        self._game = self._mistakes[self._number].game._replace(held=frozenset())
        self._stage.show(self._game)
        self._stage.narrator.begin_news()
        self._stage.retell()
        self._start_debounce()

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        elif code in (Key.PROCD, Key.REDO):
            self.host.refuse("make your move, to see how good it is")
        else:
            super().press(code)

    def _make(self, move: Move) -> None:
        after = self._game.after(move)
        if isinstance(move, Hold):
            self.animation.start(self._stage.act_out(events_of(self._game, move, after), False))
            self._game = after
            return
        made, advice = choice_of(move, self._game), self._coach.advise_in(self._game)
        cost, cost_then = advice.cost(made), self._mistakes[self._number].cost
        self._right += cost < LEAST_COST
        self.host.play(sounds.bonus_tune() if cost < LEAST_COST else sounds.BEEP)
        options = compared(self._coach, self._game, made)
        self.host.open(_Answer(self, _grade(cost, cost_then), options, made))

    def go_on(self) -> None:
        if self._number + 1 < len(self._mistakes):
            self._number += 1
            self._deal()
        else:
            self.host.close()
            self.host.say(f"{self._right} right out of {len(self._mistakes)}")

    @property
    def progress(self) -> str:
        return f"{self._number + 1} OF {len(self._mistakes)}"

    def draw(self, canvas: Canvas) -> None:
        task = "FIND THE BEST MOVE" if self._coach.is_exact else "FIND THE BEST MOVE, BY ESTIMATE"
        lesson = (f"PRACTICE {self.progress}", task)
        self._draw_table(canvas, self._stage.scene._replace(lesson=lesson))


def _grade(cost: float, cost_then: float) -> str:
    if cost < LEAST_COST:
        return "RIGHT!"
    if abs(cost - cost_then) < LEAST_COST:
        return "THE SAME MISTAKE."
    if cost > cost_then:
        return "WORSE THAN BEFORE."
    return "CLOSE." if cost < _CLOSE else "BETTER THAN BEFORE."


class _Answer(Screen):
    """Grades a move that was made in practice, and compares it with the best."""

    help_topic = "reasons"

    def __init__(self, practice: Practice, grade: str, options: list[Option], made: Choice) -> None:
        super().__init__(practice.host)
        self.rules = practice.rules
        self._practice, self._grade, self._options, self._made = practice, grade, options, made

    def press(self, code: int) -> None:
        if code == ord("N"):  # a letter, so that one SPACE or ENTER too many does not skip it
            self.host.close()
            self._practice.go_on()
        elif code == Key.BACK:
            self.host.close(-2)
        else:
            self.host.refuse("N for the next, ESC to stop")

    def draw(self, canvas: Canvas) -> None:
        game = self._practice.game
        speech = lesson_on(game, self._options, self._made).said_after(self._grade)
        draw_classroom(canvas, speech, f"{self._practice.progress}  {{N}} NEXT  {{ESC}} STOP")
        draw_lesson(canvas, game, self._options, self._made)
