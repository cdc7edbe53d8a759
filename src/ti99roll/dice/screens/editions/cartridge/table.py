"""The table, from the top down: the dice, the card, the players and the keys."""

from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, THIN, Area, Canvas
from ti99roll.dice.screens.drawing.font import large_letters
from ti99roll.dice.screens.drawing.key_text import centred_keys
from ti99roll.dice.screens.drawing.parts import PROMPT_Y, draw_notice
from ti99roll.dice.screens.drawing.sparks import draw_sparks
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, OFFER, WHITE, Theme
from ti99roll.dice.screens.editions.cartridge.bitmap import Bitmap
from ti99roll.dice.screens.editions.cartridge.card import CARD, draw_card
from ti99roll.dice.screens.editions.cartridge.players import draw_players
from ti99roll.dice.screens.editions.cartridge.strips import Strips
from ti99roll.dice.screens.editions.cartridge.tray import draw_tray
from ti99roll.dice.screens.editions.cartridge.triple_card import SHEETS, draw_three_cards
from ti99roll.dice.screens.scene.scene import Scene, Touches
from ti99roll.machine.chips.colours import Colour

_KEYS_Y = PROMPT_Y - 10
_TABLE = Area.band(0, _KEYS_Y - 3)
_CORNER = (4, 2, 1, 1)


def draw_table(canvas: Bitmap, scene: Scene, touches: Touches, strips: Strips) -> None:
    game, has_sheets = scene.game, scene.game.rules.has_several_cards
    card = SHEETS if has_sheets else CARD
    if scene.hint:  # its tables cannot be compared with the last one's
        strips = Strips()
    canvas.tile(_TABLE, canvas.theme.board, corner=_CORNER)
    # The tray is told nothing of the pointer, nor the rest of which dice are held.
    unheld = scene._replace(game=game._replace(held=frozenset()))
    strips.draw(canvas, range(card.top), draw_tray, scene.unpointed, touches)
    if scene.banner:
        _draw_banner(canvas, scene)
    elif has_sheets:
        draw_three_cards(canvas, unheld, touches, strips)
    else:
        strips.draw(canvas, range(card.top, card.bottom), draw_card, unheld, touches)
    foot = _TABLE._replace(top=card.bottom)
    if has_sheets:
        foot = _draw_foot(canvas, foot, GOLD if scene.hint else canvas.theme.board)
    if remarks := scene.remarks:
        canvas.centred(_TABLE.bottom - 21 + has_sheets, remarks[0])
        canvas.centred(_TABLE.bottom - 11 + has_sheets, remarks[1], THIN)
    else:
        area = foot._replace(left=LEFT * 8, right=RIGHT * 8)
        strips.draw(canvas, range(area.top, area.bottom), draw_players, unheld.game, area)
    if scene.headline and not has_sheets:  # whose players leave no room for a band
        draw_notice(canvas, scene.headline, scene.prompt, _colour_of_headline(scene, canvas.theme))
    else:
        centred_keys(canvas, _KEYS_Y, scene.more_keys)
        centred_keys(canvas, PROMPT_Y, scene.prompt)


def _colour_of_headline(scene: Scene, theme: Theme) -> Colour:
    if scene.cheer:
        return theme.tint if scene.sighs else OFFER
    if scene.remark:
        return WHITE
    is_good_news = (
        scene.new_leader is not None and not scene.game.setup.seats[scene.new_leader].level
    )
    return GOLD if is_good_news else Colour.LIGHT_RED


def _draw_foot(canvas: Canvas, below: Area, colour: Colour) -> Area:
    """Triple's labels are on the board, so a strip of felt sets off what follows them."""
    foot = below._replace(top=below.top + 1, bottom=below.bottom + 1)
    canvas.fill(foot, canvas.theme.ground)
    canvas.tile(foot, colour, corner=_CORNER)
    canvas.fill(foot._replace(bottom=foot.top + len(_CORNER)), colour)
    canvas.fill(below._replace(bottom=foot.top), canvas.theme.felt)
    return foot


def _draw_banner(canvas: Canvas, scene: Scene) -> None:
    x, y = CARD.middle
    canvas.fill(CARD, BLACK)
    for top in (CARD.top, CARD.bottom - 10):
        canvas.colour_bars(Area.band(top, top + 10))
    canvas.picture(x - 8 * len(scene.banner), y - 7, large_letters(scene.banner), GOLD)
    draw_sparks(canvas, CARD._replace(top=CARD.top + 10, bottom=CARD.bottom - 10), scene.banner_age)
