"""The coach's classroom: the owl, what it says, and a blackboard that compares two moves."""

import re
import textwrap

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Option
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.screens.coach_words import BOARD_WIDTH, SPEECH_LINES, SPEECH_WIDTH, lesson_on
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face
from ti99roll.dice.screens.drawing.parts import (
    ROUND,
    SET_BOTTOM,
    draw_bubble,
    draw_felt,
    draw_prompt,
    draw_room,
    fitting,
)
from ti99roll.dice.screens.drawing.theme import (
    APRON,
    BLACK,
    GOLD,
    GREY,
    OFFER,
    RAIL,
    WARNING,
    WHITE,
)
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import WIDTH

BOARD = Region(72, 37, 248, SET_BOTTOM + 1)
PUPIL = Region(16, 116, 64, 164)

_BUBBLE_TOP, _BUBBLE_BOTTOM = 1, 34
_OWL_Y, _SHELF_Y, _DESK_Y = 39, 111, 164
_VERDICT_Y = 167


def chalk_column(canvas: Canvas) -> int:
    """Return where lines on the board begin. With no owl beside it, it stands in the middle."""
    return LEFT + 4 if canvas.is_plain else RIGHT - BOARD_WIDTH


def draw_classroom(canvas: Canvas, speech: str, prompt: str) -> None:
    draw_room(canvas, _DESK_Y)
    draw_felt(canvas, _DESK_Y, SET_BOTTOM + 1)
    canvas.fill(Region(BOARD.left, _DESK_Y, WIDTH, BOARD.bottom), APRON)
    canvas.tile(Region(BOARD.left, _SHELF_Y, WIDTH, BOARD.bottom), BLACK, ROUND)
    canvas.fill(BOARD, RAIL)
    canvas.fill(BOARD._replace(bottom=BOARD.top + 1), GOLD)
    canvas.fill(Region(BOARD.left + 4, BOARD.top + 3, BOARD.right - 4, BOARD.bottom - 5), BLACK)
    canvas.fill(Region(8, _SHELF_Y, BOARD.left, _SHELF_Y + 3), RAIL)
    draw_face(canvas, 1, _OWL_Y, COACH, Pose.CHEER)
    lines = _lines_of(speech)
    if canvas.is_plain:
        for row, line in enumerate(lines):
            canvas.centred(8 * row, line)
        canvas.rule(24)
    else:
        spare, reach = 3 * (SPEECH_LINES - len(lines)), 4 * max(*map(len, lines), 18) + 10
        left, right = WIDTH // 2 - reach, WIDTH // 2 + reach
        bubble = Region(left, _BUBBLE_TOP + spare, right, _BUBBLE_BOTTOM - spare)
        draw_bubble(canvas, bubble, lines, (52, _OWL_Y - 1))
    draw_prompt(canvas, prompt)


def _lines_of(speech: str) -> list[str]:
    """Break a speech between its sentences, or failing that keep each figure with its words."""
    tied = re.sub(r"(\d+) (MORE|LESS) ", r"\1_\2_", speech)
    for parts in (re.split(r"(?<=[.!:]) ", tied), [tied], [speech]):
        lines = [line for part in parts for line in textwrap.wrap(part, SPEECH_WIDTH)]
        if len(lines) <= SPEECH_LINES:
            break
    return [re.sub(r"(\d+)_(MORE|LESS)_", r"\1 \2 ", line) for line in lines]


def draw_pupil(canvas: Canvas, face: str, pose: Pose) -> None:
    draw_face(canvas, PUPIL.left // 8, PUPIL.top, face, pose)


def draw_lesson(
    canvas: Canvas, game: Game, options: list[Option], made: Choice | None, note: str = ""
) -> None:
    """Compare the best move with the second of `options`, if there is one."""
    best, other = options[0], options[1] if len(options) > 1 else None
    lesson = lesson_on(other)
    rows = [(other, lesson.of_other, lesson.other_now, WARNING)] if other else []
    rows.append((best, lesson.of_best, lesson.best_now, OFFER))
    has_hold = any(isinstance(option.choice, Hold) for option, *_ in rows)
    if has_hold:
        canvas.fill(Region(BOARD.left + 8, 101, BOARD.right - 8, 102), APRON)
    else:
        _draw_dice(canvas, 42, game, frozenset())
    column, tops = chalk_column(canvas), (44, 106) if has_hold else (85, 125)
    for top, (option, figure, gain, ink) in zip(tops, rows, strict=False):
        label = _label(option.choice, option is best, made)
        canvas.text(column, top, label, ink)
        if top == tops[0] and len(label) + len(note) < BOARD_WIDTH - 1:
            canvas.text_before(column + BOARD_WIDTH, top, note, GREY)
        if isinstance(option.choice, Hold):
            _draw_dice(canvas, top + 10, game, option.choice.places)
        else:
            _draw_slip(canvas, top + (16 if has_hold else 12), game, option.choice, gain, ink)
        if has_hold and not (isinstance(option.choice, Score) and figure.endswith("NOW")):
            canvas.text(column + (BOARD_WIDTH - len(figure)) // 2, top + 47, figure)
    if other:
        _draw_verdict(canvas, lesson.verdict)


def _draw_verdict(canvas: Canvas, words: str) -> None:
    """Write on a plate at the foot of the board, under the better move."""
    column = chalk_column(canvas) + (BOARD_WIDTH - len(words)) // 2
    plate = Region.of_line(column, _VERDICT_Y, len(words), reach=3).widened(8)
    canvas.fill(plate._replace(bottom=BOARD.bottom), OFFER)
    canvas.text(column, _VERDICT_Y, words)


def _label(choice: Choice, is_best: bool, made: Choice | None) -> str:
    tick = "✓ " if is_best else ""
    if not isinstance(choice, Hold):
        did, do = "SCORED", "SCORE"
    else:
        did, do = ("KEPT", "KEEP") if choice.places else ("KEPT NONE", "KEEP NONE")
    if choice == made:
        return f"{tick}YOU {did}"
    return f"{tick}I WOULD {do}" if is_best else f"IF YOU {do}"


def _draw_dice(canvas: Canvas, y: int, game: Game, kept: frozenset[int]) -> None:
    """Draw the dice as the table does, with those that are kept raised and golden."""
    for place, die in enumerate(game.dice):
        column = chalk_column(canvas) + 4 * place
        if place in kept:
            canvas.die(column, y, die, GOLD)
        else:
            canvas.die(column, y + (0 if canvas.is_plain else 4), die, WHITE)


def _draw_slip(canvas: Canvas, y: int, game: Game, score: Score, gain: int, ink: Colour) -> None:
    """Draw one line of a score card, with all that it gains, any bonus included."""
    column, box = chalk_column(canvas), game.rules.box(score.box)
    end, offer = column + BOARD_WIDTH, game.offers(score.card)[score.box]
    name = f"{box.name} x{score.card + 1}" if game.rules.has_several_cards else box.name
    if gain > offer:
        name = fitting(f"{name} + BONUS", f"{name}+BONUS", "WITH BONUS", width=BOARD_WIDTH - 6)
    canvas.tile(Region(column * 8, y, end * 8, y + 22), canvas.theme.paper)
    canvas.fill(Region((end - 5) * 8 + 4, y, end * 8, y + 22), ink)
    canvas.text(column + 1, y + 8, name)
    points = str(max(gain, offer))
    canvas.tall_text(end - 1 - len(points), y + 4, points)
