"""Draws Triple Yahtzee's three cards, as three coloured columns in each half of the table."""

from functools import partial

from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.card import BONUS_TOP
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.controls import halves
from ti99roll.dice.screens.drawing.canvas import LEFT, PITCH, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, CARD_COLOURS, GOLD, OFFER, WHITE
from ti99roll.dice.screens.scene import Scene, TableActions, box_hotspot
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

_HEADINGS_Y = 64
_YS = range(_HEADINGS_Y + PITCH, _HEADINGS_Y + 8 * PITCH, PITCH)
_TOP, _BOTTOM = _YS[0] - 2, _YS[-1] + 9
# The columns of each card, in each half. The lower boxes may pay three figures.
_LEFT_CARDS = (range(3, 6), range(6, 9), range(9, 12))
_RIGHT_CARDS = (range(20, 23), range(23, 27), range(27, RIGHT + 1))
_LEFT_LABELS, _RIGHT_LABELS = Region(12, _TOP, 24, _BOTTOM), Region(101, _TOP, 160, _BOTTOM)
_NAMES = {"small_straight": "RUN OF4", "large_straight": "RUN OF5"}


def draw_three_cards(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    left, right = halves(scene.game.rules)
    for labels, cards in ((_LEFT_LABELS, _LEFT_CARDS), (_RIGHT_LABELS, _RIGHT_CARDS)):
        canvas.fill(labels, APRON)
        for card, columns in enumerate(cards):
            _draw_column(canvas, scene, actions, card, columns)
    for y, box in zip(_YS, left, strict=False):
        canvas.fill(Region(LEFT * 8, y - 2, LEFT * 8 + 8, y + 8), WHITE)
        canvas.picture(LEFT * 8, y - 2, pictures("dice.txt")[f"tiny{box.face}"], BLACK)
        _draw_cells(canvas, scene, actions, box, y, _LEFT_CARDS)
    _draw_bonus(canvas, scene, _YS[-1])
    for y, box in zip(_YS, right, strict=True):
        name = _NAMES.get(box.id, box.name if len(box.name) <= 7 else box.short_name)
        canvas.text(13, y, name)
        _draw_cells(canvas, scene, actions, box, y, _RIGHT_CARDS)


def _cell(columns: range, y: int) -> Region:
    area = Region.of_line(columns.start, y, len(columns))
    return area._replace(right=min(area.right, RIGHT * 8 + 4))


def _draw_column(
    canvas: Canvas, scene: Scene, actions: TableActions, card: int, columns: range
) -> None:
    """Draw one card's column, under a tab with its multiplier."""
    tab, words = _cell(columns, _HEADINGS_Y), f"x{scene.game.rules.multipliers[card]}"
    canvas.tile(tab._replace(bottom=_BOTTOM), CARD_COLOURS[card], (2, 1))
    canvas.fill(tab._replace(top=_TOP, bottom=_BOTTOM), CARD_COLOURS[card])
    _write(canvas, columns, _HEADINGS_Y, words)
    touch, tip = partial(actions.touch_card, card), f"THIS CARD PAYS {words}"
    canvas.hotspots.append(Hotspot(tab, touch, repeats=True, mouse_only=True, tip=tip))


def _write(canvas: Canvas, columns: range, y: int, words: str, ink: Colour | None = None) -> None:
    column = columns.start + (len(columns) - len(words)) / 2
    canvas.text(min(column, RIGHT - len(words), RIGHT - 2.5), y, words, ink)


def _draw_bonus(canvas: Canvas, scene: Scene, y: int) -> None:
    """Tell for each card how its top boxes stand against the 63 that earn the bonus."""
    canvas.text(LEFT, y, "★")
    for card, columns in zip(scene.counted_cards, _LEFT_CARDS, strict=True):
        canvas.fill(_cell(columns, y), APRON)
        to_go = str(BONUS_TOP - card.top) if card.can_earn_bonus else "NO"
        _write(canvas, columns, y, "✓" if card.has_bonus else to_go)


def _draw_cells(
    canvas: Canvas, scene: Scene, actions: TableActions, box: Box, y: int, cards: tuple[range, ...]
) -> None:
    """Draw one box of all three cards. Only the chosen card shows what the dice offer."""
    game, scores = scene.game, [Score(box.id, card) for card in range(len(cards))]
    figures = [
        str(card.points(box) * times) if card.uses(box) else ""
        for card, times in zip(game.cards, game.rules.multipliers, strict=True)
    ]
    for score, columns in zip(scores, cards, strict=True):
        is_shown = score.card == scene.cursor.card or scene.margin_sign(score)
        offer = scene.offer_words(score).strip("+ ") if is_shown else ""
        cell, figure = _cell(columns, y), offer or figures[score.card]
        if scene.is_being_scored(score):
            canvas.fill(cell, GOLD)
        elif scene.is_pointed(score):
            canvas.fill(cell, BLACK)
        elif offer:
            canvas.tile(cell, OFFER)
        if scene.margin_sign(score) == "★" and len(figure) < len(columns) - 1:
            figure = f"★{figure}"
        if figure:
            _write(canvas, columns, y, figure, OFFER if scene.is_pointed(score) else None)
        else:
            x = cell.middle[0]
            canvas.fill(Region(x - 2, y + 3, x + 2, y + 4), WHITE)
        canvas.hotspots.append(box_hotspot(cell, score, scene, actions))
