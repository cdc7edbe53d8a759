"""What the table shows at one moment, which during an animation lags behind the game."""

from typing import NamedTuple, Protocol

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.names import seat_names
from ti99roll.dice.screens.table.cursor import Cursor
from ti99roll.dice.screens.table.hint import Hint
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
    def offers(self) -> dict[str, int]:
        """Those of the chosen card."""
        return self.game.offers(self.cursor.card) if self.dice_can_be_read else {}


class Touches(Protocol):
    """What the mouse and the joystick can do at the table."""

    def touch_die(self, place: int) -> None: ...
    def touch_roll(self) -> None: ...
    def touch_card(self, card: int) -> None: ...
    def touch_box(self, score: Score) -> None: ...
    def point_at(self, score: Score) -> None: ...
    def has_pointed_at(self, score: Score) -> bool: ...
