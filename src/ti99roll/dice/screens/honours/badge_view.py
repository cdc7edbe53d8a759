"""The pictures of the badges: on their shelves, and in a rosette when one is won.

`assets/badges.png` has a column for each badge: large, small, and as a shadow. All need black
behind them.
"""

from collections.abc import Collection, Sequence

from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face, jump_height
from ti99roll.dice.screens.drawing.parts import draw_backdrop, draw_heading
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, GREY, OFFER, RAIL, WHITE
from ti99roll.dice.session.honours import BADGES, Badge
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import Painting, painting, pictures

A_SHELF = 6

_LARGE, _SMALL_WIDTH, _SMALL_HEIGHT = 64, 40, 32
_SHELF_TOP, _SHELF_PITCH = 26, 41
_PLAQUE = Region(88, 116, 248, 169)
_SHELF = (RAIL, Colour.LIGHT_RED, *[Colour.DARK_RED] * 3)
_LIT_SHELF = (WHITE, GOLD, GOLD, RAIL, RAIL)
_TWINKLES = ((14, 44), (34, 28), (54, 42), (76, 30), (232, 134), (98, 136))
_TWINKLE_COLOURS = (GOLD, Colour.CYAN, WHITE, Colour.LIGHT_RED, OFFER)


def _large(badge: Badge) -> Painting:
    left = BADGES.index(badge) * _LARGE
    return painting("badges.png")[:_LARGE, left : left + _LARGE]


def _small(badge: Badge, is_won: bool) -> Painting:
    left, top = BADGES.index(badge) * _LARGE, _LARGE if is_won else _LARGE + _SMALL_HEIGHT
    return painting("badges.png")[top : top + _SMALL_HEIGHT, left : left + _SMALL_WIDTH]


def place_on_shelf(canvas: Canvas, number: int) -> Region:
    """Return where a badge stands. A plain edition has its name, in one of two lists."""
    shelf, place = divmod(number, A_SHELF)
    if canvas.is_plain:
        return Region.of_line(LEFT + 1 + 14 * shelf, 32 + 16 * place, 13)
    left, top = 12 + _SMALL_WIDTH * place, _SHELF_TOP + _SHELF_PITCH * shelf
    return Region(left, top, left + _SMALL_HEIGHT, top + _SMALL_HEIGHT)


def draw_shelves(canvas: Canvas, name: str, won: Collection[str], pointer: int) -> None:
    """Draw all the badges, and beneath them the one at the pointer."""
    draw_backdrop(canvas)
    draw_heading(canvas, 5, f"{name}'S BADGES")
    canvas.rule(16)
    for number, badge in enumerate(BADGES):
        place = place_on_shelf(canvas, number)
        if canvas.is_plain:
            sign, tick = ">" if number == pointer else " ", " ✓" if badge.id in won else ""
            canvas.text(place.left // 8 - 1, place.top + 2, sign + badge.id.upper() + tick)
        else:
            _draw_on_shelf(canvas, place, badge, badge.id in won, number == pointer)
    _draw_caption(canvas, BADGES[pointer], BADGES[pointer].id in won)


def _draw_on_shelf(canvas: Canvas, place: Region, badge: Badge, is_won: bool, is_lit: bool) -> None:
    left, right, top = place.left - 4, place.right + 4, place.bottom
    if is_won:
        canvas.painting(left, place.top, _small(badge, is_won))
    else:
        shadow = GREY if canvas.theme.shown(APRON) == BLACK else APRON
        canvas.picture(left, place.top, _small(badge, is_won) > 0, shadow)
    for y, colour in enumerate(_LIT_SHELF if is_lit else _SHELF, start=top + 1):
        canvas.fill(Region(left, y, right, y + 1), colour)
    if is_lit:
        canvas.mark(place)


def _draw_caption(canvas: Canvas, badge: Badge, is_won: bool) -> None:
    words = badge.deed if is_won else badge.task
    if canvas.is_plain:
        canvas.rule(128)
        for y, line in zip((144, 160), _halves(words), strict=True):
            canvas.centred(y, line)
        return
    canvas.painting(LEFT * 8, _PLAQUE.top - 5, _large(badge))
    _draw_plaque(canvas, _PLAQUE, *((GOLD, RAIL) if is_won else (APRON, Colour.LIGHT_BLUE)))
    column = _PLAQUE.left // 8 + 1
    canvas.tall_text(column, _PLAQUE.top + 6, badge.id.upper())
    canvas.text_before(RIGHT, _PLAQUE.top + 10, "✓ WON" if is_won else "NOT YET")
    for number, line in enumerate(_halves(words)):
        canvas.text(column, _PLAQUE.top + 26 + 11 * number, line)


def _draw_plaque(canvas: Canvas, area: Region, face: Colour, edge: Colour) -> None:
    canvas.tile(area, face)
    canvas.fill(Region(area.left, area.bottom - 3, area.right, area.bottom - 1), edge)
    canvas.fill(Region(area.left + 1, area.bottom - 1, area.right - 1, area.bottom), edge)


def _halves(words: str) -> tuple[str, str]:
    """Break words into two lines, as near to their middle as can be."""
    spaces = (place for place, sign in enumerate(words) if sign == " ")
    gap = min(spaces, key=lambda place: abs(2 * place + 1 - len(words)))
    return words[:gap], words[gap + 1 :]


def draw_award(canvas: Canvas, name: str, face: str, badge: Badge, step: int) -> None:
    """Draw a player jumping for joy, beside their new badge."""
    draw_backdrop(canvas)
    draw_heading(canvas, 5, "NEW BADGE!")
    canvas.rule(16)
    canvas.painting(88, 22, painting("rosette.png"))
    canvas.painting(136, 48, _large(badge))
    canvas.painting(8, 120, painting("pedestal.png"))
    draw_face(canvas, LEFT, 58 - jump_height(step), face, Pose.CHEER)
    draw_twinkles(canvas, _TWINKLES, step)
    if canvas.is_plain:
        canvas.centred(72, f"★ {badge.id.upper()} ★")
        canvas.centred(104, name)
        canvas.centred(120, badge.deed)
        return
    _draw_plaque(canvas, Region(120, 116, 216, 139), WHITE, GREY)
    canvas.tall_text(21 - (len(badge.id) + 1) // 2, 119, badge.id.upper())
    if len(words := f"{name} {badge.deed}") <= SAFE_WIDTH:
        canvas.centred(160, words)
    else:
        for y, line in zip((155, 165), _halves(words), strict=True):
            canvas.centred(y, line)


def draw_twinkles(canvas: Canvas, places: Sequence[tuple[int, int]], step: int) -> None:
    """Draw stars that slowly change their colours, each at a time of its own."""
    for number, (x, y) in enumerate(places):
        colour = _TWINKLE_COLOURS[(number + (step + 3 * number) // 8) % len(_TWINKLE_COLOURS)]
        canvas.sprite(x, y, pictures("sprites.txt")["spark"], colour)
