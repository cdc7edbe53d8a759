"""A question that stands over the foot of any screen. `Host.ask` asks it, and `Inputs` answers."""

from collections.abc import Callable
from typing import NamedTuple

from ti99roll.dice.rules.moves import Move
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.parts import DIALOG_KEYS_Y, draw_dialog, draw_notice, message_top
from ti99roll.dice.screens.drawing.theme import BLACK, THIN, WHITE

_BUTTON_WIDTH = 13  # columns
_DETAIL_Y = 165


class Question(NamedTuple):
    """Something that is done only after a yes. Y says yes, and N or BACK says no.

    With `buttons`, the screen stands still until one of them is chosen. Without them play goes on:
    the key or move that raised the question says yes if it is repeated, and any other says no.
    """

    words: str
    detail: str
    on_yes: Callable[[], None]
    buttons: tuple[str, str] | None = None  # what Y and N will do
    raised_by: int | Move | None = None


def draw_question(canvas: Canvas, question: Question, rules: Rules | None) -> None:
    if not question.buttons:
        top = message_top(2, canvas.hotspots)
        canvas.hotspots = [spot for spot in canvas.hotspots if spot.area.top < top]
        draw_notice(canvas, question.words, question.detail, BLACK)
        return
    draw_dialog(canvas, question.words, rules)
    canvas.centred(_DETAIL_Y, question.detail, THIN)
    columns = (LEFT, RIGHT - _BUTTON_WIDTH)
    for key, label, column in zip("YN", question.buttons, columns, strict=True):
        button = Region.of_line(column, DIALOG_KEYS_Y, _BUTTON_WIDTH).widened(2)
        words = f"{key} {label}"
        canvas.fill(button, WHITE)
        canvas.text(column + (_BUTTON_WIDTH - len(words)) // 2, DIALOG_KEYS_Y, words)
        canvas.hotspots.append(Hotspot(button, ord(key), is_home=key == "N"))
