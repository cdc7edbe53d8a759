"""What a roll or a turn means: a hand that was made, or the points that would win."""

from itertools import combinations
from typing import NamedTuple

from ti99roll.dice.rules.boxes import FACE_BOXES, FIVE_ALIKE_BOXES, FULL_HOUSE, LARGE_STRAIGHT, Box
from ti99roll.dice.rules.dice import DICE, FACES, ROLLS, Hand, parse_dice
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Score

# The hands that are worth a cheer, and the dice that each takes.
_HANDS = {
    **dict.fromkeys(("small_straight", "four_kind"), 4),
    **dict.fromkeys(("full_house", "large_straight", "flush", "straight_flush"), DICE),
}
_HOPED_FOR = (*FIVE_ALIKE_BOXES, LARGE_STRAIGHT, FULL_HOUSE)  # the greatest first
_LEAST_POINTS_CHEERED = 17  # four low dice are mostly better off in their own box
# Among them is the hand that pays most in any box.
_BEST_HANDS = [parse_dice(dice) for dice in ("23456", "66655", *(face * DICE for face in "123456"))]


class Need(NamedTuple):
    """How far a player on their last turn is from the lead."""

    points: int  # to pass everyone; 0 or less for a player who has
    is_to_win: bool  # everyone else has finished


class Hope(NamedTuple):
    """The face that a last roll needs, and what it would bring."""

    faces: tuple[int, ...]  # of which one would do
    box: Box | None  # that it would make; with none, it would earn the bonus


def offered(game: Game) -> dict[Score, int]:
    """Return every score that the dice allow, on any card, with its points."""
    cards = range(len(game.cards))
    return {Score(box, card): pay for card in cards for box, pay in game.offers(card).items()}


def need_in(game: Game) -> Need | None:
    """Return what the player needs, if this is their last turn in a game with others."""
    others = [cards for seat, cards in enumerate(game.sheets) if seat != game.player]
    is_to_win = all(map(game.rules.has_ended, others))
    if not others or game.over or not (is_to_win or game.open_boxes == 1):
        return None
    return Need(max(map(game.rules.total, others)) + 1 - game.totals[game.player], is_to_win)


def can_reach(game: Game, points: int) -> bool:
    """Tell whether any dice could bring the player so many more points, or another turn."""
    if game.open_boxes > 1 or game.rules.last_resort:
        return True
    turns = (game._replace(dice=hand) for hand in _BEST_HANDS)
    ends = (turn.after(score).sheets[game.player] for turn in turns for score in offered(turn))
    goal = game.totals[game.player] + points
    return any(game.rules.total(cards) >= goal or not game.rules.has_ended(cards) for cards in ends)


def hope_in(game: Game) -> Hope | None:
    """Return what the held dice are one short of, if the next roll is the last."""
    kept = tuple(game.dice[place] for place in game.held)
    if game.rolls != ROLLS - 1 or not kept:
        return None
    if len(kept) == DICE - 1:
        hands = {face: (*kept, kept[0]._replace(face=face)) for face in range(1, FACES + 1)}
        for box in _HOPED_FOR:
            if faces := [face for face in hands if _makes(game._replace(dice=hands[face]), box)]:
                return Hope(tuple(faces), box)
    box = FACE_BOXES[kept[0].face - 1]
    if box in game.rules.boxes and all(die.face == box.face for die in kept):
        points = box.face * len(kept)
        for card in game.cards:
            is_short = not (card.uses(box) or card.earns_bonus_with(box, points))
            if is_short and card.earns_bonus_with(box, points + box.face):
                return Hope((box.face,), None)
    return None


def _makes(game: Game, box: Box) -> bool:
    pays = any(points and score.box == box.id for score, points in offered(game).items())
    return pays and box.needs(game.dice)


def bonus_score(game: Game) -> Score | None:
    """Find a score with which these dice would earn the top bonus."""
    for score in offered(game):
        box, card = game.rules.box(score.box), game.cards[score.card]
        if card.earns_bonus_with(box, box.points(game.dice)):
            return score
    return None


def new_hand(game: Game, dice_before: Hand) -> Score | None:
    """Find the best hand that this roll has just made, among those that can still be scored."""
    hands = {
        score: points
        for score, points in offered(game).items()
        if score.box in _HANDS
        and game.rules.box(score.box).needs(game.dice)
        and points >= _LEAST_POINTS_CHEERED * game.rules.multipliers[score.card]
    }
    best = max(hands, key=hands.__getitem__, default=None)
    return None if best and dice_before and game.rules.box(best.box).needs(dice_before) else best


def winning_score(game: Game) -> Score | None:
    """Find a score that would take the last player from behind to the win."""
    if not ((need := need_in(game)) and need.is_to_win and need.points > 0):
        return None
    totals = {score: game.after(score).totals[game.player] for score in offered(game)}
    best = max(totals, key=totals.__getitem__, default=None)
    return best if best and totals[best] >= game.totals[game.player] + need.points else None


def dice_that_make(game: Game, score: Score) -> list[int]:
    """Return the places of the dice that make a hand, from the lowest face up."""
    box, places = game.rules.box(score.box), sorted(range(DICE), key=game.dice.__getitem__)
    if box.face:
        return [place for place in places if game.dice[place].face == box.face]
    groups = combinations(places, _HANDS.get(box.id, DICE))
    fitting = (group for group in groups if box.needs(tuple(game.dice[at] for at in group)))
    return list(next(fitting, places))


def is_wasted(game: Game, score: Score, points: int) -> bool:
    return not points or game.rules.box(score.box) is game.rules.last_resort


def is_five_alike_in_vain(game: Game) -> bool:
    """Tell whether no box is left that pays for five alike."""
    pays_extra = any(game.rules.extra_points(card, game.dice) for card in game.cards)
    return not (pays_extra or any(_makes(game, box) for box in FIVE_ALIKE_BOXES))


def fits_nothing(game: Game) -> bool:
    """Tell whether the last roll has left only zeros, or a Joker."""
    return not game.can_roll and all(is_wasted(game, *each) for each in offered(game).items())


def best_turn(match: Match) -> tuple[Game, Score]:
    """Find the score of a finished game that brought most, with the game as it stood before it.

    A person's comes before any computer's, and of equals the later.
    """

    def merit(turn: tuple[Game, Score]) -> tuple[bool, int]:
        game, score = turn
        return not game.seat.level, game.offer(score.card, game.rules.box(score.box)) or 0

    turns = [(game, move) for game, move in match.history() if isinstance(move, Score)]
    return max(reversed(turns), key=merit)
