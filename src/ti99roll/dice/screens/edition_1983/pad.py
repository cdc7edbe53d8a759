"""The score pad: two sheets of white paper with a column for each player."""

from ti99roll.dice.rules.boxes import FACE_BOXES, Box
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.variants import RollFive
from ti99roll.dice.screens.drawing.canvas import COLUMNS
from ti99roll.dice.screens.edition_1983.characters import Style
from ti99roll.dice.screens.edition_1983.page import Page
from ti99roll.dice.screens.names import BOX_NAMES, seat_names

NAMES_ROW = 6
_BONUS_ROW = NAMES_ROW + 1 + len(FACE_BOXES)
BOX_ROWS = {
    box: NAMES_ROW + 1 + number + (box not in FACE_BOXES)
    for number, box in enumerate(RollFive.boxes)
}
TOTAL_ROW = max(BOX_ROWS.values()) + 1
_PAPER, _FIGURES = 1, 14  # where each starts
_WIDTHS = (5, 8, 5, 4)  # of a player's column, by how many there are


def column_end(game: Game, seat: int) -> int:
    return _FIGURES + (seat + 1) * _WIDTHS[len(game.sheets) - 1]


def paper_end(game: Game) -> int:
    return column_end(game, len(game.sheets) - 1) + 1


def draw_pad(page: Page, game: Game) -> None:
    cards = [sheet[0] for sheet in game.sheets]

    def draw_row(row: int, label: str, figures: list[str], style: Style) -> None:
        page.text(_PAPER, row, f"  {label}".ljust(paper_end(game) - _PAPER), style)
        for seat, figure in enumerate(figures):
            page.text_before(column_end(game, seat), row, figure, style)

    def draw_boxes(boxes: tuple[Box, ...]) -> None:
        for box in boxes:
            points = [str(card.points(box)) if card.uses(box) else "." for card in cards]
            draw_row(BOX_ROWS[box], BOX_NAMES[box.id], points, Style.PAPER)

    for row in (NAMES_ROW - 1, TOTAL_ROW + 1):
        page.text(_PAPER, row, "═" * (COLUMNS - 2 * _PAPER))
    if len(cards) > 1:
        for seat, name in enumerate(_headings(game)):
            is_playing = seat == game.player and not game.over  # which makes it a tab of the paper
            page.text_before(
                column_end(game, seat), NAMES_ROW, name, Style.PAPER if is_playing else Style.PLAIN
            )
    draw_boxes(FACE_BOXES)
    # The top score stands there for as long as it may yet become a bonus.
    tops = [f"+{card.bonus}" if card.bonus or game.over else str(card.top) for card in cards]
    draw_row(_BONUS_ROW, "BONUS" if game.over else "TOP SCORE", tops, Style.PLAIN)
    draw_boxes(game.rules.boxes[len(FACE_BOXES) :])
    draw_row(TOTAL_ROW, "TOTAL", [str(total) for total in game.totals], Style.PLAIN)


def _headings(game: Game) -> list[str]:
    """As much of each name as fits. Those that would read alike end in their seat numbers."""
    width = _WIDTHS[len(game.sheets) - 1] - 1
    names = [name[:width].rstrip() for name in seat_names(game.setup.seats)]
    return [
        name if names.count(name) == 1 else f"{name[: width - 1]}{number}"
        for number, name in enumerate(names, start=1)
    ]
