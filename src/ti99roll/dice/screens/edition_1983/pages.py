"""The pages around the table: the finished pad, the results, questions and help."""

from collections.abc import Sequence

from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, ROWS, SAFE_WIDTH, centred_column
from ti99roll.dice.screens.drawing.parts import PROMPT_ROW
from ti99roll.dice.screens.edition_1983.characters import Style
from ti99roll.dice.screens.edition_1983.pad import NAMES_ROW, draw_pad, paper_end
from ti99roll.dice.screens.edition_1983.page import Page
from ti99roll.dice.screens.names import seat_names
from ti99roll.dice.screens.table.verdict import PAR

_MOST_STARS = 3


def between_stars(words: str, age: int) -> str:
    """More come as it ages. The words stay where they are."""
    stars = "★ " * min(1 + age // 6, _MOST_STARS)
    return f"{stars}{words}{stars[::-1]}"


def draw_cards(page: Page, game: Game, prompt: str) -> None:
    """The pad, under everyone's whole name."""
    for seat, (name, total) in enumerate(
        zip(seat_names(game.setup.seats), game.totals, strict=True)
    ):
        page.text(LEFT + 1, seat, f"{seat + 1} {name:.<{SAFE_WIDTH - 6}}{total:.>3}")
    draw_pad(page, game)
    page.centred(PROMPT_ROW, prompt)


def draw_notice(page: Page, lines: Sequence[str], prompt: str) -> None:
    """Words in place of the dice, with only their own keys to click."""
    page.clear_rows(0, NAMES_ROW - 1)
    page.clear_rows(PROMPT_ROW, ROWS)
    page.hotspots.clear()
    for row, line in zip((0, 2, 4), lines, strict=False):
        page.centred(row, line)
    page.centred(PROMPT_ROW, prompt)


def draw_results(page: Page, game: Game, lines: Sequence[str]) -> None:
    draw_pad(page, game)
    draw_notice(page, lines, "{P} AGAIN  {R} REVIEW  {F9} MENU")
    if len(game.sheets) == 1:  # the pad is narrow
        beside = ("COACH'S", "AVERAGE", f"{{{PAR[game.rules.id]}}}", "", "GAME")
        for number, line in enumerate((*beside, str(game.setup.seed))):
            page.keys(paper_end(game) + 1, NAMES_ROW + 2 + 2 * number, line)


def draw_progress(page: Page, steps: int, out_of: int) -> None:
    left = centred_column(out_of)
    page.text(left, 3, " " * out_of, Style.PAPER)
    page.text(left, 3, " " * steps, Style.OFFER)


def draw_help(page: Page, title: str, note: str, lines: Sequence[str]) -> None:
    page.text(LEFT - 1, 0, f" {title}".ljust(SAFE_WIDTH + 2), Style.PAPER)
    page.text_before(RIGHT, 0, note, Style.PAPER)
    for number, line in enumerate(lines):
        page.keys(LEFT, 2 + 2 * number, line)
