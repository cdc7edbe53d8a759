"""The pointer on the score card: where it starts, and where each arrow takes it."""

from enum import Enum, auto
from typing import NamedTuple

from ti99roll.dice.rules.boxes import Box
from ti99roll.dice.rules.dice import FACES
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import IllegalMoveError, Score
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.session.moments import offered


class Pointing(Enum):
    """How the pointer came to be where it is."""

    UNTOUCHED = auto()  # the player has left it alone in this turn
    MOVED = auto()  # at some time in this turn
    PLACED = auto()  # by the player, since the last roll or hold


def halves(rules: Rules) -> tuple[tuple[Box, ...], tuple[Box, ...]]:
    """Divide a card's boxes between its left half and its right."""
    return rules.boxes[:FACES], rules.boxes[FACES:]


class Cursor(NamedTuple):
    """The chosen card and the box at the pointer. They are no part of the game's history."""

    card: int = 0
    box: str | None = None
    pointing: Pointing = Pointing.UNTOUCHED

    @classmethod
    def at_start(cls, game: Game) -> "Cursor":
        unfilled = (
            number for number, card in enumerate(game.cards) if not game.rules.is_full(card)
        )
        return cls(next(unfilled, 0)).settled(game)

    @classmethod
    def at_highest(cls, game: Game) -> "Cursor":
        """Point at the most points. Of equal offers, the one that is harder to get is taken."""
        offers = offered(game)
        boxes = {score: game.rules.box(score.box) for score in offers}

        def worth(score: Score) -> tuple[int, bool, int]:
            place = game.rules.boxes.index(boxes[score]) if offers[score] else 0
            return offers[score], score.box != "chance", place

        best = max(offers, key=worth)
        return cls(best.card, best.box)

    @classmethod
    def placed_at(cls, score: Score) -> "Cursor":
        return cls(score.card, score.box, Pointing.PLACED)

    @property
    def chosen(self) -> Score | None:
        return Score(self.box, self.card) if self.box else None

    @property
    def is_placed(self) -> bool:
        return self.pointing is Pointing.PLACED

    def after_roll_or_hold(self, game: Game) -> "Cursor":
        cursor = self._replace(pointing=Pointing.MOVED) if self.is_placed else self
        return cursor.settled(game)

    def settled(self, game: Game) -> "Cursor":
        """Stay on this row if the dice can be scored there, or go to the first where they can."""
        if self.box and game.offer(self.card, game.rules.box(self.box)) is not None:
            return self
        open_boxes = (box.id for box in game.rules.boxes if game.offer(self.card, box) is not None)
        return self._replace(box=next(open_boxes, None))

    def on_card(self, game: Game, card: int) -> "Cursor":
        pointing = Pointing.PLACED if self.is_placed else Pointing.MOVED
        return Cursor(card, self.box, pointing).settled(game)

    def stepped(self, game: Game, step: int) -> "Cursor":
        """Go up or down to the next box that the dice allow, and round the ends."""
        boxes = list(game.offers(self.card))
        box = boxes[(boxes.index(self.score(game).box) + step) % len(boxes)]
        return Cursor(self.card, box, Pointing.PLACED)

    def across(self, game: Game, step: int) -> "Cursor | None":
        """Go left or right: to the next card, or else straight across to the other half."""
        cards = range(len(game.cards))
        if self.card + step in cards:
            return self.on_card(game, self.card + step)._replace(pointing=Pointing.PLACED)
        here, there = halves(game.rules)[::step]
        rows_here = [box.id for box in here]
        if self.box not in rows_here:
            return None
        for card in cards[::step]:
            rows = [row for row, box in enumerate(there) if game.offer(card, box) is not None]
            if rows:
                start = rows_here.index(self.box)
                nearest = min(rows, key=lambda row: abs(row - start))
                return Cursor(card, there[nearest].id, Pointing.PLACED)
        return None

    def score(self, game: Game) -> Score:
        if self.box is None:
            raise IllegalMoveError("this card is full" if game.dice else "roll the dice first")
        return Score(self.box, self.card)
