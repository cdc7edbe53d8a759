"""Draws the card in play, in two halves. Open boxes are heavy, and used ones ticked and thin."""

from ti99roll.dice.rules.boxes import FACE_BOXES, Box
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.variants import jokers_left
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.parts import CARD_BOTTOM, figure_within
from ti99roll.dice.screens.drawing.theme import DIM, HEAVY, OFFER, THIN, WRITTEN
from ti99roll.dice.screens.scene import Scene, TableActions, box_hotspot
from ti99roll.dice.screens.words import bonus_words, counted

CARD = Region.band(64, CARD_BOTTOM)
_FOLD = 14 * 8  # the line between the halves

CardLine = Box | str  # a box, or a line of words


def halves(scene: Scene) -> tuple[list[CardLine], list[CardLine]]:
    """Divide the card's lines between the left half and the right."""
    rules, card = scene.game.rules, scene.card
    rows: list[CardLine] = list(rules.boxes)
    if rules.last_resort:
        rows.insert(len(rows) // 2, "ADD THE DICE ")
        rows.append(f"{counted(jokers_left(card), 'JOKER')} LEFT")
    else:
        rows.insert(len(FACE_BOXES), bonus_words(rules, scene.counted_card))
    middle = (len(rows) + 1) // 2
    return rows[:middle], rows[middle:]


def draw_card(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    left, right = halves(scene)
    # The names of the six faces are short, and leave the other half room for whole names.
    is_narrow = all(row.face for row in left if isinstance(row, Box))
    end = 13 if is_narrow else 15
    canvas.fill(CARD, canvas.theme.paper)
    ys = canvas.lines(len(left), CARD.top + 4, CARD.bottom - 4)
    if is_narrow:
        fold = Region(_FOLD, CARD.top + 4, _FOLD + 1 + canvas.theme.is_all_heavy, CARD.bottom - 4)
        canvas.fill(fold, canvas.theme.accent)
    for rows, columns in ((left, range(LEFT, end)), (right, range(15 + (not is_narrow), RIGHT))):
        for y, row in zip(ys, rows, strict=False):
            if isinstance(row, Box):
                name = row.name if is_narrow else row.short_name
                _draw_box(canvas, scene, row, name, columns, y)
                area = Region.of_line(columns.start, y, len(columns))
                canvas.hotspots.append(box_hotspot(area, Score(row.id), scene, actions))
            else:
                canvas.text_before(columns.stop, y, row, THIN)


def _draw_box(canvas: Canvas, scene: Scene, box: Box, name: str, columns: range, y: int) -> None:
    rules, card, score = scene.game.rules, scene.card, Score(box.id)
    offer = scene.offer_words(score)
    is_used = rules.is_shut(card, box) and not offer
    is_barred = scene.is_pointed(score) or scene.is_cheered(score)
    if is_barred:
        bar = Region.of_line(columns.start, y, len(columns) - len(offer))
        if scene.is_cheered(score):  # a whole cell wider, since it cannot share one with the fold
            canvas.fill(bar.widened(3)._replace(left=bar.left - 8), OFFER)
        else:
            canvas.fill(bar.widened(3), canvas.theme.accent)
    style = DIM if is_used and not scene.is_pointed(score) else HEAVY
    canvas.text(columns.start, y, scene.margin_sign(score) or ("✓" if is_used else ""), style)
    canvas.text(columns.start + 1, y, name, style)
    if offer:
        plate = Region.of_line(columns.stop - len(offer), y, len(offer)).widened(3)
        paint = canvas.fill if is_barred else canvas.tile
        paint(plate, OFFER if int(offer) else canvas.theme.tint)
        canvas.text_before(columns.stop, y, offer)
    elif card.uses(box):
        points = figure_within(card.points(box), len(columns) - len(name) - 2)
        canvas.text_before(columns.stop, y, points, WRITTEN)
    elif rules.suited and box.premium:
        canvas.text_before(columns.stop, y, str(box.premium), THIN)
