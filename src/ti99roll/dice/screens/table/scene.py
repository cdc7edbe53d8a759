"""What the table shows at one moment, which during an animation lags behind the game."""

from typing import NamedTuple, Protocol

from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.table.cursor import Cursor
from ti99roll.dice.screens.table.hint import Hint
from ti99roll.dice.screens.table.layouts import LAYOUTS, Layout


class Scene(NamedTuple):
    game: Game
    cursor: Cursor
    tumble: int = 0  # steps until the dice lie still
    next_turn: Game | None = None  # while the points just written at the cursor are on show
    hint: Hint | None = None
    banner: str = ""
    banner_age: int = 0

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.game.rules.id]

    @property
    def shows_computer(self) -> bool:
        return bool(self.game.seat.level) and not self.game.over

    @property
    def hides_other_cards(self) -> bool:
        """Whether the other players' cards are out of view."""
        return self.game.rules.has_several_cards and len(self.game.sheets) > 1

    def offers(self, card: int) -> dict[str, int]:
        return {} if self.tumble or self.next_turn else self.game.offers(card)


class Touches(Protocol):
    """What the mouse and the joystick can do at the table."""

    def touch_die(self, place: int) -> None: ...
    def touch_roll(self) -> None: ...
    def touch_card(self, card: int) -> None: ...
    def touch_box(self, score: Score) -> None: ...
    def point_at(self, score: Score) -> None: ...
    def has_pointed_at(self, score: Score) -> bool: ...
