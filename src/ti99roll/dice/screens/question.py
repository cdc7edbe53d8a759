"""A question that stands over any screen. `Host.ask` asks it, and `Inputs` answers."""

from collections.abc import Callable
from typing import NamedTuple

from ti99roll.dice.rules.moves import Move
from ti99roll.dice.screens.drawing.canvas import Canvas, Region
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.parts import (
    DIALOG_TOP,
    SET_BOTTOM,
    clear_foot,
    draw_dialog,
    draw_prompt,
)
from ti99roll.dice.screens.drawing.theme import WARNING

_BAND_HEIGHT = 15


class Question(NamedTuple):
    """Asks a person to confirm an action. Y says yes, and N or BACK says no.

    With `buttons`, the screen stands still until one of them is chosen. Without them play goes on:
    the key or move that raised the question says yes if it is repeated, and any other says no.
    """

    words: str
    detail: str
    on_yes: Callable[[], None]
    buttons: tuple[str, str] | None = None  # what Y and N will do
    raised_by: int | Move | None = None


def draw_question(canvas: Canvas, question: Question) -> None:
    if not question.buttons:
        if top := canvas.question_top:
            foot = SET_BOTTOM + 2
            canvas.cover(top, top + _BAND_HEIGHT)
        else:
            top = foot = SET_BOTTOM - _BAND_HEIGHT
        canvas.hotspots = [spot for spot in canvas.hotspots if spot.area.top < foot]
        clear_foot(canvas, foot)
        canvas.fill(Region.band(top, top + _BAND_HEIGHT), WARNING)
        canvas.centred(top + 4, question.words)
        draw_prompt(canvas, question.detail)
        return
    draw_dialog(canvas, question.words)
    canvas.centred(DIALOG_TOP + 44, question.detail)
    yes, no = question.buttons
    centred_keys(canvas, DIALOG_TOP + 65, f"{{Y}} {yes}    {{N}} {no}")
    canvas.hotspots[-1] = canvas.hotspots[-1]._replace(is_home=True)
    clear_foot(canvas, SET_BOTTOM + 1)  # the screen's own keys do nothing for now
