"""Draws the card in play, in two halves. An open box is black, and a used one ticked and blue."""

from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.variants import jokers_left
from ti99roll.dice.screens.controls import halves
from ti99roll.dice.screens.drawing.canvas import LEFT, PITCH, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.parts import draw_paper, figure_within
from ti99roll.dice.screens.drawing.theme import FELT, GOLD, GREY, OFFER, SUGGESTED
from ti99roll.dice.screens.scene import Scene, TableActions, box_hotspot
from ti99roll.dice.screens.words import bonus_words
from ti99roll.machine.chips.colours import Colour

CARD = Region(12, 71, 244, 148)
_MOST_ROWS = 7
# Where a whole name has no room.
SHORT_NAMES = {"small_straight": "RUN 4", "large_straight": "RUN 5", "two_pair": "2 PAIR"}


def draw_card(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    rules = scene.game.rules
    left, right = halves(rules)
    # The names of the six faces are short, and leave the other half room for whole names.
    gap = 14 if rules.suited else 13
    sides = (range(LEFT, gap), range(gap + 2, RIGHT))
    margin = 4 if len(right) < _MOST_ROWS else 2
    ys = canvas.lines(len(right), CARD.top + margin, CARD.bottom - margin)
    draw_paper(canvas, CARD)
    for y in ys[:-1] if ys.step > PITCH else ():
        canvas.fill(CARD._replace(top=y + 9, bottom=y + 10), canvas.theme.ruling)
    canvas.fill(Region(gap * 8 + 4, CARD.top, gap * 8 + 12, CARD.bottom + 1), FELT)
    if not rules.suited:
        _draw_bonus(canvas, scene, sides[0], ys[len(left)])
    for boxes, columns in zip((left, right), sides, strict=True):
        for y, box in zip(ys, boxes, strict=False):
            _draw_box(canvas, scene, box, columns, y)
            area = Region.of_line(columns.start, y, len(columns))
            area = area._replace(bottom=area.top + ys.step)  # a click on the ruling counts too
            canvas.hotspots.append(box_hotspot(area, Score(box.id), scene, actions))


def _draw_bonus(canvas: Canvas, scene: Scene, columns: range, y: int) -> None:
    card = scene.counted_card
    foot = Region.of_line(columns.start, y, len(columns)).widened(4)._replace(bottom=CARD.bottom)
    canvas.fill(foot, GOLD if card.has_bonus else GREY)
    canvas.text_before(columns.stop, y, bonus_words(scene.game.rules, card))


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
        canvas.fill(row, canvas.theme.pointer if scene.enter_scores else SUGGESTED)
    name = SHORT_NAMES.get(box.id, box.short_name) if rules.suited else box.name
    canvas.text(columns.start, y, sign or ("✓" if is_used else ""), ink)
    canvas.text(columns.start + 1, y, name, ink)
    if box is rules.last_resort:
        canvas.text_before(columns.stop, y, f"{jokers_left(card)} LEFT")
    elif offer:
        _draw_figure(canvas, columns.stop, y, offer, OFFER if int(offer) else GREY)
    elif card.uses(box):
        points = figure_within(card.points(box), len(columns) - len(name) - 2)
        canvas.text_before(columns.stop, y, points, None if sign else canvas.theme.written)
    elif rules.suited:
        _draw_figure(canvas, columns.stop, y, f"{box.premium}+", GREY)  # its base, and the dice


def _draw_figure(canvas: Canvas, end: int, y: int, figure: str, colour: Colour) -> None:
    canvas.fill(Region.of_line(end - len(figure), y, len(figure)).widened(4), colour)
    canvas.text_before(end, y, figure)
