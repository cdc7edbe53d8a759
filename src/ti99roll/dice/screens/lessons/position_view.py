"""One decision on a page: the dice, the boxes that were open, and the best moves with reasons."""

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Option
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.card import BONUS_TOP
from ti99roll.dice.rules.dice import FACES
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.variants import jokers_left
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas
from ti99roll.dice.screens.drawing.dice import SUIT_SIGNS, draw_small_die, suit_colour
from ti99roll.dice.screens.drawing.font import LOW, MIDDLE
from ti99roll.dice.screens.drawing.lines import Line
from ti99roll.dice.screens.drawing.theme import BAD, GOLD, GOOD, WHITE, ink_on
from ti99roll.dice.screens.lessons.wording import cost_words, move_words, reason_words
from ti99roll.dice.screens.names import BOX_NAMES

_DICE_ROW, _BOXES_ROW, _MOVES_ROW = 2, 4, 13


def draw_position(
    canvas: Canvas, game: Game, options: list[Option], made: Choice | None = None
) -> None:
    """The move that was made stands on a bar."""
    for place, die in enumerate(game.dice):
        column = LEFT + 3 * place
        draw_small_die(canvas, column, _DICE_ROW, die.face)
        canvas.text(column + 2, _DICE_ROW, SUIT_SIGNS[die.suit], suit_colour(die))
    canvas.text_before(RIGHT, _DICE_ROW, f"ROLL {game.rolls} OF 3", WHITE, thin=True)
    for side, boxes in enumerate((game.rules.boxes[:FACES], game.rules.boxes[FACES:])):
        for place, box in enumerate(boxes):
            _draw_box(canvas, game, box, side, place)
    canvas.label(LEFT + 1, Line(_BOXES_ROW + FACES, MIDDLE), _standing(game), GOLD, thin=True)
    canvas.fill_lines(LEFT, SAFE_WIDTH, _MOVES_ROW * 8 - 10, _MOVES_ROW * 8 - 9, canvas.theme.dim)
    for number, option in enumerate(options):
        _draw_option(canvas, game, option, _MOVES_ROW + 3 * number, option.choice == made)


def _standing(game: Game) -> str:
    if game.rules.has_several_cards:
        return ""
    if game.rules.last_resort:
        return f"JOKERS: {jokers_left(game.cards[0])}"
    return f"TOP {game.cards[0].top}/{BONUS_TOP}"


def _draw_box(canvas: Canvas, game: Game, box: Box, side: int, place: int) -> None:
    """An open box is bright. With several cards, it has the numbers of those where it is open."""
    column, line = LEFT + side * 13, Line(_BOXES_ROW + place, MIDDLE)
    cards = [n for n, card in enumerate(game.cards, 1) if not game.rules.is_shut(card, box)]
    name = BOX_NAMES[box.id]
    if not cards:
        canvas.text(column, line.row, "✓", canvas.theme.dim, thin=True)
        canvas.label(column + 1, line, name, canvas.theme.dim, thin=True)
    elif game.rules.has_several_cards:
        canvas.label(column, line, name, WHITE)
        marks = (str(n) if n in cards else "." for n in range(1, len(game.cards) + 1))
        canvas.label(column + (12 if side else 7), line, "".join(marks), GOLD, thin=True)
    else:
        canvas.label(column + 1, line, name, WHITE)


def _draw_option(canvas: Canvas, game: Game, option: Option, row: int, was_made: bool) -> None:
    cost_ink = GOOD if option.cost < LEAST_COST else BAD
    move_ink, words = WHITE, move_words(option.choice, game)
    if was_made:
        canvas.fill_lines(1, SAFE_WIDTH + 2, row * 8 - 3, row * 8 + 19, canvas.theme.bar)
        move_ink = cost_ink = ink_on(canvas.theme.bar)
        words = f">{words}"
    canvas.text(LEFT, row, words, move_ink)
    canvas.text_before(RIGHT, row, cost_words(option), cost_ink)
    canvas.text(LEFT, row + 1, reason_words(option, game), move_ink, thin=True, drop=LOW)
