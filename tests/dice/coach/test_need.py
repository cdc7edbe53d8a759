import json
from pathlib import Path

import pytest

NEEDS = json.loads((Path(__file__).parents[2] / "data/needs.json").read_text())
YAHTZEE_IN_A_TURN = 0.046029


def advise(cli, game, boxes, dice, rolls_left, need, *more):
    position = ("--open", boxes, "--dice", dice, "--rolls-left", rolls_left)
    return cli("advise", "--game", game, *position, "--need", need, *more)


@pytest.mark.parametrize("case", NEEDS)
def test_reference_position(cli, case):
    boxes, dice = ",".join(case["open"]), "".join(map(str, case["dice"]))
    position = (boxes, dice, case["rolls_left"], case["need"], "--top", case["top"])
    advice = advise(cli, "roll-five", *position, "--json").json
    assert advice["best"] == case["best"]
    assert advice["chance"] == pytest.approx(case["chance"], abs=1e-6)
    chances = [option["chance"] for option in advice["options"]]
    assert chances[0] == advice["chance"]
    assert chances == pytest.approx(sorted(chances, reverse=True))


@pytest.mark.parametrize(("need", "chance"), [(0, 1), (1, 1), (500, 0)])
def test_equal_chances_are_ranked_by_points(cli, need, chance):
    advice = advise(cli, "roll-five", "ones,chance,large_straight", "23456", 0, need, "--json").json
    assert advice["best"] == {"score": "large_straight"}
    assert advice["chance"] == pytest.approx(chance)


@pytest.mark.parametrize(("game", "need", "yahtzees"), [("yahtzee", 306, 3), ("boxed", 200, 1)])
def test_further_yahtzees_count(cli, game, need, yahtzees):
    boxes = "ones" if game == "yahtzee" else "ones,twos"
    advice = advise(cli, game, boxes, "66666", 0, need, "--yahtzee", 50, "--json").json
    assert advice["chance"] == pytest.approx(YAHTZEE_IN_A_TURN**yahtzees, rel=1e-4)


def test_poker_holds_for_the_points_that_are_needed(cli):
    advice = advise(cli, "poker", "pair", "6H6H6H6H1S", 1, 500, "--jokers", 1, "--json").json
    assert advice["best"] == {"keep": [6] * 4, "suits": ["H"] * 4}
    assert 1 / 24 < advice["chance"] < 1 / 20


def test_the_table_shows_percentages(cli):
    lines = advise(cli, "roll-five", "yahtzee", "66661", 1, 50).out.splitlines()
    assert lines[0].split() == ["move", "chance", "cost"]
    assert lines[1].split() == ["keep", "6", "6", "6", "6", "16.67%", "0.00%"]


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (("roll-five", "all", "12345", 2, 250), "too large to work out"),
        (("poker", "all", "1H2H3H4H5H", 2, 400), "too large to work out"),
        (("triple", "ones", "12345", 2, 3), "too large to solve"),
        (("roll-five", "ones", "12345", 2, -1), "--need"),
        (("roll-five", "ones", "12345", 2, "many"), "--need"),
    ],
)
def test_refusals(cli, position, cause):
    outcome = advise(cli, *position)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
