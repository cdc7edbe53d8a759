"""Draws Triple Yahtzee's three cards, as three columns in each half, each in its own colour."""

from functools import cache, partial

from ti99roll.dice.rules.boxes import YAHTZEE, Box
from ti99roll.dice.rules.card import BONUS_TOP
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.controls import halves
from ti99roll.dice.screens.drawing.canvas import LEFT, PITCH, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.parts import figure_within, fitting
from ti99roll.dice.screens.drawing.theme import BLACK, CARD_COLOURS, GOLD, GREY, OFFER, SUGGESTED
from ti99roll.dice.screens.scene import Scene, TableActions, box_hotspot
from ti99roll.dice.screens.table_view.card import SHORT_NAMES
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

_HEADINGS_Y = 64
_YS = range(_HEADINGS_Y + PITCH, _HEADINGS_Y + 8 * PITCH, PITCH)
_TOP, _BOTTOM = _YS[0] - 2, _YS[-1] + 9
# The columns of each card, in each half. The lower boxes may pay three figures.
_LEFT_CARDS = (range(3, 6), range(6, 9), range(9, 12))
_RIGHT_CARDS = (range(20, 23), range(23, 27), range(27, RIGHT + 1))
_HALVES = (Region(8, _TOP, 96, _BOTTOM), Region(101, _TOP, RIGHT * 8 + 4, _BOTTOM))
_NAME_COLUMN, _LONGEST_NAME = 13, 7


def draw_three_cards(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    left, right = halves(scene.game.rules)
    for half in _HALVES:
        canvas.fill(half, canvas.theme.paper)
    for cards in (_LEFT_CARDS, _RIGHT_CARDS):
        for card, columns in enumerate(cards):
            _draw_tab(canvas, scene, actions, card, columns)
    for y, box in zip(_YS, left, strict=False):
        canvas.tile(Region(LEFT * 8 - 2, y - 2, LEFT * 8 + 8, y + 8), GREY)
        canvas.picture(LEFT * 8 - 1, y - 2, pictures("dice.txt")[f"tiny{box.face}"], BLACK)
        _draw_cells(canvas, scene, actions, box, y, _LEFT_CARDS)
    _draw_bonus(canvas, scene, _YS[-1])
    for y, box in zip(_YS, right, strict=True):
        name = SHORT_NAMES.get(
            box.id, box.name if len(box.name) <= _LONGEST_NAME else box.short_name
        )
        if box is YAHTZEE and _has_repeats(scene):
            _draw_repeats(canvas, scene, actions, y)
        else:
            _draw_name(canvas, y, name)
            _draw_cells(canvas, scene, actions, box, y, _RIGHT_CARDS)


def _draw_name(canvas: Canvas, y: int, name: str) -> None:
    """Write a lower box's name. The longest takes half a column from the gutter."""
    if len(name) < _LONGEST_NAME:
        canvas.text(_NAME_COLUMN, y, name)
    else:
        canvas.fill(Region.of_line(_NAME_COLUMN - 1, y, 1), canvas.theme.paper)
        canvas.text(_NAME_COLUMN - 0.5, y, name)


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
    _write(canvas, columns, _HEADINGS_Y, words)
    touch, tip = partial(actions.touch_card, card), f"THIS CARD PAYS {words}"
    canvas.hotspots.append(Hotspot(tab, touch, repeats=True, mouse_only=True, tip=tip))


def _write(canvas: Canvas, columns: range, y: int, words: str, ink: Colour | None = None) -> None:
    column = columns.start + (len(columns) - len(words)) / 2
    canvas.text(min(column, RIGHT - len(words), RIGHT - 2.5), y, words, ink)


def _draw_bonus(canvas: Canvas, scene: Scene, y: int) -> None:
    """Tell how the chosen card's top boxes stand against the 63 that earn the bonus."""
    card, number, rules = scene.counted_card, scene.cursor.card, scene.game.rules
    if card.has_bonus:
        words = f"BONUS {rules.bonus_points * rules.multipliers[number]}"
    else:
        words = f"TOP {card.top}/{BONUS_TOP}" if card.can_earn_bonus else "NO BONUS"
    canvas.fill(_HALVES[0]._replace(top=y - 2), CARD_COLOURS[number])
    canvas.text(LEFT, y, words)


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
    """Draw one box of all three cards."""
    for card, columns in enumerate(cards):
        score, cell = Score(box.id, card), _cell(columns, y)
        sign = scene.margin_sign(score)
        figure, is_offer = _figure(scene, score, sign)
        if sign == "★" or scene.is_being_scored(score):
            canvas.fill(cell, GOLD)
            figure = "★" if scene.hint else figure
        elif sign == ">":
            canvas.fill(cell, canvas.theme.pointer if scene.enter_scores else SUGGESTED)
        elif is_offer:
            canvas.fill(cell, OFFER)
        if figure:
            _write(canvas, columns, y, figure, None if is_offer or sign else canvas.theme.written)
        else:  # an empty slot
            x = min(cell.middle[0], RIGHT * 8 - 12)
            canvas.fill(Region(x - 3, y + 3, x + 3, y + 5), CARD_COLOURS[card])
        canvas.hotspots.append(box_hotspot(cell, score, scene, actions))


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
    canvas.fill(Region(_HALVES[1].left, y - 2, RIGHT * 8 + 4, _BOTTOM), GOLD)
    room = RIGHT - _NAME_COLUMN - len(figures) - 1
    canvas.text(_NAME_COLUMN, y, fitting(YAHTZEE.name, "5 KIND", "★", width=max(room, 1)))
    canvas.text_before(RIGHT, y, figures)
