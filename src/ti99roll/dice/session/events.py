"""What can happen in a game. Each event carries the game as it then stands."""

from dataclasses import dataclass

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Move, Roll, Score


@dataclass(frozen=True)
class TurnBegan:
    game: Game


@dataclass(frozen=True)
class Rolled:
    game: Game
    by_itself: bool = False  # the first roll of a turn, where it is made for the player

    @property
    def is_five_alike(self) -> bool:
        return YAHTZEE.needs(self.game.dice)


@dataclass(frozen=True)
class Held:
    game: Game
    holds_more: bool


@dataclass(frozen=True)
class Scored:
    game: Game  # with the points written in, and the scorer's dice still on the table
    score: Score
    points: int
    next_turn: Game


@dataclass(frozen=True)
class BonusEarned:
    game: Game
    points: int


@dataclass(frozen=True)
class GameEnded:
    game: Game


Event = TurnBegan | Rolled | Held | Scored | BonusEarned | GameEnded


def events_of(before: Game, move: Move, after: Game) -> list[Event]:
    match move:
        case Roll():
            return [Rolled(after)]
        case Hold():
            return [Held(after, holds_more=len(after.held) > len(before.held))]
        case Score():
            return _scoring(before, move, after) + opening_of_turn(after)


def opening_of_turn(game: Game) -> list[Event]:
    if game.over:
        return [GameEnded(game)]
    if game.dice:
        return [TurnBegan(game), Rolled(game, by_itself=True)]
    return [TurnBegan(game)]


def _scoring(before: Game, score: Score, after: Game) -> list[Event]:
    written = before._replace(sheets=after.sheets)
    old, new = before.cards[score.card], written.cards[score.card]
    points = before.offers(score.card)[score.box]
    events: list[Event] = [Scored(written, score, points, after)]
    if extra := before.rules.extra_points(old, before.dice):
        events.append(BonusEarned(written, extra))
    if new.bonus > old.bonus:
        events.append(BonusEarned(written, new.bonus * before.rules.multipliers[score.card]))
    return events
