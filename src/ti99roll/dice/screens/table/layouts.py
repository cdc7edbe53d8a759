"""Each game's colours, keys and card."""

from collections.abc import Callable
from typing import NamedTuple

from ti99roll.dice.rules.boxes import FACE_BOXES, Box
from ti99roll.dice.rules.card import BONUS_TOP, Card
from ti99roll.dice.rules.variants import GAMES, jokers_left
from ti99roll.dice.screens.drawing.parts import MESSAGE_ROW
from ti99roll.dice.screens.table.box_names import BOX_NAMES
from ti99roll.dice.screens.table.controls import CalculatorControls, Controls, RollFiveControls
from ti99roll.machine.chips.colours import Colour


class Scheme(NamedTuple):
    backdrop: Colour
    ink: Colour  # on the backdrop
    paper: Colour  # of the card
    band: Colour  # behind the sums
    bar: Colour = Colour.BLACK  # across the pointer's row


class Figure(NamedTuple):
    text: str
    is_made: bool = True  # or only a goal


class BoxLine(NamedTuple):
    box: Box
    labels: tuple[str, ...]  # longest first


class SumLine(NamedTuple):
    figure: Callable[[Card, int], Figure]  # of a card and its multiplier
    labels: tuple[str, ...]


Line = BoxLine | SumLine


class Layout(NamedTuple):
    scheme: Scheme
    controls: Controls
    lines: tuple[Line, ...]
    marks_rows: bool = False  # with + where the dice can be scored, and with their premiums
    jokers: Callable[[Card], int] = lambda card: 0  # how many caps to show

    @property
    def rows(self) -> dict[int, Line]:
        """Each line by its row on the screen. The card stands on the footer."""
        return dict(enumerate(self.lines, MESSAGE_ROW - len(self.lines)))

    def row_of(self, box: str) -> int:
        rows = self.rows.items()
        return next(row for row, line in rows if isinstance(line, BoxLine) and line.box.id == box)


def _top(card: Card, times: int) -> Figure:
    return Figure(str(card.top * times))


def _bonus(card: Card, times: int) -> Figure:
    is_settled = card.bonus or all(card.uses(box) for box in FACE_BOXES)
    return Figure(str(card.bonus * times) if is_settled else "")


def _bonus_or_goal(card: Card, times: int) -> Figure:
    """Beneath a multiplied top score, what it must reach."""
    bonus = _bonus(card, times)
    return bonus if bonus.text else Figure(f"/{BONUS_TOP * times}", is_made=False)


def _total(card: Card, times: int) -> Figure:
    return Figure(str(card.total * times))


def _jokers(card: Card, times: int) -> Figure:
    return Figure(str(jokers_left(card)))


def _named_lines(game: str) -> list[Line]:
    return [BoxLine(box, BOX_NAMES[box.id]) for box in GAMES[game].boxes]


def _labelled_lines(game: str, labels: str) -> list[Line]:
    """The calculator's labels, with names beside the short ones where there is room."""
    lines: list[Line] = []
    for box, label in zip(GAMES[game].boxes, labels.split(), strict=True):
        gap = 3 if ":" in label else 2
        named = [
            f"{label:{gap}} {name}" if len(label) <= gap else label for name in BOX_NAMES[box.id]
        ]
        lines.append(BoxLine(box, (*named, label)))
    return lines


def _with_sums(lines: list[Line], top: str, bonus: SumLine, *totals: str) -> tuple[Line, ...]:
    faces, last = len(FACE_BOXES), SumLine(_total, totals)
    return (*lines[:faces], SumLine(_top, (top,)), bonus, *lines[faces:], last)


_CALCULATOR = CalculatorControls()
_BONUS = SumLine(_bonus, (f"BONUS AT {BONUS_TOP}",))
_YAHTZEE_BOXES = _labelled_lines("yahtzee", "1: 2: 3: 4: 5: 6: CH: 3K: 4K: FH: SS: LS: YZ:")
_POKER_LINES = (
    *_labelled_lines("poker", "2K 2P 3K SS LG FL FH 4K SF 5K FL-5K JOKERS"),
    SumLine(_jokers, ("JOKERS LEFT",)),
    SumLine(_total, ("TOTAL",)),
)

LAYOUTS = {
    "roll-five": Layout(
        Scheme(Colour.DARK_BLUE, Colour.WHITE, Colour.CYAN, Colour.LIGHT_BLUE),
        RollFiveControls(),
        _with_sums(_named_lines("roll-five"), "TOP SCORE", _BONUS, "TOTAL"),
    ),
    "yahtzee": Layout(
        Scheme(Colour.DARK_RED, Colour.WHITE, Colour.LIGHT_YELLOW, Colour.LIGHT_RED),
        _CALCULATOR,
        _with_sums(_YAHTZEE_BOXES, "TOTAL", _BONUS, "GRAND TOTAL"),
    ),
    "triple": Layout(
        Scheme(Colour.BLACK, Colour.WHITE, Colour.GREY, Colour.CYAN, Colour.DARK_BLUE),
        _CALCULATOR,
        _with_sums(_YAHTZEE_BOXES, "TOTAL", SumLine(_bonus_or_goal, ("BONUS",)), "CARD"),
    ),
    "poker": Layout(
        Scheme(Colour.DARK_GREEN, Colour.BLACK, Colour.LIGHT_GREEN, Colour.LIGHT_YELLOW),
        _CALCULATOR,
        _POKER_LINES,
        marks_rows=True,
        jokers=jokers_left,
    ),
}
