"""The parts that make every screen look like the same cartridge."""

from collections.abc import Sequence

from ti99roll.dice.rules.dice import Die
from ti99roll.dice.screens.drawing.canvas import (
    HEAVY,
    LEFT,
    LETTER_HEIGHT,
    RIGHT,
    SAFE_WIDTH,
    THIN,
    Area,
    Canvas,
    Hotspot,
)
from ti99roll.dice.screens.drawing.key_text import centred_keys
from ti99roll.dice.screens.drawing.theme import BLACK
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.registers import HEIGHT, WIDTH

PROMPT_Y = HEIGHT - LETTER_HEIGHT  # the bottom line, which says what to do now
MORE_KEYS_Y = PROMPT_Y - 13
PAGE_TOP, PAGE_BOTTOM = 14, PROMPT_Y - 4
LIST_TOP, LIST_BOTTOM = 54, 168  # under a menu's heading
CARD_BOTTOM = 145  # at the table
_MESSAGE_PITCH, _TALLEST_ENTRY = 10, 24


def draw_page(canvas: Canvas, title: str, note: str, prompt: str, more_keys: str = "") -> None:
    """A sheet of paper, under a heading and the colour bars."""
    canvas.text(LEFT, 0, title)
    canvas.text_before(RIGHT, 0, note, THIN)
    canvas.colour_bars(Area.band(PAGE_TOP - 4, PAGE_TOP))
    bottom = MORE_KEYS_Y - 4 if more_keys else PAGE_BOTTOM
    canvas.panel(PAGE_TOP, bottom, canvas.theme.paper)
    centred_keys(canvas, PROMPT_Y, prompt)
    centred_keys(canvas, MORE_KEYS_Y, more_keys)


def draw_menu_page(canvas: Canvas, title: str, subtitle: str, prompt: str) -> None:
    """As the console has its lists: an emblem and two lines of name, on the bare ground."""
    canvas.colour_bars(Area(0, 0, WIDTH, 6))
    canvas.die(LEFT * 8, 12, Die(5), canvas.theme.accent)
    title_y, subtitle_y = canvas.lines(2, 19, 38, 11)
    canvas.text(LEFT + 5, title_y, title)
    canvas.text(LEFT + 5, subtitle_y, subtitle, THIN)
    canvas.colour_bars(Area(0, 176, WIDTH, 181))
    centred_keys(canvas, PROMPT_Y, prompt)


def draw_pointer(canvas: Canvas, y: int, last_y: int | None = None) -> None:
    """A bar across a list, behind the lines of one entry."""
    canvas.fill(Area.band(y - 2, (last_y or y) + LETTER_HEIGHT + 2), canvas.theme.accent)
    canvas.text(LEFT, y, ">")


def draw_figure(canvas: Canvas, y: int, label: str, figure: str) -> None:
    canvas.text(LEFT, y, label, THIN)
    canvas.text_before(RIGHT, y, figure)


def message_top(count: int, hotspots: Sequence[Hotspot]) -> int:
    """It covers both lines of keys, or the players too, so that neither is cut in half."""
    top = HEIGHT - max(count, 2) * _MESSAGE_PITCH - 1
    return top if count <= 2 else clear_of_entries(min(top, CARD_BOTTOM), hotspots)


def clear_of_entries(top: int, hotspots: Sequence[Hotspot]) -> int:
    """Raised, if need be, so that a button or a line of a list is covered whole."""
    areas = [spot.area for spot in hotspots]
    cut = [area.top for area in areas if top - _TALLEST_ENTRY < area.top < top < area.bottom]
    return min(cut, default=top)


def draw_message(canvas: Canvas, lines: Sequence[str]) -> None:
    """Words on black, over the foot of any screen. The prompt's keys work on beneath them."""
    style = HEAVY if "".join(lines).isupper() else THIN  # small letters have no heavy face
    for y, line in zip(_cover_foot(canvas, len(lines), BLACK), lines, strict=True):
        canvas.centred(y, line, style)


def draw_notice(canvas: Canvas, words: str, prompt: str, colour: Colour) -> None:
    """In place of the two lines of keys."""
    lines = [words, prompt] if prompt else [words]
    for y, line in zip(_cover_foot(canvas, len(lines), colour), lines, strict=True):
        centred_keys(canvas, y, line)


def _cover_foot(canvas: Canvas, count: int, colour: Colour) -> range:
    """Returns the `y` of so many lines."""
    top = message_top(count, canvas.hotspots)
    canvas.clear_below(top)
    canvas.fill(Area.band(top, HEIGHT), colour)
    spare = HEIGHT - top - count * _MESSAGE_PITCH
    return canvas.lines(count, top + spare // 2 + 2, HEIGHT - 2, _MESSAGE_PITCH)


def fitting(*wordings: str, width: int = SAFE_WIDTH) -> str:
    """The first that fits, or as much of the last as does."""
    return next((words for words in wordings if len(words) <= width), wordings[-1][:width])


def indented(words: str) -> int:
    """The column for a remark on the line above."""
    return min(LEFT + 1, RIGHT - len(words))


def figure_within(number: int, width: int) -> str:
    """Only loaded dice make a number too wide for its place."""
    return fitting(str(number), f"{number // 1000}K", width=width)
