"""The body of the results: the verdict, everyone's score, and what it has earned them."""

from typing import NamedTuple

from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import DIM, LEFT, RIGHT, Area, Canvas
from ti99roll.dice.screens.drawing.parts import PAGE_TOP, figure_within
from ti99roll.dice.screens.drawing.theme import GOLD
from ti99roll.dice.screens.words.names import seat_names
from ti99roll.dice.screens.words.verdict import Verdict
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

_BOTTOM = 163
_TOTALS_END = 19  # the column, when there are many


class Fame(NamedTuple):
    """Where a score stands in the hall of fame, or why it is not there."""

    line: str
    in_short: str  # under the heading HALL OF FAME?


class _Place(NamedTuple):
    name: str
    total: int
    fame: Fame
    is_winner: bool


def draw_heading(
    canvas: Canvas, game: Game, verdict: Verdict, portrait: str, is_secret: bool
) -> None:
    canvas.panel(PAGE_TOP, 55, canvas.theme.board)
    canvas.large_text(128, 21, "SO CLOSE!" if is_secret else verdict.headline)
    canvas.centred(41, "AND THE WINNER IS..." if is_secret else verdict.remark)
    if is_secret:
        return
    for x in (16, 216) if verdict.is_triumph or len(game.sheets) > 1 else ():
        canvas.picture(x, 19, pictures("sprites.txt")["cup"], GOLD)
    if portrait:
        canvas.fill(Area(16, 19, 48, 51), canvas.theme.board)
        is_crowded = max(2 * len(verdict.headline), len(verdict.remark)) > 18
        canvas.portrait(LEFT - is_crowded, 18, portrait)


def draw_standings(
    canvas: Canvas, game: Game, fame: list[Fame], notes: list[str], hidden: int
) -> None:
    """`fame` has one for each seat. So many of the top places are `hidden`."""
    totals, names = game.totals, seat_names(game.setup.seats)
    places = [
        _Place(names[seat], totals[seat], fame[seat], seat in game.winners and len(names) > 1)
        for seat in sorted(range(len(names)), key=lambda seat: -totals[seat])
    ]
    if len(places) == 1:
        places.append(_Place("THE COACH'S AVERAGE", game.rules.means.perfect, Fame("", ""), False))
    draw_places = _draw_few if len(places) < 3 else _draw_many
    bottom = _BOTTOM - 12 * len(notes)
    draw_places(canvas, places, bottom, hidden)
    if notes and not hidden:
        canvas.fill(Area.band(bottom + 3, _BOTTOM + 5), canvas.theme.tint)
        ys = canvas.lines(len(notes), bottom + 5, _BOTTOM + 2, 11)
        for y, note in zip(ys, notes, strict=True):
            canvas.centred(y, note)


def _draw_few(canvas: Canvas, places: list[_Place], bottom: int, hidden: int) -> None:
    ys = canvas.lines(len(places), 65 - 4 * (bottom < 150), bottom - 24, 48)
    for y, place in _revealed(canvas, ys, places, hidden):
        canvas.text(LEFT, y, place.name + " ★ WINNER" * place.is_winner)
        canvas.text_before(RIGHT, y, str(place.total))
        _draw_bar(canvas, Area(16, y + 12, 240, y + 20), place, places)
        canvas.text(LEFT, y + 24, place.fame.line, DIM)


def _draw_many(canvas: Canvas, places: list[_Place], bottom: int, hidden: int) -> None:
    canvas.text_before(RIGHT, 60, "HALL OF FAME?", DIM)
    ys = canvas.lines(len(places), 73, bottom - 8, 26)
    for y, place in _revealed(canvas, ys, places, hidden):
        rank = 1 + sum(other.total > place.total for other in places)
        canvas.text(LEFT, y, f"{rank} {place.name}")
        canvas.text_before(_TOTALS_END, y, figure_within(place.total, 14 - len(place.name)))
        _draw_bar(canvas, Area(32, y + 10, _TOTALS_END * 8, y + 14), place, places)
        canvas.text_before(RIGHT, y, place.fame.in_short, DIM)


def _revealed(
    canvas: Canvas, ys: range, places: list[_Place], hidden: int
) -> list[tuple[int, _Place]]:
    """Each with its line. The others get question marks."""
    for y in ys[:hidden]:
        canvas.centred(y, "? ? ?", DIM)
    return list(zip(ys, places, strict=True))[hidden:]


def _draw_bar(canvas: Canvas, track: Area, place: _Place, places: list[_Place]) -> None:
    best = max(1, *(each.total for each in places))
    length = max(place.total * (track.right - track.left) // best, 2)
    colour = Colour.DARK_YELLOW if place.total == best else Colour.LIGHT_BLUE
    canvas.bar(track._replace(right=track.left + length), colour)
