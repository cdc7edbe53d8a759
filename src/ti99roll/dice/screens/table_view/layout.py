"""Draws the cartridge's table, from the top down: the dice, the card, the players and the keys."""

import numpy as np

from ti99roll.dice.screens.drawing.canvas import LEFT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.parts import (
    draw_bubble,
    draw_felt,
    draw_prompt,
    draw_room,
    figure_within,
)
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, RED
from ti99roll.dice.screens.scene import Celebrating, Scene, Scoring, TableActions
from ti99roll.dice.screens.table_view.card import draw_card
from ti99roll.dice.screens.table_view.tray import draw_tray, tray_lines
from ti99roll.dice.screens.table_view.triple_card import draw_three_cards
from ti99roll.dice.screens.words import seat_names
from ti99roll.system.assets import Bits

_APRON_TOP = 153
_PLAYERS_Y, _NEWS_Y = _APRON_TOP + 6, _APRON_TOP + 18
_ICON_COLUMNS, _WIDEST_PLAYER = 2, 18
_STAGE = Region(8, 70, 248, 149)
_BURST = Region(80, 72, 240, 147)
_RAYS, _RAY_SPEED = 14, 0.2  # no dot changes more than twice a second


def draw_table(canvas: Canvas, scene: Scene, actions: TableActions, faces: list[str]) -> None:
    """Draw one moment of a game. `faces` has one for each seat."""
    canvas.apron_top = _APRON_TOP
    draw_room(canvas, tray_lines(scene).felt)
    draw_felt(canvas, tray_lines(scene).felt, _APRON_TOP)
    draw_tray(canvas, scene, actions, faces)
    phase, face = scene.phase, faces[scene.game.player]
    if isinstance(phase, Celebrating):
        _draw_banner(canvas, face, phase.age, phase.words.split())
    elif isinstance(phase, Scoring) and phase.is_big:
        _draw_banner(canvas, face, phase.age, [f"+{phase.counted}"], phase.box_name)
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


def _draw_banner(canvas: Canvas, face: str, age: int, lines: list[str], note: str = "") -> None:
    """Put the player on a stage over the card, beside a sunburst with what they have won."""
    canvas.tile(_STAGE, BLACK, (3, 1, 1))
    canvas.picture(_BURST.left, _BURST.top, _sunburst(max(6, *map(len, lines)), age), RED)
    hop = (0, 2, 4, 5, 5, 4, 2, *[0] * 5)[age % 12]
    draw_face(canvas, LEFT, _STAGE.bottom - 73 - hop, face, Pose.CHEER)
    x, y = _BURST.middle
    top = y - 9 * len(lines) - (4 if note else -2)
    for number, line in enumerate(lines):
        canvas.large_text(x // 8, top + 18 * number, line, GOLD)
    canvas.text(x // 8 - len(note) / 2, y + 6, note)


def _sunburst(letters: int, age: int) -> Bits:
    """Return slowly turning rays that spread from a clear place for so many large letters."""
    ys, xs = np.indices((_BURST.bottom - _BURST.top, _BURST.right - _BURST.left)) + 0.5
    across, down = xs - xs.mean(), ys - ys.mean()
    is_ray: Bits = np.sin(_RAYS * np.arctan2(down, across / 1.6) - age * _RAY_SPEED) > 0
    is_outside: Bits = (across / (8 * letters + 12)) ** 4 + (down / 24) ** 4 > 1
    return is_ray & is_outside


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
        margin = min(2, width - _ICON_COLUMNS - len(words))  # for the plate's two ends
        column = first + seat * width + (width - _ICON_COLUMNS - len(words) - margin) // 2
        draw_face(canvas, column, _PLAYERS_Y - 4, face, Pose.ICON)
        start = column + _ICON_COLUMNS + margin / 2
        if seat == game.player:
            left = int(start * 8) - 4
            canvas.tile(
                Region(left, _PLAYERS_Y - 3, left + len(words) * 8 + 8, _PLAYERS_Y + 10), GOLD
            )
        canvas.text(start, _PLAYERS_Y, words)
    area = Region.of_line(LEFT, _PLAYERS_Y, SAFE_WIDTH, reach=3)
    canvas.hotspots.append(Hotspot(area, ord("C"), tip="CLICK TO SEE ALL THE CARDS"))
