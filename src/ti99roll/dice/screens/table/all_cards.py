"""All the cards side by side: a column for each player, or for each of one player's cards."""

from typing import NamedTuple

from ti99roll.dice.rules.boxes import FACE_BOXES
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens.drawing.canvas import LEFT, PITCH, RIGHT, SAFE_WIDTH, Canvas, Region
from ti99roll.dice.screens.drawing.keys import SIDEWAYS_STEPS, centred_keys
from ti99roll.dice.screens.drawing.parts import PAGE_BOTTOM, PROMPT_Y, figure_within
from ti99roll.dice.screens.drawing.theme import DIM, GOLD, HEAVY, THIN
from ti99roll.dice.screens.stack import Host, Screen
from ti99roll.dice.screens.words import seat_names
from ti99roll.machine.chips.keyboard import Key

_WHOLE_NAME, _SHORT_NAME, _WIDEST_COLUMN = 12, 8, 8  # columns
_TOTAL_Y = PAGE_BOTTOM - 10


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
        draw_all_cards(canvas, self._game, "{C} BACK")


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
    times: int


def draw_all_cards(canvas: Canvas, game: Game, way_back: str) -> None:
    """Draw every player's card, or where each has several, those of the current player."""
    names = seat_names(game.setup.seats)
    if game.rules.has_several_cards:
        title, note = f"{names[game.player]}'S CARDS", f"TOTAL {game.totals[game.player]}"
        cards = zip(game.cards, game.rules.multipliers, strict=True)
        columns = [_Column(f"x{times}", card, times) for card, times in cards]
    else:
        title, note = "THE CARDS" if len(names) > 1 else "THE CARD", game.rules.name.upper()
        columns = [_Column(name, card, 1) for name, (card,) in zip(names, game.sheets, strict=True)]
    # Whole names for the boxes, unless the totals need their room.
    digits = max(len(str(game.rules.card_total(card) * times)) for _, card, times in columns)
    is_roomy = len(columns) * (digits + 1) <= SAFE_WIDTH - _WHOLE_NAME
    room = SAFE_WIDTH - (_WHOLE_NAME if is_roomy else _SHORT_NAME)
    width = min(room // len(columns), _WIDEST_COLUMN)
    ends = range(RIGHT - width * (len(columns) - 1), RIGHT + 1, width)
    headings = [column.heading for column in columns]
    if max(map(len, headings)) < width:
        canvas.text(LEFT, 0, title)
        canvas.text_before(RIGHT, 0, note, THIN)
        top = 14
    else:
        headings, top = _draw_legend(canvas, headings), 28
    canvas.colour_bars(Region.band(top - 4, top))
    canvas.panel(top, _TOTAL_Y - 3, canvas.theme.paper)
    canvas.fill(Region.band(top, top + 11), canvas.theme.board)
    rows = _rows(game.rules, columns, is_roomy)
    ys = canvas.lines(len(rows), top + 14, _TOTAL_Y - 5, 11)
    for end, heading in zip(ends, headings, strict=True):
        canvas.text_before(end, top + 2, heading)
        rule = (end - width) * 8 + 3
        canvas.bar(Region(rule, top + 11, rule + 1, _TOTAL_Y - 3), canvas.theme.tint)
    canvas.fill(Region.band(_TOTAL_Y - 3, PAGE_BOTTOM), canvas.theme.board)
    is_contest = len(names) > 1 and not game.rules.has_several_cards
    for seat in game.winners if is_contest and game.over else ():
        length = min(digits, width - 1)
        canvas.plate(ends[seat] - length, _TOTAL_Y, length, GOLD)
    rows["TOTAL"] = [game.rules.card_total(card) for _, card, _ in columns]
    for y, (label, figures) in zip([*ys, _TOTAL_Y], rows.items(), strict=True):
        canvas.text(LEFT, y, label, {"BONUS": DIM, "TOTAL": HEAVY}.get(label, THIN))
        for end, column, points in zip(ends, columns, figures, strict=True):
            figure = "-" if points is None else figure_within(points * column.times, width - 1)
            canvas.text_before(end, y, figure, HEAVY if points or label == "TOTAL" else DIM)
    page_keys = "{←} {→} PLAYERS  " if _has_page_for_each_player(game) else ""
    centred_keys(canvas, PROMPT_Y, page_keys + way_back)


def _rows(rules: Rules, columns: list[_Column], is_roomy: bool) -> dict[str, list[int | None]]:
    """Return each row's points on each card, with None where nothing is written yet."""
    cards, rows = [column.card for column in columns], {}
    for box in rules.boxes:
        name = box.name if is_roomy else box.short_name
        rows[name] = [card.points(box) if card.uses(box) else None for card in cards]
        if box is FACE_BOXES[-1]:
            rows["BONUS"] = [
                rules.bonus(card) or (None if card.can_earn_bonus else 0) for card in cards
            ]
    return rows


def _draw_legend(canvas: Canvas, names: list[str]) -> list[str]:
    """Number the names that are too long to stand over their columns, and return the numbers."""
    numbers = [f"P{seat}" for seat in range(1, len(names) + 1)]
    for seat, (number, name) in enumerate(zip(numbers, names, strict=True)):
        line, side = divmod(seat, 2)
        column, y = LEFT + 15 * side, 1 + PITCH * line
        canvas.text(column, y, number, THIN)
        canvas.text(column + len(number) + 1, y, name)
    return numbers
