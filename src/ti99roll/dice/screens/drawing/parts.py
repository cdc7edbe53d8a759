"""The parts that make every screen look like one cartridge: pages, notices, charts and sparks."""

import math
from collections.abc import Sequence

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import (
    LEFT,
    LETTER_HEIGHT,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    Hotspot,
    Region,
)
from ti99roll.dice.screens.drawing.keys import centred_keys
from ti99roll.dice.screens.drawing.theme import BLACK, HEAVY, THIN
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import HEIGHT, WIDTH
from ti99roll.system.assets import pictures

MOST_MESSAGE_LINES = 12
PROMPT_Y = HEIGHT - LETTER_HEIGHT  # the bottom line, which says what to do now
MORE_KEYS_Y = PROMPT_Y - 13
PAGE_TOP, PAGE_BOTTOM = 14, PROMPT_Y - 4
LIST_TOP, LIST_BOTTOM = 54, 168  # under a menu's heading
CARD_BOTTOM, _BOTTOM_OF_THREE_CARDS = 145, 149  # at the table
_DIALOG_HEADING_Y, DIALOG_KEYS_Y = 153, 181
_MESSAGE_PITCH, _TALLEST_ENTRY = 10, 24

_BAR_PITCH, _BAR_WIDTH = 16, 12

FLOURISH_STEPS = 36  # of two frames each

_SPARKS = 10
_SPARK_COLOURS = [Colour(index) for index in (8, 11, 3, 9, 13, 10, 2)]


def draw_page(canvas: Canvas, title: str, note: str, prompt: str, more_keys: str = "") -> None:
    """Draw a sheet of paper, under a heading and the colour bars."""
    canvas.text(LEFT, 0, title)
    canvas.text_before(RIGHT, 0, note, THIN)
    canvas.colour_bars(Region.band(PAGE_TOP - 4, PAGE_TOP))
    bottom = MORE_KEYS_Y - 4 if more_keys else PAGE_BOTTOM
    canvas.panel(PAGE_TOP, bottom, canvas.theme.paper)
    centred_keys(canvas, PROMPT_Y, prompt)
    centred_keys(canvas, MORE_KEYS_Y, more_keys)


def draw_menu_page(canvas: Canvas, title: str, subtitle: str, prompt: str) -> None:
    """Draw a page like the console's own lists: an emblem and a name, on the bare ground."""
    canvas.colour_bars(Region(0, 0, WIDTH, 6))
    canvas.die(LEFT * 8, 12, Die(5), canvas.theme.accent)
    title_y, subtitle_y = canvas.lines(2, 19, 38, 11)
    canvas.text(LEFT + 5, title_y, title)
    canvas.text(LEFT + 5, subtitle_y, subtitle, THIN)
    canvas.colour_bars(Region(0, 176, WIDTH, 181))
    centred_keys(canvas, PROMPT_Y, prompt)


def draw_pointer(canvas: Canvas, y: int, last_y: int | None = None) -> None:
    """Draw a bar across a list, behind the lines of one entry."""
    canvas.fill(Region.band(y - 2, (last_y or y) + LETTER_HEIGHT + 2), canvas.theme.accent)
    canvas.text(LEFT, y, ">")


def message_top(count: int, hotspots: Sequence[Hotspot]) -> int:
    """Return where a message of so many lines begins, so that it cuts no line or entry in half."""
    top = HEIGHT - max(count, 2) * _MESSAGE_PITCH - 1
    return top if count <= 2 else _clear_of_entries(min(top, CARD_BOTTOM), hotspots)


def _clear_of_entries(top: int, hotspots: Sequence[Hotspot]) -> int:
    """Raise `top`, if need be, so that a button or a line of a list is covered whole."""
    areas = [spot.area for spot in hotspots]
    cut = [area.top for area in areas if top - _TALLEST_ENTRY < area.top < top < area.bottom]
    return min(cut, default=top)


def draw_message(canvas: Canvas, lines: Sequence[str]) -> None:
    """Draw words on black over the foot of any screen. The prompt's keys work on beneath them."""
    style = HEAVY if "".join(lines).isupper() else THIN  # small letters have no heavy face
    for y, line in zip(_cover_foot(canvas, len(lines), BLACK), lines, strict=True):
        canvas.centred(y, line, style)


def draw_notice(canvas: Canvas, words: str, prompt: str, colour: Colour) -> None:
    """Draw words and a prompt in place of the two lines of keys."""
    lines = [words, prompt] if prompt else [words]
    for y, line in zip(_cover_foot(canvas, len(lines), colour), lines, strict=True):
        centred_keys(canvas, y, line)


def draw_dialog(canvas: Canvas, heading: str, rules: Rules | None) -> None:
    """Draw a black box below the card, and leave nothing else on the screen to be clicked."""
    top = _BOTTOM_OF_THREE_CARDS if rules and rules.has_several_cards else CARD_BOTTOM
    canvas.clear_below(_BOTTOM_OF_THREE_CARDS)
    canvas.fill(Region.band(_clear_of_entries(top, canvas.hotspots), HEIGHT), BLACK)
    canvas.centred(_DIALOG_HEADING_Y, heading)
    canvas.hotspots.clear()


def _cover_foot(canvas: Canvas, count: int, colour: Colour) -> range:
    """Cover the foot of the screen, and return the `y` of so many lines there."""
    top = message_top(count, canvas.hotspots)
    canvas.clear_below(top)
    canvas.fill(Region.band(top, HEIGHT), colour)
    spare = HEIGHT - top - count * _MESSAGE_PITCH
    return canvas.lines(count, top + spare // 2 + 2, HEIGHT - 2, _MESSAGE_PITCH)


def fitting(*wordings: str, width: int = SAFE_WIDTH) -> str:
    """Return the first wording that fits, or as much of the last as does."""
    return next((words for words in wordings if len(words) <= width), wordings[-1][:width])


def figure_within(number: int, width: int) -> str:
    """Write a number, in thousands if it is too wide. Only loaded dice make it so."""
    return fitting(str(number), f"{number // 1000}K", width=width)


def bar_places(count: int) -> range:
    """Return the left dot of each bar of a chart that stands in the middle of the page."""
    left = (LEFT + SAFE_WIDTH // 2 - count) * 8
    return range(left, left + _BAR_PITCH * count, _BAR_PITCH)


def draw_axis(canvas: Canvas, axis: int) -> None:
    canvas.bar(Region(LEFT * 8, axis - 1, (LEFT + SAFE_WIDTH) * 8, axis), canvas.theme.tint)


def draw_bars(canvas: Canvas, axis: int, heights: Sequence[int], colour: Colour) -> None:
    """Draw bars that stand on the line `axis`, or hang from it if they are negative."""
    for left, height in zip(bar_places(len(heights)), heights, strict=True):
        top, bottom = (axis - 1 - height, axis) if height > 0 else (axis, axis - height)
        if height:
            canvas.bar(Region(left, top, left + _BAR_WIDTH, bottom), colour)


def draw_luck(canvas: Canvas, axis: int, heights: Sequence[int]) -> None:
    draw_axis(canvas, axis)
    draw_bars(canvas, axis, [max(height, 0) for height in heights], Colour.DARK_GREEN)
    draw_bars(canvas, axis, [min(height, 0) for height in heights], canvas.theme.accent)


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
