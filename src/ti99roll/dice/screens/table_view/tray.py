"""Draws the top of the table: five dice, each over its key, the cup, and whoever is playing."""

from functools import partial

from ti99roll.dice.rules.dice import DICE
from ti99roll.dice.screens.drawing.canvas import DIE_WIDTH, LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face, rival_face
from ti99roll.dice.screens.drawing.keys import draw_key_cap, key_text
from ti99roll.dice.screens.drawing.parts import draw_sparks
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, OFFER, RAIL, WHITE
from ti99roll.dice.screens.scene import (
    Celebrating,
    Cheering,
    Greeting,
    Scene,
    Scoring,
    Sighing,
    TableActions,
    Tumbling,
)
from ti99roll.dice.screens.table_view.tumble import HEADROOM, tumbling_cube
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.system.assets import painting, pictures

FELT_TOP = 13
_TOP_LINE_Y, _DIE_Y, _KEY_Y, _BOTTOM = 2, 18, 51, 62
_LIFT = 2  # of a die that is held
_DIE_COLUMNS = range(LEFT, LEFT + 4 * DICE, 4)
_CUP_COLUMN, _FACE_COLUMN, _TOP_LINE_END = 22, 26, 24
_MARQUEE = Region(12, FELT_TOP + 5, 164, _BOTTOM - 2)
_HOPS = (1, 2, 2, 2, 1, *[0] * 9)  # the lines by which dice jump when they are cheered


def draw_tray(canvas: Canvas, scene: Scene, actions: TableActions, faces: list[str]) -> None:
    _draw_top_line(canvas, scene)
    _draw_portrait(canvas, scene, faces)
    _draw_cup(canvas, scene, actions)
    phase = scene.phase
    if isinstance(phase, Greeting):
        _draw_marquee(canvas, scene.name, "TO PLAY")
    elif isinstance(phase, Scoring) and phase.is_big:
        _draw_marquee(canvas, f"+{phase.counted}", phase.box_name)
        if phase.sparks_age is not None:
            draw_sparks(
                canvas, Region.band(0, _BOTTOM)._replace(right=_MARQUEE.right + 8), phase.sparks_age
            )
    else:
        for place in range(DICE):
            _draw_die_and_key(canvas, scene, actions, place)
    if isinstance(phase, Cheering) and phase.sparks_age is not None:
        draw_sparks(canvas, Region.band(0, _BOTTOM), phase.sparks_age)


def _draw_top_line(canvas: Canvas, scene: Scene) -> None:
    """Mark the held dice as each game's manual does, tell the turn, and offer a way out."""
    held, start = sorted(scene.game.held), LEFT
    if held and scene.controls.marks_held_dice:
        for place in held:
            canvas.text(_DIE_COLUMNS[place] + 1, _TOP_LINE_Y, "H", GOLD)
        start = _DIE_COLUMNS[held[-1]] + 4
    elif held:
        canvas.text(LEFT, _TOP_LINE_Y, "SAVED", GOLD)
        for number, place in enumerate(held):
            draw_key_cap(canvas, LEFT + 6 + 2 * number, _TOP_LINE_Y, str(place + 1), GOLD)
        start = LEFT + 7 + 2 * len(held)
    if held:
        canvas.text_before(_TOP_LINE_END, _TOP_LINE_Y, scene.turn_words(_TOP_LINE_END - start))
    else:
        canvas.text(LEFT, _TOP_LINE_Y, scene.turn_words(_TOP_LINE_END - start))
    if scene.hint and scene.hint.options:
        key_text(canvas, RIGHT - 5, _TOP_LINE_Y, "{W} WHY")
        return
    for column, name, key, tip in (
        (RIGHT - 5, "?", Key.AID, "CLICK FOR HELP"),
        (RIGHT - 3, "ESC", Key.BACK, "CLICK TO LEAVE THE TABLE"),
    ):
        draw_key_cap(canvas, column, _TOP_LINE_Y, name)
        area = Region.of_line(column, _TOP_LINE_Y, len(name)).widened(2)
        canvas.hotspots.append(Hotspot(area, key, tip=tip))


def _draw_portrait(canvas: Canvas, scene: Scene, faces: list[str]) -> None:
    """Draw the coach, a rival who is speaking, or the player, behind a corner of the table."""
    face, pose = faces[scene.game.player], Pose[scene.mood.upper()]
    if scene.hint or scene.lesson:
        face, pose = COACH, Pose.CALM
    elif scene.remark and (scene.shows_computer or scene.scoring):
        face, pose = rival_face(scene.remark.level), Pose[scene.remark.mood.upper()]
    corner = Region(_FACE_COLUMN * 8, FELT_TOP, WIDTH, _BOTTOM - 1)
    canvas.fill(corner, BLACK)
    draw_face(canvas, _FACE_COLUMN, corner.top, face, pose)
    canvas.fill(corner._replace(top=corner.bottom - 1, bottom=corner.bottom + 1), RAIL)
    if not (scene.shows_computer or scene.lesson):
        area = corner._replace(right=RIGHT * 8)
        canvas.hotspots.append(Hotspot(area, Key.PROCD, tip="CLICK FOR A HINT"))


def _draw_cup(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    """Draw the cup, which bears the number of rolls that are left. It shakes as they roll."""
    is_shaken = isinstance(scene.phase, Tumbling) and scene.phase.steps_left % 4 > 1
    y = _DIE_Y - 1 - is_shaken
    canvas.painting(_CUP_COLUMN * 8, y, painting("cup.png"))
    canvas.tall_text(_CUP_COLUMN + 1, y + 11, str(scene.rolls_left))
    canvas.text(_CUP_COLUMN - 0.5, _KEY_Y, "LEFT")
    area = Region(_CUP_COLUMN * 8 - 4, _DIE_Y - 1, _FACE_COLUMN * 8 - 4, _BOTTOM - 2)
    tip = "CLICK THE CUP TO ROLL" if scene.rolls_left else "NO ROLL IS LEFT. CLICK A BOX"
    canvas.hotspots.append(Hotspot(area, actions.touch_roll, is_home=True, tip=scene.tip(tip)))


def _draw_marquee(canvas: Canvas, large_words: str, words: str) -> None:
    """Draw a sign in place of the dice."""
    canvas.tile(_MARQUEE, RAIL, (2, 1))
    canvas.fill(
        Region(_MARQUEE.left + 4, _MARQUEE.top + 2, _MARQUEE.right - 4, _MARQUEE.bottom - 2), BLACK
    )
    middle = (_MARQUEE.left + _MARQUEE.right) // 16
    if len(large_words) <= 8:
        canvas.large_text(middle, _MARQUEE.top + 7, large_words, GOLD)
    else:
        canvas.tall_text(middle - len(large_words) // 2, _MARQUEE.top + 7, large_words, GOLD)
    canvas.text(middle - len(words) / 2, _MARQUEE.top + 27, words)


def _draw_die_and_key(canvas: Canvas, scene: Scene, actions: TableActions, place: int) -> None:
    game, column = scene.game, _DIE_COLUMNS[place]
    name, is_held = scene.controls.die_key(game, place), place in game.held
    if game.dice:
        _draw_die(canvas, scene, place, column)
        area = Region(column * 8, _DIE_Y - _LIFT, column * 8 + DIE_WIDTH, _BOTTOM - 1)
        tip = "CLICK TO LET THIS DIE GO" if is_held else "CLICK TO KEEP THIS DIE"
        touch = partial(actions.touch_die, place)
        tip = scene.tip(tip if scene.rolls_left else "NO ROLL IS LEFT. CLICK A BOX")
        canvas.hotspots.append(Hotspot(area, touch, repeats=True, tip=tip))
    else:
        canvas.picture(column * 8, _DIE_Y, pictures("dice.txt")["outline"], OFFER)
    if scene.is_hinted(place):
        name = f"★{name}"
    draw_key_cap(
        canvas, column + (1, 0.5, 0)[len(name) - 1], _KEY_Y, name, GOLD if is_held else WHITE
    )


def _draw_die(canvas: Canvas, scene: Scene, place: int, column: int) -> None:
    die, phase = scene.game.dice[place], scene.phase
    if steps_left := scene.steps_in_the_air(place):
        cube = tumbling_cube(die.face, place, steps_left)
        canvas.picture(column * 8, _DIE_Y - HEADROOM, cube, WHITE)
    elif isinstance(phase, Cheering) and place in phase.places:
        canvas.die(column, _DIE_Y - _LIFT, die, OFFER)
    elif isinstance(phase, Sighing):
        canvas.die(column, _DIE_Y, die, GREY)
    elif place in scene.game.held:
        canvas.die(column, _DIE_Y - _LIFT, die, GOLD)
    elif isinstance(phase, Celebrating) and not scene.scoring:
        canvas.die(column, _DIE_Y - _HOPS[(phase.age - 2 * place) % len(_HOPS)], die)
    else:
        canvas.die(column, _DIE_Y, die)
