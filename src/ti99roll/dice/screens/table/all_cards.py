"""Everyone's score cards, one at a time on a clipboard beside the player whose card it is."""

from functools import partial
from itertools import product
from typing import NamedTuple

from ti99roll.dice.rules.boxes import FACE_BOXES, Box
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import LEFT, RIGHT, Canvas, Hotspot, Region
from ti99roll.dice.screens.drawing.cast import Pose, draw_face, faces_of
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS
from ti99roll.dice.screens.drawing.parts import (
    SET_BOTTOM,
    draw_felt,
    draw_prompt,
    draw_room,
    figure_within,
)
from ti99roll.dice.screens.drawing.theme import APRON, BLACK, CARD_COLOURS, GOLD, GREY
from ti99roll.dice.screens.stack import Host, Overlay
from ti99roll.dice.screens.words import bonus_words, box_name, seat_names
from ti99roll.dice.settings import Settings
from ti99roll.machine.chips.colours import Colour
from ti99roll.system.assets import painting

_RAIL_TOP = 76
_OWNER_MIDDLE = 7  # the column on which the player is centred
_PLAQUE = Region(12, 79, 100, 99)
_OTHERS_PITCH, _OTHERS_NAME = 24, 7  # dots, and letters
_BOARD, _PAPER = Region(104, 9, 248, 172), Region(108, 14, 244, 168)
_CARD_COLUMN = 14
_WOOD = Colour.DARK_RED
_RULED_PITCH = 12  # the least that leaves room for a line between two rows


class _Page(NamedTuple):
    """Which card is on show."""

    seat: int
    card: int


class Clipboard:
    """Draws one card of a game, and turns through the others."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._turned_to: _Page | None = None

    def turn(self, game: Game, code: int) -> bool:
        """Turn to another card if this key does that, and tell whether it did."""
        pages = _pages(game)
        if code not in SIDEWAYS_STEPS or len(pages) == 1:
            return False
        self._turn_to(pages[(pages.index(self._page(game)) + SIDEWAYS_STEPS[code]) % len(pages)])
        return True

    def _turn_to(self, page: _Page) -> None:
        self._turned_to = page

    def _page(self, game: Game) -> _Page:
        return self._turned_to or _Page(game.winners[0] if game.over else game.player, 0)

    def draw(self, canvas: Canvas, game: Game, way_back: str) -> None:
        page, faces = self._page(game), faces_of(game.setup.seats, self._settings)
        draw_room(canvas, _RAIL_TOP)
        draw_felt(canvas, _RAIL_TOP, SET_BOTTOM)
        _draw_owner(canvas, game, page.seat, faces[page.seat])
        draw_prompt(
            canvas, way_back if len(_pages(game)) == 1 else f"{{←}} {{→}} CARDS  {way_back}"
        )
        self._draw_others(canvas, game, page, faces)
        if game.rules.has_several_cards:
            _draw_board(canvas, CARD_COLOURS[page.card])
            self._draw_tabs(canvas, game.rules, page)
        else:
            _draw_board(canvas, _WOOD)
            canvas.painting(144, 2, painting("clip.png"))
        card = game.sheets[page.seat][page.card]
        _draw_card(canvas, game.rules, card, game.rules.multipliers[page.card])

    def _draw_others(self, canvas: Canvas, game: Game, page: _Page, faces: list[str]) -> None:
        """Draw a plate for each other player, and the cup where there is room."""
        count, names = len(game.sheets), seat_names(game.setup.seats, _OTHERS_NAME)
        for place in range(count - 1):
            seat, top = (page.seat + 1 + place) % count, _PLAQUE.bottom + 2 + place * _OTHERS_PITCH
            plate = _PLAQUE._replace(top=top, bottom=top + _OTHERS_PITCH - 2)
            canvas.tile(plate, BLACK, (2, 1))
            draw_face(canvas, LEFT, top + 4, faces[seat], Pose.ICON)
            canvas.text(LEFT + 2.5, top + 3, names[seat])
            canvas.text(LEFT + 2.5, top + 12, str(game.totals[seat]), GOLD)
            canvas.hotspots.append(Hotspot(plate, partial(self._turn_to, page._replace(seat=seat))))
        if count <= 2:
            canvas.painting(40, 108 + 12 * count, painting("cup.png"))

    def _draw_tabs(self, canvas: Canvas, rules: Rules, page: _Page) -> None:
        """Draw a tab for each of the player's cards. That of the card on show joins the board."""
        for card, (times, colour) in enumerate(zip(rules.multipliers, CARD_COLOURS, strict=True)):
            column, is_shown = _CARD_COLUMN + 1 + 5 * card, card == page.card
            tab = Region(column * 8, 1, (column + 4) * 8, _PAPER.top)
            canvas.tile(tab, colour, (2, 1))
            canvas.text(column + 1 - is_shown / 2, 4, f"{'>' if is_shown else ''}x{times}")
            canvas.hotspots.append(Hotspot(tab, partial(self._turn_to, page._replace(card=card))))


class AllCards(Overlay):
    """Shows everyone's cards over the table, the results or a review."""

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self.rules, self.help_topic = game.rules, game.rules.id
        self._game, self._clipboard = game, Clipboard(host.settings)

    def press(self, code: int) -> None:
        if not self._clipboard.turn(self._game, code):
            self.close_on(code, opening_key=ord("C"))

    def draw(self, canvas: Canvas) -> None:
        self._clipboard.draw(canvas, self._game, "{ESC} BACK")


def _pages(game: Game) -> list[_Page]:
    return [_Page(*each) for each in product(range(len(game.sheets)), range(len(game.cards)))]


def _draw_owner(canvas: Canvas, game: Game, seat: int, face: str) -> None:
    """Draw a player at the table, between their name and their total. A leader is glad."""
    name, total = seat_names(game.setup.seats)[seat], game.totals[seat]
    if canvas.is_plain:
        canvas.centred(0, f"{name}: TOTAL {total}")
        canvas.rule(8)
        return
    canvas.tall_text(_OWNER_MIDDLE - (len(name) + 1) // 2, 5, name, GOLD)
    canvas.painting(16, _RAIL_TOP - 54, painting("armchair.png"))
    if total == max(game.totals) > 0:
        pose = Pose.GLAD
    else:
        pose = Pose.GLUM if game.over and total == min(game.totals) else Pose.CALM
    draw_face(canvas, _OWNER_MIDDLE - 3, _RAIL_TOP - 48, face, pose)
    canvas.fill(_PLAQUE, APRON)
    canvas.fill(_PLAQUE._replace(top=_PLAQUE.bottom - 1), GOLD)
    canvas.large_text(_OWNER_MIDDLE, _PLAQUE.top + 2, figure_within(total, 5))


def _draw_board(canvas: Canvas, colour: Colour) -> None:
    canvas.fill(_BOARD._replace(bottom=_BOARD.bottom + 1), BLACK)  # its shadow
    canvas.tile(_BOARD, colour, (2, 1))
    canvas.fill(_PAPER, canvas.theme.paper)


def _draw_card(canvas: Canvas, rules: Rules, card: Card, times: int) -> None:
    """Write a card on the paper. Dice stand for the face boxes, where the edition has pictures."""

    def entry(box: Box) -> str:
        return figure_within(card.points(box) * times, 4) if card.uses(box) else ""

    names = [box_name(rules, box) if rules.suited else box.name for box in rules.boxes]
    rows, top = [*zip(names, map(entry, rules.boxes), strict=True)], _PAPER.top + 9
    if rules.boxes[: len(FACE_BOXES)] == FACE_BOXES:
        bonus = bonus_words(rules, card, times, width=12)
        if canvas.is_plain:
            rows.insert(len(FACE_BOXES), (bonus, ""))
        else:
            top += 0 if rules.has_several_cards else 4  # clear of the clip
            _draw_dice(canvas, top, [entry(box) for box in FACE_BOXES])
            band = _PAPER._replace(top=top + 33, bottom=top + 46)
            canvas.fill(band, GOLD if card.has_bonus else canvas.theme.written)
            canvas.text((_CARD_COLUMN + RIGHT - len(bonus)) // 2, band.top + 3, bonus)
            rows, top = rows[len(FACE_BOXES) :], band.bottom + 4
    if rules.has_several_cards:
        rows.append(("THIS CARD", figure_within(rules.card_total(card) * times, 5)))
    ys = canvas.lines(len(rows), top, _PAPER.bottom - 2, _RULED_PITCH + 1)
    for y, (label, figure) in zip(ys, rows, strict=True):
        if y > top and ys.step >= _RULED_PITCH:
            canvas.fill(Region(_CARD_COLUMN * 8, y - 3, RIGHT * 8, y - 2), canvas.theme.ruling)
        canvas.text(_CARD_COLUMN, y, label)
        canvas.text_before(RIGHT, y, figure, canvas.theme.written)


def _draw_dice(canvas: Canvas, top: int, entries: list[str]) -> None:
    """Draw the face boxes as dice, with their points beside them. An open one is grey."""
    for number, entry in enumerate(entries):
        down, across = divmod(number, 3)
        column, y = _CARD_COLUMN + 1 + 5 * across, top + 18 * down
        canvas.small_die(column, y, number + 1, canvas.theme.written if entry else GREY)
        canvas.text(column + 2.25, y, entry, canvas.theme.written)
