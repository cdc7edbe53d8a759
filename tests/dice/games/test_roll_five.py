import re

import pytest

from ears import honks

EXAMPLE = "--game roll-five --dice '65512 145 56'"


def boxes(driver, seat=0):
    return driver.state["players"][seat]["cards"][0]["boxes"]


def test_the_manuals_example(start):
    game = start(EXAMPLE)
    assert game.state["dice"] == [6, 5, 5, 1, 2]
    assert game.press("2 3 SPACE").state["dice"] == [1, 5, 5, 4, 5]
    assert re.match(r"  SAVED 2 3[ #]+$", game.lines[0])
    assert game.press("5 SPACE").state["dice"] == [5, 5, 5, 6, 5]
    assert re.match(r"  SAVED 2 3 5[ #]+$", game.lines[0])
    worth = {"FIVES": 20, "SIXES": 6, "3 OF A": 26, "4 OF A": 26, "CHANCE": 26}
    assert {label: int(game.figure(label)) for label in worth} == worth
    assert game.press("X X X").figure("FOURS") == "0"
    assert game.press("X").pointed == "FIVES"
    assert boxes(game.press("ENTER")) == {"fives": 20}
    assert (game.state["held"], game.state["rolls"]) == ([], 1)


def test_a_dies_digit_lets_it_go_and_zero_clears_all(start):
    game = start(EXAMPLE)
    assert game.press("4 2 1").state["held"] == [1, 2, 4]
    assert game.press("2").state["held"] == [1, 4]
    assert game.press("0").state["held"] == []


@pytest.mark.parametrize(
    ("lead", "key", "reason"),
    [
        ("1 2 3 4 5", "SPACE", "ALL FIVE KEPT"),
        ("SPACE SPACE", "SPACE", "NO ROLLS LEFT"),
        ("SPACE SPACE", "1", "NO ROLLS LEFT"),
        ("1 SPACE SPACE", "0", "NO ROLLS LEFT"),
        ("", "Q", "NOT A KEY HERE"),
        ("", "F1", "KEYS 1 TO 5"),
        ("", "F8", "NO SCORE TO TAKE BACK"),
    ],
)
def test_a_refused_key_honks_says_why_and_changes_nothing(start, lead, key, reason):
    game = start(EXAMPLE).press(lead)
    before, prompt = game.state | {"screen": None}, game.lines[-1]
    assert reason in game.press(key).text
    assert honks(game)
    assert game.state | {"screen": None} == before
    assert game.frames(200).lines[-1] == prompt


def test_the_pointer_wraps_skips_used_boxes_and_stays_through_rolls(start):
    game = start(EXAMPLE)
    assert game.press("E").state["pointer"] == "chance"
    assert game.press("DOWN x SPACE").state["pointer"] == "twos"
    assert game.press("ENTER").state["pointer"] == "ones"
    assert game.press("X").state["pointer"] == "threes"
    assert game.press("UP ENTER").state["pointer"] == "threes"


@pytest.mark.parametrize(("ones", "bonus"), [("11234", 0), ("11123", 35)])
def test_the_bonus_comes_at_exactly_63(start, ones, bonus):
    game = start(f"--game roll-five --dice '{ones} 22213 33312 44412 55512 66612'")
    player = game.press("ENTER " * 6).state["players"][0]
    assert player["cards"][0]["bonus"] == bonus
    assert player["total"] == (98 if bonus else 62)
    assert game.figure("BONUS") == ("35" if bonus else "")
    assert ("NO BONUS" in game.text) == (bonus == 0)


def test_a_second_yahtzee_earns_nothing_extra(start):
    game = start("--game roll-five --dice '66666 66666'").press("E E ENTER E E ENTER")
    assert boxes(game) == {"yahtzee": 50, "large_straight": 0}


def test_from_the_title_to_the_results_and_again(start):
    game = start("--seed 4").press("SPACE 1 2 Z o e X BACKSPACE ENTER ENTER")
    assert [player["name"] for player in game.state["players"]] == ["ZOE", "PLAYER 2"]
    assert not game.press("ENTER " * 25).state["over"]
    state = game.press("ENTER ENTER 1 SPACE").state
    assert state["over"]
    assert "GAME 4" in game.news
    assert state["players"][state["winners"][0]]["name"] in game.line("WINS!")
    assert "WINS!" in game.press("C ESC").text
    again = game.press("P").state
    assert again["over"] is False
    assert again["players"][0]["name"] == "ZOE"
    assert again["players"][0]["total"] == 0
    assert again["seed"] != 4


def test_equal_totals_share_the_win(start, cli, data):
    game = start("--game roll-five --players ANN,BOB --dice " + "12346" * 26).finish()
    assert game.state["winners"] == [0, 1]
    assert "THE WIN IS SHARED" in game.news
    assert [row["won"] for row in cli("records", "--json", "--data-dir", data).json] == [True, True]


def test_a_key_ends_an_animation_and_then_acts(start):
    hurried = start(EXAMPLE, wait=False).press("2 3 SPACE 5 SPACE X ENTER 1", wait=False)
    assert (
        hurried.state["players"]
        == start(EXAMPLE).press("2 3 SPACE 5 SPACE X ENTER").state["players"]
    )
    assert hurried.state["held"] == [1]


@pytest.mark.parametrize("key", ["ESC", "F9", "ALT+=", "FCTN+9"])
def test_leaving_asks_first_and_keeps_the_game(start, key):
    game = start(EXAMPLE).press("2")
    assert "LEAVE THIS GAME?" in game.press(key).text
    assert game.press("N").state["held"] == [2]
    assert game.press(f"{key} Y").state["game"] is None
    assert game.press("SPACE C" if key == "ALT+=" else "ENTER").state["held"] == [2]


@pytest.mark.parametrize("key", ["F7", "?", "SHIFT+/", "ALT+7"])
def test_aid_shows_the_keys_and_returns(start, key):
    game = start(EXAMPLE)
    table = game.lines
    assert "KEEP OR FREE A DIE" in game.press(key).text
    assert game.press("ESC").lines == table


def test_a_made_hand_on_the_first_roll_says_how_to_score_it(start):
    game = start("--game roll-five --dice 23456")
    assert "POINT AT THE 40" in game.lines[23]
    assert "ENTER SCORES 40" in game.press("UP UP UP").lines[23]
    assert "SAVE DICE" in start("--game roll-five --dice 23455").lines[23]


@pytest.mark.parametrize(("ones", "words"), [("11123", "30 TO BONUS"), ("11234", "NO BONUS")])
def test_the_bonus_is_offered_while_five_sixes_would_just_earn_it(start, ones, words):
    game = start("--game roll-five --dice", f"{ones} 21345 33124 44412 55123 12346")
    assert words in game.press("ENTER " * 5).text
