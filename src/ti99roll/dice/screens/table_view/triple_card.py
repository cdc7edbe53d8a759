"""Draws Triple Yahtzee's three cards, as three columns in each half, each in its own colour."""

from functools import cache, partial

from ti99roll.dice.rules.boxes import YAHTZEE, Box
from ti99roll.dice.rules.card import BONUS_TOP
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.cursor import halves
from ti99roll.dice.screens.drawing.canvas import LEFT, PITCH, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.parts import figure_within, fitting
from ti99roll.dice.screens.drawing.theme import (
    BLACK,
    CARD_COLOURS,
    GOLD,
    GREY,
    OFFER,
    WHITE,
)
from ti99roll.dice.screens.scene import Scene, TableActions, box_hotspot
from ti99roll.dice.screens.table_view.card import CARD
from ti99roll.dice.screens.words import box_name
from ti99roll.system.assets import pictures

_HEADINGS_Y = CARD.top + 2 - PITCH
_YS = range(CARD.top + 2, CARD.bottom, PITCH)
# The columns of each card, in each half. The lower boxes may pay three figures.
_LEFT_CARDS = (range(3, 6), range(6, 9), range(9, 12))
_RIGHT_CARDS = (range(20, 23), range(23, 27), range(27, RIGHT + 1))
_FOLD, _NAME_COLUMN = 96, 12.5
_NAMES = CARD._replace(left=_FOLD, right=_RIGHT_CARDS[0].start * 8)
_LABEL_X = 13  # of the small dice, which a British set just shows


def draw_three_cards(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    rules = scene.game.rules
    left, right = halves(rules)
    canvas.fill(CARD, canvas.theme.paper)
    canvas.fill(_NAMES, GREY)
    canvas.bar(CARD._replace(left=_FOLD, right=_FOLD + 2), BLACK)
    for cards in (_LEFT_CARDS, _RIGHT_CARDS):
        for card, columns in enumerate(cards):
            _draw_tab(canvas, scene, actions, card, columns)
    for y, box in zip(_YS, left, strict=False):
        canvas.fill(Region(CARD.left, y - 2, _LEFT_CARDS[0].start * 8, y + 9), BLACK)
        colour = GOLD if _is_pointed_at(scene, box) else WHITE
        canvas.picture(_LABEL_X, y - 2, pictures("dice.txt")[f"tiny{box.face}"], colour)
        _draw_cells(canvas, scene, actions, box, y, _LEFT_CARDS)
    _draw_bonus(canvas, scene, _YS[-1])
    for y, box in zip(_YS, right, strict=True):
        if box is YAHTZEE and _has_repeats(scene):
            _draw_repeats(canvas, scene, actions, y)
        else:
            if _is_pointed_at(scene, box):  # a cell with two figures has no room for the arrow
                canvas.fill(_NAMES._replace(top=y - 2, bottom=y + 9), BLACK)
            canvas.text(_NAME_COLUMN, y, box_name(rules, box))
            _draw_cells(canvas, scene, actions, box, y, _RIGHT_CARDS)


def _is_pointed_at(scene: Scene, box: Box) -> bool:
    return scene.is_pointed(Score(box.id, scene.cursor.card))


def _draw_bonus(canvas: Canvas, scene: Scene, y: int) -> None:
    """Tell how the chosen card's top boxes stand against the 63 that earn the bonus."""
    card, number, rules = scene.counted_card, scene.cursor.card, scene.game.rules
    if card.has_bonus:
        words = f"BONUS {rules.bonus_points * rules.multipliers[number]}"
    else:
        words = f"TOP {card.top}/{BONUS_TOP}" if card.can_earn_bonus else "NO BONUS"
    canvas.fill(CARD._replace(top=y - 2, right=_FOLD), CARD_COLOURS[number])
    canvas.text(LEFT, y, words)


@cache
def _cell(columns: range, y: int) -> Region:
    area = Region.of_line(columns.start, y, len(columns))
    return area._replace(right=min(area.right, RIGHT * 8 + 4))


def _draw_tab(
    canvas: Canvas, scene: Scene, actions: TableActions, card: int, columns: range
) -> None:
    """Head one card's column with a tab that bears its multiplier."""
    tab, words = _cell(columns, _HEADINGS_Y), f"x{scene.game.rules.multipliers[card]}"
    canvas.tile(tab, CARD_COLOURS[card], (2, 1))
    canvas.fill(tab._replace(top=tab.middle[1]), CARD_COLOURS[card])
    canvas.text(_centred(columns, words), _HEADINGS_Y, words)
    touch, tip = partial(actions.touch_card, card), f"THIS CARD PAYS {words}"
    canvas.hotspots.append(Hotspot(tab, touch, repeats=True, mouse_only=True, tip=tip))


def _centred(columns: range, words: str) -> float:
    """Return where words begin in the middle of a cell. The last cell leaves the safe area."""
    column = columns.start + (len(columns) - len(words)) / 2
    return min(column, RIGHT - len(words))


def _figure(scene: Scene, score: Score, sign: str) -> tuple[str, bool]:
    """Return what a cell shows, and whether that is an offer. Only the chosen card has those."""
    is_shown = score.card == scene.cursor.card or sign
    if offer := scene.offer_words(score).strip("+ ") if is_shown else "":
        return offer, True
    rules, card = scene.game.rules, scene.game.cards[score.card]
    box = rules.box(score.box)
    return str(card.points(box) * rules.multipliers[score.card]) if card.uses(box) else "", False


def _draw_cells(
    canvas: Canvas, scene: Scene, actions: TableActions, box: Box, y: int, cards: tuple[range, ...]
) -> None:
    """Draw one box of all three cards. A click on its name means the chosen card's."""
    spots = []
    for card, columns in enumerate(cards):
        score = Score(box.id, card)
        _draw_cell(canvas, scene, score, columns, y)
        spots.append(box_hotspot(_cell(columns, y), score, scene, actions))
    name = Region(LEFT * 8 if box.face else _FOLD, y - 2, cards[0].start * 8, y + 9)
    canvas.hotspots += [spots[scene.cursor.card]._replace(area=name, mouse_only=True), *spots]


def _draw_cell(canvas: Canvas, scene: Scene, score: Score, columns: range, y: int) -> None:
    cell, sign = _cell(columns, y), scene.margin_sign(score)
    figure, is_offer = _figure(scene, score, sign)
    if sign == "★" or (sign and scene.scoring):
        canvas.fill(cell, GOLD)
        figure = "★" if scene.hint else figure
    elif sign:
        canvas.fill(cell, canvas.theme.pointer if scene.enter_scores else canvas.theme.suggestion)
    elif is_offer:
        canvas.fill(cell, OFFER)
    if sign == ">" and len(figure) < 2:  # there is room for the arrow itself
        figure = sign + figure
    if figure:
        ink = None if is_offer or sign else canvas.theme.written
        canvas.text(_centred(columns, figure), y, figure, ink)
    else:  # an empty slot
        slot = Region(cell.middle[0] - 9, y - 1, cell.middle[0] + 9, y + 8)
        canvas.tile(slot, GREY)
        canvas.fill(Region(slot.left + 2, y, slot.right - 2, y + 7), canvas.theme.paper)


def _has_repeats(scene: Scene) -> bool:
    """Whether a second Yahtzee is scored or offered, whose points are too wide for a cell."""
    firsts = [("", "0", str(YAHTZEE.premium * times)) for times in scene.game.rules.multipliers]
    scores = [Score(YAHTZEE.id, card) for card in range(len(firsts))]
    figures = [_figure(scene, score, scene.margin_sign(score))[0] for score in scores]
    is_counting = scene.scoring and scene.cursor.box == YAHTZEE.id
    return bool(is_counting) or any(
        each not in first for each, first in zip(figures, firsts, strict=True)
    )


def _draw_repeats(canvas: Canvas, scene: Scene, actions: TableActions, y: int) -> None:
    """Draw the row of Yahtzees as one line of gold, with its name if there is room."""
    scores, words = [Score(YAHTZEE.id, card) for card in range(len(_RIGHT_CARDS))], []
    for score, columns in zip(scores, _RIGHT_CARDS, strict=True):
        figure, is_offer = _figure(scene, score, scene.margin_sign(score))
        sign = scene.margin_sign(score) or ("+" if is_offer else "")
        words.append(sign + (figure_within(int(figure), 4) if figure else " -"))
        canvas.hotspots.append(box_hotspot(_cell(columns, y), score, scene, actions))
    figures = " ".join(words)
    canvas.fill(CARD._replace(left=_FOLD, top=y - 2), GOLD)
    room = int(RIGHT - _NAME_COLUMN) - len(figures) - 1
    canvas.text(_NAME_COLUMN, y, fitting(YAHTZEE.name, "5 KIND", "★", width=max(room, 1)))
    canvas.text_before(RIGHT, y, figures)
