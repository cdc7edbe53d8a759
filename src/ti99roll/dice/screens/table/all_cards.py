"""All the cards side by side: a column for each player, or for each of one player's cards."""

from typing import NamedTuple

from ti99roll.dice.rules.boxes import FACE_BOXES, Box
from ti99roll.dice.rules.card import BONUS_TOP, Card
from ti99roll.dice.rules.game import Game
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, SAFE_WIDTH, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import (
    ROUND,
    SET_BOTTOM,
    draw_prompt,
    figure_within,
    fitting,
)
from ti99roll.dice.screens.drawing.theme import BLACK, CARD_COLOURS, GOLD
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.words import seat_names
from ti99roll.dice.settings import Settings
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.chips.registers import WIDTH

_WHOLE_NAME, _SHORT_NAME = 12, 8  # columns
_SHORT_NAMES = {"small_straight": "RUN OF 4", "large_straight": "RUN OF 5"}
_STRIP_TOP, _HEADING_HEIGHT = 21, 10
_ROWS_BOTTOM, _TOTAL_Y, _FOOT = 163, 167, 176


class AllCards(Screen):
    """Shows everyone's cards. A key that it has no use for goes on to the screen beneath."""

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self.rules, self.help_topic = game.rules, game.rules.id
        self._game = game

    def press(self, code: int) -> None:
        if turned := turned_page(self._game, code):
            self._game = turned
        elif code in (ord("C"), Key.ENTER, Key.SPACE, Key.BACK):
            self.host.close()
        else:  # it is meant for the screen beneath
            self.host.close()
            self.host.top.press(code)

    def objects_to_quit(self) -> bool:
        self.host.close()
        return False

    def draw(self, canvas: Canvas) -> None:
        draw_all_cards(canvas, self._game, self.host.settings, "{ESC} BACK")


def turned_page(game: Game, code: int) -> Game | None:
    """Return the game with another player's cards on show, if this key turns the page."""
    if code in SIDEWAYS_STEPS and _has_page_for_each_player(game):
        return game._replace(player=(game.player + SIDEWAYS_STEPS[code]) % len(game.sheets))
    return None


def _has_page_for_each_player(game: Game) -> bool:
    return game.rules.has_several_cards and len(game.sheets) > 1


class _Column(NamedTuple):
    heading: str
    card: Card
    colour: Colour
    times: int = 1
    face: str = ""
    has_won: bool = False
    name: str = ""  # in full, where the heading may be cut short


def draw_all_cards(canvas: Canvas, game: Game, settings: Settings, way_back: str) -> None:
    """Draw every player's card, or where each has several, those of the current player."""
    names, faces = seat_names(game.setup.seats), faces_of(game.setup.seats, settings)
    if game.rules.has_several_cards:
        cards = zip(game.cards, game.rules.multipliers, CARD_COLOURS, strict=True)
        columns = [_Column(f"x{times}", card, colour, times) for card, times, colour in cards]
    else:
        playing = None if game.over or len(names) == 1 else game.player
        columns = [
            _Column(
                names[seat],
                card,
                GOLD if seat == playing else canvas.theme.paper,
                face=faces[seat],
                has_won=seat in game.winners,
                name=names[seat],
            )
            for seat, (card,) in enumerate(game.sheets)
        ]
    places = _places(game, columns)
    if not game.rules.has_several_cards:
        short = _short_names(game, len(places[0]))
        if short != list(names) and len(set(faces)) == len(faces) and not canvas.is_plain:
            short = [""] * len(names)  # faces alone say more than stumps of names
        columns = [each._replace(heading=name) for each, name in zip(columns, short, strict=True)]
    canvas.tile(Region(0, 0, WIDTH, SET_BOTTOM + 1), BLACK, ROUND)
    if game.rules.has_several_cards:
        draw_face(canvas, LEFT, 4, faces[game.player], Pose.ICON)
        canvas.tall_text(LEFT + 3, 3, names[game.player], GOLD)
        canvas.text_before(RIGHT, 6, f"TOTAL {game.totals[game.player]}", GOLD)
    else:
        canvas.text(LEFT, 8, "CARDS" if len(names) > 1 else "CARD", GOLD)
    for column, place in zip(columns, places, strict=True):
        _draw_card(canvas, game, column, place)
    _draw_rows(canvas, game, columns, places)
    page_keys = "{←} {→} PLAYERS  " if _has_page_for_each_player(game) else ""
    draw_prompt(canvas, page_keys + way_back)


def _short_names(game: Game, width: int) -> list[str]:
    """Cut the names short. GRANDMA and GRANDAD, which begin alike, become GMA and GAD."""
    names = seat_names(game.setup.seats)
    starts = [name[:width].rstrip() for name in names]
    short = [
        start if starts.count(start) == 1 else name[0] + name[1 - width :]
        for name, start in zip(names, starts, strict=True)
    ]
    return short if len(set(short)) == len(short) else seat_names(game.setup.seats, width)


def _places(game: Game, columns: list[_Column]) -> list[range]:
    """Return the columns of each card. The boxes keep whole names, unless the totals need room."""
    digits = max(len(str(game.rules.card_total(each.card) * each.times)) for each in columns)
    is_roomy = len(columns) * (digits + 1) <= SAFE_WIDTH - _WHOLE_NAME
    room = SAFE_WIDTH - (_WHOLE_NAME if is_roomy else _SHORT_NAME)
    width = room // len(columns)
    return [
        range(left + 1, left + width) for left in range(RIGHT - width * len(columns), RIGHT, width)
    ]


def _draw_card(canvas: Canvas, game: Game, column: _Column, place: range) -> None:
    """Draw one strip of paper, with its owner above it and its total at its foot."""
    margin = 3 if column.colour == canvas.theme.paper else 5  # three colours may not meet
    strip = Region(place.start * 8, _STRIP_TOP, place.stop * 8, _FOOT).widened(margin)
    middle = place.start + len(place) / 2
    canvas.fill(strip._replace(bottom=_TOTAL_Y - 3), column.colour)
    canvas.fill(strip._replace(top=_TOTAL_Y - 2), GOLD if column.has_won else BLACK)
    total = figure_within(game.rules.card_total(column.card) * column.times, len(place))
    canvas.text_before(_figures_end(place), _TOTAL_Y, total, None if column.has_won else GOLD)
    canvas.text(middle - len(column.heading) / 2, _STRIP_TOP + 2, column.heading)
    if column.face:
        draw_face(canvas, int(middle) - 1, 4, column.face, Pose.ICON)
        head = Region(place.start * 8, 0, place.stop * 8, _STRIP_TOP)
        canvas.hotspots.append(Hotspot(head, lambda: None, mouse_only=True, tip=column.name))


def _figures_end(place: range) -> int:
    return place.stop - max(len(place) - 3, 0) // 2


def _draw_rows(canvas: Canvas, game: Game, columns: list[_Column], places: list[range]) -> None:
    rows, drop = _rows(game, columns, places[0].start - LEFT - 1), 0
    top = _STRIP_TOP + 2 + (_HEADING_HEIGHT if columns[0].heading else 0)
    ys = canvas.lines(len(rows), top, _ROWS_BOTTOM, 10)
    has_band = ys.step >= 9  # a longer card has no room for one behind its bonus
    gap = 2 if ys.step == 9 else 1
    for y, (label, figures) in zip(ys, rows.items(), strict=True):
        is_bonus = has_band and label.endswith("BONUS")
        if is_bonus:
            drop += gap
            canvas.fill(Region.of_line(LEFT, y + drop, SAFE_WIDTH).widened(4), BLACK)
        canvas.text(LEFT, y + drop, label, GOLD if is_bonus else None)
        for place, figure in zip(places, figures, strict=True):
            canvas.text_before(_figures_end(place), y + drop, figure, GOLD if is_bonus else None)
        drop += gap if is_bonus else 0
    canvas.text(LEFT, _TOTAL_Y, "TOTAL", GOLD)


def _rows(game: Game, columns: list[_Column], width: int) -> dict[str, list[str]]:
    """Return each row's name, and what is written in it on each card."""
    rows = {}
    for box in game.rules.boxes:
        name = fitting(box.name, _SHORT_NAMES.get(box.id, box.short_name), width=width)
        rows[name] = [_entry(column, box) for column in columns]
        if box is FACE_BOXES[-1] and game.over:
            rows["BONUS"] = [str(game.rules.bonus(each.card) * each.times) for each in columns]
        elif box is FACE_BOXES[-1]:
            rows["TO BONUS"] = [_to_bonus(column.card) for column in columns]
    return rows


def _entry(column: _Column, box: Box) -> str:
    points = figure_within(column.card.points(box) * column.times, 4)
    return points if column.card.uses(box) else ""


def _to_bonus(card: Card) -> str:
    """Count the points that the top boxes still need, before any multiplying."""
    if card.has_bonus:
        return "✓"
    return str(BONUS_TOP - card.top) if card.can_earn_bonus else "NO"
