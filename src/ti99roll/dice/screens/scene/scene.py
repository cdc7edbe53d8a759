"""What the table shows at one moment, which during an animation lags behind the game."""

from functools import partial
from typing import NamedTuple, Protocol

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import DICE, ROLLS
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.screens.drawing.canvas import Area, Hotspot
from ti99roll.dice.screens.drawing.parts import fitting
from ti99roll.dice.screens.scene.controls import Controls, controls_of
from ti99roll.dice.screens.scene.cursor import Cursor
from ti99roll.dice.screens.scene.hint_words import hint_keys, hint_prompt, hint_remarks
from ti99roll.dice.screens.words.names import seat_names
from ti99roll.dice.screens.words.rivals import Remark, portrait_of
from ti99roll.dice.screens.words.verdict import hope_words, need_words
from ti99roll.dice.session.hint import Hint, Price
from ti99roll.dice.session.moments import Hope

TUMBLE_STEPS = 16


class Cheer(NamedTuple):
    """The answer to a roll."""

    words: str
    score: Score | None = None  # whose row lights up; with none, it is a sigh
    places: tuple[int, ...] = ()  # of the dice that are lit so far
    sparks_age: int | None = None


class Scene(NamedTuple):
    game: Game
    cursor: Cursor
    greets: bool = False  # the next player is being called to the table
    tumble: int = 0  # steps until the dice lie still
    hope: Hope | None = None  # that hangs on the dice in the air
    next_turn: Game | None = None  # while the points just written at the cursor are on show
    news: str = ""  # of those points
    hint: Hint | None = None
    banner: str = ""
    banner_age: int = 0
    pointer_has_moved: bool = False  # in this turn
    is_pointer_placed: bool = False  # by the player, for these dice
    cheer: Cheer | None = None
    remark: Remark | None = None  # of a computer player
    new_leader: int | None = None  # a seat
    question: tuple[str, str] | None = None  # what a key would do, and how to go on with it
    lesson: tuple[str, str] | None = None  # in practice, two lines in place of the players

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
        """As it will be once its points have counted up."""
        return (self.next_turn or self.game).sheets[self.game.player][self.cursor.card]

    @property
    def shows_computer(self) -> bool:
        return bool(self.game.seat.level) and not self.game.over

    @property
    def unpointed(self) -> "Scene":
        """For drawing a part that does not change as the pointer moves."""
        return self._replace(cursor=Cursor(), pointer_has_moved=False, is_pointer_placed=False)

    # The turn and the dice

    def turn_words(self, room: int) -> str:
        """Whose turn and which, or as much of that as fits."""
        game = self.game
        turn = game.turn if self.next_turn else game.turn_number  # its points are still on show
        # Nobody knows when the Jokers will run out.
        out_of = "" if game.rules.last_resort else f"/{game.turn + game.open_boxes}"
        plain = [f"TURN {turn}{out_of.replace('/', ' OF ')}", f"TURN {turn}", f"{turn}{out_of}"]
        # In company the figures keep one form, whether or not there is room for the name.
        named = [f"{self.name}'S TURN {turn}{out_of}", f"TURN {turn}{out_of}"]
        return fitting(*named * (len(game.sheets) > 1), *plain, width=room)

    @property
    def rolls_left(self) -> str:
        count = ROLLS if self.greets else ROLLS - self.game.rolls
        return f"{count} ROLL{'' if count == 1 else 'S'} LEFT"

    def steps_in_the_air(self, place: int) -> int:
        """The dice come to rest one by one."""
        return 0 if place in self.game.held else max(self.tumble - (DICE - 1 - place), 0)

    def is_lit(self, place: int) -> bool:
        return self.cheer is not None and place in self.cheer.places

    @property
    def sighs(self) -> bool:
        return self.cheer is not None and self.cheer.score is None

    @property
    def portrait(self) -> str:
        """Of the computer that is speaking or playing."""
        level = self.game.seat.level
        if level and (self.cheer or self.banner):
            return portrait_of(level, "glum" if self.sighs else "glad")
        if self.remark and (level or self.next_turn):  # a person who is to roll needs the cup
            return self.remark.portrait
        return level and portrait_of(level)

    def key_label(self, place: int) -> str:
        is_hinted = self.hint is not None and place in self.hint.dice_to_keep(self.game)
        is_starred = is_hinted or self.is_lit(place)
        return "★" * is_starred + self.controls.die_label(place, place in self.game.held)

    # The card

    @property
    def _dice_can_be_read(self) -> bool:
        return bool(self.game.dice) and not (self.greets or self.tumble or self.next_turn)

    @property
    def _hides_joker(self) -> bool:
        """Where a joker must go would give away dice that have not landed."""
        return bool((self.greets or self.tumble) and self.game.joker_boxes)

    def is_pointed(self, score: Score) -> bool:
        return score == self.cursor.chosen and not (self.greets or self._hides_joker)

    def has_pointed_at(self, score: Score) -> bool:
        return self.is_pointer_placed and score == self.cursor.chosen

    def margin_sign(self, score: Score) -> str:
        if self.is_pointed(score):
            return ">"
        return "★" if self.is_cheered(score) or (self.hint and self.hint.best == score) else ""

    def is_cheered(self, score: Score) -> bool:
        return self.cheer is not None and self.cheer.score == score

    def offer(self, score: Score) -> int | None:
        box = self.game.rules.box(score.box)
        return self.game.offer(score.card, box) if self._dice_can_be_read else None

    def offer_words(self, score: Score) -> str:
        """A zero is shown only at the pointer or a hint's star, since more would be clutter."""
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
        """By the hint, of the key that is likely to come next."""
        pending = self.controls.pending_moves(self.game, self.cursor)
        return self.hint.price(self.game, pending) if self.hint else None

    @property
    def remarks(self) -> tuple[str, str] | None:
        """What stands in the players' place, if anything."""
        return hint_remarks(self.hint, self.game, self._price) if self.hint else self.lesson

    @property
    def headline(self) -> str:
        """What stands in the place of the other keys, if anything."""
        if self.hint or self.lesson or self.question:
            return ""
        if self.cheer:
            return self.cheer.words
        if self.hope:
            return hope_words(self.hope)
        if self.remark:
            return self.remark.words
        if self.new_leader is not None:
            return f"{seat_names(self.game.setup.seats)[self.new_leader]} TAKES THE LEAD"
        return "" if self.next_turn else need_words(self.game)

    @property
    def more_keys(self) -> str:
        if self.headline or self.question:
            return self.headline
        if self.hint:
            return hint_keys(self.hint)
        if self.lesson:
            return "{F7} HELP  {F9} STOP"
        first = "{C} CARDS" if self.shows_computer else "{F6} HINT"
        return f"{first}  {{F7}} HELP  {{F8}} UNDO"

    @property
    def _is_a_step_right(self) -> bool:
        """Whether the cheered box is where that arrow leads."""
        beside = self.cursor.across(self.game, 1)
        return bool(self.cheer and beside and beside.chosen == self.cheer.score)

    @property
    def prompt(self) -> str:
        if self.question:
            return ""
        if self.hint:
            return hint_prompt(self.hint, self.game, self.cursor, self._price)
        if self.banner or self.next_turn:
            return self.banner or self.news
        if self.shows_computer:
            # A key and a place that do no harm if they are pressed once too often.
            return f"{{↓}} HURRIES {self.name}"
        if self.hope:
            return ""
        if self.cheer and self.cheer.score != self.cursor.chosen and self._is_a_step_right:
            return "PRESS {→} TO CHOOSE IT"
        game = self.game._replace(dice=()) if self._hides_joker else self.game
        return self.controls.prompt(game, self.cursor)


class Touches(Protocol):
    """What the mouse and the joystick can do at the table."""

    def touch_die(self, place: int) -> None: ...
    def touch_roll(self) -> None: ...
    def touch_card(self, card: int) -> None: ...
    def touch_box(self, score: Score) -> None: ...
    def point_at(self, score: Score) -> None: ...


def box_hotspot(area: Area, score: Score, scene: Scene, touches: Touches) -> Hotspot:
    return Hotspot(
        area,
        partial(touches.touch_box, score),
        on_arrival=partial(touches.point_at, score),
        repeats=not scene.has_pointed_at(score),
        mouse_only=scene.offer(score) is None,
    )
