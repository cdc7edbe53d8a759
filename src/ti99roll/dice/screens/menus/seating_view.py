"""Draws the seating: the players in their chairs, and the nameplates and props on the table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ti99roll.dice.rules.setup import LEVELS, MAX_SEATS, default_name
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face
from ti99roll.dice.screens.drawing.keys import draw_sign_button
from ti99roll.dice.screens.drawing.parts import draw_prompt
from ti99roll.dice.screens.drawing.theme import BLACK, GOLD, RAIL, WHITE
from ti99roll.dice.screens.menus.scenery import (
    CHAIR_COLUMNS,
    CHAIR_PLACES,
    CREST,
    TABLE_TOP,
    chair_area,
    draw_advice,
    draw_arrow_over,
    draw_button,
    draw_oval_table,
    draw_seated,
    draw_set_up_room,
    draw_stars,
)
from ti99roll.machine.chips.keyboard import Key
from ti99roll.system.assets import painting, pictures

_PLATE_HEIGHT, _STAR_PITCH = 14, 11
_CARD_COLUMNS = 13  # a small face, and the longest name
# The column and row of each place card, by the number of players.
_CARD_PLACES = {3: ((2, 1), (10, 0), (17, 1)), 4: ((2, 1), (2, 0), (17, 0), (17, 1))}
_PLAY = Region(88, 132, 168, 154)
_BUTTONS_Y = 8
_PROPS_Y, _PROP_WIDTH = 128, 48  # in `assets/props.png` the die follows the cup


class Place(NamedTuple):
    """One seat, as it is shown."""

    name: str
    face: str
    level: str  # of a computer
    former_name: str  # which keeps the plates steady while another is typed


class Actions(NamedTuple):
    """What a click can do. All but `start` take a seat, and the game number follows the last."""

    point_at: Callable[[int], None]
    touch_face: Callable[[int], None]
    change_kind: Callable[[int], None]
    pick: Callable[[int], None]
    start: Callable[[], None]


class SeatingView(NamedTuple):
    """The seating at one moment."""

    places: list[Place]
    focus: int
    heading: str
    advice: str
    prompt: str
    offers_play: bool  # on its button, which otherwise leads to the next seat
    actions: Actions

    def draw(self, canvas: Canvas) -> None:
        draw_set_up_room(canvas, self.heading)
        if canvas.is_plain:
            self._draw_list(canvas)
        else:
            self._draw_chairs(canvas)
        draw_oval_table(canvas)
        self._draw_props(canvas)
        if not canvas.is_plain:
            self._draw_names(canvas)
        self._draw_play(canvas)
        draw_advice(canvas, self.advice)
        draw_prompt(canvas, self.prompt)

    def _add_hotspot(
        self, canvas: Canvas, seat: int, area: Region, action: Callable[[int], None], tip: str = ""
    ) -> None:
        point, repeats = partial(self.actions.point_at, seat), action != self.actions.pick
        canvas.hotspots.append(
            Hotspot(area, partial(action, seat), point, repeats=repeats, tip=tip)
        )

    def _draw_list(self, canvas: Canvas) -> None:
        """List the seats, in an edition that has no faces."""
        canvas.rule(18)
        for seat, place in enumerate(self.places):
            y, pointer = 40 + 16 * seat, ">" if seat == self.focus else " "
            canvas.text(LEFT, y, f"{pointer}{seat + 1} {place.name}")
            canvas.text_before(RIGHT, y, "COMPUTER →" if place.level else "PERSON →")
            name, kind = Region.of_line(LEFT, y, 14), Region.of_line(RIGHT - 10, y, 10)
            self._add_hotspot(canvas, seat, name, self.actions.pick)
            self._add_hotspot(canvas, seat, kind, self.actions.change_kind)

    def _draw_chairs(self, canvas: Canvas) -> None:
        """Draw each player in a chair, whose crest turns the seat to the next kind of player."""
        columns = CHAIR_PLACES[len(self.places)]
        draw_stars(canvas, columns[0] - 1)
        for seat, (column, place) in enumerate(zip(columns, self.places, strict=True)):
            area, is_lit = chair_area(column), seat == self.focus
            draw_seated(canvas, column, place.face, is_lit, area.top)
            crest, face = (
                area._replace(bottom=area.top + CREST),
                area._replace(top=area.top + CREST),
            )
            tip = "CLICK FOR THE NEXT RIVAL" if place.level else "CLICK FOR A COMPUTER"
            self._add_hotspot(canvas, seat, crest, self.actions.change_kind, tip)
            if is_lit:
                draw_arrow_over(canvas, column)
                tip = tip if place.level else "CLICK FOR ANOTHER FACE"
            else:
                tip = "CLICK TO CHANGE THIS SEAT"
            self._add_hotspot(canvas, seat, face, self.actions.touch_face, tip)

    def _shortened(self, name: str) -> str:
        """Shorten PLAYER 4 and the like at a full table, where they would crowd the plates."""
        short = {default_name(seat): f"NO. {seat + 1}" for seat in range(MAX_SEATS)}
        return short.get(name, name) if len(self.places) == MAX_SEATS else name

    def _draw_names(self, canvas: Canvas) -> None:
        """Stand equal plates before the chairs, or if they would not fit, cards with faces."""
        columns = CHAIR_PLACES[len(self.places)]
        names = [name for place in self.places for name in (place.name, place.former_name)]
        longest = max(len(self._shortened(name)) for name in names)
        is_crowded = len(columns) > 1 and longest >= columns[1] - columns[0] - 1
        for seat, place in enumerate(self.places):
            is_lit = seat == self.focus
            if is_crowded:
                column, row = _CARD_PLACES[len(columns)][seat]
                top = TABLE_TOP + 7 + row * (_PLATE_HEIGHT + 2)
                area = _draw_place_card(canvas, column, top, place, is_lit)
            else:
                shortened = place._replace(name=self._shortened(place.name))
                area = _draw_nameplate(canvas, columns[seat], longest, shortened, is_lit)
            tip = "CLICK FOR THE NEXT RIVAL" if place.level else "CLICK TO CHANGE THE NAME"
            self._add_hotspot(canvas, seat, area, self.actions.pick, tip)

    def _draw_play(self, canvas: Canvas) -> None:
        word, action = ("PLAY", self.actions.start) if self.offers_play else ("NEXT", Key.ENTER)
        draw_button(canvas, _PLAY, word)
        canvas.hotspots.append(Hotspot(_PLAY, action, is_home=True))

    def _draw_props(self, canvas: Canvas) -> None:
        """Draw the cup, and the die that stands for the game number."""
        props, area = painting("props.png"), Region(176, _PLAY.top, 224, _PLAY.bottom)
        canvas.painting(40, _PROPS_Y, props[:, :_PROP_WIDTH])
        canvas.painting(area.left, _PROPS_Y, props[:, _PROP_WIDTH:])
        if canvas.is_plain:
            canvas.text(22, area.top + 9, "NUMBER")
        pick = partial(self.actions.pick, len(self.places))
        canvas.hotspots.append(Hotspot(area, pick, tip="CLICK TO SET THE GAME NUMBER"))


def draw_way_out_and_help(canvas: Canvas) -> None:
    """Put two buttons in the top corners, since the bottom line has no room for their keys."""
    draw_sign_button(canvas, LEFT, _BUTTONS_Y, "✗", Key.BACK, "CLICK TO GO BACK")
    draw_sign_button(canvas, RIGHT - 1, _BUTTONS_Y, "?", Key.AID, "CLICK FOR HELP")


def _draw_nameplate(canvas: Canvas, chair: int, letters: int, place: Place, is_lit: bool) -> Region:
    """Draw a plate for so many letters before a chair. A rival's stars hang beneath it."""
    width, (left, _, right, rail) = max(letters + letters % 2, CHAIR_COLUMNS), chair_area(chair)
    is_full = letters == width  # it is then widened, and lies lower so as to clear the rail
    column, top = chair + (CHAIR_COLUMNS - width) // 2, rail + (12 if is_full else 8)
    area = Region(column * 8, top, (column + width) * 8, top + _PLATE_HEIGHT)
    area = area.widened(2 if is_full else 0)
    _draw_name(canvas, area, place.name, is_lit)
    if place.level:
        _draw_strength(canvas, Region(left, area.bottom, right, area.bottom + 11), place.level)
    return area


def _draw_place_card(canvas: Canvas, column: int, top: int, place: Place, is_lit: bool) -> Region:
    """Draw a name with its owner's face, which tells whose it is wherever it lies."""
    area = Region(column * 8, top, (column + _CARD_COLUMNS) * 8, top + _PLATE_HEIGHT)
    canvas.fill(area._replace(top=top - 1), BLACK)
    draw_face(canvas, column, top - 1, place.face, Pose.ICON)
    name = area._replace(left=area.left + 16)
    if place.level:
        name = name._replace(right=name.left + 8 * (len(place.name) + 1))
        _draw_strength(canvas, area._replace(left=name.right), place.level)
    _draw_name(canvas, name, place.name, is_lit)
    return area


def _draw_name(canvas: Canvas, area: Region, name: str, is_lit: bool) -> None:
    canvas.fill(area, BLACK)
    if is_lit:
        canvas.fill(area._replace(bottom=area.bottom - 1), WHITE)
    else:
        canvas.fill(area._replace(bottom=area.top + 1), RAIL)
    canvas.text(area.middle[0] / 8 - len(name) / 2, area.top + 3, name)


def _draw_strength(canvas: Canvas, area: Region, level: str) -> None:
    canvas.fill(area, BLACK)
    star, count = pictures("sprites.txt")["star"], 1 + LEVELS.index(level)
    (x, y), pitch = area.middle, min(_STAR_PITCH, (area.right - area.left) // count)
    for number in range(count):
        left = x + 1 + number * pitch - count * pitch // 2
        canvas.picture(left, y - 4, star, GOLD)
