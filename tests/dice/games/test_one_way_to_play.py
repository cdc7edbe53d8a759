"""Whatever its manual adds, every game can be played with the same keys."""

import pytest

from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.scene import Greeting, Tumbling
from ti99roll.machine.jobs import at_once

pytestmark = pytest.mark.parametrize("name", GAMES)


@pytest.fixture
def rolled(start, name):
    """Starts a game whose first roll lies on the table. Every roll gives the same dice."""

    def after_first_roll(faces, **how):
        suits = "HSCDH" if GAMES[name].suited else " " * 5
        dice = "".join(face + suit for face, suit in zip(faces, suits, strict=True))
        game = start(f"--game {name} --dice", dice * 3, **how).frames(30)
        return game if game.state["dice"] else game.press("SPACE")

    return after_first_roll


def scored(game):
    cards = game.state["players"][0]["cards"]
    return {box: points for card in cards for box, points in card["boxes"].items()}


def test_the_key_under_a_die_holds_it_and_lets_it_go(rolled, name):
    game = rolled("33355")
    for number in range(1, 6):
        key = f"F{number}" if name == "triple" else str(number)
        assert name == "triple" or key in game.words("LEFT")
        assert game.press(key).state["held"] == [number]
        assert game.press(key).state["held"] == []


def test_space_rolls_even_after_pointing_and_keeps_the_held_dice(start, name):
    game = start(f"--game {name} --seed 1").press("" if GAMES[name].rolls_first else "SPACE")
    before = game.state["dice"]
    after = game.press("F2 DOWN SPACE" if name == "triple" else "2 DOWN SPACE").state
    assert (after["rolls"], after["held"], after["dice"][1]) == (2, [2], before[1])
    assert after["dice"] != before
    assert scored(game) == {}


def test_an_arrow_points_and_enter_scores_there_with_rolls_left(rolled, name):
    game = rolled("33355").press("DOWN DOWN")
    box, points = ("three_kind", 34) if name == "poker" else ("threes", 9)
    assert f"ENTER SCORES {points}" in game.lines[23]
    assert scored(game.press("ENTER")) == {box: points}


def test_left_and_right_go_straight_across(rolled, name):
    game = rolled("33335")
    if name == "poker":  # its pointer stops only on the rows that the dice meet
        keys, left, right = "", "pair", "four_kind"
    else:
        keys, left = "DOWN DOWN DOWN", "fours"
        right = "small_straight" if GAMES[name].rolls_first else "full_house"
    game.press(keys).press("3" if name == "triple" else "")
    assert game.state["pointer"] == left
    assert game.press("RIGHT").state["pointer"] == right
    assert game.press("LEFT").state["pointer"] == left


def test_in_the_window_the_pointer_goes_to_the_highest_offer(rolled, name):
    state = rolled("33355", is_live=True, launch=at_once).frames(200).state
    assert (state["pointer"], state["card"]) == ("full_house", 2 if name == "triple" else 0)


def test_a_roll_leaves_the_pointer_where_the_player_put_it(rolled):
    game = rolled("33355", is_live=True, launch=at_once).press("UP")
    box = game.state["pointer"]
    assert box != "full_house"
    state = game.click(*game.die_cell(1)).press("SPACE").state
    assert (state["rolls"], state["pointer"]) == (2, box)


def test_a_script_finds_the_pointer_where_the_manual_starts_it(rolled, name):
    state = rolled("33355").state
    assert (state["pointer"], state["card"]) == ("pair" if name == "poker" else "ones", 0)


def test_hurrying_a_rival_does_not_skip_the_players_own_roll(start, name):
    game = start(f"--game {name} --players cpu:novice,ANN --seed 1", wait=False).frames(20)
    state = game.press("SPACE", wait=False).state
    assert (state["player"], len(scored(game))) == (1, 1)
    phases = [type(game.frames(1).table._stage.scene.phase) for _ in range(120)]
    if GAMES[name].rolls_first:
        assert phases.index(Greeting) < phases.index(Tumbling)
        assert game.state["rolls"] == 1
    else:
        assert game.state["dice"] == []
