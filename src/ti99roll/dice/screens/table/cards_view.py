"""All the cards side by side: a column for each player, or for each of one player's cards."""

from typing import NamedTuple

from ti99roll.dice.rules.boxes import FACE_BOXES, Box
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Cells
from ti99roll.dice.screens.drawing.font import HIGH, LOW, MIDDLE
from ti99roll.dice.screens.drawing.lines import Line, page_line
from ti99roll.dice.screens.drawing.parts import PAGE, draw_page, draw_plate
from ti99roll.dice.screens.drawing.theme import WHITE
from ti99roll.dice.screens.names import BOX_NAMES, seat_names
from ti99roll.dice.screens.table.card_view import fitted
from ti99roll.machine.chips.colours import Colour

_LABEL_WIDTH, _WIDEST_COLUMN = 12, 6
_NUMBERS_ROW, _TOTAL_ROW = 5, 21
_TOP, _BONUS = "UPPER TOTAL", "BONUS"


class _Column(NamedTuple):
    heading: str
    card: Card
    times: int
    colour: Colour


def has_page_for_each_player(game: Game) -> bool:
    return game.rules.has_several_cards and len(game.sheets) > 1


def draw_cards(canvas: Canvas, game: Game) -> None:
    """In a game where each player has several, they are the current player's."""
    names, colours, seat = seat_names(game.setup.seats), canvas.theme.seats, game.player
    if game.rules.has_several_cards:
        draw_page(canvas, f"{names[seat]}'S CARDS", f"IN ALL {game.totals[seat]}", colours[seat])
        cards = zip(game.sheets[seat], game.rules.multipliers, strict=True)
        columns = [_Column(f"x{times}", card, times, colours[seat]) for card, times in cards]
    else:
        draw_page(canvas, "THE CARDS" if len(names) > 1 else "THE CARD", game.rules.name.upper())
        sheets = zip(names, game.sheets, colours, strict=False)
        columns = [_Column(name, cards[0], 1, colour) for name, cards, colour in sheets]
    _draw_columns(canvas, game.rules.boxes, columns)


def _draw_columns(canvas: Canvas, boxes: tuple[Box, ...], columns: list[_Column]) -> None:
    width = min((SAFE_WIDTH - _LABEL_WIDTH) // len(columns), _WIDEST_COLUMN)
    needs_legend = any(len(column.heading) >= width for column in columns[1:])
    if needs_legend:
        _draw_legend(canvas, columns)
        columns = [column._replace(heading=str(n)) for n, column in enumerate(columns, start=1)]
    items = _items(boxes)
    lines = _lines(len(items), needs_legend)
    for item, line in zip(items, lines, strict=True):
        if isinstance(item, Box):
            canvas.label(LEFT, line, BOX_NAMES[item.id], WHITE, thin=True)
        else:
            canvas.fill(Cells(PAGE.column, line.row, PAGE.width), canvas.theme.band)
            canvas.label(LEFT, line, item, WHITE)
    canvas.fill_lines(
        PAGE.column, PAGE.width, _TOTAL_ROW * 8, _TOTAL_ROW * 8 + 10, canvas.theme.band
    )
    canvas.text(LEFT, _TOTAL_ROW, "TOTAL", WHITE, drop=LOW)
    for number, column in enumerate(columns):
        end = RIGHT - width * (len(columns) - 1 - number)
        if needs_legend:
            draw_plate(canvas, end, _NUMBERS_ROW, column.heading, HIGH, 1, paper=column.colour)
        else:
            canvas.text_before(end, 2, column.heading, column.colour, drop=HIGH)
        for item, line in zip(items, lines, strict=True):
            is_box = isinstance(item, Box)
            ink = column.colour if is_box else WHITE
            figure = _figure(column, item, width)
            canvas.label(end - len(figure), line, figure, ink)
        total = fitted(column.card.total * column.times, width)
        canvas.text_before(end, _TOTAL_ROW, total, WHITE, drop=LOW)


def _items(boxes: tuple[Box, ...]) -> list[Box | str]:
    if FACE_BOXES[0] not in boxes:
        return list(boxes)
    return [*FACE_BOXES, _TOP, _BONUS, *boxes[len(FACE_BOXES) :]]


def _draw_legend(canvas: Canvas, columns: list[_Column]) -> None:
    """Names too long to stand over their columns have numbers."""
    for number, column in enumerate(columns):
        left, line = LEFT + number % 2 * SAFE_WIDTH // 2, page_line(number // 2)
        draw_plate(canvas, left + 1, line.row, str(number + 1), line.drop, 1, paper=column.colour)
        canvas.text(left + 2, line.row, column.heading, column.colour, drop=line.drop)


def _lines(count: int, has_legend: bool) -> list[Line]:
    """As much air as the headings leave room for."""
    if not has_legend and page_line(count).row < _TOTAL_ROW:
        return [page_line(number + 1) for number in range(count)]
    first_row = _NUMBERS_ROW + 1 if has_legend else 3
    has_room = first_row + count + 2 < _TOTAL_ROW and count > len(FACE_BOXES) * 2
    gaps = (len(FACE_BOXES), len(FACE_BOXES) + 2) if has_room else ()  # around the two sums
    rows = (first_row + number + sum(number >= gap for gap in gaps) for number in range(count))
    return [Line(row, MIDDLE) for row in rows]


def _figure(column: _Column, item: Box | str, width: int) -> str:
    card = column.card
    if not isinstance(item, Box):
        return str((card.top if item == _TOP else card.bonus) * column.times)
    return fitted(card.points(item) * column.times, width) if card.uses(item) else "."
