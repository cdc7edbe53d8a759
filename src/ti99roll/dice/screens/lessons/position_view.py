"""One decision on a page: the dice, the boxes that were open, and the best moves with reasons."""

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Option
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.card import BONUS_TOP
from ti99roll.dice.rules.dice import FACES, Die
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold
from ti99roll.dice.rules.variants import jokers_left
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas
from ti99roll.dice.screens.drawing.dice import SUIT_SIGNS, draw_small_die, suit_colour
from ti99roll.dice.screens.drawing.font import HIGH, LOW, MIDDLE
from ti99roll.dice.screens.drawing.lines import Line
from ti99roll.dice.screens.drawing.theme import BAD, GOLD, GOOD, WHITE, ink_on
from ti99roll.dice.screens.lessons.wording import cost_words, move_words, reason_words
from ti99roll.dice.screens.names import BOX_NAMES
from ti99roll.machine.chips.colours import Colour

_DICE_ROW, _BOXES_ROW, _MOVES_ROW = 2, 4, 13


def draw_position(canvas: Canvas, game: Game, options: list[Option], made: Choice) -> None:
    """The move that was made stands on a bar."""
    for place, die in enumerate(game.dice):
        _draw_die(canvas, place, _DICE_ROW, die, WHITE)
    canvas.text_before(RIGHT, _DICE_ROW, f"ROLL {game.rolls}", WHITE, thin=True)
    for side, boxes in enumerate((game.rules.boxes[:FACES], game.rules.boxes[FACES:])):
        for place, box in enumerate(boxes):
            _draw_box(canvas, game, box, side, place)
    canvas.label(LEFT + 1, Line(_BOXES_ROW + FACES, MIDDLE), _standing(game), GOLD, thin=True)
    canvas.fill_lines(LEFT, SAFE_WIDTH, _MOVES_ROW * 8 - 10, _MOVES_ROW * 8 - 9, canvas.theme.dim)
    for number, option in enumerate(options):
        _draw_option(canvas, game, option, _MOVES_ROW + 3 * number, option.choice == made)


def draw_best_moves(canvas: Canvas, game: Game, options: list[Option]) -> None:
    """With room to show the dice that each move keeps."""
    for number, option in enumerate(options):
        row, choice = 2 + 7 * number, option.choice
        for place, die in enumerate(game.dice):
            is_kept = not isinstance(choice, Hold) or place in choice.places
            _draw_die(canvas, place, row, die, WHITE if is_kept else Colour.DARK_BLUE)
        canvas.text_before(RIGHT, row, cost_words(option), _cost_colour(option))
        canvas.text(LEFT, row + 2, move_words(choice, game), GOLD, drop=HIGH)
        canvas.text(LEFT, row + 3, reason_words(option, game), WHITE, thin=True, drop=LOW)
        if number:
            canvas.fill_lines(LEFT, SAFE_WIDTH, row * 8 - 14, row * 8 - 13, canvas.theme.dim)


def _draw_die(canvas: Canvas, place: int, row: int, die: Die, body: Colour) -> None:
    draw_small_die(canvas, LEFT + 4 * place, row, die.face, body)
    canvas.text(LEFT + 4 * place + 2, row, SUIT_SIGNS[die.suit], suit_colour(die))


def _cost_colour(option: Option) -> Colour:
    return GOOD if option.cost < LEAST_COST else BAD


def _standing(game: Game) -> str:
    if game.rules.has_several_cards:
        return "OPEN CARDS"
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
        marks = (str(n) if n in cards else " " for n in range(1, len(game.cards) + 1))
        canvas.label(column + (12 if side else 7), line, "".join(marks), GOLD, thin=True)
    else:
        canvas.label(column + 1, line, name, WHITE)


def _draw_option(canvas: Canvas, game: Game, option: Option, row: int, was_made: bool) -> None:
    cost_ink = _cost_colour(option)
    move_ink, words = WHITE, move_words(option.choice, game)
    if was_made:
        canvas.fill_lines(1, SAFE_WIDTH + 2, row * 8 - 3, row * 8 + 19, canvas.theme.bar)
        move_ink = cost_ink = ink_on(canvas.theme.bar)
        room = SAFE_WIDTH - len(f"{words} {cost_words(option)}")
        words = f"CHOSE {words}" if room >= len("CHOSE ") else f">{words}"
    canvas.text(LEFT, row, words, move_ink)
    canvas.text_before(RIGHT, row, cost_words(option), cost_ink)
    canvas.text(LEFT, row + 1, reason_words(option, game), move_ink, thin=True, drop=LOW)
