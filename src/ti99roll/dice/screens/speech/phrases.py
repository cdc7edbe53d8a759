"""What is said about a game. Every word here must be in `assets/words.txt`."""

from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.dice import ROLLS, Die
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.session.events import Scored

SUIT_NAMES = {"H": "hearts", "S": "spades", "C": "clubs", "D": "diamonds"}


def five_alike(game: Game) -> str:
    return "yahtzee!" if YAHTZEE in game.rules.boxes else "five of a kind!"


def bonus(points: int) -> str:
    return f"{points} bonus points!"


def ending(game: Game) -> str:
    winners = [_who(game, seat) for seat in game.winners]
    total = _points(max(game.totals))
    if len(winners) == 1:
        return f"game over. {winners[0]} wins with {total}"
    return f"game over. {_listed(winners)} share the win with {total}"


def turn(game: Game) -> str:
    who = _who(game, game.player)
    return f"{who} is playing" if game.seat.level else f"your turn, {who}"


def dice(game: Game) -> str:
    shown = ", ".join(map(_die, game.dice))
    return f"last roll: {shown}" if game.rolls == ROLLS else shown


def held(game: Game) -> str:
    faces = [str(game.dice[place].face) for place in sorted(game.held)]
    return f"keeping {_listed(faces or ['nothing'])}"


def offer(game: Game, score: Score) -> str:
    """The row comes first, as the next key may cut the rest off."""
    points = game.offer(score.card, game.rules.box(score.box))
    worth = "" if points is None else f", {_points(points)}"
    return f"{game.rules.box(score.box).spoken}{worth}{_card(game, score)}"


def scored(event: Scored) -> str:
    game, score = event.game, event.score
    place = f"{game.rules.box(score.box).spoken}{_card(game, score)}"
    who, total = _who(game, game.player), game.totals[game.player]
    return f"{who} scores {_points(event.points)} in {place}. total {total}"


def _listed(items: list[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _who(game: Game, seat: int) -> str:
    return f"{'computer' if game.setup.seats[seat].level else 'player'} {seat + 1}"


def _points(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"


def _die(die: Die) -> str:
    return f"{die.face} of {SUIT_NAMES[die.suit]}" if die.suit else str(die.face)


def _card(game: Game, score: Score) -> str:
    return f", card {score.card + 1}" if game.rules.has_several_cards else ""
