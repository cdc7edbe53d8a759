"""The coach's classroom: the owl, what it says, and a blackboard that compares two moves."""

import re
import textwrap
from typing import NamedTuple

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Option
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.screens.coach_words import (
    BOARD_WIDTH,
    SPEECH_LINES,
    SPEECH_WIDTH,
    Worth,
    lesson_on,
)
from ti99roll.dice.screens.drawing.canvas import DIE_HEIGHT, LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_bubble,
    draw_prompt,
    draw_room,
    figure_within,
    fitting,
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
from ti99roll.dice.screens.words import counted
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import painting

BOARD = Region(72, 36, 248, 177)

_BUBBLE_MIDDLE = 18
_OWL_Y, _FLOOR = 50, 164
_TOP, _DIVIDE = 44, 102
_BOXES_Y, _SUM_Y, _VERDICT_Y = 90, 143, 155
_BOX_COLUMNS = 8  # those of the longest word in a box's name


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
    canvas.fill(Region(BOARD.left + 3, BOARD.top + 3, BOARD.right - 3, BOARD.bottom - 4), BLACK)
    canvas.fill(BOARD._replace(top=BOARD.bottom - 1), Colour.DARK_RED)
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
    """Break a speech between its sentences, if there is room to."""
    sentences = re.split(r"(?<=[.!:]) ", speech)
    lines = [line for sentence in sentences for line in textwrap.wrap(sentence, SPEECH_WIDTH)]
    return lines if len(lines) <= SPEECH_LINES else textwrap.wrap(speech, SPEECH_WIDTH)


class _Side(NamedTuple):
    """One of the moves on the board."""

    choice: Choice
    is_good: bool
    odds: str
    worth: Worth | None

    @property
    def ink(self) -> Colour:
        return OFFER if self.is_good else WARNING


def draw_lesson(canvas: Canvas, game: Game, options: list[Option], made: Choice | None) -> None:
    """Show the second of `options`, if there is one, and then the best and its margin."""
    lesson = lesson_on(game, options, made)
    figures = zip(options, lesson.odds or ("", ""), lesson.worths or (None, None), strict=False)
    sides = [
        _Side(option.choice, option.cost < LEAST_COST, odds, worth)
        for option, odds, worth in figures
    ][::-1]
    if all(isinstance(side.choice, Score) for side in sides):
        _draw_boxes(canvas, game, sides, made)
        if lesson.worths:
            words = _sum_words(*lesson.worths)
            canvas.text(chalk_column(canvas) + (BOARD_WIDTH - len(words)) / 2, _SUM_Y, words)
        if len(sides) > 1:
            _draw_verdict(canvas, _VERDICT_Y, lesson.verdict)
        return
    (other, best), column = sides, chalk_column(canvas)
    outcome = "" if lesson.speech.startswith("GO FOR") else lesson.outcome  # said only once
    canvas.text(column, _TOP, _move_heading(other.choice, made), other.ink)
    _draw_move(canvas, _TOP + 11, game, other, outcome)
    if not other.is_good:
        canvas.painting((column + BOARD_WIDTH - 2) * 8, _TOP, painting("cross.png"))
    canvas.fill(Region(column * 8, _DIVIDE, (column + BOARD_WIDTH) * 8, _DIVIDE + 1), APRON)
    _draw_verdict(canvas, _DIVIDE + 6, lesson.verdict)
    _draw_move(canvas, _DIVIDE + 24, game, best, outcome)
    if canvas.is_plain or isinstance(other.choice, Score):  # the small dice then need a word
        for y, side in ((_TOP + 13, other), (_DIVIDE + 26, best)):
            if isinstance(side.choice, Hold):
                canvas.text(column + 4 * len(side.choice.places), y, "ROLL", Colour.LIGHT_BLUE)


def _move_heading(choice: Choice, made: Choice | None) -> str:
    if isinstance(choice, Score):
        return "YOU SCORED" if choice == made else "IF YOU SCORE"
    words = "YOU KEPT" if choice == made else "IF YOU KEEP"
    return words if choice.places else f"{words} NONE"


def _sum_words(best: Worth, other: Worth) -> str:
    """Say how the verdict is made up, if the two boxes' own points do not account for it."""
    now, later = best.now - other.now, best.later - other.later
    if not (now and later):
        return "IN LATER TURNS:" if later else ""
    (more, when), (less, otherwise) = sorted([(now, "NOW"), (later, "LATER")], reverse=True)
    return f"{more} {when} {'+' if less > 0 else '-'} {abs(less)} {otherwise}"


def _how_often(odds: str) -> str:
    """Say how often a move brings what the coach has said to go for."""
    times, _, out_of = odds.partition(" IN ")
    if not out_of:
        return {"SURE": "ALWAYS WORKS", "RARE": "RARELY WORKS", "NO WAY": "NEVER WORKS"}[odds]
    return f"WORKS {'ONCE' if times == '1' else f'{times} TIMES'} IN {out_of}"


def _draw_verdict(canvas: Canvas, y: int, verdict: str) -> None:
    column = chalk_column(canvas)
    canvas.tall_text(column, y, verdict, OFFER)
    canvas.painting((column + BOARD_WIDTH - 2) * 8, y, painting("tick.png"))


def _draw_move(canvas: Canvas, y: int, game: Game, side: _Side, outcome: str) -> None:
    """Draw a move across the board, over a line with its odds or its points."""
    column, caption_y = chalk_column(canvas), y + DIE_HEIGHT + 3
    if isinstance(side.choice, Hold):
        _draw_hold(canvas, y, game, side.choice, GOLD if side.is_good else WHITE)
    else:
        name, points = _box_figures(game, side.choice, side.worth)
        _draw_plaque(canvas, Region(column * 8, y, (column + 17) * 8, y + 27), side)
        _draw_box_name(canvas, column + 5, y + 5, name)
        _draw_points(canvas, column + 13, y + 7, points, side)
    if side.worth and isinstance(side.choice, Score):
        later = side.worth.later
        canvas.text(column, caption_y, f"AND {later} MORE LATER" if later else "")
    elif side.worth:
        canvas.text(column, caption_y, f"WORTH {counted(sum(side.worth), 'POINT')}")
    elif outcome:
        canvas.text(column, caption_y, outcome)
        canvas.text_before(column + BOARD_WIDTH, caption_y, side.odds, side.ink)
    else:
        canvas.text(column, caption_y, _how_often(side.odds))


def _draw_hold(canvas: Canvas, y: int, game: Game, hold: Hold, body: Colour) -> None:
    """Draw the kept dice large, and after them, small, those to be rolled again."""
    column = chalk_column(canvas)
    for place in sorted(hold.places):
        canvas.die(column, y, game.dice[place], body)
        column += 4
    for place, die in enumerate(game.dice):
        if place not in hold.places:
            canvas.small_die(column, y + 18, die.face, GREY)
            column += 3


def _draw_boxes(canvas: Canvas, game: Game, sides: list[_Side], made: Choice | None) -> None:
    """Draw the dice, and beneath them two boxes side by side with what each pays."""
    column = chalk_column(canvas)
    for place, die in enumerate(game.dice):
        canvas.die(column + 4 * place, _TOP, die)
    for middle, side in zip((column + 5, column + 15), sides, strict=False):
        assert isinstance(side.choice, Score)
        name, points = _box_figures(game, side.choice, side.worth)
        plaque = Region(middle * 8, _BOXES_Y, middle * 8, _BOXES_Y + 45).widened(35)
        _draw_plaque(canvas, plaque, side)
        _draw_box_name(canvas, middle, _BOXES_Y + 4, name)
        _draw_points(canvas, middle, _BOXES_Y + 27, points, side)
        label = "YOU TOOK" if side.choice == made else "BEST" if side.is_good else "NOT THIS"
        canvas.text(middle - len(label) / 2, plaque.top - 10, label, side.ink)


def _box_figures(game: Game, score: Score, worth: Worth | None) -> tuple[list[str], int]:
    """Return a box's name in one or two short lines, and its points with any bonus they win."""
    offer, box = game.offers(score.card)[score.box], game.rules.box(score.box)
    card = f"x{score.card + 1}" if game.rules.has_several_cards else ""
    if worth and worth.now != offer:
        name = fitting(box.name, box.short_name, width=_BOX_COLUMNS)
        return [name, f"{card}+BONUS"], worth.now
    in_full = box.spoken.upper() if "straight" in box.id else box.name
    wordings = [textwrap.wrap(f"{name} {card}", _BOX_COLUMNS) for name in (in_full, box.short_name)]
    return next(lines for lines in wordings if len(lines) <= 2), offer


def _draw_plaque(canvas: Canvas, area: Region, side: _Side) -> None:
    colour, edge = (GOLD, RAIL) if side.is_good else (WARNING, Colour.DARK_RED)
    canvas.tile(area._replace(bottom=area.bottom + 3), edge, (2, 1))
    canvas.tile(area, colour, (2, 1))
    canvas.fill(area._replace(top=area.bottom - 2), colour)


def _draw_box_name(canvas: Canvas, middle: int, y: int, lines: list[str]) -> None:
    for number, line in enumerate(lines):
        canvas.text(middle - len(line) / 2, y + 5 * (2 - len(lines)) + 10 * number, line)


def _draw_points(canvas: Canvas, middle: int, y: int, points: int, side: _Side) -> None:
    """Write points large, in a dark window."""
    canvas.tile(Region(middle * 8 - 28, y - 3, middle * 8 + 28, y + 16), BLACK, (2, 1))
    canvas.large_text(middle, y, figure_within(points, 3), GOLD if side.is_good else WHITE)
