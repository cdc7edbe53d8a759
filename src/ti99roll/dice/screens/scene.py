"""What the table shows at one moment, which during an animation lags behind the game."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, Protocol

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import DICE, ROLLS
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.coach_words import hint_keys, hint_prompt, hint_remarks
from ti99roll.dice.screens.controls import Controls, Cursor, controls_of
from ti99roll.dice.screens.drawing.canvas import Hotspot, Region
from ti99roll.dice.screens.drawing.parts import fitting
from ti99roll.dice.screens.words import (
    Remark,
    counted,
    hope_words,
    need_words,
    portrait_of,
    seat_names,
)
from ti99roll.dice.session.hint import Hint, Price
from ti99roll.dice.session.moments import Hope

TUMBLE_STEPS = 16


# The phases. A scene is in one at a time, and the stage leads it from each to the next.


@dataclass(frozen=True)
class Choosing:
    """The dice lie still, and the table waits for a move."""


@dataclass(frozen=True)
class Greeting:
    """The next player is called to the table, before a first roll that is made for them."""


@dataclass(frozen=True)
class Tumbling:
    """Dice are in the air."""

    steps_left: int
    hope: Hope | None  # that hangs on them


@dataclass(frozen=True)
class Cheering:
    """The roll has made a hand, whose dice and row light up."""

    words: str
    score: Score
    places: tuple[int, ...]  # of the dice that are lit so far
    sparks_age: int | None = None


@dataclass(frozen=True)
class Sighing:
    """The roll has disappointed."""

    words: str


@dataclass(frozen=True)
class Scoring:
    """Points count up in the box at the cursor, and then stay on show."""

    words: str
    next_turn: Game


@dataclass(frozen=True)
class Celebrating:
    """A banner covers the card, for five alike or a bonus."""

    words: str
    age: int
    scoring: Scoring | None  # that earned the bonus


Phase = Choosing | Greeting | Tumbling | Cheering | Sighing | Scoring | Celebrating


class Pointing(Enum):
    """How the pointer came to be where it is."""

    UNTOUCHED = auto()  # it is where the turn began
    MOVED = auto()  # at some time in this turn
    PLACED = auto()  # by the player, for these very dice


class Scene(NamedTuple):
    """All that a drawing of the table needs to know, and the words that it shows."""

    game: Game
    cursor: Cursor
    phase: Phase = Choosing()
    pointing: Pointing = Pointing.UNTOUCHED
    hint: Hint | None = None
    lesson: tuple[str, str] | None = None  # in practice, two lines in place of the players
    remark: Remark | None = None  # of a computer player
    new_leader: int | None = None  # a seat

    @property
    def scoring(self) -> Scoring | None:
        """The score that is on show, even behind a banner."""
        if isinstance(self.phase, Celebrating):
            return self.phase.scoring
        return self.phase if isinstance(self.phase, Scoring) else None

    @property
    def controls(self) -> Controls:
        return controls_of(self.game.rules)

    @property
    def name(self) -> str:
        return seat_names(self.game.setup.seats)[self.game.player]

    @property
    def card(self) -> Card:
        return self.game.cards[self.cursor.card]

    @property
    def counted_card(self) -> Card:
        """The chosen card, as it will be once its points have counted up."""
        game = self.scoring.next_turn if self.scoring else self.game
        return game.sheets[self.game.player][self.cursor.card]

    @property
    def shows_computer(self) -> bool:
        return bool(self.game.seat.level) and not self.game.over

    # The turn and the dice

    def turn_words(self, room: int) -> str:
        """Say whose turn it is and which, or as much of that as fits."""
        game = self.game
        turn = game.turn if self.scoring else game.turn_number  # its points are still on show
        # Nobody knows when the Jokers will run out.
        out_of = "" if game.rules.last_resort else f"/{game.turn + game.open_boxes}"
        plain = [f"TURN {turn}{out_of.replace('/', ' OF ')}", f"TURN {turn}", f"{turn}{out_of}"]
        # In company the figures keep one form, whether or not there is room for the name.
        named = [f"{self.name}'S TURN {turn}{out_of}", f"TURN {turn}{out_of}"]
        wordings = [*named, *plain] if len(game.sheets) > 1 else plain
        return fitting(*wordings, width=room)

    @property
    def rolls_made(self) -> int:
        return 0 if isinstance(self.phase, Greeting) else self.game.rolls

    @property
    def rolls_left(self) -> str:
        return f"{counted(ROLLS - self.rolls_made, 'ROLL')} LEFT"

    def steps_in_the_air(self, place: int) -> int:
        """Return the steps until this die lands. The dice come to rest one by one."""
        if place in self.game.held or not isinstance(self.phase, Tumbling):
            return 0
        return max(self.phase.steps_left - (DICE - 1 - place), 0)

    def is_lit(self, place: int) -> bool:
        return isinstance(self.phase, Cheering) and place in self.phase.places

    @property
    def portrait(self) -> str:
        """The name of the picture of the computer that is speaking or playing, if one is."""
        level = self.game.seat.level
        if level and isinstance(self.phase, Sighing):
            return portrait_of(level, "glum")
        if level and isinstance(self.phase, Cheering | Celebrating):
            return portrait_of(level, "glad")
        if self.remark and (level or self.scoring):  # a person who is to roll needs the cup
            return self.remark.portrait
        return portrait_of(level) if level else ""

    def key_label(self, place: int) -> str:
        is_hinted = self.hint is not None and place in self.hint.dice_to_keep(self.game)
        label = self.controls.die_label(place)
        return f"★{label}" if is_hinted or self.is_lit(place) else label

    # The card

    @property
    def _dice_can_be_read(self) -> bool:
        is_hidden = isinstance(self.phase, Greeting | Tumbling)
        return bool(self.game.dice) and not is_hidden and not self.scoring

    @property
    def _hides_joker(self) -> bool:
        """Whether to hide where a joker must go, which would give away dice in the air."""
        return isinstance(self.phase, Greeting | Tumbling) and bool(self.game.joker_boxes)

    def is_pointed(self, score: Score) -> bool:
        is_hidden = isinstance(self.phase, Greeting) or self._hides_joker
        return score == self.cursor.chosen and not is_hidden

    def has_pointed_at(self, score: Score) -> bool:
        return self.pointing is Pointing.PLACED and score == self.cursor.chosen

    def margin_sign(self, score: Score) -> str:
        if self.is_pointed(score):
            return ">"
        return "★" if self.is_cheered(score) or (self.hint and self.hint.best == score) else ""

    def is_cheered(self, score: Score) -> bool:
        return isinstance(self.phase, Cheering) and self.phase.score == score

    def offer(self, score: Score) -> int | None:
        box = self.game.rules.box(score.box)
        return self.game.offer(score.card, box) if self._dice_can_be_read else None

    def offer_words(self, score: Score) -> str:
        """Return a box's offer. A zero shows only at the pointer or a star, to avoid clutter."""
        game, offer = self.game, self.offer(score)
        box, card = game.rules.box(score.box), game.cards[score.card]
        if box is YAHTZEE and self._dice_can_be_read:  # a bonus is written here, wherever it goes
            offer = game.rules.extra_points(card, game.dice) or offer
        if offer is None or not (offer or self.margin_sign(score)):
            return ""
        is_marked = box is not game.rules.last_resort and (game.rules.suited or card.uses(box))
        return f"+{offer}" if is_marked else f"{offer:2}"

    # The words at the foot

    @property
    def _price(self) -> Price | None:
        """What the key that is likely to come next would cost, if there is a hint."""
        pending = self.controls.pending_moves(self.game, self.cursor)
        return self.hint.price(self.game, pending) if self.hint else None

    @property
    def remarks(self) -> tuple[str, str] | None:
        """Two lines that stand in place of the players, if there are any."""
        return hint_remarks(self.hint, self.game, self._price) if self.hint else self.lesson

    @property
    def headline(self) -> str:
        """News that stands in place of the line of other keys, if there is any."""
        if self.hint or self.lesson:
            return ""
        if isinstance(self.phase, Cheering | Sighing):
            return self.phase.words
        if isinstance(self.phase, Tumbling) and self.phase.hope:
            return hope_words(self.phase.hope)
        if self.remark:
            return self.remark.words
        if self.new_leader is not None:
            return f"{seat_names(self.game.setup.seats)[self.new_leader]} TAKES THE LEAD"
        return "" if self.scoring else need_words(self.game)

    @property
    def more_keys(self) -> str:
        if self.headline:
            return self.headline
        if self.hint:
            return hint_keys(self.hint)
        if self.lesson:
            return "{F7} HELP  {F9} STOP"
        first = "{C} CARDS" if self.shows_computer else "{F6} HINT"
        return f"{first}  {{F7}} HELP  {{F8}} UNDO"

    @property
    def _cheers_a_box_to_the_right(self) -> bool:
        """Whether the right arrow would take the pointer to the box that is being cheered."""
        if not isinstance(self.phase, Cheering) or self.phase.score == self.cursor.chosen:
            return False
        beside = self.cursor.across(self.game, 1)
        return beside is not None and beside.chosen == self.phase.score

    @property
    def prompt(self) -> str:
        """The bottom line, which says what to do now."""
        if self.hint:
            return hint_prompt(self.hint, self.game, self.cursor, self._price)
        if isinstance(self.phase, Celebrating | Scoring):
            return self.phase.words
        if self.shows_computer:
            # A key and a place that do no harm if they are pressed once too often.
            return f"{{↓}} HURRIES {self.name}"
        if isinstance(self.phase, Tumbling) and self.phase.hope:
            return ""
        if self._cheers_a_box_to_the_right:
            return "PRESS {→} TO CHOOSE IT"
        game = self.game._replace(dice=()) if self._hides_joker else self.game
        return self.controls.prompt(game, self.cursor)


class TableActions(Protocol):
    """What the mouse and the joystick can do at the table."""

    def touch_die(self, place: int) -> None: ...
    def touch_roll(self) -> None: ...
    def touch_card(self, card: int) -> None: ...
    def touch_box(self, score: Score) -> None: ...
    def point_at(self, score: Score) -> None: ...


def box_hotspot(area: Region, score: Score, scene: Scene, actions: TableActions) -> Hotspot:
    return Hotspot(
        area,
        partial(actions.touch_box, score),
        on_arrival=partial(actions.point_at, score),
        repeats=not scene.has_pointed_at(score),
        mouse_only=scene.offer(score) is None,
    )
