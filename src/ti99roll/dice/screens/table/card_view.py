"""The score card: a column for each player, or for each of one player's cards."""

from functools import partial
from typing import NamedTuple

from ti99roll.dice.rules.boxes import JOKER
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import BOLD, SMALL, spell_names
from ti99roll.dice.screens.drawing.parts import keyed_text, without_braces
from ti99roll.dice.screens.table.layouts import BoxLine, Line, SumLine
from ti99roll.dice.screens.table.scene import Scene, Touches
from ti99roll.machine.chips.colours import Colour

_WIDE_SEAT, _NARROW_SEAT = 5, 4
_CARD_WIDTH = 5
_STANDINGS = 7  # columns for everyone's totals, beside three cards
_PREMIUM_WIDTH = 4


class Column(NamedTuple):
    heading: str
    card: Card
    times: int
    left: int
    width: int
    is_chosen: bool
    number: int | None  # which of the current player's cards it is, if any

    @property
    def right(self) -> int:
        return self.left + self.width


def _columns(scene: Scene) -> list[Column]:
    game, chosen = scene.game, scene.cursor.card
    if game.rules.has_several_cards:
        left = RIGHT - _STANDINGS * scene.hides_other_cards - _CARD_WIDTH * len(game.cards)
        return [
            Column(f"x{times}", card, times, left + n * _CARD_WIDTH, _CARD_WIDTH, n == chosen, n)
            for n, (card, times) in enumerate(zip(game.cards, game.rules.multipliers, strict=True))
        ]
    most_wide_seats = 1 if scene.layout.marks_rows else 2  # premiums need room of their own
    width = _WIDE_SEAT if len(game.sheets) <= most_wide_seats else _NARROW_SEAT
    names = spell_names([seat.name for seat in game.setup.seats], width - 1)
    left = RIGHT - width * len(names)
    turns = [seat == game.player and not game.over for seat in range(len(names))]
    return [
        Column(names[n], cards[0], 1, left + n * width, width, turns[n], 0 if turns[n] else None)
        for n, cards in enumerate(game.sheets)
    ]


class CardView:
    def __init__(self, canvas: Canvas, scene: Scene, touches: Touches) -> None:
        self._canvas, self._scene, self._touches = canvas, scene, touches
        self._game, self._layout = scene.game, scene.layout
        self._columns = _columns(scene)
        self._offers = [scene.offers(card) for card in range(len(scene.game.cards))]
        self._rows = self._layout.rows
        self._top = min(self._rows)
        self._has_cards = scene.game.rules.has_several_cards
        self._has_standings = scene.hides_other_cards
        right = self._columns[-1].right + (not self._has_standings)
        self._sheet = Cells(LEFT - 1, self._top, right - LEFT + 1, len(self._rows))

    def draw(self) -> None:
        self._draw_paper()
        self._draw_headings()
        for (row, line), label in zip(self._rows.items(), self._labels(), strict=True):
            ink = Colour.WHITE if self._is_pointed(line) else Colour.BLACK
            self._canvas.text(LEFT + 1, row, label, ink)
            if isinstance(line, BoxLine):
                self._draw_boxes(row, line)
            else:
                self._draw_sums(row, line)
        if self._has_standings:
            self._draw_standings()

    def _draw_paper(self) -> None:
        canvas, sheet, scheme = self._canvas, self._sheet, self._layout.scheme
        canvas.fill(sheet, scheme.paper)
        for column in self._columns:
            if column.is_chosen:
                canvas.fill(
                    Cells(column.left, self._top - 1, column.width, sheet.height + 1), Colour.WHITE
                )
        for row, line in self._rows.items():
            if isinstance(line, SumLine):
                canvas.fill(sheet._replace(row=row, height=1), scheme.band)
            elif self._is_pointed(line):
                canvas.fill(sheet._replace(row=row, height=1), scheme.bar)

    def _is_pointed(self, line: Line) -> bool:
        return isinstance(line, BoxLine) and line.box.id == self._scene.cursor.box

    def _draw_headings(self) -> None:
        canvas, row, ink = self._canvas, self._top - 1, self._layout.scheme.ink
        for column in self._columns:
            heading = (
                "↓" * (self._has_cards and column.is_chosen)
                + column.heading
                + " " * self._has_cards
            )
            canvas.text_before(
                column.right, row, heading, Colour.BLACK if column.is_chosen else ink
            )
            if self._has_cards and column.number is not None:
                touch = partial(self._touches.touch_card, column.number)
                cells = Cells(column.left, row, column.width)
                canvas.hotspots.append(Hotspot(cells, touch, repeats=True, mouse_only=True))
        self._draw_side_notes(row, ink)

    def _draw_side_notes(self, row: int, ink: Colour) -> None:
        """What fits beside the headings: help and hint keys, or what a hint has cost."""
        left, right = (
            (RIGHT - _STANDINGS, RIGHT) if self._has_standings else (LEFT, self._columns[0].left)
        )
        if self._layout.marks_rows:
            self._canvas.text_before(right, row, "PREM", ink)
            right -= _PREMIUM_WIDTH
        has_room = right - left > 15 and not self._game.over
        notes = "{ASSISTED}" if self._scene.hint else "{F7} HELP" + " {F6} HINT" * has_room
        inks = (ink, Colour.WHITE if ink == Colour.BLACK else Colour.LIGHT_YELLOW)
        keyed_text(self._canvas, min(left, RIGHT - len(without_braces(notes))), row, notes, inks)

    def _labels(self) -> list[str]:
        """The longest set of labels that fits."""
        room = self._columns[0].left - LEFT - 1
        for size in range(4):
            labels = [self._label(line, size, room) for line in self._rows.values()]
            if max(map(len, labels)) <= room:
                break
        return labels

    def _label(self, line: Line, size: int, room: int) -> str:
        label = line.labels[min(size, len(line.labels) - 1)]
        if isinstance(line, SumLine):
            lacks_grand_total = self._has_cards and not self._has_standings
            is_last = line is self._layout.lines[-1]
            return f"IN ALL {self._game.totals[0]}" if is_last and lacks_grand_total else label
        if not self._layout.marks_rows:
            return label
        mark = "+" if line.box.id in self._offers[0] and line.box is not JOKER else " "
        premium = f"{line.box.premium or '':>{_PREMIUM_WIDTH}}"
        return f"{mark + label:{room - _PREMIUM_WIDTH}}{premium}"

    def _draw_boxes(self, row: int, line: BoxLine) -> None:
        if self._is_pointed(line):
            self._canvas.text(LEFT, row, ">", Colour.LIGHT_YELLOW)
        whole_row = Cells(LEFT, row, self._columns[-1].right - LEFT)
        self._add_hotspot(whole_row, line, self._scene.cursor.card)
        for column in self._columns:
            self._draw_box(row, line, column)
            if self._has_cards and column.number is not None:
                self._add_hotspot(Cells(column.left, row, column.width), line, column.number)

    def _draw_box(self, row: int, line: BoxLine, column: Column) -> None:
        canvas, box = self._canvas, line.box
        made_ink, offer_ink, star_ink = Colour.BLACK, Colour.DARK_BLUE, Colour.DARK_RED
        if self._is_pointed(line) and column.is_chosen:
            canvas.fill(Cells(column.left, row, column.width), Colour.LIGHT_YELLOW)
            offer_ink = Colour.BLACK
        elif self._is_pointed(line):
            made_ink = offer_ink = star_ink = Colour.WHITE
        offer = None if column.number is None else self._offers[column.number].get(box.id)
        text = ""
        if offer or (offer == 0 and column.is_chosen):  # zeros on the other cards would be clutter
            adds = column.card.uses(box) and not self._layout.marks_rows  # there + marks a row
            text = f"+{offer}" if adds else str(offer)
            canvas.text_before(column.right, row, text, offer_ink, SMALL)
        elif column.card.uses(box):
            text = _fitted(str(column.card.points(box) * column.times), column.width)
            canvas.text_before(column.right, row, text, made_ink, BOLD)
        hint = self._scene.hint
        if hint and column.number is not None and hint.best == Score(box.id, column.number):
            canvas.text(max(column.left, column.right - len(text) - 1), row, "★", star_ink)

    def _add_hotspot(self, cells: Cells, line: BoxLine, card: int) -> None:
        score = Score(line.box.id, card)
        if not self._game.over:
            hotspot = Hotspot(
                cells,
                partial(self._touches.touch_box, score),
                on_arrival=partial(self._touches.point_at, score),
                repeats=not self._touches.has_pointed_at(score),
                mouse_only=cells.column != LEFT or score.box not in self._offers[card],
            )
            self._canvas.hotspots.append(hotspot)

    def _draw_sums(self, row: int, line: SumLine) -> None:
        for column in self._columns:
            text, is_made = line.figure(column.card, column.times)
            text = _fitted(text, column.width)
            self._canvas.text_before(
                column.right, row, text, Colour.BLACK, BOLD if is_made else SMALL
            )

    def _draw_standings(self) -> None:
        canvas, game = self._canvas, self._game
        left = RIGHT - _STANDINGS + 1
        names = spell_names([seat.name for seat in game.setup.seats], _STANDINGS - 2)
        for seat, (name, total) in enumerate(zip(names, game.totals, strict=True)):
            row = self._top + 1 + seat * 4
            ink = self._layout.scheme.ink
            if seat == game.player:
                cells = Cells(left, row, RIGHT + 1 - left, 2)
                canvas.panel(cells, Colour.WHITE, margin=3)
                ink = Colour.BLACK
            canvas.text_before(RIGHT, row, name, ink)
            canvas.text_before(RIGHT, row + 1, str(total), ink, BOLD)


def _fitted(number: str, width: int) -> str:
    """Only loaded dice make a number too wide for its column."""
    return number if len(number) <= width else number[:-3] + "K"
