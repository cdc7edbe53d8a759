"""The rules of the five games, a class for each. Their help is in `assets/help.txt`."""

from typing import NamedTuple

from ti99roll.dice.rules.boxes import (
    CHANCE,
    ENDLESS_HANDS,
    FACE_BOXES,
    JOKER,
    PATTERN_BOXES,
    POKER_HANDS,
    YAHTZEE,
    Box,
)
from ti99roll.dice.rules.card import Card, Cards
from ti99roll.dice.rules.dice import Hand

JOKERS = 3


class Means(NamedTuple):
    """The mean score of each level of computer, from docs/measurements.md."""

    novice: int
    regular: int
    perfect: int


class Rules:
    """The rules that the games share: any open box takes any dice, until every box is used."""

    id: str
    name: str
    list_key: str  # that chooses it on the selection list
    means: Means
    boxes: tuple[Box, ...]
    bonus_points = 35
    multipliers: tuple[int, ...] = (1,)
    suited = False
    rolls_first = False  # the first roll of a turn is made for the player
    repeat_points = 0  # for each five alike after the first
    last_resort: Box | None = None  # may be scored only when no other box may

    @property
    def has_several_cards(self) -> bool:
        return len(self.multipliers) > 1

    def offer(self, card: Card, box: Box, hand: Hand) -> int | None:
        """Return what the hand would add to this box, or None if it may not go there."""
        if not card.uses(box):
            return box.points(hand)
        if box is YAHTZEE and self.takes_repeats(card) and box.needs(hand):
            return self.repeat_points
        return None

    def scored(self, card: Card, box: Box, hand: Hand) -> Card | None:
        """Return the card with the hand written in this box, or None if it may not go there."""
        points = self.offer(card, box, hand)
        if points is None:
            return None
        extra, written = self.extra_points(card, hand), card.with_entry(box, points)
        return written.with_extra(YAHTZEE, extra) if extra else written

    def extra_points(self, card: Card, hand: Hand) -> int:
        """Return the bonus that the hand adds to the YAHTZEE box, wherever it is scored."""
        return 0

    def joker_order(self, hand: Hand) -> tuple[tuple[Box, ...], ...]:
        """Return the groups of boxes that a joker must try, in order, once YAHTZEE is used."""
        return ()

    def joker_boxes(self, card: Card, hand: Hand) -> list[Box]:
        """Return the only boxes that may take a joker. For any other hand there are none."""
        groups = self.joker_order(hand) if card.uses(YAHTZEE) else ()
        unused = ([box for box in group if not card.uses(box)] for group in groups)
        return next(filter(None, unused), [])

    def is_shut(self, card: Card, box: Box) -> bool:
        """Tell whether the box is used up. A repeated Yahtzee may still be added to it."""
        return card.uses(box) > 0

    def refusal(self, card: Card, box: Box) -> str:
        """Say why `offer` gave None."""
        return "that box is already used"

    def takes_repeats(self, card: Card) -> bool:
        return bool(self.repeat_points and card.points(YAHTZEE))

    def is_full(self, card: Card) -> bool:
        return len(card.rows) == len(self.boxes)

    def has_ended(self, cards: Cards) -> bool:
        return all(map(self.is_full, cards))

    def bonus(self, card: Card) -> int:
        return self.bonus_points * card.has_bonus

    def card_total(self, card: Card) -> int:
        return card.written + self.bonus(card)

    def total(self, cards: Cards) -> int:
        pairs = zip(cards, self.multipliers, strict=True)
        return sum(self.card_total(card) * times for card, times in pairs)

    def box(self, box_id: str) -> Box:
        for box in self.boxes:
            if box.id == box_id:
                return box
        known = ", ".join(box.id for box in self.boxes)
        raise ValueError(f"{self.name} has no box {box_id!r}; it has {known}")

    def check_dice(self, dice: Hand) -> None:
        for die in dice:
            if self.suited and not die.suit:
                raise ValueError(f"die '{die}' needs a suit in {self.name}, as in {die}H")
            if die.suit and not self.suited:
                raise ValueError(f"die '{die}' has a suit, but the dice of {self.name} have none")


class RollFive(Rules):
    """The game of 1983, in which each turn's first roll is made for the player."""

    id = "roll-five"
    name = "Roll Five"
    list_key = "1"
    means = Means(185, 220, 246)
    boxes = (*FACE_BOXES, *PATTERN_BOXES, CHANCE)
    rolls_first = True


class Boxed(RollFive):
    """The rules in the box: once YAHTZEE is used, five alike is a joker for another box."""

    id = "boxed"
    name = "Boxed Yahtzee"
    list_key = "5"
    means = Means(197, 227, 255)
    repeat_points = 100

    def joker_order(self, hand: Hand) -> tuple[tuple[Box, ...], ...]:
        if not YAHTZEE.needs(hand):
            return ()
        return (FACE_BOXES[hand[0].face - 1],), (*PATTERN_BOXES, CHANCE), FACE_BOXES

    def offer(self, card: Card, box: Box, hand: Hand) -> int | None:
        if allowed := self.joker_boxes(card, hand):
            return box.wild_points(hand) if box in allowed else None
        return None if card.uses(box) else box.points(hand)

    def extra_points(self, card: Card, hand: Hand) -> int:
        return self.repeat_points if self.takes_repeats(card) and YAHTZEE.needs(hand) else 0

    def refusal(self, card: Card, box: Box) -> str:
        return super().refusal(card, box) if card.uses(box) else "the joker rule forbids that"


class Yahtzee(Rules):
    """The calculator game, in which each further Yahtzee adds 100 to its own box."""

    id = "yahtzee"
    name = "Yahtzee"
    list_key = "2"
    means = Means(194, 226, 253)
    boxes = (*FACE_BOXES, CHANCE, *PATTERN_BOXES)
    repeat_points = 100


class Triple(Yahtzee):
    """The calculator game on three cards, which pay once, twice and three times."""

    id = "triple"
    name = "Triple Yahtzee"
    list_key = "3"
    means = Means(1528, 1700, 1918)
    multipliers = (1, 2, 3)


class Poker(Rules):
    """Dice with suits, scored only in a row that they fit. With none, the turn costs a Joker."""

    id = "poker"
    name = "Poker Yahtzee"
    list_key = "4"
    means = Means(350, 395, 402)
    boxes = (*POKER_HANDS, *ENDLESS_HANDS, JOKER)
    suited = True
    last_resort = JOKER

    def offer(self, card: Card, box: Box, hand: Hand) -> int | None:
        if box is JOKER:
            allowed = not any(self.offer(card, row, hand) for row in POKER_HANDS + ENDLESS_HANDS)
        else:
            allowed = box.needs(hand) and not self.is_shut(card, box)
        return box.points(hand) if allowed else None

    def is_shut(self, card: Card, box: Box) -> bool:
        return box in POKER_HANDS and card.uses(box) > 0

    def refusal(self, card: Card, box: Box) -> str:
        if box is JOKER:
            return "no joker while the dice fit"
        if self.is_shut(card, box):
            return super().refusal(card, box)
        return "the dice do not make that"

    def is_full(self, card: Card) -> bool:
        return not jokers_left(card)


def check_loaded_dice(dice: Hand, rules: Rules | None) -> None:
    """Refuse loaded dice that do not suit the game, or any game if none is chosen yet."""
    if rules:
        rules.check_dice(dice)
    elif len({bool(die.suit) for die in dice}) > 1:
        raise ValueError("give every die a suit, or none")


def jokers_left(card: Card) -> int:
    return JOKERS - card.uses(JOKER)


GAMES: dict[str, Rules] = {
    rules.id: rules for rules in (RollFive(), Yahtzee(), Triple(), Poker(), Boxed())
}
