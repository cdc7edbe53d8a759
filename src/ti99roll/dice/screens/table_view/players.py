"""Draws everyone's name and total, between the card and the foot of the table."""

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.setup import LEVELS
from ti99roll.dice.screens.drawing.canvas import (
    LEFT,
    PITCH,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    Hotspot,
    Region,
    centred_column,
)
from ti99roll.dice.screens.drawing.theme import BLACK, HEAVY, THIN, WHITE
from ti99roll.dice.screens.words import seat_names
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

# Each with the colours of its fur, and of its muzzle or hat.
_MASCOTS = (
    ("bear", Colour.LIGHT_YELLOW, WHITE),
    ("frog", Colour.LIGHT_GREEN, WHITE),
    ("fox", Colour.MEDIUM_RED, Colour.LIGHT_YELLOW),
    ("panda", WHITE, WHITE),
)
# The rivals, by level, in the colours of their portraits.
_RIVALS = (
    ("bitsy", Colour.LIGHT_RED, Colour.MAGENTA),
    ("chip", Colour.GREY, Colour.GREY),
    ("tex", WHITE, Colour.DARK_YELLOW),
    ("ace", Colour.CYAN, Colour.DARK_YELLOW),
)
_MASCOT_WIDTH, _HEIGHT_WITH_MASCOTS = 2, 27  # columns, and lines
_GAP = 2  # columns, between two players on one line


def draw_players(canvas: Canvas, game: Game, area: Region) -> None:
    """Draw the players as tabs with mascots, as plain tabs or in a grid, as their names allow."""
    names, totals = seat_names(game.setup.seats), [f"{total}" for total in game.totals]
    # The manner is chosen for the totals to come, so that it does not change in mid-game.
    digits = max(4 if game.rules.has_several_cards else 3, *map(len, totals))
    is_tall = area.bottom - area.top >= _HEIGHT_WITH_MASCOTS
    if is_tall and _fit_side_by_side(names, _MASCOT_WIDTH + digits):
        feet = [_MASCOT_WIDTH + max(len(total), 2) for total in totals]
        for seat, tab in enumerate(_draw_tabs(canvas, game, feet, area)):
            column = tab.start + (len(tab) - feet[seat]) // 2
            _draw_mascot(canvas, game, seat, column * 8, area.top + 11)
            canvas.text_before(column + feet[seat], area.top + 14, totals[seat])
    elif _fit_side_by_side(names, digits):
        tabs = _draw_tabs(canvas, game, [digits] * len(names), area)
        for tab, total in zip(tabs, totals, strict=True):
            canvas.text(tab.start + (len(tab) - len(total)) / 2, area.bottom - 12, total)
    else:
        _draw_grid(canvas, game, area.bottom - 2 * PITCH + (not is_tall))
    # The joystick's markers keep to the names, since a line has no room for more sprites.
    canvas.hotspots.append(Hotspot(area._replace(bottom=area.top + 9), ord("C")))
    canvas.hotspots.append(Hotspot(area._replace(top=area.top + 9), ord("C"), mouse_only=True))


def _fit_side_by_side(names: list[str], least: int) -> bool:
    return sum(max(len(name), least) + 1 for name in names) - 1 <= SAFE_WIDTH


def _draw_tabs(canvas: Canvas, game: Game, feet: list[int], area: Region) -> list[range]:
    """Draw each name over a foot of so many columns, and return the columns of each tab.

    The tab that is white says whose card is on show.
    """
    names = seat_names(game.setup.seats)
    widths = [max(len(name), foot) for name, foot in zip(names, feet, strict=True)]
    spare = SAFE_WIDTH - sum(widths)
    gap = min(spare // max(len(widths) - 1, 1), max(spare // len(widths), 2))
    column, tabs = centred_column(sum(widths) + gap * (len(widths) - 1)), []
    for seat, (name, width) in enumerate(zip(names, widths, strict=True)):
        is_playing = seat == game.player
        if is_playing:
            tab = Region(column * 8, area.top, (column + width) * 8, area.bottom - 2)
            tab = tab.widened(7 if gap > 1 else 4)
            canvas.tile(tab, WHITE, corner=(3, 1, 1))
            canvas.fill(tab._replace(bottom=tab.top + 3), WHITE)
        style = HEAVY if is_playing else THIN
        canvas.text(column + (width - len(name)) / 2, area.top + 2, name, style)
        tabs.append(range(column, column + width))
        column += width + gap
    return tabs


def _draw_mascot(canvas: Canvas, game: Game, seat: int, x: int, y: int) -> None:
    level = game.setup.seats[seat].level
    name, fur, muzzle = _RIVALS[LEVELS.index(level)] if level else _MASCOTS[seat]
    art = pictures("mascots.txt")
    canvas.picture(x, y, art[name], fur)
    canvas.picture(x, y, art[f"{name}_muzzle"], muzzle)
    canvas.sprite(x, y, art[f"{name}_features"], BLACK)


def _draw_grid(canvas: Canvas, game: Game, top: int) -> None:
    """Draw the players in two columns, which leaves more room for long names."""
    digits = max(3, len(str(max(game.totals))))
    needs = [len(name) + 1 + digits for name in seat_names(game.setup.seats)]
    # The seats run across or down, whichever puts the longest names in one column.
    sides = min(([0, 1, 0, 1], [0, 0, 1, 1]), key=lambda sides: sum(_needs_of_sides(needs, sides)))
    widths = _shared_out(*_needs_of_sides(needs, sides))
    for seat, (total, side) in enumerate(zip(game.totals, sides, strict=False)):
        width, y = widths[side], top + sides[:seat].count(side) * PITCH
        column = RIGHT - width if side else LEFT
        if seat == game.player:
            canvas.plate(column, y, width, WHITE)
        name = seat_names(game.setup.seats, width - 1 - digits)[seat]
        canvas.text(column, y, name, HEAVY if seat == game.player else THIN)
        canvas.text_before(column + width, y, str(total))


def _needs_of_sides(needs: list[int], sides: list[int]) -> list[int]:
    seated = list(zip(needs, sides, strict=False))
    return [max(need for need, side in seated if side == wanted) for wanted in (0, 1)]


def _shared_out(left: int, right: int) -> list[int]:
    """Give two columns equal widths, unless one needs more and the other can spare it."""
    room = SAFE_WIDTH - _GAP
    least, most = sorted((left, room - right))
    width = min(max(room // 2, least), most)
    return [width, room - width]
