"""Ranks the best few moves of a position, and finds a reason for each that a player can picture."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import numpy as np

from ti99roll.dice.coach.advice import Advice, Choice, Coach
from ti99roll.dice.coach.hands import HandSpace, Ints, Values
from ti99roll.dice.coach.models import Flags
from ti99roll.dice.coach.turn import best_holds, best_slots, endings
from ti99roll.dice.rules.boxes import CHANCE, YAHTZEE, Box
from ti99roll.dice.rules.dice import ROLLS, Hand
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Score

_LEAST_SHARE = 0.5  # of a move's cost, that an outcome must account for
_LEAST_CHANCE, _LEAST_POINTS = 0.002, 0.15  # by which two figures must differ to be told apart
_DICE_FOR_THE_BONUS = 3

SHOWN = 3


class Measure(Enum):
    """A kind of figure by which two moves can be compared."""

    MAKING = auto()  # the chance that the turn scores in a box, with dice that fit it
    ZERO = auto()  # the chance that it scores nothing, or takes a Joker
    PACE = auto()  # its points in the top boxes, beyond three of a face


class Outcome(NamedTuple):
    """One figure by which two moves can be compared, such as the chance of a full house."""

    measure: Measure
    box: Box | None = None
    dice: int = 0  # the fewest, in a face's box


class Reason(NamedTuple):
    """How a move compares with the best one. All its figures assume the best play after."""

    now: float  # the points that this turn should bring
    best_now: float
    outcome: Outcome | None = None  # that explains most of the cost, if any does
    figure: float = 0
    against: float = 0  # the best move's figure
    worth: float = 0  # the points that lie in the gap between those two

    @property
    def is_chance(self) -> bool:
        return self.outcome is not None and self.outcome.measure is not Measure.PACE


class Endings:
    """Every way in which some moves can end the turn: a last hand, and where it is scored."""

    def __init__(self, coach: Coach, game: Game, advice: Advice, choices: list[Choice]) -> None:
        self._model, self._game, self._turn = coach.model, game, advice.turn
        self._space, self._best = coach.model.space, choices[0]
        dice, hold_rows = every_hand(self._space)
        rows = self._turn.values_of_held_dice(1)[hold_rows, 0]
        self._last_holds = hold_rows[np.arange(len(dice)), best_holds(rows)]
        self._dice = np.array([[die.kind for die in game.dice]])
        # Each hand in its best slot, and then the dice as they lie in every slot.
        values, slots = self._turn.score_values(dice), np.arange(len(self._turn.slots))
        hands = np.r_[np.arange(len(dice)), self._space.hand_rows(self._dice).repeat(len(slots))]
        slots = np.r_[best_slots(values), slots]
        chances = np.array([self._chances_after(choice) for choice in choices])
        can_happen = chances.any(axis=0)
        hands, slots = hands[can_happen], slots[can_happen]
        self._chances = dict(zip(choices, chances[:, can_happen], strict=True))
        self._values = values[hands, slots]
        self._gains, self._figures = self._figures_of(coach.position(game.cards), hands, slots)

    def reason_against(self, worse: Choice, cost: float) -> Reason:
        """Compare a move with the best, by the most telling outcome that explains its cost."""
        best, other = self._chances[self._best], self._chances[worse]
        has_dice_to_fall = isinstance(self._best, Hold) or isinstance(worse, Hold)
        plain = Reason(float(other @ self._gains), float(best @ self._gains))
        reasons: list[Reason] = []
        for outcome, figures in self._figures.items():
            figure, against = float(other @ figures), float(best @ figures)
            lost = figure - against if outcome.measure is Measure.ZERO else against - figure
            reason = plain._replace(outcome=outcome, figure=figure, against=against, worth=lost)
            if outcome.measure is Measure.PACE:
                reasons += [reason] if lost >= _LEAST_POINTS else []
            elif has_dice_to_fall and lost >= _LEAST_CHANCE:
                sought = figures == (outcome.measure is Measure.MAKING)
                reasons.append(reason._replace(worth=lost * self._worth(sought, best + other)))
        telling = (reason for reason in reasons if reason.worth >= _LEAST_SHARE * cost)
        # A chance is easier to picture than the bonus.
        return max(telling, key=lambda reason: (reason.is_chance, reason.worth), default=plain)

    def _worth(self, sought: Flags, chances: Values) -> float:
        """Return how much better the game goes after these endings than after the others."""
        means = [np.average(self._values[of], weights=chances[of]) for of in (sought, ~sought)]
        return float(means[0] - means[1])

    def _figures_of(
        self, position: Ints, hands: Ints, slots: Ints
    ) -> tuple[Values, dict[Outcome, Values]]:
        """Work out each ending's points, and what it counts for in each outcome."""
        rules, cards = self._game.rules, self._game.cards
        gains, boxes, paces = np.zeros((3, len(hands)))
        for number, ((card, box), ending) in enumerate(endings(self._model, position)):
            row, here = self._model.rows[box], slots == number
            pays = row.pay_of_hand[hands[here]]
            gains[here], boxes[here] = ending.gain[pays, 0], rules.boxes.index(box)
            if box.face and cards[card].can_earn_bonus and not cards[card].has_bonus:
                paces[here] = row.points[pays] - _DICE_FOR_THE_BONUS * box.face
                paces[here] *= rules.multipliers[card]
        figures = {
            Outcome(Measure.ZERO, rules.last_resort): gains == 0,
            Outcome(Measure.PACE): paces,
        }
        for number, box in enumerate(rules.boxes):
            row, here = self._model.rows[box], boxes == number
            points = row.points[row.pay_of_hand[hands]]
            if box is rules.last_resort:
                figures[Outcome(Measure.ZERO, box)] = here
            elif box is YAHTZEE and rules.joker_order(self._space.hands[0]):
                figures[Outcome(Measure.MAKING, box)] = points > 0  # wherever the joker must go
            elif box.face:
                for count in (3, 4):
                    figures[Outcome(Measure.MAKING, box, count)] = here & (
                        points >= count * box.face
                    )
            elif box is not CHANCE:
                figures[Outcome(Measure.MAKING, box)] = here & (points > 0)
        return gains, figures

    def _chances_after(self, choice: Choice) -> Values:
        """Return the chance of each ending after this choice."""
        slots = [Score(box.id, card) == choice for card, box in self._turn.slots]
        hands = np.zeros(len(self._last_holds))
        if isinstance(choice, Hold):
            held = np.zeros(self._space.sets)
            held[self._space.hold_rows(self._dice)[0, sum(1 << at for at in choice.places)]] = 1
            hands = self._space.after_roll(held)
            if self._game.rolls < ROLLS - 1:
                held[:] = np.bincount(self._last_holds, hands, len(held))
                hands = self._space.after_roll(held)
        return np.concatenate([hands, slots])


@cache
def every_hand(space: HandSpace) -> tuple[Ints, Ints]:
    """Return the dice of each hand, and the rows of its 32 holds."""
    dice = np.array([[die.kind for die in hand] for hand in space.hands])
    return dice, space.hold_rows(dice)


class Option(NamedTuple):
    """One move in a ranking, with its cost and the reason for that."""

    choice: Choice
    cost: float  # against the best
    reason: Reason | None  # none for the best itself


def kept_dice(hold: Hold, dice: Hand) -> Hand:
    return tuple(sorted(dice[place] for place in hold.places))


def identity(choice: Choice, game: Game) -> object:
    """Return what tells one move from another. Equal dice make equal holds, wherever they lie."""
    return kept_dice(choice, game.dice) if isinstance(choice, Hold) else choice


def ranked(coach: Coach, game: Game, advice: Advice, made: Choice | None = None) -> list[Option]:
    """List the best few moves, the best first. The one that was `made` is always among them."""
    distinct = {identity(choice, game): choice for choice in advice.in_order()}
    if made:
        distinct[identity(made, game)] = made
    choices = list(distinct.values())[:SHOWN]
    if made and made not in choices:
        choices[-1] = made
    best, *others = choices
    endings = Endings(coach, game, advice, choices)
    return [
        Option(best, advice.cost(best), None),
        *(Option(c, advice.cost(c), endings.reason_against(c, advice.cost(c))) for c in others),
    ]


def compared(coach: Coach, game: Game, made: Choice) -> list[Option]:
    """Return the best move and the one that was made, or the next best if those are the same."""
    best, *others = ranked(coach, game, coach.advise_in(game), made)
    return [best, *sorted(others, key=lambda option: option.choice != made)[:1]]
