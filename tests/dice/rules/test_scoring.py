"""Every row over every roll, against counts and sums worked out by combinatorics."""

from collections import Counter
from itertools import product

import pytest

from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import Die, parse_dice
from ti99roll.dice.rules.variants import GAMES

FACES = list(product(range(1, 7), repeat=5))
SUIT_PATTERNS = list(product("HSCD", repeat=5))

# Rolls by shape, of 7,776.
FIVE, FOUR, HOUSE, THREE, TWO_PAIR = 6, 150, 300, 1200, 1800
FIXED = {"full_house": (25, 300), "small_straight": (30, 1200), "large_straight": (40, 240)}
FIXED["yahtzee"] = (50, 6)
SUMMED = {"three_kind": FIVE + FOUR + HOUSE + THREE, "four_kind": FIVE + FOUR, "chance": 7776}
# Premium, rolls whose faces qualify, and whether one suit is needed too.
POKER = {
    "pair": (5, 7776 - 720, False),
    "two_pair": (10, TWO_PAIR + HOUSE, False),
    "three_kind": (15, SUMMED["three_kind"], False),
    "small_straight": (20, 1200, False),
    "large_straight": (25, 240, False),
    "flush": (30, 7776, True),
    "full_house": (40, HOUSE, False),
    "four_kind": (50, FIVE + FOUR, False),
    "straight_flush": (100, 240, True),
    "five_kind": (150, 6, False),
    "flush_five": (500, 6, True),
}


def offers(game, box, suits=("",) * 5):
    rules = GAMES[game]
    row = rules.box(box)
    return [rules.offer(Card(), row, tuple(map(Die, faces, suits))) for faces in FACES]


@pytest.mark.parametrize("game", ["roll-five", "yahtzee", "triple"])
def test_thirteen_boxes_over_every_roll(game):
    for face, box in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), start=1):
        assert offers(game, box) == [face * faces.count(face) for faces in FACES]
    for box, (points, count) in FIXED.items():
        assert Counter(offers(game, box)) == {points: count, 0: 7776 - count}
    for box, count in SUMMED.items():
        paid = [
            (points, sum(faces)) for points, faces in zip(offers(game, box), FACES, strict=True)
        ]
        assert sum(points == total for points, total in paid) == count
        assert sum(points == 0 for points, _ in paid) == 7776 - count


@pytest.mark.parametrize("box", POKER)
def test_poker_row_over_every_roll(box):
    premium, count, needs_flush = POKER[box]
    for suits, qualifies in (("HHHHH", True), ("HHHHS", not needs_flush)):
        paid = zip(offers("poker", box, suits), FACES, strict=True)
        premiums = Counter(points and points - sum(faces) for points, faces in paid)
        assert premiums == Counter({premium: count * qualifies, None: 7776 - count * qualifies})


@pytest.mark.parametrize("box", POKER)
def test_poker_row_over_every_suit_pattern(box):
    rules = GAMES["poker"]
    examples = {"two_pair": "11223", "full_house": "11222"}
    faces = examples.get(box, "23456" if "straight" in box else "44444")
    hands = [tuple(map(Die, map(int, faces), suits)) for suits in SUIT_PATTERNS]
    met = sum(rules.offer(Card(), rules.box(box), hand) is not None for hand in hands)
    assert met == (4 if POKER[box][2] else 1024)


def test_a_first_turn_costs_a_joker_only_with_five_faces_and_no_run():
    # 12356 and 12456, each in 120 orders.
    assert sum(points is not None for points in offers("poker", "joker", "HHHHS")) == 240
    assert set(offers("poker", "joker", "HHHHH")) == {None}


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ("12334", "small_straight", 30),
        ("12346", "small_straight", 30),
        ("13456", "small_straight", 30),
        ("14243", "small_straight", 30),
        ("62354", "large_straight", 40),
        ("65565", "full_house", 25),
        ("55565", "four_kind", 26),
        ("44444", "full_house", 0),
        ("44444", "large_straight", 0),
    ],
)
def test_known_traps(dice, box, points):
    assert GAMES["roll-five"].box(box).points(parse_dice(dice)) == points
