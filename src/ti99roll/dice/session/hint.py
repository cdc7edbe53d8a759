"""A hint: the best move, where it should lead, and what the present choice costs."""

from typing import NamedTuple

from ti99roll.dice.coach.advice import Advice, Choice, Coach, choice_of
from ti99roll.dice.coach.reasons import Option, compared, identity
from ti99roll.dice.coach.review import LEAST_COST
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Roll, Score


class Price(NamedTuple):
    """What a key would lose against the best move, as things stand."""

    key: str
    choice: Choice  # that it would make
    points: float

    @property
    def is_nothing(self) -> bool:
        return self.points < LEAST_COST


class Hint(NamedTuple):
    """The coach's answer to a player who asks for help."""

    advice: Advice | None  # before a turn's first roll there is nothing to choose
    final_score: float  # to be expected with the best play
    is_exact: bool
    options: list[Option]  # the best few moves

    @property
    def best(self) -> Choice | None:
        return self.advice.best if self.advice else None

    def dice_to_keep(self, game: Game) -> frozenset[int]:
        """Return the places to hold.

        Of equally good holds, it is the nearest to the present one.
        """
        if not (self.advice and isinstance(self.best, Hold)):
            return frozenset()
        choices, cost = self.advice.values, self.advice.cost
        equals = [each.places for each in choices if isinstance(each, Hold) and not cost(each)]
        return min([self.best.places, *equals], key=lambda places: len(places ^ game.held))

    def shown(self, game: Game) -> list[Option]:
        """List the options, with the best one holding the very dice that are starred."""
        best, *others = self.options
        is_hold = isinstance(best.choice, Hold) and isinstance(self.best, Hold)
        return [best._replace(choice=Hold(self.dice_to_keep(game))) if is_hold else best, *others]

    def price(self, game: Game, pending: dict[str, Roll | Score]) -> Price | None:
        """Price the key that makes the hinted kind of move, or else the only key that there is."""
        if not (self.advice and pending):
            return None
        should_score = isinstance(self.best, Score)
        alike = [key for key, move in pending.items() if isinstance(move, Score) == should_score]
        key = (alike or list(pending))[0]
        choice = choice_of(pending[key], game)
        return Price(key, choice, self.advice.cost(choice))

    def against(self, price: Price | None, coach: Coach, game: Game) -> "Hint":
        """Return the hint with the player's own move as its first rival, if that costs anything."""
        if not price or price.is_nothing:
            return self
        own = identity(price.choice, game)
        others = [each for each in self.options[1:] if identity(each.choice, game) != own]
        return self._replace(options=[*compared(coach, game, price.choice), *others])
