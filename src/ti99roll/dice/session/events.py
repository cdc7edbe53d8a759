"""What can happen in a game. Each event carries the game as it then stands."""

from dataclasses import dataclass

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.dice import Hand
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Move, Roll, Score
from ti99roll.dice.session.moments import (
    Hope,
    bonus_score,
    fits_nothing,
    hope_in,
    new_hand,
    winning_score,
)


@dataclass(frozen=True)
class TurnBegan:
    """It is a new player's turn, or the same player's next."""

    game: Game


@dataclass(frozen=True)
class Rolled:
    """The dice have been rolled."""

    game: Game
    by_itself: bool = False  # the first roll of a turn, where it is made for the player
    hope: Hope | None = None

    @property
    def is_five_alike(self) -> bool:
        return YAHTZEE.needs(self.game.dice)


@dataclass(frozen=True)
class HandMade:
    """A roll has made a hand that is worth a cheer."""

    game: Game
    score: Score
    wins: bool = False  # the game
    earns_bonus: bool = False


@dataclass(frozen=True)
class Missed:
    """The last roll has left nothing that fits, or has come within one die of what was hoped."""

    game: Game
    was_close: bool


@dataclass(frozen=True)
class Held:
    """A die has been held or let go."""

    game: Game
    holds_more: bool


@dataclass(frozen=True)
class Scored:
    """Points have been written in a box."""

    game: Game  # with the points written in, and the scorer's dice still on the table
    score: Score
    points: int
    next_turn: Game


@dataclass(frozen=True)
class BonusEarned:
    """A score has earned the top bonus, or the extra points of a further Yahtzee."""

    game: Game
    points: int


@dataclass(frozen=True)
class TookLead:
    """A score has put its player ahead of everyone."""

    game: Game
    passed: int  # the seat that had it


@dataclass(frozen=True)
class Remarked:
    """A computer player has something to say."""

    level: str
    occasion: str
    is_second: bool = False  # time that it has spoken on this occasion


@dataclass(frozen=True)
class GameEnded:
    """The last score has been made."""

    game: Game


Event = (
    TurnBegan
    | Rolled
    | HandMade
    | Missed
    | Held
    | Scored
    | BonusEarned
    | TookLead
    | Remarked
    | GameEnded
)


def events_of(before: Game, move: Move, after: Game) -> list[Event]:
    """List what happens when a move turns one game into the next."""
    match move:
        case Roll():
            return _rolling(Rolled(after, hope=hope_in(before)), before.dice)
        case Hold():
            return [Held(after, holds_more=len(after.held) > len(before.held))]
        case Score():
            return _scoring(before, move, after) + opening_of_turn(after)


def opening_of_turn(game: Game) -> list[Event]:
    if game.over:
        return [GameEnded(game)]
    if game.dice:
        return [TurnBegan(game), *_rolling(Rolled(game, by_itself=True), ())]
    return [TurnBegan(game)]


def _rolling(rolled: Rolled, dice_before: Hand) -> list[Event]:
    game = rolled.game
    if (score := winning_score(game)) and not winning_score(game._replace(dice=dice_before)):
        return [rolled, HandMade(game, score, wins=True)]
    if rolled.is_five_alike:  # which has a flourish of its own
        return [rolled]
    if (score := bonus_score(game)) and not bonus_score(game._replace(dice=dice_before)):
        return [rolled, HandMade(game, score, earns_bonus=True)]
    if score := new_hand(game, dice_before):
        return [rolled, HandMade(game, score)]
    was_close = rolled.hope is not None
    return [rolled, Missed(game, was_close)] if was_close or fits_nothing(game) else [rolled]


def _scoring(before: Game, score: Score, after: Game) -> list[Event]:
    written = before._replace(sheets=after.sheets)
    old, new = before.cards[score.card], written.cards[score.card]
    points = before.offers(score.card)[score.box]
    events: list[Event] = [Scored(written, score, points, after)]
    if extra := before.rules.extra_points(old, before.dice):
        events.append(BonusEarned(written, extra))
    if new.has_bonus and not old.has_bonus:
        points = before.rules.bonus_points * before.rules.multipliers[score.card]
        events.append(BonusEarned(written, points))
    totals = before.totals
    leader = max(range(len(totals)), key=lambda seat: (totals[seat], seat != before.player))
    is_passed = leader != before.player and 0 < totals[leader] < after.totals[before.player]
    if is_passed and not after.over:
        events.append(TookLead(written, leader))
    return events
