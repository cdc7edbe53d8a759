"""The card in play. Open boxes are bright and heavy, used ones dim and ticked, and offers gold."""

from ti99roll.dice.rules.boxes import JOKER, YAHTZEE, Box
from ti99roll.dice.rules.card import BONUS_TOP, Card
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.variants import jokers_left
from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import HIGH, LETTER_LINES, LOW
from ti99roll.dice.screens.drawing.lines import Line
from ti99roll.dice.screens.drawing.parts import draw_plate
from ti99roll.dice.screens.drawing.theme import BAD, BLACK, GOLD, GOOD, WHITE, ink_on
from ti99roll.dice.screens.names import BOX_NAMES
from ti99roll.dice.screens.table.layouts import SIDE
from ti99roll.dice.screens.table.scene import Scene, Touches, box_hotspot
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

_LABELS, _NUMBERS_END = LEFT + 1, SIDE.column - 1
_WIDTH = _NUMBERS_END - _LABELS


class CardView:
    def __init__(self, canvas: Canvas, scene: Scene, touches: Touches) -> None:
        self._canvas, self._scene, self._touches = canvas, scene, touches
        self._rules, self._theme = scene.game.rules, canvas.theme
        self._card = scene.game.cards[scene.cursor.card]
        self._times = self._rules.multipliers[scene.cursor.card]
        self._offers = scene.offers
        self._joker_boxes = scene.game.joker_boxes if self._offers else []

    def draw(self) -> None:
        layout = self._scene.layout
        for box, line in layout.box_lines.items():
            self._draw_box(box, line)
            self._add_hotspots(box, line)
        if layout.has_bonus:
            self._draw_bonus(layout.status_line)
        else:
            self._draw_jokers(layout.status_line)

    def _is_pointed(self, box: Box) -> bool:
        return box.id == self._scene.cursor.box and not (
            self._scene.greets or self._scene.hides_joker
        )

    def _draw_box(self, box: Box, line: Line) -> None:
        canvas, (row, drop) = self._canvas, line
        offer, is_pointed = self._offers.get(box.id), self._is_pointed(box)
        is_shut = self._rules.is_shut(self._card, box) and offer is None
        is_barred = bool(self._joker_boxes) and box not in self._joker_boxes
        paper, ink = BLACK, self._theme.dim if is_shut else WHITE
        if is_pointed:
            paper = self._theme.bar
            ink = ink_on(paper)
            self._draw_bar(line, paper)
        if is_pointed or is_shut:
            canvas.text(LEFT, row, ">" if is_pointed else "✓", ink, not is_pointed, drop)
        canvas.label(
            _LABELS, line, BOX_NAMES[box.id], ink, thin=(is_shut or is_barred) and not is_pointed
        )
        if box is YAHTZEE and self._offers:  # a bonus Yahtzee is written here, wherever it goes
            offer = self._rules.extra_points(self._card, self._scene.game.dice) or offer
        room = _WIDTH - len(BOX_NAMES[box.id])
        if offer or (offer == 0 and is_pointed):  # other zeros would be clutter
            is_marked = self._card.uses(box) or (self._rules.suited and box is not JOKER)
            text = f"+{offer}" if is_marked else f"{offer:2}"
            draw_plate(canvas, _NUMBERS_END, row, text, drop, pads_left=room > len(text))
            if drop == LOW and not is_pointed:  # it must not run into a plate on the line above
                canvas.fill_lines(_LABELS, _WIDTH + 1, line.y - 2, line.y - 1, BLACK)
        elif self._card.uses(box):
            points = fitted(self._card.points(box) * self._times, room)
            number_ink = ink if is_pointed else Colour.GREY
            canvas.text_before(_NUMBERS_END, row, points, number_ink, drop=drop)
        hint = self._scene.hint
        if hint and hint.best == Score(box.id, self._scene.cursor.card):
            canvas.fill_lines(_NUMBERS_END, 1, row * 8, row * 8 + 8, paper)
            canvas.text(_NUMBERS_END, row, "★", ink if is_pointed else GOLD, drop=drop)

    def _draw_bar(self, line: Line, paper: Colour) -> None:
        top, bottom = line.y - 2, line.y + LETTER_LINES + 2
        self._canvas.fill_lines(LEFT, _NUMBERS_END - LEFT, top, bottom, paper)

    def _add_hotspots(self, box: Box, line: Line) -> None:
        score = Score(box.id, self._scene.cursor.card)
        cells = Cells(LEFT, line.row, _NUMBERS_END - LEFT)
        hotspot = box_hotspot(cells, score, self._touches, box.id in self._offers)
        self._canvas.hotspots.append(hotspot)
        # The empty row between two lines goes to the one at the pointer, or else to the lower.
        if self._is_pointed(box):
            self._canvas.hotspots.append(_in_row_beside(hotspot, line))
        elif line.drop == HIGH:
            self._canvas.hotspots.insert(0, _in_row_beside(hotspot, line))

    def _draw_bonus(self, line: Line) -> None:
        """Words for how it stands, over a gauge of the top score."""
        canvas, card = self._canvas, self._card
        words, ink = _bonus_outlook(card, self._times)
        canvas.label(_LABELS, line, words, ink or self._theme.dim, thin=not card.bonus)
        if card.bonus:
            canvas.text(LEFT, line.row, "✓", GOOD, drop=line.drop)
        y, filled = line.y + LETTER_LINES + 3, min(card.top, BONUS_TOP) * _WIDTH // BONUS_TOP
        canvas.fill_lines(_LABELS, _WIDTH, y + 1, y + 2, self._theme.dim)
        canvas.fill_lines(_LABELS, filled, y, y + 2, ink or self._theme.dim)

    def _draw_jokers(self, line: Line) -> None:
        canvas, left = self._canvas, jokers_left(self._card)
        canvas.text(_LABELS, line.row, f"{left} LEFT", WHITE, True, line.drop)
        for number in range(left):
            cap = pictures("sprites.txt")["joker"]
            canvas.picture(_NUMBERS_END - 2 - 2 * number, line.y - 4, cap, GOLD)
        canvas.text(_LABELS, line.row - 1, "JOKERS:", WHITE, True)


def _in_row_beside(hotspot: Hotspot, line: Line) -> Hotspot:
    gap = Cells(LEFT, line.row - 1 if line.drop == HIGH else line.row + 1, hotspot.cells.width)
    return Hotspot(gap, hotspot.action, repeats=hotspot.repeats, mouse_only=True)


def _bonus_outlook(card: Card, times: int) -> tuple[str, Colour | None]:
    lead = card.lead_on_bonus * times
    if card.bonus:
        return f"BONUS{card.bonus * times:{_WIDTH - 5}}", GOOD
    if not card.can_earn_bonus:
        return "BONUS MISSED", None
    if lead < 0:
        return f"BONUS {-lead} BEHIND", BAD
    if lead > 0:
        return f"BONUS {lead} AHEAD", GOOD
    return ("BONUS ON TRACK", GOOD) if card.top else (f"BONUS AT {BONUS_TOP * times}", None)


def fitted(number: int, width: int) -> str:
    """Only loaded dice make a number too wide for its place."""
    return str(number) if len(str(number)) <= width else f"{number // 1000}K"
