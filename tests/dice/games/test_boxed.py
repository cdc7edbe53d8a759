"""Boxed Yahtzee's bonus and forced joker, through the console's keys."""

import pytest

LOWER = ["three_kind", "four_kind", "full_house", "small_straight", "large_straight", "chance"]


def score(game, box):
    for _ in range(13):
        if game.state["pointer"] == box:
            return game.press("ENTER")
        game.press("X")
    raise AssertionError(f"the pointer does not stop at {box}")


def with_joker(start, first="66666", used=()):
    """Five fours, after one hand in YAHTZEE and rubbish in some other boxes."""
    game = start("--game boxed --seed 1 --dice", first + "11236" * len(used) + "44444")
    for box in ("yahtzee", *used):
        score(game, box)
    return game


def boxes(game):
    return game.state["players"][0]["cards"][0]["boxes"]


def stops(game):
    return {game.press("X").state["pointer"] for _ in range(13)}


@pytest.mark.parametrize(("first", "yahtzee"), [("66666", 150), ("12346", 0)])
def test_the_joker_must_go_in_its_own_box_and_earns_100_only_after_50(start, first, yahtzee):
    game = with_joker(start, first)
    assert "JOKER: ONLY FOURS" in game.lines[23]
    assert (game.figure("YAHTZEE") == "+100") == bool(yahtzee)
    assert stops(game) == {"fours"}
    assert "MUST" in game.text
    assert "JOKER RULE" in game.frames(200).click_on("CHANCE").text
    assert boxes(game.press("ENTER")) == {"yahtzee": yahtzee, "fours": 20}
    assert (game.state["turn"], game.state["players"][0]["total"]) == (3, yahtzee + 20)
    assert ("100 bonus points!" in game.state["spoken"]) == bool(yahtzee)


def test_dice_that_are_still_tumbling_give_no_joker_away(start):
    game = start("--game boxed --dice '66666 44444'").press("E E").press("ENTER", wait=False)
    while not game.table.shown_game.turn or not game.table._stage.scene.steps_in_the_air(4):
        game.frames(1)
    assert not {"JOKER", ">"} & {*game.text.replace(":", " ").split(), *game.text}


def test_then_it_is_wild_in_any_lower_box(start):
    game = with_joker(start, used=["fours"])
    assert "JOKER: ANY LOWER BOX" in game.lines[23]
    assert [game.figure(game.game.rules.box(box).name) for box in LOWER] == [
        "20",
        "20",
        "25",
        "30",
        "40",
        "20",
    ]
    assert stops(game) == set(LOWER)
    assert boxes(score(game, "large_straight"))["large_straight"] == 40


def test_last_of_all_it_takes_a_zero_in_a_top_box(start):
    game = with_joker(start, used=["fours", *LOWER])
    assert "JOKER: 0 IN A TOP BOX" in game.lines[23]
    assert stops(game) == {"ones", "twos", "threes", "fives", "sixes"}
    score(game, "twos")
    assert [boxes(game)[box] for box in ("twos", "yahtzee")] == [0, 150]
    assert boxes(game.press("F8"))["yahtzee"] == 50


def test_five_alike_is_not_wild_while_yahtzee_is_open(start):
    game = start("--game boxed --dice 44444")
    assert len(stops(game)) == 13
    assert boxes(score(game, "full_house")) == {"full_house": 0}


def test_thirteen_yahtzees_make_the_highest_score_in_thirteen_turns(cli, start, data):
    game = start("--game boxed --dice", "".join(face * 5 for face in "6123456666666"))
    score(game, "yahtzee").finish()
    player = game.state["players"][0]
    assert (player["total"], game.state["turn"]) == (1575, 13)
    review = player["review"]
    assert review["expected"] + review["luck"] - review["mistakes"] == pytest.approx(1575)
    assert cli("records", "--data-dir", data, "--json").json[0]["yahtzees"] == 13


def test_it_is_on_the_list_and_has_no_1983_edition(start):
    game = start("--edition 1983").press("SPACE 5 1 ENTER")
    assert (game.state["game"], game.machine.vdp.registers[0]) == ("boxed", 2)
