"""Draws the body of the results: the verdict, everyone's score, and what it has earned them."""

from typing import NamedTuple

from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.parts import PAGE_TOP, figure_within
from ti99roll.dice.screens.drawing.theme import DIM, GOLD
from ti99roll.dice.screens.words import Verdict, seat_names
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

_BOTTOM = 163
_TOTALS_END = 19  # the column, when there are many


class FameNote(NamedTuple):
    """Where a score stands in the hall of fame, or why it is not there."""

    line: str
    in_short: str  # under the heading HALL OF FAME?


class Reveal(NamedTuple):
    """How far the announcement of the results has got."""

    hidden: int  # the top places that are not yet shown
    counted: int | None  # while the totals count up, the points that they have reached

    @property
    def is_over(self) -> bool:
        return not self.hidden and self.counted is None


class _Finisher(NamedTuple):
    name: str
    total: int
    fame: FameNote
    is_winner: bool
    share: float  # of the best total
    portrait: str = ""


def draw_results(
    canvas: Canvas,
    game: Game,
    verdict: Verdict,
    fame: list[FameNote],
    portrait: str,
    notes: list[str],
    reveal: Reveal,
) -> None:
    """Draw the results. `fame` has a note for each seat. A rival that won is in the heading."""
    has_rival_won = any(game.setup.seats[seat].level for seat in game.winners)
    canvas.panel(PAGE_TOP, 55, canvas.theme.board)
    if reveal.is_over:
        _draw_heading(canvas, game, verdict, portrait if has_rival_won else "")
    else:
        canvas.large_text(128, 21, "SO CLOSE!" if reveal.hidden else "GAME OVER")
        canvas.centred(
            41, "AND THE WINNER IS..." if reveal.hidden and len(fame) > 1 else "ADDING UP..."
        )
    places = _places(game, fame, "" if has_rival_won else portrait, reveal.counted)
    draw_places = _draw_few if len(places) < 3 else _draw_many
    bottom = _BOTTOM - 12 * len(notes)
    draw_places(canvas, places, bottom, reveal.hidden)
    if notes and reveal.is_over:
        canvas.fill(Region.band(bottom + 3, _BOTTOM + 5), canvas.theme.tint)
        ys = canvas.lines(len(notes), bottom + 5, _BOTTOM + 2, 11)
        for y, note in zip(ys, notes, strict=True):
            canvas.centred(y, note)


def _draw_heading(canvas: Canvas, game: Game, verdict: Verdict, portrait: str) -> None:
    canvas.large_text(128, 21, verdict.headline)
    canvas.centred(41, verdict.remark)
    for x in (16, 216) if verdict.is_triumph or len(game.sheets) > 1 else ():
        canvas.picture(x, 19, pictures("sprites.txt")["cup"], GOLD)
    if portrait:
        canvas.fill(Region(16, 19, 48, 51), canvas.theme.board)
        is_crowded = max(2 * len(verdict.headline), len(verdict.remark)) > 18
        canvas.portrait(LEFT - is_crowded, 18, portrait)


def _places(
    game: Game, fame: list[FameNote], portrait: str, counted: int | None
) -> list[_Finisher]:
    """List the finishers, the best first. A lone player has the coach for company."""
    seats, no_fame = game.setup.seats, FameNote("", "")
    places = [
        _Finisher(
            name,
            total,
            fame[seat],
            seat in game.winners and len(seats) > 1,
            0,
            portrait if seats[seat].level else "",
        )
        for seat, (name, total) in enumerate(zip(seat_names(seats), game.totals, strict=True))
    ]
    places.sort(key=lambda place: -place.total)
    if len(places) == 1:
        places.append(_Finisher("THE COACH'S AVERAGE", game.rules.means.perfect, no_fame, False, 0))
    best = max(1, *(place.total for place in places))
    if counted is not None:
        places = [
            each._replace(total=min(each.total, counted), fame=no_fame, is_winner=False)
            for each in places
        ]
    return [place._replace(share=place.total / best) for place in places]


def _draw_few(canvas: Canvas, places: list[_Finisher], bottom: int, hidden: int) -> None:
    ys = canvas.lines(len(places), 61 if bottom < 150 else 65, bottom - 28, 48)
    end = RIGHT - 5 if any(place.portrait for place in places) else RIGHT
    for y, place in _revealed(canvas, ys, places, hidden):
        canvas.text(LEFT, y, f"{place.name} ★ WINNER" if place.is_winner else place.name)
        canvas.text_before(end, y, str(place.total))
        _draw_bar(canvas, Region(16, y + 12, end * 8, y + 20), place)
        canvas.text(LEFT, y + 24, place.fame.line, DIM)
        if place.portrait:
            canvas.portrait(RIGHT - 4, y - 2, place.portrait)


def _draw_many(canvas: Canvas, places: list[_Finisher], bottom: int, hidden: int) -> None:
    canvas.text_before(RIGHT, 60, "HALL OF FAME?", DIM)
    ys = canvas.lines(len(places), 73, bottom - 8, 26)
    for y, place in _revealed(canvas, ys, places, hidden):
        rank = 1 + sum(other.total > place.total for other in places)
        canvas.text(LEFT, y, f"{rank} {place.name}")
        canvas.text_before(_TOTALS_END, y, figure_within(place.total, 14 - len(place.name)))
        _draw_bar(canvas, Region(32, y + 10, _TOTALS_END * 8, y + 14), place)
        canvas.text_before(RIGHT, y, place.fame.in_short, DIM)


def _revealed(
    canvas: Canvas, ys: range, places: list[_Finisher], hidden: int
) -> list[tuple[int, _Finisher]]:
    """Draw question marks for the hidden places, and return the rest, each with its line."""
    for y in ys[:hidden]:
        canvas.centred(y, "? ? ?", DIM)
    return list(zip(ys, places, strict=True))[hidden:]


def _draw_bar(canvas: Canvas, track: Region, place: _Finisher) -> None:
    length = max(int(place.share * (track.right - track.left)), 2)
    colour = Colour.DARK_YELLOW if place.share == 1 else Colour.LIGHT_BLUE
    canvas.bar(track._replace(right=track.left + length), colour)
