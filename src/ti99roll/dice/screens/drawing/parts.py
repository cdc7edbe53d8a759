"""Draws the parts that screens share: backdrops, headings, bubbles, the bottom line, notices."""

import math
from collections.abc import Sequence

from ti99roll.dice.screens.drawing.canvas import (
    COLUMNS,
    LEFT,
    SAFE_WIDTH,
    Canvas,
    Hotspot,
    Region,
    centred_column,
)
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, FELT, GOLD, RAIL, RED, WHITE
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.system.assets import pictures

PROMPT_Y = HEIGHT - 10  # the bottom line, which says what to do now
SET_BOTTOM = PROMPT_Y - 5  # all else on a screen lies above this
_FELT_TOP = 26  # under a page's heading
ROUND = (5, 3, 2, 1, 1)  # the corners of anything large
MOST_MESSAGE_LINES = 12
DIALOG_TOP, DIALOG_BOTTOM = 83, 176  # so that at the table it hides the whole card

# A click anywhere on the screen acts as SPACE.
CLICK_ANYWHERE = Hotspot(Region(0, 0, WIDTH, HEIGHT), Key.SPACE)

_MESSAGE_PITCH = 10
_SPARKS = 10
_SPARK_COLOURS = [Colour(index) for index in (8, 11, 3, 9, 13, 10, 2)]


def draw_prompt(canvas: Canvas, line: str) -> None:
    """Write the bottom line."""
    centred_keys(canvas, PROMPT_Y, line)


def draw_backdrop(canvas: Canvas, bottom: int = SET_BOTTOM) -> None:
    """Black the screen out from the top down, with all four corners rounded."""
    canvas.tile(Region(0, 0, WIDTH, bottom), BLACK, ROUND)


def draw_room(canvas: Canvas, bottom: int) -> None:
    """Draw the dark room behind the table, from the top of the screen down."""
    draw_backdrop(canvas, bottom)
    canvas.fill(Region(0, bottom - len(ROUND), WIDTH, bottom), BLACK)


def draw_felt(canvas: Canvas, top: int, bottom: int) -> None:
    """Draw a table as wide as the screen: felt within a gold rail that is three dots thick."""
    canvas.tile(Region(0, top, WIDTH, bottom), RAIL, (3, 1, 1))
    canvas.fill(Region(0, top, WIDTH, top + 3), RAIL)
    canvas.fill(Region(0, top, WIDTH, top + 1), GOLD)
    canvas.fill(Region(3, top + 3, WIDTH - 3, bottom - 3), FELT)


def draw_heading(canvas: Canvas, y: int, words: str) -> None:
    """Write a gilded heading, as large as will fit. It needs black behind it."""
    if 2 * len(words) <= SAFE_WIDTH:
        canvas.large_text(COLUMNS // 2, y, words, GOLD)
    else:
        canvas.tall_text(centred_column(len(words)), y, words, GOLD)


def draw_page(canvas: Canvas, title: str, prompt: str) -> None:
    """Draw the usual set: a heading in the dark room, the table below it, and the bottom line."""
    draw_room(canvas, _FELT_TOP)
    draw_heading(canvas, 5, title)
    draw_felt(canvas, _FELT_TOP - 3, SET_BOTTOM)
    canvas.rule(_FELT_TOP - 8)
    draw_prompt(canvas, prompt)


def draw_pointer(canvas: Canvas, y: int) -> None:
    """Draw the pointer, and its bar behind one line of a list."""
    canvas.fill(Region.of_line(LEFT, y, SAFE_WIDTH).widened(3), canvas.theme.pointer)
    canvas.text(LEFT, y, ">")


def draw_ribbon(canvas: Canvas, middle: int, y: int, words: str) -> None:
    """Write an honour on a red ribbon, whose forked ends take a column on each side."""
    column, end = middle - (len(words) + 1) // 2, pictures("sprites.txt")["ribbon_end"]
    canvas.fill(Region.of_line(column, y, len(words)), RED)
    canvas.picture(column * 8 - 8, y - 2, end, RED)
    canvas.picture((column + len(words)) * 8, y - 2, end[:, ::-1], RED)
    canvas.text(column, y, words)


def draw_bubble(canvas: Canvas, area: Region, lines: Sequence[str], tail: tuple[int, int]) -> None:
    """Draw what a character says, in a white bubble whose tail reaches to a dot outside it."""
    canvas.tile(area, WHITE, (3, 1, 1))
    x, y = tail
    root_x = min(max(x, area.left + 8), area.right - 8)
    root_y = min(max(y, area.top + 5), area.bottom - 5)
    steps = max(abs(x - root_x), abs(y - root_y), 1)
    for step in range(steps):
        reach = 4 * (steps - step) // steps
        across, down = root_x + (x - root_x) * step // steps, root_y + (y - root_y) * step // steps
        canvas.fill(
            Region(across - reach, down - reach, across + reach + 1, down + reach + 1), WHITE
        )
    top = area.middle[1] - (len(lines) * _MESSAGE_PITCH - 3) // 2
    for number, line in enumerate(lines):
        canvas.text(round(area.middle[0] / 4 - len(line)) / 2, top + number * _MESSAGE_PITCH, line)


def message_top(count: int) -> int:
    """Return where a message of so many lines begins."""
    return SET_BOTTOM + 1 - (count - 1) * _MESSAGE_PITCH


def clear_foot(canvas: Canvas, top: int) -> None:
    """Clear the screen from this line down, to the bare apron."""
    canvas.cover(top, HEIGHT)
    canvas.fill(Region(0, top, WIDTH, HEIGHT), APRON)


def draw_message(canvas: Canvas, lines: Sequence[str], colour: Colour = BLACK) -> None:
    """Draw words over the foot of any screen, in place of the bottom line."""
    top = message_top(len(lines))
    clear_foot(canvas, top)
    canvas.tile(Region.band(top, HEIGHT), colour, (2, 1))
    for y, line in zip(
        canvas.lines(len(lines), top + 4, HEIGHT - 3, _MESSAGE_PITCH), lines, strict=True
    ):
        canvas.centred(y, line)


def draw_dialog(canvas: Canvas, heading: str) -> None:
    """Draw a black band across the middle, and leave nothing else on the screen to be clicked."""
    canvas.cover(DIALOG_TOP, DIALOG_BOTTOM)
    canvas.fill(Region.band(DIALOG_TOP, DIALOG_BOTTOM), RAIL)
    canvas.fill(Region.band(DIALOG_TOP + 2, DIALOG_BOTTOM - 2), BLACK)
    canvas.tall_text(centred_column(len(heading)), DIALOG_TOP + 19, heading, GOLD)
    canvas.hotspots.clear()


def fitting(*wordings: str, width: int = SAFE_WIDTH) -> str:
    """Return the first wording that fits, or as much of the last as does."""
    return next((words for words in wordings if len(words) <= width), wordings[-1][:width])


def figure_within(number: int, width: int) -> str:
    """Write a number, in thousands if it is too wide. Only loaded dice make it so."""
    return fitting(str(number), f"{number // 1000}K", width=width)


def draw_sparks(canvas: Canvas, area: Region, age: int) -> None:
    """Draw sparks as sprites that fly from a region's middle until they leave it."""
    (x, y), shape = area.middle, pictures("sprites.txt")["spark"]
    for spark in range(_SPARKS):
        angle = math.tau * (spark + 0.4) / _SPARKS
        distance = 20 + age * (1.0 + spark % 3 * 0.4)
        spark_x = round(x - 4 + 2.4 * distance * math.cos(angle))
        spark_y = round(y - 4 + 0.7 * distance * math.sin(angle) + age * age / 60)
        if area.contains(spark_x, spark_y) and area.contains(spark_x + 8, spark_y + 8):
            canvas.sprite(spark_x, spark_y, shape, _SPARK_COLOURS[spark % len(_SPARK_COLOURS)])
