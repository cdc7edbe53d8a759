"""Draws the cartridge's table, from the top down: the dice, the card, the players and the keys."""

from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Region
from ti99roll.dice.screens.drawing.font import large_letters
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import PROMPT_Y, draw_notice, draw_sparks
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, OFFER, THIN, WHITE, Theme
from ti99roll.dice.screens.scene import Celebrating, Cheering, Scene, Sighing, TableActions
from ti99roll.dice.screens.table_view.card import CARD, draw_card
from ti99roll.dice.screens.table_view.players import draw_players
from ti99roll.dice.screens.table_view.tray import draw_tray
from ti99roll.dice.screens.table_view.triple_card import SHEETS, draw_three_cards
from ti99roll.machine.chips.colours import Colour

_KEYS_Y = PROMPT_Y - 10
_TABLE = Region.band(0, _KEYS_Y - 3)
_CORNER = (4, 2, 1, 1)


def draw_table(canvas: Canvas, scene: Scene, actions: TableActions) -> None:
    has_sheets = scene.game.rules.has_several_cards
    card = SHEETS if has_sheets else CARD
    canvas.tile(_TABLE, canvas.theme.board, corner=_CORNER)
    draw_tray(canvas, scene, actions)
    if isinstance(scene.phase, Celebrating):
        _draw_banner(canvas, scene.phase)
    elif has_sheets:
        draw_three_cards(canvas, scene, actions)
    else:
        draw_card(canvas, scene, actions)
    foot = _TABLE._replace(top=card.bottom)
    if has_sheets:
        foot = _draw_foot(canvas, foot, GOLD if scene.hint else canvas.theme.board)
    if remarks := scene.remarks:
        canvas.centred(_TABLE.bottom - 21 + has_sheets, remarks[0])
        canvas.centred(_TABLE.bottom - 11 + has_sheets, remarks[1], THIN)
    else:
        draw_players(canvas, scene.game, foot._replace(left=LEFT * 8, right=RIGHT * 8))
    if scene.headline and not has_sheets:  # whose players leave no room for a band
        draw_notice(canvas, scene.headline, scene.prompt, _colour_of_headline(scene, canvas.theme))
    else:
        centred_keys(canvas, _KEYS_Y, scene.more_keys)
        centred_keys(canvas, PROMPT_Y, scene.prompt)


def _colour_of_headline(scene: Scene, theme: Theme) -> Colour:
    if isinstance(scene.phase, Cheering):
        return OFFER
    if isinstance(scene.phase, Sighing):
        return theme.tint
    if scene.remark:
        return WHITE
    is_good_news = (
        scene.new_leader is not None and not scene.game.setup.seats[scene.new_leader].level
    )
    return GOLD if is_good_news else Colour.LIGHT_RED


def _draw_foot(canvas: Canvas, below: Region, colour: Colour) -> Region:
    """Set off what follows Triple's cards by a strip of felt, and return the room below it."""
    foot = below._replace(top=below.top + 1, bottom=below.bottom + 1)
    canvas.fill(foot, canvas.theme.ground)
    canvas.tile(foot, colour, corner=_CORNER)
    canvas.fill(foot._replace(bottom=foot.top + len(_CORNER)), colour)
    canvas.fill(below._replace(bottom=foot.top), canvas.theme.felt)
    return foot


def _draw_banner(canvas: Canvas, banner: Celebrating) -> None:
    x, y = CARD.middle
    canvas.fill(CARD, BLACK)
    for top in (CARD.top, CARD.bottom - 10):
        canvas.colour_bars(Region.band(top, top + 10))
    canvas.picture(x - 8 * len(banner.words), y - 7, large_letters(banner.words), GOLD)
    draw_sparks(canvas, CARD._replace(top=CARD.top + 10, bottom=CARD.bottom - 10), banner.age)
