"""Draws the cartridge's table, from the top down: the dice, the card, the players and the keys."""

from ti99roll.dice.screens.drawing.canvas import LEFT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.parts import (
    draw_bubble,
    draw_felt,
    draw_prompt,
    draw_room,
    draw_sparks,
    figure_within,
)
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, RAIL
from ti99roll.dice.screens.scene import Celebrating, Scene, TableActions
from ti99roll.dice.screens.table_view.card import CARD, draw_card
from ti99roll.dice.screens.table_view.tray import FELT_TOP, draw_tray
from ti99roll.dice.screens.table_view.triple_card import draw_three_cards
from ti99roll.dice.screens.words import seat_names

_APRON_TOP = 153
_PLAYERS_Y, _NEWS_Y = _APRON_TOP + 5, _APRON_TOP + 18
_ICON_COLUMNS, _WIDEST_PLAYER = 2, 18


def draw_table(canvas: Canvas, scene: Scene, actions: TableActions, faces: list[str]) -> None:
    """Draw one moment of a game. `faces` has one for each seat."""
    canvas.apron_top = _APRON_TOP
    draw_room(canvas, FELT_TOP)
    draw_felt(canvas, FELT_TOP, _APRON_TOP)
    draw_tray(canvas, scene, actions, faces)
    if isinstance(scene.phase, Celebrating):
        _draw_banner(canvas, scene.phase, faces[scene.game.player])
    elif scene.game.rules.has_several_cards:
        draw_three_cards(canvas, scene, actions)
    else:
        draw_card(canvas, scene, actions)
    if remarks := scene.remarks:
        bubble = Region.band(_APRON_TOP + 2, _NEWS_Y + 7)
        draw_bubble(canvas, bubble, [line for line in remarks if line], bubble.middle)
    else:
        news = scene.headline or scene.status
        _draw_players(canvas, scene, faces)
        canvas.centred(_NEWS_Y, news)
    draw_prompt(canvas, scene.prompt)


def _draw_banner(canvas: Canvas, banner: Celebrating, face: str) -> None:
    """Put the player on a stage over the card, beside what they have won."""
    canvas.tile(CARD, RAIL)
    stage = Region(CARD.left + 4, CARD.top + 2, CARD.right - 4, CARD.bottom - 2)
    canvas.fill(stage, BLACK)
    hop = (0, 2, 4, 5, 5, 4, 2, *[0] * 5)[banner.age % 12]
    draw_face(canvas, LEFT, stage.bottom - 72 - hop, face, Pose.CHEER)
    words = banner.words.split()
    for number, word in enumerate(words):
        canvas.large_text(20, stage.middle[1] - 10 * len(words) + 20 * number + 3, word, GOLD)
    draw_sparks(canvas, stage, banner.age)


def _draw_players(canvas: Canvas, scene: Scene, faces: list[str]) -> None:
    """Draw each player's face and total, and their name if all have room. Gold is whose turn."""
    game = scene.game
    width = min(SAFE_WIDTH // len(faces), _WIDEST_PLAYER)
    room = width - _ICON_COLUMNS - 1
    digits = max(4 if game.rules.has_several_cards else 3, len(str(max(game.totals))))
    has_names = room - digits > 5
    names = seat_names(game.setup.seats, room - digits - 1) if has_names else [""] * len(faces)
    first = LEFT + (SAFE_WIDTH - width * len(faces)) // 2
    for seat, face in enumerate(faces):
        words = f"{names[seat]} {figure_within(game.totals[seat], room)}".strip()
        columns = _ICON_COLUMNS + max(len(words), 3) + 1
        column = first + seat * width + (width - columns) // 2
        draw_face(canvas, column, _PLAYERS_Y - 4, face, Pose.ICON)
        plate = Region.of_line(column + _ICON_COLUMNS, _PLAYERS_Y, columns - _ICON_COLUMNS, reach=3)
        canvas.tile(plate, GOLD if seat == game.player else BLACK)
        canvas.text(plate.middle[0] / 8 - len(words) / 2, _PLAYERS_Y, words)
    area = Region.of_line(LEFT, _PLAYERS_Y, SAFE_WIDTH, reach=3)
    canvas.hotspots.append(Hotspot(area, ord("C"), tip="CLICK TO SEE ALL THE CARDS"))
