"""The state of a game, and the turn logic that all the games share."""

from typing import NamedTuple, TypeVar

from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.card import Card, Cards
from ti99roll.dice.rules.dice import DICE, ROLLS, Hand, thrown
from ti99roll.dice.rules.moves import Hold, IllegalMoveError, Move, Roll, Score
from ti99roll.dice.rules.setup import Seat, Setup
from ti99roll.dice.rules.variants import Rules

_Item = TypeVar("_Item")


class Game(NamedTuple):
    """A game at one moment. `after` gives the game that follows a move."""

    setup: Setup
    sheets: tuple[Cards, ...]  # each seat's cards
    loaded_used: int = 0  # how many of the set-up's loaded dice have been rolled
    player: int = 0
    dice: Hand = ()
    held: frozenset[int] = frozenset()
    rolls: int = 0
    over: bool = False

    @classmethod
    def start(cls, setup: Setup) -> "Game":
        blank = tuple(Card() for _ in setup.rules.multipliers)
        return cls(setup, (blank,) * len(setup.seats))._begin_turn(0)

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def seat(self) -> Seat:
        return self.setup.seats[self.player]

    @property
    def cards(self) -> Cards:
        return self.sheets[self.player]

    @property
    def turn(self) -> int:
        """How many turns the current player has finished."""
        return sum(card.turns for card in self.cards)

    @property
    def turn_number(self) -> int:
        """The current player's turn, from 1. Once the game is over, it is the last one's."""
        return self.turn if self.over else self.turn + 1

    @property
    def open_boxes(self) -> int:
        """How many boxes the current player has yet to use."""
        return sum(len(self.rules.boxes) - len(card.rows) for card in self.cards)

    @property
    def totals(self) -> list[int]:
        return [self.rules.total(cards) for cards in self.sheets]

    @property
    def winners(self) -> list[int]:
        totals = self.totals
        return [seat for seat, total in enumerate(totals) if self.over and total == max(totals)]

    @property
    def can_roll(self) -> bool:
        return not self.over and self.rolls < ROLLS and len(self.held) < DICE

    @property
    def joker_boxes(self) -> list[Box]:
        """The only boxes that may take the dice if they are a joker, and otherwise none."""
        return self.rules.joker_boxes(self.cards[0], self.dice) if self.dice else []

    def offer(self, card: int, box: Box) -> int | None:
        """Return what a box would pay, multiplied, or None if the dice may not go there."""
        rules = self.rules
        points = rules.offer(self.cards[card], box, self.dice) if self.dice else None
        return None if points is None else points * rules.multipliers[card]

    def offers(self, card: int) -> dict[str, int]:
        """Return the points of each box of a card that may take the dice, in the card's order."""
        offered = {box.id: self.offer(card, box) for box in self.rules.boxes}
        return {box: points for box, points in offered.items() if points is not None}

    def after(self, move: Move) -> "Game":
        if self.over:
            raise IllegalMoveError("the game is over")
        if isinstance(move, Roll):
            return self._roll()
        if not self.dice:
            raise IllegalMoveError("roll the dice first")
        return self._hold(move) if isinstance(move, Hold) else self._score(move)

    def _hold(self, move: Hold) -> "Game":
        if self.rolls == ROLLS:
            raise IllegalMoveError("no rolls left: choose a box")
        return self._replace(held=move.places)

    def _roll(self) -> "Game":
        if self.rolls == ROLLS:
            raise IllegalMoveError("no rolls left: choose a box")
        if len(self.held) == DICE:
            raise IllegalMoveError("all five kept: none to roll")
        fair = thrown(self.setup.seed, self.player, self.turn, self.rolls, self.rules.suited)
        loaded = iter(self.setup.loaded[self.loaded_used : self.loaded_used + DICE])
        dice = tuple(
            self.dice[place] if place in self.held else next(loaded, fair[place])
            for place in range(DICE)
        )
        used = min(self.loaded_used + DICE - len(self.held), len(self.setup.loaded))
        return self._replace(dice=dice, loaded_used=used, rolls=self.rolls + 1)

    def _score(self, move: Score) -> "Game":
        if move.card >= len(self.cards):
            raise IllegalMoveError(f"there is no card x{move.card + 1}")
        box, card = self.rules.box(move.box), self.cards[move.card]
        if not (written := self.rules.scored(card, box, self.dice)):
            raise IllegalMoveError(self.rules.refusal(card, box))
        return self._with_card(move.card, written)

    def with_points(self, move: Score, points: int) -> "Game":
        """Write points in and pass the turn, whatever the dice show."""
        card = self.cards[move.card].with_entry(self.rules.box(move.box), points)
        return self._with_card(move.card, card)

    def _with_card(self, number: int, card: Card) -> "Game":
        cards = _replaced(self.cards, number, card)
        sheets = _replaced(self.sheets, self.player, cards)
        return self._replace(sheets=sheets, dice=(), held=frozenset(), rolls=0)._pass_turn()

    def _pass_turn(self) -> "Game":
        for step in range(1, len(self.sheets) + 1):
            seat = (self.player + step) % len(self.sheets)
            if not self.rules.has_ended(self.sheets[seat]):
                return self._begin_turn(seat)
        return self._replace(over=True)

    def _begin_turn(self, seat: int) -> "Game":
        game = self._replace(player=seat)
        return game._roll() if self.rules.rolls_first else game


def _replaced(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
