"""Draws Triple Yahtzee's three cards, as the three columns of two sheets."""

from functools import partial
from itertools import groupby, pairwise
from operator import itemgetter

from ti99roll.dice.rules.boxes import YAHTZEE, Box
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.drawing.canvas import LEFT, PITCH, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.parts import figure_within, fitting
from ti99roll.dice.screens.drawing.theme import DIM, GOLD, HEAVY, OFFER, THIN, WRITTEN, ink_on
from ti99roll.dice.screens.scene import Scene, TableActions, box_hotspot
from ti99roll.dice.screens.table_view.card import halves
from ti99roll.dice.screens.words import bonus_words
from ti99roll.machine.chips.colours import Colour

_HEADINGS_Y = 63
_TOP = _HEADINGS_Y + 9
SHEETS = Region.band(_HEADINGS_Y - 2, _TOP + 7 * PITCH)
# In each half, the columns before which its three cards end.
_HALVES = ((6, 9, 12), (22, 26, RIGHT))
_NAMES, _LONGEST_LABEL = {"small_straight": "SMALL", "large_straight": "LARGE"}, 6

Ends = tuple[int, ...]


def draw_three_cards(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    for ends in _HALVES:
        _draw_headings(canvas, scene, actions, ends)
    for y, *rows in zip(range(_TOP + 2, SHEETS.bottom, PITCH), *halves(scene), strict=True):
        for row, ends in zip(rows, _HALVES, strict=True):
            if isinstance(row, Box):
                _draw_line(canvas, scene, actions, row, y, ends)
            else:
                _draw_bonus(canvas, scene, y, ends)


def _draw_bonus(canvas: Canvas, scene: Scene, y: int, ends: Ends) -> None:
    """Say how the bonus stands. The words borrow the margin of YAHTZ, unless a sign is there."""
    times = scene.game.rules.multipliers[scene.cursor.card]
    is_taken = any(scene.margin_sign(Score(YAHTZEE.id, card)) for card in range(len(ends)))
    words = bonus_words(
        scene.game.rules, scene.counted_card, times, width=ends[-1] - LEFT + (not is_taken)
    )
    if scene.is_pointed(Score(YAHTZEE.id, scene.cursor.card)) and scene.card.uses(YAHTZEE):
        canvas.text(LEFT, y, f"x{times} REPEATS", THIN)  # and so offers more than a first would
        return
    plate = _cell(range(LEFT, max(LEFT + len(words), ends[-1])), y)
    canvas.fill(plate._replace(left=SHEETS.left), canvas.theme.tint)
    canvas.text(LEFT, y, words, THIN)


def _draw_headings(canvas: Canvas, scene: Scene, actions: TableActions, ends: Ends) -> None:
    """Head each card with its multiplier. The chosen card's is a tab of the paper."""
    multipliers = scene.game.rules.multipliers
    for card, place in enumerate(_places([""] * len(ends), ends)):
        tab, is_chosen = _cell(place, _HEADINGS_Y), card == scene.cursor.card
        if is_chosen:
            canvas.fill(tab, canvas.theme.paper)
        words = f"x{multipliers[card]}"
        canvas.text_before(place.stop, _HEADINGS_Y, words, HEAVY if is_chosen else THIN)
        touch = partial(actions.touch_card, card)
        canvas.hotspots.append(Hotspot(tab, touch, repeats=True, mouse_only=True))


def _draw_line(
    canvas: Canvas, scene: Scene, actions: TableActions, box: Box, y: int, ends: Ends
) -> None:
    """Draw one box of all three cards.

    A pointer or star stands by the label, and colours a cell.
    """
    theme, scores = canvas.theme, [Score(box.id, card) for card in range(len(ends))]
    offers = [scene.offer_words(score).strip("+ ") for score in scores]
    signs = [scene.margin_sign(score) for score in scores]
    figures = _figures(scene.game, box, offers)
    places = _places(figures, ends)
    marks = {">": ink_on(theme.paper), "★": GOLD}
    # So many offers would drown a hint's star.
    offered = theme.paper if scene.hint and isinstance(scene.hint.best, Score) else OFFER
    colours = [
        marks.get(sign, offered if offer else theme.paper)
        for sign, offer in zip(signs, offers, strict=True)
    ]
    sign = ">" if ">" in signs else "".join(signs)
    label, start = _label(box, sign, ends[0] - 3, places[0].start - 1)
    cells, marked = [_cell(place, y) for place in places], range(start, start + len(label))
    if sign and box.face:  # which has no margin, so the mark runs on to a sign before the figure
        card = signs.index(sign)
        colours[:card], marked = [marks[sign]] * card, range(start, places[card].stop)
        figures[card] = sign + figures[card].rjust(2)
    _fill_cells(canvas, cells, colours)
    if sign == "★" or (sign and box.face):
        canvas.fill(_cell(marked, y), marks[sign])
    canvas.text(start, y, label)
    for score, place, cell in zip(scores, places, cells, strict=True):
        figure = figures[score.card]
        style = HEAVY if offers[score.card] else DIM if figure == "." else WRITTEN
        canvas.text_before(place.stop, y, figure, style)
        canvas.hotspots.append(box_hotspot(cell, score, scene, actions))


def _label(box: Box, sign: str, end: int, pushed_end: int) -> tuple[str, int]:
    """Return a box's label and first column.

    A sign takes the place of a space or the last letter.
    """
    if box.face:
        return str(box.face), LEFT
    name = _NAMES.get(box.id, box.short_name)
    label = fitting(sign + name, sign + name.replace(" ", ""), width=_LONGEST_LABEL)
    start = end - len(label)
    return label[: pushed_end - start], start


def _places(figures: list[str], ends: Ends) -> list[range]:
    """Return each figure's columns. Repeated Yahtzees' wide points push the others to the left."""
    stops = list(ends)
    for card in range(len(ends) - 1, 0, -1):
        stops[card - 1] = min(stops[card - 1], stops[card] - max(len(figures[card]), 2) - 1)
    first = range(stops[0] - max(len(figures[0]), 2), stops[0])
    return [first, *(range(before + 1, stop) for before, stop in pairwise(stops))]


def _cell(columns: range, y: int) -> Region:
    """Return the region behind a figure, which reaches to the middle of the gap on each side."""
    return Region.of_line(columns.start, y, len(columns)).widened(4)


def _fill_cells(canvas: Canvas, cells: list[Region], colours: list[Colour]) -> None:
    """Colour a row's cells.

    A gap has two colours at most, so only like cells get a rule between.
    """
    rules = {OFFER: Colour.DARK_GREEN, canvas.theme.paper: canvas.theme.tint}
    for colour, run in groupby(zip(cells, colours, strict=True), key=itemgetter(1)):
        first, *others = (cell for cell, _ in run)
        canvas.fill(first._replace(right=[first, *others][-1].right), colour)
        for cell in others if colour in rules else ():
            canvas.fill(cell._replace(right=cell.left + 1), rules[colour])


def _figures(game: Game, box: Box, offers: list[str]) -> list[str]:
    """Return for each card its offer, or what is written there, or a dot for an empty box."""

    def within(width: int) -> list[str]:
        return [
            offer or (figure_within(card.points(box) * times, width) if card.uses(box) else ".")
            for offer, card, times in zip(offers, game.cards, game.rules.multipliers, strict=True)
        ]

    whole = within(5)
    return whole if sum(max(len(figure), 2) for figure in whole) <= 10 else within(3)
