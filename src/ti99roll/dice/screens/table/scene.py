"""What the table shows at one moment, which during an animation lags behind the game."""

from functools import partial
from typing import NamedTuple, Protocol

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.drawing.canvas import Cells, Hotspot
from ti99roll.dice.screens.names import seat_names
from ti99roll.dice.screens.table.cursor import Cursor
from ti99roll.dice.screens.table.hint import Hint, Price
from ti99roll.dice.screens.table.layouts import LAYOUTS, Layout


class Scene(NamedTuple):
    game: Game
    cursor: Cursor
    greets: bool = False  # the next player is being called to the table
    tumble: int = 0  # steps until the dice lie still
    next_turn: Game | None = None  # while the points just written at the cursor are on show
    news: str = ""  # of those points
    hint: Hint | None = None
    banner: str = ""
    banner_age: int = 0
    pointer_has_moved: bool = False  # in this turn
    aside: tuple[str, ...] = ()  # a heading and some lines, in place of the players

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.game.rules.id]

    @property
    def name(self) -> str:
        return seat_names(self.game.setup.seats)[self.game.player]

    @property
    def shows_computer(self) -> bool:
        return bool(self.game.seat.level) and not self.game.over

    @property
    def turn(self) -> int:
        """From 1. Points that have just been written still belong to their own turn."""
        return self.game.turn if self.next_turn else self.game.turn_number

    @property
    def dice_can_be_read(self) -> bool:
        return bool(self.game.dice) and not (self.greets or self.tumble or self.next_turn)

    @property
    def hides_joker(self) -> bool:
        """Where a joker must go would give away dice that have not landed."""
        return bool((self.greets or self.tumble) and self.game.joker_boxes)

    @property
    def offers(self) -> dict[str, int]:
        """Those of the chosen card."""
        return self.game.offers(self.cursor.card) if self.dice_can_be_read else {}

    @property
    def price(self) -> Price | None:
        """By the hint, of the key that is likely to come next."""
        pending = self.layout.controls.pending_moves(self.game, self.cursor)
        return self.hint.price(self.game, pending) if self.hint else None

    @property
    def prompt(self) -> str:
        if self.hint:
            return self.hint.prompt(self.game, self.cursor, self.price)
        if self.banner or self.next_turn:
            return self.banner or self.news
        if self.shows_computer:
            # A key and a place that do no harm if they are pressed once too often.
            return f"{{↓}} HURRIES {self.name}"
        game = self.game._replace(dice=()) if self.hides_joker else self.game
        return self.layout.controls.prompt(game, self.cursor)


class Touches(Protocol):
    """What the mouse and the joystick can do at the table."""

    def touch_die(self, place: int) -> None: ...
    def touch_roll(self) -> None: ...
    def touch_card(self, card: int) -> None: ...
    def touch_box(self, score: Score) -> None: ...
    def point_at(self, score: Score) -> None: ...
    def has_pointed_at(self, score: Score) -> bool: ...


def box_hotspot(cells: Cells, score: Score, touches: Touches, is_offered: bool) -> Hotspot:
    return Hotspot(
        cells,
        partial(touches.touch_box, score),
        on_arrival=partial(touches.point_at, score),
        repeats=not touches.has_pointed_at(score),
        mouse_only=not is_offered,
        is_on_card=True,
    )
