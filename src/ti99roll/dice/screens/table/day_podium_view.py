"""The picture of a day's podium: up to five finishers abreast, with an arrow over one."""

from ti99roll.dice.screens.drawing.canvas import COLUMNS, LEFT, RIGHT, SAFE_WIDTH, Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_backdrop,
    draw_heading,
    figure_within,
)
from ti99roll.dice.screens.drawing.theme import FELT, GOLD, OFFER, RAIL, WHITE
from ti99roll.dice.screens.table.podium import (
    STANDING_COLUMNS,
    STEPS,
    Ceremony,
    Stand,
    Step,
    draw_confetti,
    draw_figure,
    draw_step,
    overlap,
)
from ti99roll.dice.screens.words import NAME_LENGTH, spell_name
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import pictures

ABREAST = 5

_FLOOR = 154
_MORE = ((LEFT, "←MORE"), (RIGHT - 5, "MORE→"))
_STEPS = {
    **{rank: STEPS[rank]._replace(top=top) for rank, top in enumerate((94, 105, 113, 118), 1)},
    5: Step(121, OFFER, FELT),  # and all below it
}


def draw_days_podium(
    canvas: Canvas, ceremony: Ceremony, pointed: int, has_more: tuple[bool, bool]
) -> list[Region]:
    """Draw the finishers from left to right with an arrow over one, and return their places.

    `has_more` tells whether there are others out of view, to the left and to the right.
    """
    if canvas.is_plain:
        return _draw_list(canvas, ceremony, pointed, has_more)
    draw_backdrop(canvas, SET_BOTTOM + 1)
    canvas.fill(Region(0, _FLOOR, WIDTH, _FLOOR + 2), RAIL)
    draw_heading(canvas, 6, ceremony.headline)
    first, stands = (COLUMNS - STANDING_COLUMNS * len(ceremony.finishers)) // 2, []
    for place, finisher in enumerate(ceremony.finishers):
        column = first + STANDING_COLUMNS * place
        step = _STEPS[min(finisher.rank, len(_STEPS))]
        pose = finisher.pose if ceremony.is_announced else Pose.CALM
        stands.append(Stand(finisher, range(column, column + STANDING_COLUMNS), False, pose, step))
    for stand in stands:
        draw_step(canvas, stand, _FLOOR, has_sides=True)
        draw_figure(canvas, stand)
        total = figure_within(ceremony.total_of(stand.finisher), 3) + stand.finisher.footnote
        y = (stand.step.top + _FLOOR) // 2 - (9 if stand.finisher.rank == 1 else 12)
        canvas.large_text(stand.middle, y, figure_within(stand.finisher.rank, 2))
        canvas.text(stand.middle - len(total) / 2, y + 18, total)
    _draw_names(canvas, stands, pointed)
    taken = [stand.figure._replace(bottom=_FLOOR) for stand in stands]
    signs, figure = _draw_more(canvas, stands, has_more), stands[pointed].figure
    if not any(overlap(figure._replace(top=figure.top - 9).widened(-8), sign) for sign in signs):
        _draw_arrow(canvas, figure)
    taken += [*signs, figure._replace(top=0)]
    if ceremony.is_announced and ceremony.has_trophy:
        draw_confetti(canvas, taken, ceremony.confetti_fall)
    return [
        Region(max(left, LEFT * 8), top, min(right, RIGHT * 8), SET_BOTTOM - 2)
        for left, top, right, _ in (stand.figure for stand in stands)
    ]


def _draw_arrow(canvas: Canvas, figure: Region) -> None:
    """Hang the pointer over a figure's head."""
    arrow = pictures("sprites.txt")["arrow_down"]
    x, y = figure.middle[0] - arrow.shape[1] // 2, figure.top - len(arrow) - 2
    canvas.picture(x, y, arrow, GOLD)


def _draw_names(canvas: Canvas, stands: list[Stand], pointed: int) -> None:
    """Write the names under the steps: on one line, or else on two, and as whole as they can be."""
    middles = [stand.middle for stand in stands]
    for lines, width in ((1, NAME_LENGTH), *((2, width) for width in range(NAME_LENGTH, 0, -1))):
        names = [spell_name(stand.finisher.name, width) for stand in stands]
        rows = [_spread(names[line::lines], middles[line::lines]) for line in range(lines)]
        if None not in rows:
            break
    for place, name in enumerate(names):
        column = (rows[place % lines] or [])[place // lines]
        y = _FLOOR + (9 if lines == 1 else 4 + 10 * (place % 2))
        if place == pointed and lines == 1:
            area = Region(int(column * 8), y - 3, int((column + len(name)) * 8), y + 10)
            canvas.tile(area.widened(4), GOLD)
        canvas.text(column, y, name, GOLD if place == pointed else WHITE)


def _spread(names: list[str], middles: list[int]) -> list[float] | None:
    """Return a column for each name of one line, if each can stay near its middle and apart."""
    wanted = [
        min(max(middle - len(name) / 2, LEFT), RIGHT - len(name))
        for name, middle in zip(names, middles, strict=True)
    ]
    columns = list(wanted)
    for at in range(1, len(names) - 1):  # the two at the ends can give no way outward
        columns[at] = max(columns[at], columns[at - 1] + len(names[at - 1]) + 1)
    for at in reversed(range(len(names) - 1)):
        columns[at] = min(columns[at], columns[at + 1] - len(names[at]) - 1)
    is_near = all(abs(column - wish) <= 1 for column, wish in zip(columns, wanted, strict=True))
    return columns if is_near and min(columns) >= LEFT else None


def _draw_more(canvas: Canvas, stands: list[Stand], has_more: tuple[bool, bool]) -> list[Region]:
    """Say on which sides others stand out of view, and return the places that this takes."""
    taken = []
    for (column, words), stand, is_so in zip(_MORE, (stands[0], stands[-1]), has_more, strict=True):
        if is_so:
            y = min(stand.figure.top - 9, 28)
            canvas.text(column, y, words)
            taken.append(Region.of_line(column, y, len(words)).widened(2))
    return taken


def _draw_list(
    canvas: Canvas, ceremony: Ceremony, pointed: int, has_more: tuple[bool, bool]
) -> list[Region]:
    """Give a day's places as a BASIC program would."""
    canvas.centred(8, ceremony.headline)
    canvas.rule(24)
    areas = []
    for place, finisher in enumerate(ceremony.finishers):
        y = 56 + 16 * place
        canvas.text(
            LEFT + 3, y, f"{'>' if place == pointed else ' '}{finisher.rank:2} {finisher.name}"
        )
        canvas.text_before(RIGHT - 4, y, f"{finisher.footnote}{ceremony.total_of(finisher)}")
        areas.append(Region.of_line(LEFT + 3, y, SAFE_WIDTH - 7))
    for (column, words), is_so in zip(_MORE, has_more, strict=True):
        canvas.text(column, 32, words if is_so else "")
    canvas.rule(144)
    return areas
