"""One decision on a page: the dice, the boxes that were open, and the best moves with reasons."""

import textwrap

from ti99roll.dice.coach.advice import Choice
from ti99roll.dice.coach.reasons import Option
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold
from ti99roll.dice.rules.variants import jokers_left
from ti99roll.dice.screens.drawing.canvas import DIM, LEFT, RIGHT, SAFE_WIDTH, THIN, Area, Canvas
from ti99roll.dice.screens.drawing.parts import PAGE_TOP, fitting, indented
from ti99roll.dice.screens.drawing.theme import GREEN, RED, SAVED, WHITE
from ti99roll.dice.screens.words.moves import cost_words, move_words, reason_words
from ti99roll.dice.screens.words.names import bonus_words, seat_names
from ti99roll.machine.chips.colours import Colour

_TRAY_BOTTOM, _LAST_REASON = 56, 175


def draw_decision(
    canvas: Canvas, game: Game, options: list[Option], made: Choice | None = None
) -> None:
    """The dice that the best move keeps are lifted. A past move needs its card told, too."""
    best = options[0].choice
    canvas.fill(Area.band(PAGE_TOP, _TRAY_BOTTOM), canvas.theme.felt)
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
    canvas.rule(y - 5, RED if was_made else WHITE)
    canvas.fill(Area.band(y - 2, y + 9), GREEN if option.cost < LEAST_COST else colour)
    if was_made:
        who = seat_names(game.setup.seats)[game.player] if len(game.sheets) > 1 else "YOU"
        words = fitting(f"{who}: {words}", f">{words}", width=SAFE_WIDTH - len(cost) - 1)
    canvas.text(LEFT, y, words)
    canvas.text_before(RIGHT, y, cost)
    reason = reason_words(option)
    canvas.text(indented(reason), y + 12, reason, THIN)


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
    """Whichever are fewer."""
    used = [box for box in game.rules.boxes if game.rules.is_shut(card, box)]
    unused = [box for box in game.rules.boxes if box not in used]
    if not (used and unused):
        return "ALL USED" if used else "ALL OPEN", []
    return ("USED:", used) if len(used) < len(unused) else ("OPEN:", unused)


def _initials(box: Box) -> str:
    """As on the calculators: 6, 3K, FH."""
    first, *others = box.name.split()
    return str(box.face or (first[0] + others[-1][0] if others else first[:2]))
