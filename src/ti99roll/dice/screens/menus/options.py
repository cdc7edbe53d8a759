"""The screens of OPTIONS: three televisions, the other settings, and the test card."""

import textwrap
from functools import partial
from typing import Any

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS, key_text
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_backdrop,
    draw_bubble,
    draw_felt,
    draw_heading,
    draw_pointer,
    draw_prompt,
)
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, OFFER, RAIL
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.settings import ALL_SETTINGS
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.knobs import Knobs, reading
from ti99roll.machine.television.standards import PERIOD_OVERSCAN
from ti99roll.machine.television.television import Television
from ti99roll.system.assets import painting
from ti99roll.system.setting import Line, Setting

# In the order of their pictures in `assets/sets.png`. Each leaves the signal and glass alone.
_SETS: dict[Line, dict[str, object]] = {
    Line("AMERICAN", "AN AMERICAN TV OF 1983"): {"standard": "ntsc", "overscan": 0, "tube": True},
    Line("BRITISH", "WIDER, AND CUTS THE EDGES"): {
        "standard": "pal",
        "overscan": PERIOD_OVERSCAN,
        "tube": True,
    },
    Line("MONITOR", "EVERY DOT IS SHARP"): {"standard": "ntsc", "overscan": 0, "tube": False},
}
_SET_COLUMNS = 10
_SETS_TOP, _SHELF_TOP, _SHELF_BOTTOM = 22, 74, 96
_BUBBLE = Region(96, 106, 240, 136)
_BUBBLE_WIDTH = 15  # letters
# In the order of their pictures in `assets/settings.png`.
_PICTURED = ("volume", "speed", "contrast", "edition", "speech", "caution")
_PICTURE_WIDTH = 24
_READING_COLUMN = RIGHT - 12
_CHANGE_KEYS = "{←} {→} CHANGE  {ESC} BACK"


class _SettingsPage(Screen):
    """A list of settings: the pointer picks one, and left and right turn it."""

    help_topic = "options"
    needs_bitmap = follows_mouse = True
    repeating_keys = POINTER_STEPS
    _lines_above = 0  # that the pointer visits ahead of the list

    def __init__(self, host: Host, of_television: bool) -> None:
        super().__init__(host)
        self._options = [
            (setting.line, setting)
            for setting in ALL_SETTINGS.values()
            if setting.line and (setting.owner is Television) == of_television
        ]
        self._pointer = 0

    def press(self, code: int) -> None:
        if code == Key.BACK:
            self.host.close()
        elif code in POINTER_STEPS:
            lines = self._lines_above + len(self._options)
            self._pointer = (self._pointer + POINTER_STEPS[code]) % lines
        elif code in (*SIDEWAYS_STEPS, Key.ENTER, Key.SPACE):
            self._turn(self._pointer, SIDEWAYS_STEPS.get(code, 1))
        else:
            self.host.refuse("arrows choose and change")

    def _turn(self, number: int, step: int) -> None:
        self._pointer = number
        _, setting = self._options[number - self._lines_above]
        self.host.knobs.turn(setting, step)
        self.host.play(sounds.BEEP if setting is Knobs.volume else sounds.click(step > 0))

    def _point_at(self, number: int) -> None:
        self._pointer = number

    @property
    def _remark(self) -> str:
        """What there is to say of the setting that is pointed at."""
        return self._options[self._pointer - self._lines_above][0].remark

    def _draw_setting(self, canvas: Canvas, number: int, column: int, area: Region) -> None:
        """Write a setting's name and its reading across the middle of a region that turns it."""
        line, setting = self._options[number - self._lines_above]
        y, is_pointed = area.middle[1] - 3, number == self._pointer
        canvas.text(column, y, line.label)
        self._draw_reading(canvas, y, setting)
        if is_pointed:
            canvas.text(_READING_COLUMN - 1, y, "←")
            canvas.text_before(RIGHT, y, "→")
        turn, point = partial(self._turn, number), partial(self._point_at, number)
        left_arrow = Region.of_line(_READING_COLUMN - 2, y, 3)
        canvas.hotspots += [
            Hotspot(area, partial(turn, 1), point, turn, repeats=True, is_home=is_pointed),
            Hotspot(left_arrow, partial(turn, -1), repeats=True, mouse_only=True),
        ]

    def _draw_reading(self, canvas: Canvas, y: int, setting: Setting[Any]) -> None:
        value = self.host.knobs.get(setting)
        words = reading(setting, value)
        canvas.text(_READING_COLUMN + 1, y, "SOMETIMES" if words == "MOMENTS" else words, GOLD)
        if setting is Knobs.volume:  # a wedge of bars, as a television shows it
            for step in range(value):
                left = (_READING_COLUMN + 4) * 8 + 5 * step
                canvas.fill(Region(left, y + 4 - step * 2 // 3, left + 3, y + 8), OFFER)


class Options(_SettingsPage):
    """Offers the three sets. Below them, on a second page, are the other settings."""

    _lines_above = 1

    def __init__(self, host: Host) -> None:
        super().__init__(host, of_television=False)

    @property
    def _chosen(self) -> int | None:
        """The number of the set that the television is, unless it has been tuned another way."""
        for number, values in enumerate(_SETS.values()):
            if all(self.host.knobs.get(ALL_SETTINGS[name]) == values[name] for name in values):
                return number
        return None

    def press(self, code: int) -> None:
        if code == ord("T"):
            self.host.open(Tuner(self.host))
        else:
            super().press(code)

    def _turn(self, number: int, step: int) -> None:
        if number:
            super()._turn(number, step)
        else:
            self._choose(0 if self._chosen is None else (self._chosen + step) % len(_SETS))

    def _choose(self, number: int) -> None:
        self._pointer = 0
        for name, value in list(_SETS.values())[number].items():
            self.host.knobs.change(ALL_SETTINGS[name], value)
        self.host.play(sounds.BEEP)

    def draw(self, canvas: Canvas) -> None:
        draw_backdrop(canvas)
        if self._pointer:
            self._draw_settings(canvas)
        else:
            self._draw_sets(canvas)

    def _draw_sets(self, canvas: Canvas) -> None:
        """Draw the sets on a shelf, and the coach, who describes the one that is chosen."""
        draw_heading(canvas, 5, "OPTIONS")
        canvas.painting(8, _SETS_TOP, painting("sets.png"))
        canvas.tile(Region.band(_SHELF_TOP, _SHELF_BOTTOM), APRON, (2, 1))
        _draw_rail(canvas, _SHELF_TOP)
        for number, line in enumerate(_SETS):
            self._draw_nameplate(canvas, number, line)
        remark = "TUNED BY HAND" if self._chosen is None else list(_SETS)[self._chosen].remark
        draw_face(canvas, LEFT, _SHELF_BOTTOM + 4, COACH, Pose.CHEER)
        tail = (_BUBBLE.left - 14, _BUBBLE.middle[1] + 2)
        draw_bubble(canvas, _BUBBLE, textwrap.wrap(remark, _BUBBLE_WIDTH), tail)
        key_text(canvas, 14, _BUBBLE.bottom + 9, "{↓} MORE OPTIONS")
        key_text(canvas, 14, _BUBBLE.bottom + 25, "{T} TEST CARD")
        draw_prompt(canvas, "{←} {→} CHOOSE A TV  {ESC} BACK")

    def _draw_nameplate(self, canvas: Canvas, number: int, line: Line) -> None:
        is_chosen, y = number == self._chosen, _SHELF_TOP + 9
        name = f">{line.label}" if is_chosen else line.label
        column = max(LEFT + _SET_COLUMNS * number + 4 - len(name) / 2, LEFT)
        plate = Region(int(column * 8), y - 3, int((column + len(name)) * 8), y + 10).widened(4)
        if is_chosen:
            canvas.tile(plate, GOLD)
        canvas.text(column, y, name)
        area, is_home = plate._replace(top=_SETS_TOP), number == (self._chosen or 0)
        choose = partial(self._choose, number)
        canvas.hotspots.append(Hotspot(area, choose, is_home=is_home, tip=line.remark))

    def _draw_settings(self, canvas: Canvas) -> None:
        draw_heading(canvas, 5, "MORE OPTIONS")
        ys = canvas.lines(len(self._options), 33, SET_BOTTOM - 30, 21)
        for number, (y, (_, setting)) in enumerate(zip(ys, self._options, strict=True), 1):
            area = Region.of_line(LEFT, y, SAFE_WIDTH, reach=(ys.step - 8) // 2)
            if setting.name in _PICTURED:
                left = _PICTURED.index(setting.name) * _PICTURE_WIDTH
                picture = painting("settings.png")[:, left : left + _PICTURE_WIDTH]
                canvas.painting(LEFT * 8, y - 5, picture)
            if number == self._pointer:
                canvas.tile(area._replace(left=44, right=244), canvas.theme.pointer, (2, 1))
                canvas.text(LEFT + 4, y, ">")
            self._draw_setting(canvas, number, LEFT + 5, area)
        _draw_rail(canvas, SET_BOTTOM - 22)
        canvas.centred(SET_BOTTOM - 13, self._remark, OFFER)
        draw_prompt(canvas, _CHANGE_KEYS)


def _draw_rail(canvas: Canvas, y: int) -> None:
    canvas.fill(Region.band(y, y + 1), GOLD)
    canvas.fill(Region.band(y + 1, y + 3), RAIL)


class Tuner(_SettingsPage):
    """Lists the television's own settings under a test card, on which each can be seen to work."""

    def __init__(self, host: Host) -> None:
        super().__init__(host, of_television=True)

    def draw(self, canvas: Canvas) -> None:
        draw_felt(canvas, 96, SET_BOTTOM)
        canvas.painting(0, 0, painting("test_card.png"))
        draw_face(canvas, 13, 34, COACH, Pose.GLAD)
        canvas.tile(Region.band(101, SET_BOTTOM - 5), BLACK, (2, 1))
        for number, y in enumerate(canvas.lines(len(self._options), 105, SET_BOTTOM - 20)):
            if number == self._pointer:
                draw_pointer(canvas, y)
            self._draw_setting(canvas, number, LEFT + 2, Region.of_line(LEFT, y, SAFE_WIDTH))
        canvas.centred(SET_BOTTOM - 15, self._remark, OFFER)
        draw_prompt(canvas, _CHANGE_KEYS)
