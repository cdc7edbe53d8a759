"""Everything that the product would say in seeded games, played by a careless player."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ti99roll.dice.rules.dice import MAX_SEED
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Move, Roll, Score
from ti99roll.dice.rules.setup import MAX_SEATS, Seat, Setup
from ti99roll.dice.rules.variants import Rules
from ti99roll.dice.screens import narration as phrases
from ti99roll.dice.session import events


class Remark(NamedTuple):
    kind: str
    phrase: str


def remarks(rules: Rules, random: Random) -> Iterator[Remark]:
    """One whole game, with one to four people or computers."""
    levels = random.choices(("", "novice"), k=random.randint(1, MAX_SEATS))
    seats = tuple(Seat("NAME", level) for level in levels)
    game = Game.start(Setup(rules, seats, random.randint(0, MAX_SEED)))
    yield from _about(events.opening_of_turn(game))
    while not game.over:
        if game.dice:
            yield Remark("offer", phrases.offer(game, random.choice(list(_scores(game)))))
        for move in _moves(game, random):
            before, game = game, game.after(move)
            yield from _about(events.events_of(before, move, game))


def _scores(game: Game) -> dict[Score, int]:
    cards = range(len(game.cards))
    return {Score(box, card): pay for card in cards for box, pay in game.offers(card).items()}


def _moves(game: Game, random: Random) -> list[Move]:
    """Mostly it collects the commonest face and takes the most points."""
    if not game.dice:
        return [Roll()]
    face, count = Counter(die.face for die in game.dice).most_common(1)[0]
    if game.can_roll and count < len(game.dice):
        kept = (place for place, die in enumerate(game.dice) if die.face == face)
        return [Hold(frozenset(kept if random.random() < 0.9 else ())), Roll()]
    scores = _scores(game)
    return [max(scores, key=scores.__getitem__)]


def _about(happenings: list[events.Event]) -> Iterator[Remark]:
    for event in happenings:
        match event:
            case events.TurnBegan(game):
                yield Remark("turn", phrases.turn(game))
            case events.Rolled(game):
                yield Remark("dice", phrases.dice(game))
                if event.is_five_alike:
                    yield Remark("five alike", phrases.five_alike(game))
            case events.Held(game):
                yield Remark("held", phrases.held(game))
            case events.Scored():
                yield Remark("scored", phrases.scored(event))
            case events.BonusEarned(_, points):
                yield Remark("bonus", phrases.bonus(points))
            case events.GameEnded(game):
                yield Remark("ending", phrases.ending(game))
