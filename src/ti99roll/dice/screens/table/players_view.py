"""Everyone's name and total, under the dice. Any room that is left names the other keys."""

from ti99roll.dice.screens.drawing.canvas import RIGHT, Canvas, Cells, Hotspot
from ti99roll.dice.screens.drawing.font import HIGH, LETTER_LINES, LOW
from ti99roll.dice.screens.drawing.keys import keyed_text
from ti99roll.dice.screens.drawing.lines import Line
from ti99roll.dice.screens.drawing.parts import draw_face
from ti99roll.dice.screens.drawing.theme import BLACK, WHITE
from ti99roll.dice.screens.names import seat_names
from ti99roll.dice.screens.table.layouts import PLAYERS_ROW, SIDE
from ti99roll.dice.screens.table.scene import Scene
from ti99roll.machine.chips.keyboard import Key

_LINES = (Line(14, LOW), Line(16, HIGH), Line(17, LOW), Line(19, HIGH))
_REMINDER_LINES = (Line(18, HIGH), Line(19, LOW), Line(21, HIGH))
_HELP = Cells(RIGHT - 1, 0, 1)
# The most needed come first.
_REMINDERS_ALONE = ("{F7} HELP", "{F6} HINT", "{F8} UNDO")
_REMINDERS_IN_COMPANY = ("{F7} HELP", " {C} CARDS")


def draw_players(canvas: Canvas, scene: Scene) -> None:
    """One or two have their faces. More have a line each, if their names leave room for totals."""
    game, names = scene.game, seat_names(scene.game.setup.seats)
    totals = [str(total) for total in game.totals]
    # Room is kept for the totals to come, so that the list does not change its form in mid-game.
    digits = max(4 if game.rules.has_several_cards else 3, *map(len, totals))
    if len(names) > 2 and max(map(len, names)) + digits < SIDE.width:
        for seat, name in enumerate(names):
            _draw_on_one_line(canvas, scene, seat, name, totals[seat])
        end_row = _LINES[len(names) - 1].row + 1
    else:
        for seat, name in enumerate(names):
            _draw_with_face(canvas, scene, seat, name, totals[seat])
        end_row = PLAYERS_ROW + 2 * len(names)
    everyone = Cells(SIDE.column, PLAYERS_ROW, SIDE.width, end_row - PLAYERS_ROW)
    canvas.hotspots.append(Hotspot(everyone, ord("C")))
    _draw_reminders(canvas, _REMINDERS_ALONE if len(names) == 1 else _REMINDERS_IN_COMPANY, end_row)


def _draw_on_one_line(canvas: Canvas, scene: Scene, seat: int, name: str, total: str) -> None:
    line, colour = _LINES[seat], canvas.theme.seats[seat]
    if seat == scene.game.player:  # a tab of the border, which has the same colour
        canvas.fill_lines(
            SIDE.column, SIDE.width + 1, line.y - 2, line.y + LETTER_LINES + 2, colour
        )
        colour = BLACK
    canvas.label(SIDE.column, line, name, colour)
    canvas.text_before(RIGHT, line.row, total, colour, drop=line.drop)


def _draw_with_face(canvas: Canvas, scene: Scene, seat: int, name: str, total: str) -> None:
    game, row, colour = scene.game, PLAYERS_ROW + 2 * seat, canvas.theme.seats[seat]
    level, is_playing = game.setup.seats[seat].level, seat == game.player
    if is_playing:
        canvas.fill(Cells(SIDE.column, row, SIDE.width + 1, 2), colour)
    ink = BLACK if is_playing else WHITE
    draw_face(canvas, SIDE.column, row * 8, level, BLACK if is_playing else colour)
    canvas.text(SIDE.column + 2, row, name, ink, thin=not is_playing)
    canvas.text(SIDE.column + 2, row + 1, total, ink)
    if level:
        canvas.text_before(RIGHT, row + 1, "CPU", ink, thin=True)


def _draw_reminders(canvas: Canvas, reminders: tuple[str, ...], first_free_row: int) -> None:
    lines = [line for line in _REMINDER_LINES if line.row > first_free_row]
    if len(lines) < 2:  # help then makes do with its sign, in the heading
        reminders = reminders[1:]
        canvas.text(_HELP.column, 0, "?", BLACK, drop=HIGH)
        canvas.hotspots.append(Hotspot(_HELP, Key.AID))
    for (row, drop), reminder in zip(lines, reminders, strict=False):
        keyed_text(canvas, SIDE.column + 2, row, reminder, drop=drop)
