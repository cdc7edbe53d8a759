"""Draws the top of the table: five dice, each over its key, the cup, and whoever is playing."""

from functools import partial
from typing import NamedTuple

from ti99roll.dice.rules.dice import DICE
from ti99roll.dice.screens.drawing.canvas import DIE_WIDTH, LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face, rival_face
from ti99roll.dice.screens.drawing.keys import draw_key_cap, key_text
from ti99roll.dice.screens.drawing.parts import draw_sparks
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, OFFER, RAIL, RED, WHITE
from ti99roll.dice.screens.scene import (
    Celebrating,
    Cheering,
    Greeting,
    Scene,
    Sighing,
    TableActions,
    Tumbling,
)
from ti99roll.dice.screens.table_view.tumble import HEADROOM, tumbling_cube
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import painting, pictures


class Lines(NamedTuple):
    """The lines of dots on which the parts of the tray begin."""

    words: int
    felt: int
    dice: int
    keys: int
    bottom: int


_ROOMY = Lines(words=3, felt=15, dice=23, keys=57, bottom=67)
_TIGHT = Lines(words=2, felt=13, dice=18, keys=51, bottom=61)  # three cards need a row of headings
_LIFT = 2  # of a die that is held
_DIE_COLUMNS = range(LEFT, LEFT + 4 * DICE, 4)
_CUP_COLUMN, _FACE_COLUMN, _TOP_LINE_END = 22, 26, 24
_HOPS = (1, 2, 2, 2, 1, *[0] * 9)  # the lines by which dice jump when they are cheered


def tray_lines(scene: Scene) -> Lines:
    return _TIGHT if scene.game.rules.has_several_cards else _ROOMY


def draw_tray(canvas: Canvas, scene: Scene, actions: TableActions, faces: list[str]) -> None:
    _draw_top_line(canvas, scene)
    _draw_portrait(canvas, scene, faces)
    _draw_cup(canvas, scene, actions)
    phase = scene.phase
    if isinstance(phase, Greeting):
        _draw_greeting(canvas, scene)
    else:
        for place in range(DICE):
            _draw_die_and_key(canvas, scene, actions, place)
    if isinstance(phase, Cheering) and phase.sparks_age is not None:
        lines = tray_lines(scene)
        draw_sparks(canvas, Region.band(lines.felt, lines.keys - 2), phase.sparks_age)


def _draw_top_line(canvas: Canvas, scene: Scene) -> None:
    """Mark the held dice as each game's manual does, tell the turn, and offer a way out."""
    held, start, y = sorted(scene.game.held), LEFT, tray_lines(scene).words
    if held and scene.controls.marks_held_dice:
        for place in held:
            canvas.text(_DIE_COLUMNS[place] + 1, y, "H", GOLD)
        start = _DIE_COLUMNS[held[-1]] + 4
    elif held:
        canvas.text(LEFT, y, "SAVED", GOLD)
        for number, place in enumerate(held):
            draw_key_cap(canvas, LEFT + 6 + 2 * number, y, str(place + 1), GOLD)
        start = LEFT + 7 + 2 * len(held)
    if held:
        canvas.text_before(_TOP_LINE_END, y, scene.turn_words(_TOP_LINE_END - start))
    else:
        canvas.text(LEFT, y, scene.turn_words(_TOP_LINE_END - start))
    if scene.hint and scene.hint.options:
        key_text(canvas, RIGHT - 5, y, "{W} WHY")
        return
    for column, name, key, tip in (
        (RIGHT - 5, "?", Key.AID, "CLICK FOR HELP"),
        (RIGHT - 3, "ESC", Key.BACK, "CLICK TO LEAVE THE TABLE"),
    ):
        draw_key_cap(canvas, column, y, name)
        area = Region.of_line(column, y, len(name)).widened(2)
        canvas.hotspots.append(Hotspot(area, key, tip=tip))


def _draw_portrait(canvas: Canvas, scene: Scene, faces: list[str]) -> None:
    """Draw the coach, a rival who is speaking, or the player, behind a corner of the table."""
    face, pose = faces[scene.game.player], Pose[scene.mood.upper()]
    if scene.hint or scene.lesson:
        face, pose = COACH, Pose.CALM
    elif scene.remark and (scene.shows_computer or scene.scoring):
        face, pose = rival_face(scene.remark.level), Pose[scene.remark.mood.upper()]
    lines = tray_lines(scene)
    corner = Region(_FACE_COLUMN * 8, lines.felt, WIDTH, lines.bottom - 1)
    canvas.fill(corner, BLACK)
    draw_face(canvas, _FACE_COLUMN, corner.bottom - Pose.CALM.value.bottom, face, pose)
    canvas.fill(corner._replace(top=corner.bottom - 1, bottom=corner.bottom + 1), RAIL)
    if not (scene.shows_computer or scene.lesson):
        area = corner._replace(right=RIGHT * 8)
        canvas.hotspots.append(Hotspot(area, Key.PROCD, tip="CLICK FOR A HINT"))


def _draw_cup(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    """Draw the cup, which bears the number of rolls that are left. It shakes as they roll."""
    is_shaken = isinstance(scene.phase, Tumbling) and scene.phase.steps_left % 4 > 1
    lines = tray_lines(scene)
    y = lines.dice - 1 - is_shaken
    canvas.painting(_CUP_COLUMN * 8, y, painting("cup.png"))
    canvas.tall_text(_CUP_COLUMN + 1, y + 11, str(scene.rolls_left))
    if not (scene.is_hinted(DICE - 1) and scene.game.rules.has_several_cards):  # ★F5 needs the room
        if scene.rolls_left:
            canvas.tile(Region.of_line(_CUP_COLUMN - 1, lines.keys, 5), RED, (2, 1))
        canvas.text(_CUP_COLUMN - 0.5, lines.keys, "ROLL" if scene.rolls_left else "LEFT")
    area = Region(_CUP_COLUMN * 8 - 4, lines.dice - 1, _FACE_COLUMN * 8 - 4, lines.bottom - 2)
    tip = "CLICK THE CUP TO ROLL" if scene.rolls_left else "NO ROLL IS LEFT. CLICK A BOX"
    canvas.hotspots.append(Hotspot(area, actions.touch_roll, is_home=True, tip=scene.tip(tip)))


def _draw_greeting(canvas: Canvas, scene: Scene) -> None:
    """Call the next player, on a sign in place of the dice."""
    lines = tray_lines(scene)
    sign = Region(12, lines.dice - 1, 164, lines.bottom - 2)
    canvas.tile(sign, RAIL, (2, 1))
    canvas.fill(Region(sign.left + 4, sign.top + 2, sign.right - 4, sign.bottom - 2), BLACK)
    middle, name = sign.middle[0] // 8, scene.name
    if len(name) <= 8:
        canvas.large_text(middle, sign.top + 7, name, GOLD)
    else:
        canvas.tall_text(middle - len(name) // 2, sign.top + 7, name, GOLD)
    canvas.text(middle - 3.5, sign.top + 27, "TO PLAY")


def _draw_die_and_key(canvas: Canvas, scene: Scene, actions: TableActions, place: int) -> None:
    game, column, lines = scene.game, _DIE_COLUMNS[place], tray_lines(scene)
    name, is_held = scene.controls.die_key(game, place), place in game.held
    if game.dice:
        _draw_die(canvas, scene, place, column)
        area = Region(column * 8, lines.dice - _LIFT, column * 8 + DIE_WIDTH, lines.bottom - 1)
        tip = "CLICK TO LET THIS DIE GO" if is_held else "CLICK TO KEEP THIS DIE"
        touch = partial(actions.touch_die, place)
        tip = scene.tip(tip if scene.rolls_left else "NO ROLL IS LEFT. CLICK A BOX")
        canvas.hotspots.append(Hotspot(area, touch, repeats=True, tip=tip))
    else:
        canvas.picture(column * 8, lines.dice, pictures("dice.txt")["outline"], OFFER)
    if scene.is_hinted(place):
        name = f"★{name}"
    colour = GOLD if is_held else WHITE
    draw_key_cap(canvas, column + (1, 0.5, 0)[len(name) - 1], lines.keys, name, colour)


def _draw_die(canvas: Canvas, scene: Scene, place: int, column: int) -> None:
    die, phase, y = scene.game.dice[place], scene.phase, tray_lines(scene).dice
    if steps_left := scene.steps_in_the_air(place):
        cube = tumbling_cube(die.face, place, steps_left)
        canvas.picture(column * 8, y - HEADROOM, cube, WHITE)
    elif isinstance(phase, Cheering) and place in phase.places:
        canvas.die(column, y - _LIFT, die, OFFER)
    elif isinstance(phase, Sighing):
        canvas.die(column, y, die, GREY)
    elif scene.is_hinted(place) and place not in scene.game.held:
        canvas.die(column, y - _LIFT, die)
    elif place in scene.game.held:
        canvas.die(column, y - _LIFT, die, GOLD)
    elif isinstance(phase, Celebrating) and not scene.scoring:
        canvas.die(column, y - _HOPS[(phase.age - 2 * place) % len(_HOPS)], die)
    else:
        canvas.die(column, y, die)
