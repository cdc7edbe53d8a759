"""What the table shows at one moment, which during an animation lags behind the game."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import DICE, ROLLS
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.screens.coach_words import hint_prompt, hint_remarks
from ti99roll.dice.screens.controls import Controls, controls_of
from ti99roll.dice.screens.cursor import Cursor
from ti99roll.dice.screens.drawing.canvas import Hotspot, Region
from ti99roll.dice.screens.drawing.parts import fitting
from ti99roll.dice.screens.words import COMPUTER_NAMES, Remark, hope_words, need_words, seat_names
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
    hope: Hope | None  # what the player hopes that they will make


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
    """Points count up in the box at the cursor. A big score goes up in lights too."""

    next_turn: Game
    box_name: str
    is_big: bool
    is_wasted: bool
    counted: int = 0
    age: int = 0  # of the dance that a great score gets


@dataclass(frozen=True)
class Celebrating:
    """A banner covers the card, for five alike or a bonus."""

    words: str
    age: int
    scoring: Scoring | None  # that earned the bonus


Phase = Choosing | Greeting | Tumbling | Cheering | Sighing | Scoring | Celebrating


class Banner(NamedTuple):
    """What goes up in lights over the card, while the player dances."""

    words: str
    note: str
    age: int


class Opponent(NamedTuple):
    """Somebody whose total stands beside the player's."""

    face: str
    name: str
    total: int | None  # None while it is being worked out


class Standings(NamedTuple):
    """The totals of others who play the same dice, shown beside a lone player's own."""

    opponents: list[Opponent]
    captions: tuple[str, ...]  # wordings of one line, from the longest


class Scene(NamedTuple):
    """All that a drawing of the table needs to know, and the words that it shows."""

    game: Game
    cursor: Cursor
    phase: Phase = Choosing()
    hint: Hint | None = None
    lesson: tuple[str, str] | None = None  # in practice, two lines from the coach
    standings: Standings | None = None
    watchers_prompt: str = ""  # the bottom line, when the keys do not play the game
    # These stay in view until the next person does something.
    news: str = ""  # of the last score
    remark: Remark | None = None  # of a computer player

    @property
    def scoring(self) -> Scoring | None:
        """The score that is on show, even behind a banner."""
        if isinstance(self.phase, Celebrating):
            return self.phase.scoring
        return self.phase if isinstance(self.phase, Scoring) else None

    @property
    def banner(self) -> Banner | None:
        phase = self.phase
        if isinstance(phase, Celebrating):
            return Banner(phase.words, "", phase.age)
        if isinstance(phase, Scoring) and phase.is_big and not self.remark:
            return Banner(f"+{phase.counted}", phase.box_name, phase.age)
        return None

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
    def counted_cards(self) -> tuple[Card, ...]:
        """The player's cards, as they will be once their points have counted up."""
        game = self.scoring.next_turn if self.scoring else self.game
        return game.sheets[self.game.player]

    @property
    def counted_card(self) -> Card:
        return self.counted_cards[self.cursor.card]

    @property
    def shows_computer(self) -> bool:
        return bool(self.game.seat.level) and not self.game.over

    @property
    def mood(self) -> str:
        """How the player looks: calm, glad or glum."""
        scoring = self.scoring
        if isinstance(self.phase, Cheering | Celebrating) or (scoring and scoring.is_big):
            return "glad"
        is_sad = isinstance(self.phase, Sighing) or (scoring and scoring.is_wasted)
        return "glum" if is_sad else "calm"

    # The turn and the dice

    def turn_words(self, room: int, with_name: bool) -> str:
        """Say which turn it is, and perhaps whose, or as much of that as fits."""
        game = self.game
        turn = game.turn if self.scoring else game.turn_number  # its points are still on show
        # Nobody knows when the Jokers will run out.
        out_of = "" if game.rules.last_resort else f" OF {game.turn + game.open_boxes}"
        brief = f"TURN {turn}{out_of.replace(' OF ', '/')}"
        named = [f"{self.name}'S TURN {turn}{out_of}", f"{self.name}'S {brief}"]
        named.append(f"{self.name}'S TURN {turn}")
        plain = [f"TURN {turn}{out_of}", brief, f"TURN {turn}", ""]
        return fitting(*(named + plain if with_name else plain), width=max(room, 0))

    @property
    def rolls_left(self) -> int:
        return ROLLS if isinstance(self.phase, Greeting) else ROLLS - self.game.rolls

    def steps_in_the_air(self, place: int) -> int:
        """Return the steps until this die lands. The dice come to rest one by one."""
        if place in self.game.held or not isinstance(self.phase, Tumbling):
            return 0
        return max(self.phase.steps_left - (DICE - 1 - place), 0)

    @property
    def is_told_to_roll(self) -> bool:
        """Whether a hint is about the dice, which should then stand out from the card."""
        return self.hint is not None and isinstance(self.hint.best, Hold)

    def is_hinted(self, place: int) -> bool:
        return self.hint is not None and place in self.hint.dice_to_keep(self.game)

    # The card

    @property
    def _dice_are_hidden(self) -> bool:
        return isinstance(self.phase, Greeting | Tumbling)

    @property
    def _dice_can_be_read(self) -> bool:
        if isinstance(self.phase, Choosing):  # by far the most usual, and every box asks
            return bool(self.game.dice)
        return bool(self.game.dice) and not self._dice_are_hidden and not self.scoring

    @property
    def _hides_pointer(self) -> bool:
        """Whether to hide the pointer, whose place could give away dice still in the air."""
        tells_of_dice = self.game.joker_boxes or self.game.rules.suited
        return isinstance(self.phase, Greeting) or (self._dice_are_hidden and bool(tells_of_dice))

    def is_pointed(self, score: Score) -> bool:
        return score == self.cursor.chosen and not self._hides_pointer

    @property
    def enter_scores(self) -> bool:
        """Whether ENTER would score at the pointer. If not, its bar is only a suggestion."""
        return self.controls.enter_scores(self.game, self.cursor)

    def is_being_scored(self, score: Score) -> bool:
        return self.scoring is not None and score == self.cursor.chosen

    def has_pointed_at(self, score: Score) -> bool:
        return self.cursor.is_placed and score == self.cursor.chosen

    def margin_sign(self, score: Score) -> str:
        if self.is_pointed(score):
            return ">"
        return "★" if self.is_cheered(score) or (self.hint and self.hint.best == score) else ""

    def is_cheered(self, score: Score) -> bool:
        return isinstance(self.phase, Cheering) and self.phase.score == score

    def offer(self, score: Score) -> int | None:
        game = self.game
        return game.offer(score.card, game.rules.box(score.box)) if self._dice_can_be_read else None

    def offer_words(self, score: Score) -> str:
        """Return a box's offer. A zero shows only at the pointer or a star, to avoid clutter."""
        game, offer = self.game, self.offer(score)
        box, card = game.rules.box(score.box), game.cards[score.card]
        if box is YAHTZEE and self._dice_can_be_read:  # a bonus is written here, wherever it goes
            offer = game.rules.extra_points(card, game.dice) or offer
        if offer is None or self.is_told_to_roll or not (offer or self.margin_sign(score)):
            return ""
        is_added = card.uses(box) and not game.rules.suited  # there the + is in the margin
        return f"+{offer}" if is_added else f"{offer:2}"

    # The words

    @property
    def price(self) -> Price | None:
        """What the key that is likely to come next would cost, if there is a hint."""
        pending = self.controls.pending_moves(self.game, self.cursor)
        return self.hint.price(self.game, pending) if self.hint else None

    @property
    def remarks(self) -> tuple[str, str] | None:
        """Two lines that the coach says, if there are any."""
        return hint_remarks(self.hint, self.game, self.price) if self.hint else self.lesson

    @property
    def exclamation(self) -> str:
        """What the player has to say of the dice, as they roll and land."""
        if isinstance(self.phase, Cheering | Sighing):
            return self.phase.words
        if isinstance(self.phase, Tumbling) and self.phase.hope:
            return hope_words(self.phase.hope)
        return ""

    @property
    def remark_in_view(self) -> Remark | None:
        """A rival's remark. When a person's turn begins, it gives way to news of a score."""
        is_heard = self.scoring or self.shows_computer or not self.news
        return self.remark if is_heard and not (self.remarks or self.exclamation) else None

    @property
    def standing_news(self) -> str:
        """The line of news, which says what a last turn needs, or else what was last scored."""
        news = "" if self.standings else self.news  # its caption has that place
        return news if self.scoring else need_words(self.game) or news

    @property
    def headline(self) -> str:
        """The one line of remark, exclamation or news for which the 1983 table has room."""
        if remark := self.remark_in_view:
            return f"{COMPUTER_NAMES[remark.level]}: {remark.words}"
        return "" if self.remarks else self.exclamation or self.standing_news

    @property
    def prompt(self) -> str:
        """The bottom line, which says what to do now."""
        if self.watchers_prompt:
            return self.watchers_prompt
        if self.hint:
            return hint_prompt(self.hint, self.game, self.price)
        if self.shows_computer:
            return f"{{SPACE}} HURRIES {self.name}"
        if self.scoring or isinstance(self.phase, Celebrating | Greeting | Tumbling):
            return ""
        return self.controls.prompt(self.game, self.cursor)

    def tip(self, words: str) -> str:
        """Return what to say of a thing under the mouse. In a computer's turn any click hurries."""
        return f"CLICK TO HURRY {self.name}" if self.shows_computer else words


class TableActions(Protocol):
    """What the mouse and the joystick can do at the table."""

    def touch_die(self, place: int) -> None: ...
    def touch_roll(self) -> None: ...
    def touch_card(self, card: int) -> None: ...
    def touch_box(self, score: Score) -> None: ...
    def point_at(self, score: Score) -> None: ...


def box_hotspot(area: Region, score: Score, scene: Scene, actions: TableActions) -> Hotspot:
    offer, game = scene.offer(score), scene.game
    if offer is None and game.cards[score.card].uses(game.rules.box(score.box)):
        tip = ""  # the mouse rests here after it has scored, and the prompt should show
    elif offer is None:
        tip = "THE DICE CANNOT GO HERE" if game.dice else "ROLL THE DICE FIRST"
    else:
        tip = f"CLICK {'AGAIN' if scene.has_pointed_at(score) else 'TWICE'} TO SCORE {offer}"
    return Hotspot(
        area,
        partial(actions.touch_box, score),
        on_arrival=partial(actions.point_at, score),
        repeats=not scene.has_pointed_at(score),
        mouse_only=offer is None,
        tip=scene.tip(tip),
    )
