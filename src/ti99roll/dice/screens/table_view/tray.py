"""Draws the top of the table: five dice, each over its key, and the cup."""

from functools import partial

from ti99roll.dice.screens.drawing.canvas import DIE_WIDTH, LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.parts import draw_sparks
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, OFFER, RED, SAVED, THIN, WHITE
from ti99roll.dice.screens.scene import (
    Celebrating,
    Cheering,
    Greeting,
    Scene,
    Sighing,
    TableActions,
)
from ti99roll.dice.screens.table_view.tumble import HEADROOM, tumbling_cube
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import pictures

_TOP_LINE_Y, _FELT_Y = 2, 11
_DIE_Y, _DIE_Y_OVER_HEADINGS = 18, 15  # Triple's sheet is the taller by its headings
_LIFT, _HIGHEST_DIE_Y = 3, 13
_KEY_DROP = 35  # from the top of a die to the letters of its key
_GREETING_X, _CUP_X = 108, 208
# The line on which each colour of the cup begins: its lip, body, band and foot.
_CUP_BANDS = ((0, GOLD), (7, RED), (24, GOLD), (25, Colour.DARK_RED))
_HOPS = (1, 3, 4, 4, 3, 1, *[0] * 8)  # the lines by which dice jump when they are cheered


def draw_tray(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    y = _DIE_Y_OVER_HEADINGS if scene.game.rules.has_several_cards else _DIE_Y
    felt = BLACK if isinstance(scene.phase, Cheering) else canvas.theme.felt  # for dice to light up
    canvas.fill(Region.band(_FELT_Y, y + _KEY_DROP + 11), felt)
    _draw_top_line(canvas, scene)
    cup_y = max(y - 4, _HIGHEST_DIE_Y)
    if scene.portrait:
        _draw_rival(canvas, scene, cup_y)
    else:
        _draw_cup(canvas, scene, cup_y)
    cup = Region(_CUP_X - 8, cup_y, RIGHT * 8, cup_y + 47)
    canvas.hotspots.append(Hotspot(cup, actions.touch_roll, is_home=True))
    if isinstance(scene.phase, Greeting):
        canvas.large_text(_GREETING_X, y + 5, scene.name)
        canvas.text(_GREETING_X // 8 - 3, y + 26, "TO PLAY")
        return
    for place, x in enumerate(canvas.die_places):
        if scene.game.dice:
            _draw_die(canvas, scene, place, x, y)
            area = Region(x, _HIGHEST_DIE_Y, x + DIE_WIDTH, y + _KEY_DROP + 9)
            canvas.hotspots.append(Hotspot(area, partial(actions.touch_die, place), repeats=True))
        else:
            canvas.picture(x, y, pictures("dice.txt")["outline"], WHITE)
        _draw_key(canvas, scene, place, x, y + _KEY_DROP)
    if isinstance(scene.phase, Cheering) and scene.phase.sparks_age is not None:
        draw_sparks(canvas, Region.band(0, y + _KEY_DROP + 11), scene.phase.sparks_age)


def _draw_top_line(canvas: Canvas, scene: Scene) -> None:
    status, mark = scene.controls.status(scene.game), scene.controls.mark_over_held
    canvas.text(LEFT, _TOP_LINE_Y, status)
    end = LEFT + len(status)
    for place in sorted(scene.game.held) if mark else ():
        canvas.text(_middle(canvas.die_places[place]) - 0.5, _TOP_LINE_Y, mark)
        end = int(_middle(canvas.die_places[place])) + 2
    canvas.text_before(RIGHT, _TOP_LINE_Y, scene.turn_words(RIGHT - end - 1))


def _middle(x: int) -> float:
    """Return the column in the middle of a die that begins at `x`."""
    return (x + DIE_WIDTH // 2) / 8


def _draw_die(canvas: Canvas, scene: Scene, place: int, x: int, y: int) -> None:
    die = scene.game.dice[place]
    if steps_left := scene.steps_in_the_air(place):
        cube = tumbling_cube(die.face, place, steps_left)
        canvas.picture(x + (DIE_WIDTH - cube.shape[1]) // 2, y - HEADROOM, cube, WHITE)
    elif scene.is_lit(place):
        canvas.die(x, _HIGHEST_DIE_Y, die, OFFER)
    elif isinstance(scene.phase, Sighing):
        canvas.die(x, y, die, Colour.GREY)
    elif place in scene.game.held:
        canvas.die(x, max(y - _LIFT, _HIGHEST_DIE_Y), die, SAVED)
    elif isinstance(scene.phase, Celebrating) and not scene.scoring:
        hop = _HOPS[(scene.phase.age - 2 * place) % len(_HOPS)]
        canvas.die(x, max(y - hop, _HIGHEST_DIE_Y), die, WHITE)
    else:
        canvas.die(x, y, die, WHITE)


def _draw_key(canvas: Canvas, scene: Scene, place: int, x: int, y: int) -> None:
    label = scene.key_label(place)
    if isinstance(scene.phase, Cheering):  # the die itself lights up, and needs no star
        label = label.removeprefix("★")
    column = _middle(x) - len(label) / 2
    cap = Region(x, y - 2, x + DIE_WIDTH, y + 9).widened(-4 if len(label) == 1 else 0)
    if len(label) > 2:  # it would share a cell with the cap's edge
        column = round(column)
        cap = Region.of_line(column, y, len(label)).widened(3)
    # So wide a cap may share a cell with the next, which has no room for a third colour.
    if place in scene.game.held or ("★" in label and len(label) <= 2):
        canvas.tile(cap, SAVED if place in scene.game.held else WHITE)
    canvas.text(column, y, label)


def _draw_rival(canvas: Canvas, scene: Scene, y: int) -> None:
    """Draw a computer's portrait in the cup's place."""
    canvas.portrait(_CUP_X // 8, y + 1, scene.portrait)
    if scene.rolls_made:
        canvas.text_before(RIGHT, y + 38, f"ROLL {scene.rolls_made}", THIN)


def _draw_cup(canvas: Canvas, scene: Scene, y: int) -> None:
    """Draw the cup, which bears the number of rolls that are left."""
    x, shaker = _CUP_X, pictures("dice.txt")["shaker"]
    for top, ink in _CUP_BANDS:
        canvas.picture(x, y + top, shaker[top:], ink)
    for left, ink in ((0, Colour.LIGHT_RED), (24, Colour.DARK_RED)):  # light, and shade
        canvas.picture(x + left, y + 7, shaker[7:24, left : left + 8], ink)
    # Beneath the mouth and the figure the cup must be paper, since they are ink.
    canvas.fill(Region(x + 8, y + 2, x + 24, y + 3), GOLD)
    canvas.fill(Region(x, y + 3, x + 32, y + 6), GOLD)
    canvas.fill(Region(x + 8, y + 7, x + 24, y + 24), RED)
    canvas.picture(x, y + 2, pictures("dice.txt")["mouth"], BLACK)
    count, *words = scene.rolls_left.split()
    canvas.large_text(x + 16, y + 8, count)
    for drop, word in zip((30, 39), words, strict=True):
        canvas.text_before(RIGHT, y + drop, word, THIN)
