"""The chosen card and the pointer. They are no part of the game's history."""

from typing import NamedTuple

from ti99roll.dice.rules.boxes import CHANCE
from ti99roll.dice.rules.dice import FACES
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import IllegalMoveError, Score


class Cursor(NamedTuple):
    card: int = 0
    box: str | None = None

    @classmethod
    def at_start(cls, game: Game) -> "Cursor":
        unfilled = (
            number for number, card in enumerate(game.cards) if not game.rules.is_full(card)
        )
        return cls(next(unfilled, 0)).settled(game)

    @property
    def chosen(self) -> Score | None:
        return Score(self.box, self.card) if self.box else None

    def settled(self, game: Game) -> "Cursor":
        """Stay on this row if the dice can be scored there, or go to the first where they can."""
        if self.box and game.offer(self.card, game.rules.box(self.box)) is not None:
            return self
        offered = (box.id for box in game.rules.boxes if game.offer(self.card, box) is not None)
        return self._replace(box=next(offered, None))

    def on_card(self, game: Game, card: int) -> "Cursor":
        if not 0 <= card < len(game.cards):
            raise IllegalMoveError("no card further that way")
        return self._replace(card=card).settled(game)

    def stepped(self, game: Game, step: int) -> "Cursor":
        boxes = list(game.offers(self.card))
        return self._replace(box=boxes[(boxes.index(self.score(game).box) + step) % len(boxes)])

    def across(self, game: Game, step: int) -> "Cursor | None":
        """To a single card's left or right half: to a hand that is made, or else most points."""
        halves = game.rules.boxes[:FACES], game.rules.boxes[FACES:]
        offers = {} if game.rules.has_several_cards else game.offers(self.card)
        # Of equal offers, the later box is the harder to fill, but for Chance.
        worths = {
            box: (
                min(box.premium, offers[box.id]),
                offers[box.id],
                box is not CHANCE,
                place * bool(offers[box.id]),
            )
            for place, box in enumerate(halves[step > 0])
            if box.id in offers
        }
        best = max(worths, key=worths.__getitem__, default=None)
        return self._replace(box=best.id) if best else None

    def score(self, game: Game) -> Score:
        if self.box is None:
            raise IllegalMoveError("this card is full" if game.dice else "roll the dice first")
        return Score(self.box, self.card)
