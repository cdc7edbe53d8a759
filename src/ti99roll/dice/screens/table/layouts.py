"""Each game's keys, and where its card and dice lie on the table."""

from typing import NamedTuple

from ti99roll.dice.rules.boxes import FACE_BOXES, Box
from ti99roll.dice.rules.variants import GAMES, Rules
from ti99roll.dice.screens.drawing.canvas import Cells
from ti99roll.dice.screens.drawing.font import LOW
from ti99roll.dice.screens.drawing.lines import Line, page_line
from ti99roll.dice.screens.table.controls import CalculatorControls, Controls, RollFiveControls

SIDE = Cells(18, 1, 12, 21)  # beside the card: the dice, then the players
PLAYERS_ROW = 14


class Place(NamedTuple):
    """Where a die lies."""

    column: int
    label: Line
    y: int


DIE_PLACES = [Place(column, Line(1, LOW), 18) for column in (18, 22, 26)]
DIE_PLACES += [Place(column, Line(6, LOW), 58) for column in (20, 24)]
ROLL_BUTTON = Cells(18, 12, 12)


class Layout(NamedTuple):
    controls: Controls
    box_lines: dict[Box, Line]
    status_line: Line  # the bonus, or the Jokers that are left
    has_bonus: bool


def _layout(rules: Rules, controls: Controls) -> Layout:
    has_bonus, count = FACE_BOXES[0] in rules.boxes, len(rules.boxes)
    if has_bonus:  # half a step higher than on other pages, so that it stands with the sixes
        lines = [Line(row + 1, drop) for row, drop in map(page_line, range(-1, count))]
        status_line = lines.pop(len(FACE_BOXES))
    else:
        lines, status_line = [page_line(number) for number in range(count)], page_line(count + 1)
    return Layout(controls, dict(zip(rules.boxes, lines, strict=True)), status_line, has_bonus)


LAYOUTS = {
    game: _layout(rules, RollFiveControls() if rules.rolls_first else CalculatorControls())
    for game, rules in GAMES.items()
}
