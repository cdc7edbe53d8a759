"""The coach's classroom: the owl, what it says, and a blackboard that compares two moves."""

import re
import textwrap
from functools import cache

import numpy as np

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Option
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.screens.coach_words import BOARD_WIDTH, SPEECH_LINES, SPEECH_WIDTH, lesson_on
from ti99roll.dice.screens.drawing.canvas import LEFT, PIPS, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_bubble,
    draw_prompt,
    draw_room,
)
from ti99roll.dice.screens.drawing.theme import (
    APRON,
    BLACK,
    FELT,
    GOLD,
    GREY,
    OFFER,
    RAIL,
    WARNING,
    WHITE,
)
from ti99roll.dice.screens.words import SUIT_SIGNS
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import Bits, painting

BOARD = Region(72, 37, 248, 175)

_BUBBLE_MIDDLE = 19
_OWL_Y, _FLOOR = 50, 164
_VERDICT_Y = 150
_DIE = 21  # dots
_SLIP_COLUMNS = 16
_MARK_X = 213  # of a tick, a cross or a pie of the odds


def chalk_column(canvas: Canvas) -> int:
    """Return where lines on the board begin. With no owl beside it, it stands in the middle."""
    return LEFT + 4 if canvas.is_plain else RIGHT - BOARD_WIDTH


def draw_classroom(canvas: Canvas, speech: str, prompt: str) -> None:
    draw_room(canvas, _FLOOR)
    canvas.fill(Region(0, _FLOOR - 6, WIDTH, SET_BOTTOM - 1), FELT)
    canvas.fill(Region(0, SET_BOTTOM - 1, WIDTH, SET_BOTTOM + 1), RAIL)
    canvas.painting(8, _OWL_Y + 72, painting("books.png"))
    draw_face(canvas, 1, _OWL_Y, COACH, Pose.CHEER)
    canvas.fill(BOARD, RAIL)
    canvas.fill(BOARD._replace(bottom=BOARD.top + 1), WHITE)
    canvas.fill(Region(BOARD.left + 3, BOARD.top + 3, BOARD.right - 3, BOARD.bottom - 5), BLACK)
    canvas.fill(BOARD._replace(top=BOARD.bottom - 2), Colour.DARK_RED)
    lines = _lines_of(speech)
    if canvas.is_plain:
        for row, line in enumerate(lines):
            canvas.centred(8 * row, line)
        canvas.rule(24)
    else:
        half, left = min(5 * len(lines) + 3, 16), LEFT * 8 - 4
        right = min(left + 8 * max(map(len, lines)) + 24, RIGHT * 8 + 4)
        bubble = Region(left, _BUBBLE_MIDDLE - half, right, _BUBBLE_MIDDLE + half)
        draw_bubble(canvas, bubble, lines, (40, bubble.bottom + 9))
    draw_prompt(canvas, prompt)


def _lines_of(speech: str) -> list[str]:
    """Break a speech between its sentences, or failing that keep each figure with its words."""
    tied = re.sub(r"(\d+) (MORE|LESS) ", r"\1_\2_", speech)
    for parts in (re.split(r"(?<=[.!:]) ", tied), [tied], [speech]):
        lines = [line for part in parts for line in textwrap.wrap(part, SPEECH_WIDTH)]
        if len(lines) <= SPEECH_LINES:
            break
    return [re.sub(r"(\d+)_(MORE|LESS)_", r"\1 \2 ", line) for line in lines]


def draw_lesson(
    canvas: Canvas, game: Game, options: list[Option], made: Choice | None, note: str = ""
) -> None:
    """Compare the best move with the second of `options`, if there is one."""
    best, other = options[0], options[1] if len(options) > 1 else None
    lesson = lesson_on(other)
    rows = [(other, lesson.of_other, WARNING)] if other else []
    rows.append((best, lesson.of_best, OFFER))
    column, odds = chalk_column(canvas), other.reason if other and lesson.has_odds else None
    if any(isinstance(option.choice, Hold) for option, *_ in rows):
        tops = (45, 97) if odds else (49, 101)
        canvas.fill(Region(BOARD.left + 8, 93, BOARD.right - 8, 94), APRON)
        drop = 10 if odds else 13
    else:
        tops, drop = (78, 114), 9
        _draw_dice(canvas, 47, game, None)
    for top, (option, figure, ink) in zip(tops, rows, strict=False):
        label, y = _label(option.choice, option is best, made), top + drop
        canvas.text(column, top, label, ink)
        if top == tops[0] and len(label) + len(note) < BOARD_WIDTH - 1:
            canvas.text_before(column + BOARD_WIDTH, top, note, Colour.LIGHT_BLUE)
        if isinstance(option.choice, Hold):
            _draw_dice(canvas, y, game, option.choice.places)
        else:
            _draw_slip(canvas, y + 3, game, option.choice)
        if odds:
            outcome, _, chance = figure.partition(": ")
            canvas.text(column, y + 27, outcome)
            canvas.text_before(column + BOARD_WIDTH, y + 27, chance, ink)
            share = odds.against if option is best else odds.figure
            canvas.picture(_MARK_X, y, _pie(round(share, 2)), ink)
        else:
            is_good = option.cost < LEAST_COST
            canvas.painting(_MARK_X, y, painting("tick.png" if is_good else "cross.png"))
    if other:
        start = column + (BOARD_WIDTH - len(lesson.verdict)) // 2
        canvas.tall_text(start, _VERDICT_Y, lesson.verdict, GOLD)


@cache
def _pie(share: float) -> Bits:
    """Return a ring, filled clockwise from the top by this share."""
    down, across = np.mgrid[-11:12, -11:12]
    reach, turn = np.hypot(across, down), np.arctan2(across, -down) / (2 * np.pi) % 1
    return np.asarray((reach < 11.5) & ((reach > 9.7) | (turn < share)))


def _label(choice: Choice, is_best: bool, made: Choice | None) -> str:
    tick = "✓ " if is_best else ""
    if not isinstance(choice, Hold):
        did, do = "SCORED", "SCORE"
    else:
        did, do = ("KEPT", "KEEP") if choice.places else ("KEPT NONE", "KEEP NONE")
    if choice == made:
        return f"{tick}YOU {did}"
    return f"{tick}I WOULD {do}" if is_best else f"IF YOU {do}"


def _draw_dice(canvas: Canvas, y: int, game: Game, kept: frozenset[int] | None) -> None:
    """Draw a hand. If some of it is to be rolled again, those that are kept are golden."""
    column = chalk_column(canvas)
    for place, die in enumerate(game.dice):
        body = WHITE if kept is None else GOLD if place in kept else BLACK
        if canvas.is_plain:
            canvas.die(column + 4 * place, y - 2, die, body)
        elif kept is None:
            _draw_die(canvas, column + 4 * place, y, die, body)
        else:
            _draw_die(canvas, column + 3 * place, y, die, body)


def _draw_die(canvas: Canvas, column: int, y: int, die: Die, body: Colour) -> None:
    """Draw a die to the board's scale. A black one is an outline in chalk."""
    x = column * 8 + 1
    face, ink = Region(x, y, x + _DIE, y + _DIE), BLACK
    if body == BLACK:
        ink = GREY
        canvas.tile(face._replace(bottom=face.bottom + 1), ink, (2, 1))
        canvas.tile(Region(face.left + 1, y + 1, face.right - 1, face.bottom), BLACK)
    else:
        whole = face._replace(bottom=face.bottom + 2)
        canvas.tile(whole, RAIL if body == GOLD else GREY, (2, 1))
        canvas.tile(face, body, (2, 1))
        canvas.fill(face._replace(top=face.bottom - 2), body)
    if sign := SUIT_SIGNS[die.suit]:
        canvas.text(column + 1, y + 3, str(die.face), ink)
        canvas.text(column + 1, y + 12, sign, ink)
    for across, down in () if sign else PIPS[die.face]:
        left, top = x + 9 + 5 * across, y + 9 + 5 * down
        canvas.fill(Region(left, top, left + 3, top + 3), ink)


def _draw_slip(canvas: Canvas, y: int, game: Game, score: Score) -> None:
    """Draw a slip of paper with the name of a box."""
    column, box = chalk_column(canvas), game.rules.box(score.box)
    name = f"{box.name} x{score.card + 1}" if game.rules.has_several_cards else box.name
    slip = Region(column * 8, y, (column + _SLIP_COLUMNS) * 8, y + 17)
    canvas.tile(slip, canvas.theme.paper)
    canvas.text(column + 1, y + 5, name)
