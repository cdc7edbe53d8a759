"""Draws the room behind the table: whoever is playing, the totals, and what anybody says."""

import textwrap
from typing import NamedTuple

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face, jump_height, rival_face
from ti99roll.dice.screens.drawing.keys import draw_key_cap, key_text
from ti99roll.dice.screens.drawing.parts import draw_bubble, figure_within, fitting
from ti99roll.dice.screens.drawing.theme import GOLD, GREY
from ti99roll.dice.screens.scene import Opponent, Scene
from ti99roll.dice.screens.words import NEWS_WIDTH, seat_names
from ti99roll.machine.chips.keyboard import Key

RAIL_Y = 42  # the back of the table, behind which they sit

_FACE_COLUMN, _DANCER_COLUMN = 24, 22
_TOTALS_HEIGHT = 24
_SPEECH_WIDTH = 20  # letters, in the bubble beside the portrait


class _Lines(NamedTuple):
    """The lines of dots on which the totals and the line of news begin."""

    totals: int
    news: int


_SAVED_ON_TOP = _Lines(totals=15, news=3)  # where the manual has the saved numbers
_CLEAR_OF_RAIL = _Lines(totals=4, news=30)  # or an H on the rail would seem to be a player's


def draw_players(canvas: Canvas, scene: Scene, faces: list[str]) -> None:
    lines = _CLEAR_OF_RAIL if scene.controls.marks_held_dice else _SAVED_ON_TOP
    others = _others(scene, faces)
    if banner := scene.banner:
        _draw_totals(canvas, scene, others, lines.totals, _DANCER_COLUMN - 1)
        # The sign's giant letters are a picture, so its words stand here too.
        canvas.text(LEFT, lines.news, f"{banner.words} {banner.note}", GREY)
        return
    face, pose, words = _speaker(scene, faces)
    draw_face(canvas, _FACE_COLUMN, 0, face, pose)
    if not (scene.shows_computer or scene.lesson):
        area = Region(_FACE_COLUMN * 8, 0, RIGHT * 8, RAIL_Y)
        canvas.hotspots.append(Hotspot(area, Key.PROCD, tip="CLICK FOR A HINT"))
    speech = [line for part in words.splitlines() for line in textwrap.wrap(part, _SPEECH_WIDTH)]
    if speech:
        # Beside a hint, the saved numbers would be taken for the dice that it names.
        has_saved = not scene.hint and _draw_saved(canvas, scene, lines.news) > LEFT
        _draw_speech(canvas, 14 if has_saved else 3 if len(speech) > 2 else 8, speech)
    else:
        has_name = _draw_totals(canvas, scene, others, lines.totals, _FACE_COLUMN - 1)
        _draw_news(canvas, scene, lines.news, has_name)


def draw_dancer(canvas: Canvas, face: str, age: int) -> None:
    """Draw the player, who has leapt onto the table in place of the cup."""
    draw_face(canvas, _DANCER_COLUMN, 17 - jump_height(age), face, Pose.CHEER)


def _speaker(scene: Scene, faces: list[str]) -> tuple[str, Pose, str]:
    """Return who is on show, how they look, and what they say."""
    if remarks := scene.remarks:
        return COACH, Pose.CALM, "\n".join(remarks)
    if remark := scene.remark_in_view:
        return rival_face(remark.level), Pose[remark.mood.upper()], remark.words
    return faces[scene.game.player], Pose[scene.mood.upper()], scene.exclamation


def _draw_speech(canvas: Canvas, top: int, lines: list[str]) -> None:
    """Draw a bubble in place of the totals, no larger than its words need."""
    right = (LEFT + _SPEECH_WIDTH) * 8 + 4
    left = right - 8 * min(max(map(len, lines)) + 2, _SPEECH_WIDTH + 1)
    area = Region(left, top, right, top + 3 + 10 * max(len(lines), 2))
    draw_bubble(canvas, area, lines, (_FACE_COLUMN * 8, 26))


def _draw_saved(canvas: Canvas, scene: Scene, y: int) -> int:
    """Write the saved dice as Roll Five's manual has them, and return the first free column."""
    saved = [] if scene.controls.marks_held_dice else sorted(scene.game.held)
    if not saved:
        return LEFT
    canvas.text(LEFT, y, "SAVED", GOLD)
    for number, place in enumerate(saved):
        draw_key_cap(canvas, LEFT + 6 + 2 * number, y, str(place + 1), GOLD)
    return LEFT + 7 + 2 * len(saved)


def _draw_news(canvas: Canvas, scene: Scene, y: int, has_name: bool) -> None:
    """Write the saved dice, and the news or a caption. With nothing else to say, tell the turn."""
    game, news, end = scene.game, scene.standing_news, LEFT + NEWS_WIDTH
    start = _draw_saved(canvas, scene, y)
    if news:  # beside the saved dice there may be room only for NEED 12
        canvas.text(start, y, fitting(news, news.partition(" TO ")[0], "", width=end - start))
        return
    if scene.standings:
        caption = fitting(*scene.standings.captions, "", width=end - 1 - start)
        canvas.text_before(end - 1, y, caption, GOLD)
        end -= len(caption) + 3
    if not game.held:
        turn = scene.turn_words(end - LEFT, with_name=not (has_name or scene.standings))
        canvas.text(LEFT, y, turn, GREY)
        if not (game.turn or scene.shows_computer) and LEFT + len(turn) + 9 <= end:
            key_text(canvas, end - 7, y, "{?} HELP", GREY)


def _others(scene: Scene, faces: list[str]) -> list[Opponent]:
    """Return the other players, in the order in which they will play."""
    if scene.standings:
        return scene.standings.opponents
    game, names = scene.game, seat_names(scene.game.setup.seats)
    seats = [(game.player + step) % len(faces) for step in range(1, len(faces))]
    return [Opponent(faces[seat], names[seat], game.totals[seat]) for seat in seats]


def _draw_totals(canvas: Canvas, scene: Scene, others: list[Opponent], top: int, end: int) -> bool:
    """Draw the player's total large, beside the others. Tell whether their name had room."""
    total = figure_within(scene.game.totals[scene.game.player], 5)
    is_large = len(total) <= 3 and len(others) <= 3
    if is_large:
        canvas.large_text(end - len(total), top + 9, total, GOLD)
    else:
        canvas.tall_text(end - len(total), top + 9, total, GOLD)
    area = Region(LEFT * 8, top, end * 8, top + _TOTALS_HEIGHT)
    canvas.hotspots.append(Hotspot(area, ord("C"), tip="CLICK TO SEE ALL THE CARDS"))
    room = end - LEFT - max(6 if is_large else len(total), len(scene.name) + 1)
    taken = _draw_others(canvas, others, top, room) if others else _draw_title(canvas, scene, top)
    has_room = taken + len(scene.name) < end
    canvas.text_before(end, top, scene.name if has_room else "")
    return has_room


def _draw_title(canvas: Canvas, scene: Scene, top: int) -> int:
    """Name the game, for a lone player has nobody to put there. Return where the name ends."""
    first, yahtzee, _ = scene.game.rules.name.upper().partition(YAHTZEE.name)
    small = first.strip() if yahtzee else ""
    canvas.text(LEFT, top, small)
    canvas.tall_text(LEFT, top + 9, yahtzee or first, GOLD)
    return LEFT + len(small)


def _draw_others(canvas: Canvas, others: list[Opponent], top: int, room: int) -> int:
    """Draw each face and total, with the names if all fit. Return where their top row ends."""
    most = 5 if len(others) == 1 else 4
    figures = ["..." if each.total is None else figure_within(each.total, most) for each in others]
    longest = max(map(len, figures))
    width = max(room // len(others), longest + 1)
    has_names = max(longest, *(len(each.name) for each in others)) + 3 <= width
    indent = 1 if width * len(others) <= room or longest > 3 else 0
    for place, ((face, name, _), figure) in enumerate(zip(others, figures, strict=True)):
        column = LEFT + place * width
        if has_names:
            draw_face(canvas, column, top + 4, face, Pose.ICON)
            canvas.text(column + 2.5, top + 3, name, GREY)
            canvas.text(column + 2.5, top + 13, figure)
        else:
            draw_face(canvas, column + indent, top, face, Pose.ICON)
            canvas.text(max(column + indent + 1 - len(figure) / 2, column), top + 16, figure)
    return column + (3 + len(name) if has_names else indent + 2)
