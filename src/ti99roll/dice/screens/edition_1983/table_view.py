"""The table: the saved numbers and the dice above the pad, the arrow in its margin."""

from functools import partial

from ti99roll.dice.rules.dice import DICE, ROLLS
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Cells, Hotspot
from ti99roll.dice.screens.drawing.parts import PROMPT_ROW
from ti99roll.dice.screens.edition_1983.characters import DIE_CELLS, Style, die_codes
from ti99roll.dice.screens.edition_1983.pad import (
    BOX_ROWS,
    NAMES_ROW,
    TOTAL_ROW,
    column_end,
    draw_pad,
    paper_end,
)
from ti99roll.dice.screens.edition_1983.page import Page
from ti99roll.dice.screens.edition_1983.pages import between_stars
from ti99roll.dice.screens.table.scene import Scene, Touches, box_hotspot
from ti99roll.machine.chips.keyboard import Key

_DICE_ROW, _SIDE = 1, 22
_KEYS = ("{1-5} SAVE", "{0} CLEAR", "{E} UP", "{X} DOWN", "{F6} HINT", "{F8} UNDO", "{F9} BACK")


def draw_table(page: Page, scene: Scene, touches: Touches, is_repaired: bool) -> None:
    game = scene.game
    page.text(LEFT, 0, scene.layout.controls.status(game))
    page.text_before(RIGHT, 0, scene.name)
    draw_pad(page, game)
    _draw_way_to_arrow(page, scene, is_repaired)
    if len(game.sheets) == 1:  # the pad is narrow, which leaves room for the keys
        for number, line in enumerate(_KEYS):
            page.keys(paper_end(game) + 2, NAMES_ROW + 1 + 2 * number, line)
    if scene.greets:
        page.centred(_DICE_ROW + 1, f"{scene.name} TO PLAY")
    else:
        _draw_dice(page, scene, touches)
        _draw_offers(page, scene, touches)
        _draw_arrow(page, scene, is_repaired)
    _draw_roll_button(page, scene, touches)
    _draw_prompts(page, scene)


def _draw_dice(page: Page, scene: Scene, touches: Touches) -> None:
    game = scene.game
    for number, die in enumerate(game.dice):
        cells = Cells(LEFT + number * (DIE_CELLS + 1), _DICE_ROW, DIE_CELLS, DIE_CELLS + 1)
        is_held = number in game.held
        is_rolling = not is_held and scene.tumble > 2 * (DICE - 1 - number)  # they stop in turn
        style = Style.OFFER if is_held or (scene.banner and not scene.next_turn) else Style.PAPER
        for place, code in enumerate(die_codes(0 if is_rolling else die.face, style)):
            page.put(cells.column + place % DIE_CELLS, cells.row + place // DIE_CELLS, code)
        label_row = cells.bottom - 1
        page.text(cells.column + 1, label_row, str(number + 1))
        if scene.hint and number in scene.hint.dice_to_keep(game):
            page.text(cells.column + 2, label_row, "★")
        page.hotspots.append(Hotspot(cells, partial(touches.touch_die, number), repeats=True))


def _draw_roll_button(page: Page, scene: Scene, touches: Touches) -> None:
    game, button = scene.game, Cells(_SIDE, _DICE_ROW, RIGHT - _SIDE, 3)
    page.hotspots.append(Hotspot(button, touches.touch_roll, is_home=True))
    if not scene.greets:
        style = Style.PAPER if game.can_roll and not game.seat.level else Style.PLAIN
        lamps = "●" * game.rolls + "○" * (ROLLS - game.rolls)
        page.text(_SIDE, button.row + 1, f" ROLL {game.rolls} ", style)
        page.text(_SIDE + 1, button.row + 2, " ".join(lamps))


def _draw_offers(page: Page, scene: Scene, touches: Touches) -> None:
    offers, end = scene.offers, column_end(scene.game, scene.game.player)
    for box, row in BOX_ROWS.items():
        score = Score(box.id)
        if offers.get(box.id) or (box.id in offers and box.id == scene.cursor.box):
            page.text_before(end, row, f"{offers[box.id]:2}", Style.OFFER)
        if scene.hint and scene.hint.best == score:
            page.text_before(end, row, f"★{offers[box.id]:2}", Style.OFFER)
        cells = Cells(LEFT, row, min(paper_end(scene.game) - LEFT, SAFE_WIDTH))
        page.hotspots.append(box_hotspot(cells, score, touches, box.id in offers))


def _draw_arrow(page: Page, scene: Scene, is_repaired: bool) -> None:
    """It stands in column 0, which British sets cut off. Their version moved it in on E or X."""
    if scene.cursor.box:
        row = BOX_ROWS[scene.game.rules.box(scene.cursor.box)]
        if is_repaired and scene.pointer_has_moved:
            page.text(LEFT, row, ">", Style.PAPER)
        else:
            page.text(0, row, ">")


def _draw_way_to_arrow(page: Page, scene: Scene, is_repaired: bool) -> None:
    """It is there on every set, for the program cannot tell what the set hides."""
    words, key = "NO ARROW? F7", int(Key.AID)
    if is_repaired:
        words, key = ("F7 HELP", key) if scene.pointer_has_moved else ("NO ARROW? X", ord("X"))
    page.text(LEFT, NAMES_ROW, words)
    page.hotspots.append(Hotspot(Cells(LEFT, NAMES_ROW, len(words)), key))


def _draw_prompts(page: Page, scene: Scene) -> None:
    if scene.hint:
        words = f"EXPECT {scene.hint.final_score:.0f}"
        if (price := scene.price) and not price.is_nothing:
            words += f". {price.key} LOSES {price.points:.1f}"
        page.clear_rows(TOTAL_ROW + 1, PROMPT_ROW)
        page.centred(TOTAL_ROW + 1, words)
        page.keys(_SIDE + 1, _DICE_ROW + 3, "{W} WHY")
    prompt = between_stars(scene.prompt, scene.banner_age) if scene.banner else scene.prompt
    page.centred(PROMPT_ROW, prompt)
