"""A person's calendar: the days on which they played that day's game, and their streak."""

import numpy as np

from ti99roll.dice.screens.drawing.canvas import LEFT, Canvas, Region
from ti99roll.dice.screens.drawing.cast import Pose, animal_of, draw_standing
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, GOLD, GREY, RED, WHITE
from ti99roll.dice.screens.menus.scenery import draw_wall
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.words import spell_name
from ti99roll.dice.session.today import Entrant
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system import calendar
from ti99roll.system.assets import painting
from ti99roll.system.calendar import ONE_DAY, Day, month_name

_PAGE = Region(72, 31, 248, 168)
_HEAD_BOTTOM, _WEEKDAYS_Y, _WEEKS_TOP, _WEEKS_BOTTOM = 59, 64, 80, 162
_WEEKDAYS = "MTWTFSS"
_NAME_COLUMNS = 6
_CAPSULE = (2, 1)


class Month(Screen):
    """Shows this month, and turns back as far as the first in which the person played."""

    help_topic, repeating_keys = "today", SIDEWAYS_STEPS

    def __init__(self, host: Host, entrant: Entrant) -> None:
        super().__init__(host)
        self._entrant, self._today = entrant, calendar.today()
        self._first = self._latest = self._today.replace(day=1)  # of the month on show
        self._earliest = min(entrant.days, default=self._today).replace(day=1)

    def press(self, code: int) -> None:
        if code in (Key.BACK, Key.ENTER, ord("C")):
            self.host.close()
        elif code == Key.LEFT and self._first > self._earliest:
            self._first = (self._first - ONE_DAY).replace(day=1)
        elif code == Key.RIGHT and self._first < self._latest:
            self._first = (self._first + 31 * ONE_DAY).replace(day=1)
        else:
            self.host.refuse("no more months" if code in SIDEWAYS_STEPS else "press ESC")

    def draw(self, canvas: Canvas) -> None:
        keys = ["{←} EARLIER"] if self._first > self._earliest else []
        keys += ["{→} LATER"] if self._first < self._latest else []
        prompt = "  ".join([*keys, "{ESC} BACK"])
        streak = self._entrant.streak
        draw_wall(canvas, f"{streak} DAY STREAK!" if streak else "START A STREAK", prompt)
        self._draw_person(canvas)
        self._draw_page(canvas)
        days = [self._first + number * ONE_DAY for number in range(31)]
        days = [day for day in days if day.month == self._first.month]
        weeks = (self._first.weekday() + len(days) + 6) // 7
        ys = canvas.lines(weeks, _WEEKS_TOP, _WEEKS_BOTTOM + (14 if canvas.is_plain else 0), 18)
        for place, day in enumerate(days, self._first.weekday()):
            self._draw_day(canvas, day, ys[place // 7])

    def _draw_person(self, canvas: Canvas) -> None:
        """Draw the person under their flame, which is cold while they have no streak."""
        lit, cold = np.hsplit(painting("flame.png"), 2)
        face, name = (
            animal_of(self._entrant.name, self.host.settings),
            spell_name(self._entrant.name),
        )
        if canvas.is_plain:
            canvas.centred(24, name)
            return
        canvas.painting(LEFT * 8, 35, lit if self._entrant.streak else cold)
        draw_standing(canvas, LEFT, 94, face, Pose.GLAD if self._entrant.streak else Pose.CALM)
        if len(name) <= _NAME_COLUMNS:
            canvas.text(LEFT + (_NAME_COLUMNS - len(name)) / 2, 162, name)

    def _draw_page(self, canvas: Canvas) -> None:
        """Draw a wall calendar on its rings, with the edges of other months beneath."""
        left, top, right, bottom = _PAGE
        canvas.fill(Region(left + 4, bottom, right - 4, bottom + 4), Colour.LIGHT_BLUE)
        canvas.fill(Region(left + 2, bottom, right - 2, bottom + 2), GREY)
        canvas.fill(_PAGE, WHITE)
        canvas.fill(_PAGE._replace(bottom=_HEAD_BOTTOM), RED)
        canvas.fill(Region(left, _HEAD_BOTTOM - 2, right, _HEAD_BOTTOM), Colour.DARK_RED)
        for x in range(left + 10, right, 24):
            canvas.tile(Region(x, top - 4, x + 4, top + 5), GREY)
            canvas.fill(Region(x, top + 5, x + 4, top + 6), BLACK)
        words = f"{month_name(self._first).upper()} {self._first.year}"
        canvas.tall_text(_column_of(canvas, 3) + 1 - (len(words) + 1) // 2, top + 9, words)
        for number, letter in enumerate(_WEEKDAYS):
            canvas.text(_column_of(canvas, number) + 0.5, _WEEKDAYS_Y, letter)

    def _draw_day(self, canvas: Canvas, day: Day, y: int) -> None:
        """Write a date. One that was played is gold, and joins its neighbours in a streak."""
        days, column = self._entrant.days, _column_of(canvas, day.weekday())
        area, figures = Region.of_line(column, y, 2, reach=3).widened(3), str(day.day)
        is_awaited = day == self._today and day not in days
        follows_fair_day = day.weekday() and day.day > 1 and days.get(day - ONE_DAY)
        if follows_fair_day and (is_awaited or days.get(day)):
            canvas.fill(area._replace(left=area.left - 5, right=area.left + 3), GOLD)
        if day in days or is_awaited:
            canvas.tile(area, APRON if is_awaited else GOLD, _CAPSULE)
        canvas.text(column + 1 - len(figures) / 2, y, figures, None if day in days else APRON)
        if canvas.is_plain and day in days:
            canvas.text(column - 1, y, "✓" if days[day] else "*")


def _column_of(canvas: Canvas, weekday: int) -> int:
    return 3 + 4 * weekday if canvas.is_plain else 10 + 3 * weekday
