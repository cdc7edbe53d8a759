"""Nothing is scored or rolled away before its player has seen it."""

import pytest


def boxes_used(driver):
    return [len(player["cards"][0]["boxes"]) for player in driver.state["players"]]


@pytest.fixture(params=["normal", "none"])
def speed(request, data):
    (data / "settings.toml").write_text(f'speed = "{request.param}"')


@pytest.mark.parametrize("frames", [0, 3, 12])
def test_enter_twice_scores_once(start, speed, frames):
    game = start("--game roll-five --players 2").press("ENTER", wait=False).frames(frames)
    assert boxes_used(game.press("ENTER")) == [1, 0]
    assert boxes_used(game.press("ENTER")) == [1, 1]


@pytest.mark.parametrize(("game", "key"), [("roll-five", "SPACE"), ("yahtzee", "ENTER")])
def test_a_bounced_roll_rolls_once(start, speed, game, key):
    table = start(f"--game {game}")
    rolls = table.state["rolls"]
    assert table.press(key, wait=False).frames(12).press(key).state["rolls"] == rolls + 1


def test_a_bounced_last_roll_does_not_score(start, speed):
    game = start("--game poker").press("ENTER ENTER").press("ENTER ENTER", wait=False)
    assert (game.state["rolls"], boxes_used(game)) == (3, [0])


def test_the_key_that_started_a_game_does_not_play_it(start, speed):
    assert boxes_used(start().press("SPACE 1 1").press("ENTER ENTER", wait=False)) == [0]


def test_the_key_after_the_one_that_hurried_a_computer_does_not_score(start):
    game = start("--game roll-five --players cpu:novice,ANN", wait=False).frames(50)
    assert boxes_used(game.press("ENTER ENTER", wait=False)) == [1, 0]


@pytest.mark.parametrize("game", ["roll-five", "yahtzee"])
def test_a_key_in_a_computers_opening_roll_hurries_its_whole_turn(start, game):
    table = start(f"--game {game} --players cpu:novice,cpu:novice,ANN", wait=False).frames(5)
    assert boxes_used(table.press("DOWN", wait=False)) == [1, 0, 0]
    assert boxes_used(table.press("DOWN", wait=False)) == [1, 1, 0]


def test_a_first_click_points_even_where_the_pointer_starts(start):
    game = start("--game roll-five")
    assert boxes_used(game.click_on("ONES")) == [0]
    assert boxes_used(game.press("SPACE").click_on("ONES")) == [0]
    assert boxes_used(game.click_on("ONES")) == [1]


def test_taking_back_says_which_score_went_and_that_a_roll_cannot(start):
    game = start("--game yahtzee --players ANN --dice '11123 11123 11123'").press("ENTER " * 4)
    words = " ".join(game.press("ENTER F8").text.replace("#", "").split())
    assert "ANN: 3 IN ONES" in words
    assert "A ROLL CANNOT BE TAKEN BACK" in words
    assert "CANNOT" not in game.press("ENTER F8").text


def test_a_click_on_a_message_does_not_press_the_key_that_it_hides(start):
    game = start("--game roll-five").click_on("TWOS")
    assert boxes_used(game.click(20, 23)) == [0]
    assert boxes_used(game.click(20, 23)) == [1]
