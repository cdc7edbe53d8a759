"""OPTIONS, which offers three sets and a few plain choices, and the test card one step further."""

from functools import partial
from typing import Any

import numpy as np

from ti99roll.dice.screens import sounds
from ti99roll.dice.screens.drawing.canvas import (
    LEFT,
    RIGHT,
    SAFE_WIDTH,
    Canvas,
    Hotspot,
    Region,
)
from ti99roll.dice.screens.drawing.cast import COACH, Pose, draw_face
from ti99roll.dice.screens.drawing.keys import POINTER_STEPS, SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import (
    ROUND,
    SET_BOTTOM,
    draw_felt,
    draw_heading,
    draw_pointer,
    draw_prompt,
)
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, GREY, OFFER, RAIL
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.settings import ALL_SETTINGS
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import WIDTH
from ti99roll.machine.knobs import Knobs, reading
from ti99roll.machine.television.television import PERIOD_OVERSCAN, Television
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
_SET_WIDTH, _SETS_TOP, _SHELF = 80, 20, 72
# What each colour becomes in a set that is not chosen.
_IN_THE_DARK = np.array([0, 1, 4, 4, 1, 4, 4, 5, 4, 4, 4, 4, 4, 5, 4, 5], np.uint8)


class _SettingsPage(Screen):
    """A list of settings: the pointer picks one, and left and right turn it."""

    help_topic = "options"
    needs_bitmap = follows_mouse = True
    repeating_keys = POINTER_STEPS
    _lines_above = 0  # that the pointer visits ahead of the list
    _reading_column = RIGHT - 11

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

    def _draw_list(self, canvas: Canvas, top: int, bottom: int) -> None:
        ys = canvas.lines(len(self._options), top, bottom)
        for number, (y, (line, setting)) in enumerate(
            zip(ys, self._options, strict=True), self._lines_above
        ):
            is_pointed = number == self._pointer
            if is_pointed:
                draw_pointer(canvas, y)
                canvas.text(self._reading_column - 2, y, "←")
                canvas.text_before(RIGHT, y, "→")
            else:  # dots lead the eye across
                for x in range((LEFT + 3 + len(line.label)) * 8, self._reading_column * 8 - 8, 4):
                    canvas.fill(Region(x, y + 5, x + 2, y + 7), APRON)
            canvas.text(LEFT + 2, y, line.label)
            self._draw_reading(canvas, y, setting, is_pointed)
            turn, point = partial(self._turn, number), partial(self._point_at, number)
            area = Region.of_line(LEFT, y, SAFE_WIDTH)
            left_arrow = Region.of_line(self._reading_column - 3, y, 3)
            canvas.hotspots += [
                Hotspot(area, partial(turn, 1), point, turn, repeats=True, is_home=is_pointed),
                Hotspot(left_arrow, partial(turn, -1), repeats=True, mouse_only=True),
            ]

    def _draw_reading(
        self, canvas: Canvas, y: int, setting: Setting[Any], is_pointed: bool
    ) -> None:
        value = self.host.knobs.get(setting)
        words = reading(setting, value)
        canvas.text(self._reading_column, y, "BIG MOMENTS" if words == "MOMENTS" else words, GOLD)
        if setting is Knobs.volume:  # a wedge of bars, as a television shows it
            for step in range(value):
                left = (self._reading_column + 3) * 8 + 6 * step
                bar = Region(left, y + 6 - step * 2 // 3, left + 4, y + 7)
                canvas.fill(bar, GREY if is_pointed else OFFER)


class Options(_SettingsPage):
    """Offers the three sets, over the settings of the sound and the games."""

    _lines_above = 1
    _reading_column = RIGHT - 13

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
        chosen = self._chosen
        canvas.tile(Region(0, 0, WIDTH, SET_BOTTOM + 1), BLACK, ROUND)
        if self._pointer or chosen is None:
            draw_heading(canvas, 6, self._remark if self._pointer else "TUNED BY HAND")
        else:
            draw_heading(canvas, 6, "OPTIONS")
        canvas.tile(Region.band(_SHELF, _SHELF + 4), RAIL)
        canvas.fill(Region.band(_SHELF, _SHELF + 1), GOLD)
        for number, name in enumerate(_SETS):
            self._draw_set(canvas, number, name.label)
        self._draw_list(canvas, _SHELF + 28, SET_BOTTOM - 4)
        draw_prompt(canvas, "{←→} PICK  {T} TUNE  {ESC} BACK")

    def _draw_set(self, canvas: Canvas, number: int, name: str) -> None:
        """Draw a set on the shelf, over its name. Only the one that is chosen is in the light."""
        is_chosen, left = number == self._chosen, number * _SET_WIDTH
        picture = painting("sets.png")[:, left : left + _SET_WIDTH]
        canvas.painting(8 + left, _SETS_TOP, picture if is_chosen else _IN_THE_DARK[picture])
        column, y = LEFT + _SET_COLUMNS * number, _SHELF + 10
        plate = Region(column * 8 - 4, y - 3, column * 8 + 68, y + 10)
        if is_chosen:
            name = f"{'✓' if self._pointer else '>'}{name}"
        start = max(column + 4 - len(name) / 2, LEFT)
        if is_chosen:
            canvas.tile(
                Region(
                    int(start * 8) - 4, plate.top, int((start + len(name)) * 8) + 4, plate.bottom
                ),
                GOLD,
            )
        canvas.text(start, y, name, GREY)
        choose, point = partial(self._choose, number), partial(self._point_at, 0)
        is_home = not self._pointer and number == (self._chosen or 0)
        tip = list(_SETS)[number].remark
        canvas.hotspots.append(
            Hotspot(plate._replace(top=_SETS_TOP), choose, point, is_home=is_home, tip=tip)
        )


class Tuner(_SettingsPage):
    """Lists the television's own settings under a test card, on which each can be seen to work."""

    def __init__(self, host: Host) -> None:
        super().__init__(host, of_television=True)

    def draw(self, canvas: Canvas) -> None:
        draw_felt(canvas, 96, SET_BOTTOM)
        canvas.painting(0, 0, painting("test_card.png"))
        draw_face(canvas, 13, 34, COACH, Pose.GLAD)
        canvas.tile(Region.band(101, SET_BOTTOM - 5), BLACK, (2, 1))
        self._draw_list(canvas, 105, SET_BOTTOM - 20)
        canvas.centred(SET_BOTTOM - 15, self._remark, OFFER)
        draw_prompt(canvas, "{↑↓} PICK  {←→} SET  {ESC} BACK")
