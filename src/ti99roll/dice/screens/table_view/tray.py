"""Draws what lies at the back of the table: five dice, each over its key, and the cup."""

from functools import partial

from ti99roll.dice.rules.dice import DICE
from ti99roll.dice.screens.drawing.canvas import (
    DIE_HEIGHT,
    DIE_WIDTH,
    LEFT,
    RIGHT,
    Canvas,
    Hotspot,
    Region,
)
from ti99roll.dice.screens.drawing.keys import draw_key_cap, draw_sign_button
from ti99roll.dice.screens.drawing.parts import draw_sparks
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, GREY, OFFER, RAIL, RED, WARNING, WHITE
from ti99roll.dice.screens.scene import Cheering, Greeting, Scene, Sighing, TableActions, Tumbling
from ti99roll.dice.screens.table_view.players import RAIL_Y
from ti99roll.dice.screens.table_view.tumble import HEADROOM, tumbling_cube
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import painting, pictures

_DICE_Y, _KEYS_Y = 51, 85
_DICE_BOTTOM = _DICE_Y + DIE_HEIGHT
_DIE_COLUMNS = range(LEFT, LEFT + 4 * DICE, 4)
_CUP_COLUMN = 24
_CUP_LABEL = Region.of_line(_CUP_COLUMN - 1, _KEYS_Y, 6).widened(4)
_BUTTONS_BY_CUP = ((RIGHT - 1, _DICE_Y + 4), (RIGHT - 1, _DICE_Y + 19))
_BUTTONS_BY_HEADINGS = ((17, _KEYS_Y + 2), (14, _KEYS_Y + 2))
_HOPS = (1, 2, 2, 2, 1, *[0] * 9)  # the lines by which dice jump when they are cheered
_NO_ROLL_TIP = "NO ROLL IS LEFT. CLICK A BOX"


def draw_tray(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    phase = scene.phase
    if not scene.banner:
        _draw_roller(canvas, scene, actions)
    if isinstance(phase, Greeting):
        _draw_greeting(canvas, scene)
    else:
        for place in range(DICE):
            _draw_die_and_marks(canvas, scene, actions, place)
    if isinstance(phase, Cheering) and phase.sparks_age is not None:
        draw_sparks(canvas, Region.band(RAIL_Y, _DICE_BOTTOM), phase.sparks_age)


def draw_buttons(canvas: Canvas, scene: Scene) -> None:
    """Draw the two buttons with which the mouse and the joystick leave, or ask for help."""
    leave, ask = _BUTTONS_BY_CUP if _has_keys(scene) else _BUTTONS_BY_HEADINGS
    for (column, y), sign, key, tip in (
        (leave, "✗", Key.BACK, "CLICK TO LEAVE THE TABLE"),
        (ask, "?", Key.AID, "CLICK FOR HELP"),
    ):
        if scene.banner:  # whose dancer or bulbs would bring a third colour into the cap's cells
            canvas.fill(Region(column * 8 - 8, y - 4, column * 8 + 16, y + 13), BLACK)
        draw_sign_button(canvas, column, y, sign, key, tip)


def _has_keys(scene: Scene) -> bool:
    """Whether there is a row for keys under the dice. Three cards need it for their headings."""
    return not scene.game.rules.has_several_cards


def _draw_roller(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    """Draw what is clicked to roll, which also tells the rolls left."""
    colour = RED if scene.rolls_left else GREY
    area = (_draw_cup if _has_keys(scene) else _draw_roll_button)(canvas, scene, colour)
    tip = scene.tip("CLICK TO ROLL" if scene.rolls_left else _NO_ROLL_TIP)
    if _has_keys(scene):  # its label is wider than the cup
        canvas.hotspots.append(Hotspot(_CUP_LABEL, actions.touch_roll, mouse_only=True, tip=tip))
    canvas.hotspots.append(Hotspot(area, actions.touch_roll, is_home=True, tip=tip))


def _draw_cup(canvas: Canvas, scene: Scene, colour: Colour) -> Region:
    """Draw the cup, which shakes as the dice roll, over its label. Return the place of both."""
    is_shaken = isinstance(scene.phase, Tumbling) and scene.phase.steps_left % 4 > 1
    canvas.painting(_CUP_COLUMN * 8, _DICE_Y - 1 - is_shaken, painting("cup.png"))
    canvas.tile(_CUP_LABEL, colour, (2, 1))
    canvas.text(_CUP_COLUMN - 1, _KEYS_Y, f"{scene.rolls_left} LEFT")
    return _CUP_LABEL._replace(top=_DICE_Y, right=_BUTTONS_BY_CUP[0][0] * 8 - 8)


def _draw_roll_button(canvas: Canvas, scene: Scene, colour: Colour) -> Region:
    """Draw a button in place of the cup, for which three cards leave no room."""
    button = _CUP_LABEL._replace(top=_DICE_Y + 3, bottom=_DICE_Y + 28)
    canvas.fill(button._replace(top=button.bottom, bottom=button.bottom + 2).widened(-3), BLACK)
    canvas.tile(button, colour, (2, 1))
    canvas.text(_CUP_COLUMN, button.top + 4, "ROLL")
    canvas.text(_CUP_COLUMN - 1, button.top + 14, f"{scene.rolls_left} LEFT")
    return button


def _draw_greeting(canvas: Canvas, scene: Scene) -> None:
    """Call the next player, on a sign in place of the dice."""
    sign = Region(20, _DICE_Y + 1, 172, _KEYS_Y + 8)
    canvas.tile(sign, RAIL, (2, 1))
    canvas.fill(Region(sign.left + 4, sign.top + 2, sign.right - 4, sign.bottom - 2), BLACK)
    middle, name = sign.middle[0] // 8, scene.name
    if len(name) <= 8:
        canvas.large_text(middle, sign.top + 7, name, GOLD)
    else:
        canvas.tall_text(middle - len(name) // 2, sign.top + 7, name, GOLD)
    canvas.text(middle - 3.5, sign.top + 27, "TO PLAY")


def _draw_die_and_marks(canvas: Canvas, scene: Scene, actions: TableActions, place: int) -> None:
    game, column, has_keys = scene.game, _DIE_COLUMNS[place], _has_keys(scene)
    is_held, y = place in game.held, _DICE_Y if has_keys else _DICE_Y + 1
    if game.dice:
        _draw_die(canvas, scene, place, column, y)
        bottom = _KEYS_Y + 10 if has_keys else y + DIE_HEIGHT
        area = Region(column * 8, y, column * 8 + DIE_WIDTH, bottom)
        tip = "CLICK TO LET THIS DIE GO" if is_held else "CLICK TO KEEP THIS DIE"
        touch = partial(actions.touch_die, place)
        tip = scene.tip(tip if scene.rolls_left else _NO_ROLL_TIP)
        canvas.hotspots.append(Hotspot(area, touch, repeats=True, tip=tip))
    else:
        canvas.picture(column * 8, y, pictures("dice.txt")["outline"], OFFER)
    if scene.banner:
        return
    if has_keys:
        draw_key_cap(canvas, column + 1, _KEYS_Y, str(place + 1), GOLD if is_held else WHITE)
    _draw_tag(canvas, scene, place, column)


def _draw_tag(canvas: Canvas, scene: Scene, place: int, column: int) -> None:
    """Hang a tag on the rail over a die: the calculator's H on a padlock, or a hint's sign."""
    is_held, y = place in scene.game.held, RAIL_Y - 1
    h = "H" if is_held and scene.controls.marks_held_dice else ""
    if scene.is_hinted(place):
        signs, colour = f"{h}★", OFFER
    elif is_held and scene.is_told_to_roll:
        signs, colour = f"{h}✗", WARNING
    elif h:
        signs, colour = h, GOLD
        if not (scene.standing_news or scene.remarks):  # which need its place
            canvas.picture(column * 8 + 6, y - 8, pictures("sprites.txt")["shackle"], WHITE)
    else:
        return
    canvas.tile(Region.of_line(column + 1, y, len(signs)).widened(4), colour)
    canvas.text(column + 1, y, signs)


def _draw_die(canvas: Canvas, scene: Scene, place: int, column: int, y: int) -> None:
    die, phase = scene.game.dice[place], scene.phase
    if steps_left := scene.steps_in_the_air(place):
        cube = tumbling_cube(die.face, place, steps_left)
        canvas.picture(column * 8, y - HEADROOM, cube, WHITE)
    elif isinstance(phase, Cheering) and place in phase.places:
        canvas.die(column, y, die, GOLD)
    elif isinstance(phase, Sighing):
        canvas.die(column, y, die, GREY)
    elif banner := scene.banner:
        canvas.die(column, y - _HOPS[(banner.age - 2 * place) % len(_HOPS)], die, GOLD)
    elif place in scene.game.held:
        canvas.die(column, y, die, GOLD)
    else:
        canvas.die(column, y, die)
