"""Draws the table of 1983: the dice, the card as one list with its arrow, and the players."""

import textwrap
from functools import partial

from ti99roll.dice.rules.boxes import FACE_BOXES
from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.setup import MAX_SEATS
from ti99roll.dice.screens.cursor import Pointing
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.keys import centred_keys, key_text
from ti99roll.dice.screens.drawing.parts import PROMPT_Y
from ti99roll.dice.screens.drawing.theme import GOLD, WHITE
from ti99roll.dice.screens.scene import (
    Celebrating,
    Cheering,
    Greeting,
    Scene,
    TableActions,
    box_hotspot,
)
from ti99roll.dice.screens.words import bonus_words, counted, seat_names

_ROW = 8  # dots
_DICE_Y, _KEYS_Y, _CARD_Y, _FOOT_Y = 1 * _ROW, 4 * _ROW, 6 * _ROW, 21 * _ROW
_CARD_END = 18  # the column


def draw_1983_table(
    canvas: Canvas, scene: Scene, actions: TableActions, is_british: bool, loses_arrow: bool
) -> None:
    saved = " ".join(str(place + 1) for place in sorted(scene.game.held))
    status = f"SAVED {saved or 'NONE'}"
    canvas.text(LEFT, 0, status)
    turn = scene.turn_words(SAFE_WIDTH - len(status) - 2, with_name=len(scene.game.sheets) > 1)
    canvas.text_before(RIGHT, 0, turn)
    canvas.rule(_CARD_Y - _ROW)
    # It stands in column 0, which British sets cut off. Their version moved it in on E or X.
    is_moved_in = is_british and scene.cursor.pointing is not Pointing.UNTOUCHED
    _draw_card(canvas, scene, actions, LEFT if is_moved_in else 0)
    canvas.bar(Region(_CARD_END * 8 + 3, _CARD_Y, _CARD_END * 8 + 4, _FOOT_Y), WHITE)
    if remarks := scene.remarks:
        _draw_remarks(canvas, remarks)
    else:
        _draw_players(canvas, scene)
    canvas.rule(_FOOT_Y - _ROW)
    _draw_dice(canvas, scene, actions)
    has_other_news = scene.hint or scene.headline or scene.shows_computer
    if loses_arrow and not (is_moved_in or has_other_news):
        way = "{X} BRINGS IT IN" if is_british else "PRESS {?} TO SEE WHY"
        centred_keys(canvas, _FOOT_Y, f"NO ARROW? {way}")
    else:
        centred_keys(canvas, _FOOT_Y, scene.headline)
    if isinstance(scene.phase, Celebrating):
        canvas.centred(PROMPT_Y, f"★ ★ {scene.phase.words} ★ ★")
    else:
        centred_keys(canvas, PROMPT_Y, scene.prompt)


def _draw_dice(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    button = Region(23 * 8, _DICE_Y, RIGHT * 8, _KEYS_Y + _ROW)
    canvas.hotspots.append(Hotspot(button, actions.touch_roll, is_home=True))
    if isinstance(scene.phase, Greeting):
        canvas.centred(_DICE_Y + _ROW, f"{scene.name} TO PLAY")
        return
    for place, die in enumerate(scene.game.dice):
        column = LEFT + 4 * place
        shown = Die(0) if scene.steps_in_the_air(place) else die
        canvas.die(column, _DICE_Y, shown, GOLD if place in scene.game.held else WHITE)
        is_lit = isinstance(scene.phase, Cheering) and place in scene.phase.places
        canvas.text(column, _KEYS_Y, "★" if is_lit or scene.is_hinted(place) else "")
        canvas.text(column + 1, _KEYS_Y, str(place + 1))
        area = Region(column * 8, _DICE_Y, (column + 3) * 8, _KEYS_Y + _ROW)
        canvas.hotspots.append(Hotspot(area, partial(actions.touch_die, place), repeats=True))
    if not scene.scoring:
        canvas.text_before(RIGHT, _DICE_Y + _ROW, counted(scene.rolls_left, "ROLL"))
        canvas.text_before(RIGHT, _DICE_Y + 2 * _ROW, "LEFT")


def _draw_card(canvas: Canvas, scene: Scene, actions: TableActions, arrow_column: int) -> None:
    """Draw the card. A used box is ticked, and a + marks what the dice would add to an open one."""
    card, bonus_y = scene.card, _CARD_Y + len(FACE_BOXES) * _ROW
    canvas.text(LEFT + 1, bonus_y, f"({bonus_words(scene.game.rules, scene.counted_card)})")
    for number, box in enumerate(scene.game.rules.boxes):
        y, score = _CARD_Y + (number + (not box.face)) * _ROW, Score(box.id)
        offer, width = scene.offer_words(score).strip(), _CARD_END - LEFT - 1
        name = box.name
        figure = str(card.points(box)) if card.uses(box) else offer and f"+{offer}"
        tick = "✓" if card.uses(box) else " "
        canvas.text(LEFT, y, f"{tick}{name}{figure:>{width - len(name)}}")
        if sign := scene.margin_sign(score):
            canvas.text(arrow_column if sign == ">" else LEFT, y, sign)
        area = Region(LEFT * 8, y, _CARD_END * 8, y + _ROW)
        canvas.hotspots.append(box_hotspot(area, score, scene, actions))


def _draw_players(canvas: Canvas, scene: Scene) -> None:
    """Draw each player's whole name, and under it their total."""
    game = scene.game
    for seat, name in enumerate(seat_names(game.setup.seats)):
        y = _CARD_Y + 3 * seat * _ROW
        is_playing = seat == game.player and len(game.sheets) > 1
        canvas.text(_CARD_END + 1, y, f"→{name}" if is_playing else f" {name}")
        canvas.text(_CARD_END + 2, y + _ROW, str(game.totals[seat]))
    if scene.standings:
        caption = textwrap.wrap(scene.standings.captions[-1], RIGHT - _CARD_END - 2)
        totals = [
            f"{name:6}{'...' if total is None else total:>4}"
            for _, name, total in scene.standings.opponents
        ]
        for row, line in enumerate([*totals, "", *caption], start=3):
            canvas.text(_CARD_END + 2, _CARD_Y + row * _ROW, line)
    cards = "{C} CARDS" if len(game.sheets) < MAX_SEATS else ""  # or it would touch the last total
    for row, keys in enumerate((cards, "{?} HELP", "{ESC} LEAVE"), start=-4):
        key_text(canvas, _CARD_END + 2, _FOOT_Y + row * _ROW, keys)


def _draw_remarks(canvas: Canvas, remarks: tuple[str, str]) -> None:
    """Draw a hint or a lesson in short paragraphs beside the card."""
    column, y = _CARD_END + 2, _CARD_Y + _ROW
    for remark in remarks:
        for phrase in remark.replace("KEEP ", "KEEP\n").splitlines():
            for line in textwrap.wrap(phrase, RIGHT - column):
                canvas.text(column, y, line)
                y += _ROW
        y += 2 * _ROW
