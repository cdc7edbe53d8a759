"""Draws the card in play, in two halves. An open box is black, and a used one ticked and blue."""

from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.variants import jokers_left
from ti99roll.dice.screens.cursor import halves
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.parts import figure_within
from ti99roll.dice.screens.drawing.theme import GOLD, GREY, OFFER
from ti99roll.dice.screens.scene import Scene, TableActions, box_hotspot
from ti99roll.dice.screens.words import bonus_words, box_name, counted

CARD = Region(8, 98, 248, 175)
# The names of the six faces are short, and leave the other half room for whole names.
_COLUMNS = (range(LEFT, 13), range(15, RIGHT))
_HALVES = (CARD._replace(right=112), CARD._replace(left=116))


def draw_card(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    rules = scene.game.rules
    left, right = halves(rules)
    margin = 2 if len(right) > len(left) else 3
    ys = canvas.lines(len(right), CARD.top + margin, CARD.bottom - 2)
    for half in _HALVES:
        canvas.fill(half, canvas.theme.paper)
    if not rules.suited:
        card, y = scene.counted_card, ys[len(left)]
        canvas.fill(_HALVES[0]._replace(top=y - 2), GOLD if card.has_bonus else GREY)
        canvas.text_before(_COLUMNS[0].stop, y, bonus_words(rules, card))
    for boxes, columns, half in zip((left, right), _COLUMNS, _HALVES, strict=True):
        for y, box in zip(ys, boxes, strict=False):
            _draw_box(canvas, scene, box, columns, half._replace(top=y - 2, bottom=y + 9))
            area = Region.of_line(columns.start, y, len(columns))
            area = area._replace(bottom=area.top + ys.step)  # with no dead gap between rows
            canvas.hotspots.append(box_hotspot(area, Score(box.id), scene, actions))


def _draw_box(canvas: Canvas, scene: Scene, box: Box, columns: range, row: Region) -> None:
    rules, card, score, y = scene.game.rules, scene.card, Score(box.id), row.top + 2
    offer, sign = scene.offer_words(score), scene.margin_sign(score)
    is_used = rules.is_shut(card, box) and not offer
    ink = canvas.theme.written if is_used and not sign else None
    has_bar = scene.is_pointed(score) and not scene.is_told_to_roll
    if scene.is_being_scored(score):
        canvas.fill(row, GOLD)
    elif scene.is_cheered(score):
        canvas.fill(row, OFFER)
    elif has_bar:
        canvas.fill(row, canvas.theme.pointer if scene.enter_scores else canvas.theme.suggestion)
    elif box is rules.last_resort:
        canvas.fill(row._replace(bottom=CARD.bottom), GREY)
    name = box_name(rules, box)
    if box is rules.last_resort:
        name, offer = f"{counted(jokers_left(card), name)} LEFT", ""
    if rules.suited and offer and not sign:  # the calculator's mark for a hand that is met
        sign = "+"
    canvas.text(columns.start, y, sign or ("✓" if is_used else ""), ink)
    canvas.text(columns.start + 1, y, name, ink)
    if box is rules.last_resort:
        return
    if offer:
        if not has_bar:
            canvas.plate(columns.stop - len(offer), y, len(offer), OFFER if int(offer) else GREY)
        canvas.text_before(columns.stop, y, offer)
    elif card.uses(box):
        points = figure_within(card.points(box), len(columns) - len(name) - 2)
        canvas.text_before(columns.stop, y, points, None if sign else canvas.theme.written)
    elif rules.suited and not scene.game.dice:  # its base, which would be taken for an offer later
        canvas.text_before(columns.stop, y, str(box.premium))
