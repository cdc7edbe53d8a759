"""Draws the card in play, in two halves. An open box is black, and a used one ticked and blue."""

from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.variants import jokers_left
from ti99roll.dice.screens.controls import halves
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.parts import draw_paper, figure_within
from ti99roll.dice.screens.drawing.theme import FELT, GOLD, GREY, OFFER
from ti99roll.dice.screens.scene import Scene, TableActions, box_hotspot
from ti99roll.dice.screens.words import bonus_words

CARD = Region(12, 64, 244, 148)
_ROWS = 7


def draw_card(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    rules = scene.game.rules
    left, right = halves(rules)
    # The names of the six faces are short, and leave the other half room for whole names.
    fold = 13 if all(box.face for box in left) else 15
    ys = canvas.lines(max(len(right), _ROWS), CARD.top + 3, CARD.bottom - 2)
    sides = ((left, range(LEFT, fold)), (right, range(fold + 2 - (fold == 15), RIGHT)))
    draw_paper(canvas, CARD)
    if rules.suited:
        _draw_legend(canvas, ys[-1])
    else:
        canvas.fill(Region(fold * 8 + 5, CARD.top, fold * 8 + 11, CARD.bottom + 1), FELT)
        _draw_bonus(canvas, scene, fold, ys[len(left)])
    for boxes, columns in sides:
        for y, box in zip(ys, boxes, strict=False):
            _draw_box(canvas, scene, box, columns, y)
            area = Region.of_line(columns.start, y, len(columns))
            canvas.hotspots.append(box_hotspot(area, Score(box.id), scene, actions))


def _draw_bonus(canvas: Canvas, scene: Scene, end: int, y: int) -> None:
    card = scene.counted_card
    foot = Region(CARD.left, y - 2, end * 8 + 5, CARD.bottom)
    canvas.fill(foot, GOLD if card.has_bonus else GREY)
    canvas.text_before(end, y, bonus_words(scene.game.rules, card))


def _draw_legend(canvas: Canvas, y: int) -> None:
    """Tell Poker's three kinds of figure apart, each in its own manner."""
    canvas.fill(CARD._replace(top=y - 3, bottom=y - 2), canvas.theme.ruling)
    canvas.text(LEFT, y, "(BASE)")
    canvas.plate(LEFT + 7, y, 10, OFFER)
    canvas.text(LEFT + 7, y, "+WITH DICE")
    canvas.text_before(RIGHT, y, "✓EARNED", canvas.theme.written)


def _draw_box(canvas: Canvas, scene: Scene, box: Box, columns: range, y: int) -> None:
    rules, card, score = scene.game.rules, scene.card, Score(box.id)
    offer, sign = scene.offer_words(score), scene.margin_sign(score)
    is_used = rules.is_shut(card, box) and not offer
    ink = canvas.theme.written if is_used and not sign else None
    row = Region.of_line(columns.start, y, len(columns)).widened(4)
    if scene.is_being_scored(score):
        canvas.fill(row, GOLD)
    elif scene.is_cheered(score):
        canvas.fill(row, OFFER)
    elif scene.is_pointed(score):
        canvas.fill(row, canvas.theme.pointer)
    name = box.short_name if rules.suited else box.name
    canvas.text(columns.start, y, sign or ("✓" if is_used else ""), ink)
    canvas.text(columns.start + 1, y, name, ink)
    room = len(columns) - len(name) - 2
    if box is rules.last_resort:
        canvas.text_before(columns.stop, y, f"{jokers_left(card)} LEFT")
    elif offer:
        plate = Region.of_line(columns.stop - len(offer), y, len(offer)).widened(4)
        colour = OFFER if int(offer) else GREY
        if sign:
            canvas.fill(plate, colour)
        else:
            canvas.tile(plate, colour)
        canvas.text_before(columns.stop, y, offer)
    elif card.uses(box):
        points = figure_within(card.points(box), room)
        canvas.text_before(columns.stop, y, points, None if sign else canvas.theme.written)
    elif rules.suited:
        canvas.text_before(columns.stop, y, f"({box.premium})")
