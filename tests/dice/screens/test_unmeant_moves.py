"""Nothing is scored or rolled away before its player has seen it."""

import pytest

from ti99roll.dice.rules.variants import GAMES
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.jobs import at_once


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
    game = start("--game roll-five").press("X Z")
    assert "NOT A KEY" in game.lines[23]
    assert boxes_used(game.click(20, 23)) == [0]
    assert boxes_used(game.click(20, 23)) == [1]


@pytest.fixture
def window(start):
    return lambda options: start(options, is_live=True, launch=at_once).frames(30)


SIXES = "--game roll-five --dice 66645"


@pytest.mark.parametrize(("edition", "keys"), [("cartridge", "LEFT"), ("1983", "")])
def test_a_zero_takes_a_second_press(window, edition, keys):
    game = window(f"{SIXES} --edition {edition}").frames(200).press(keys)
    dice = game.machine.vdp.render()[: (game.die_cell(1)[1] + 3) * 8].copy()
    assert "SCORE 0 IN ONES?" in game.press("ENTER").text
    assert (game.machine.vdp.render()[: len(dice)] == dice).all()
    assert (boxes_used(game), boxes_used(game.frames(30).press("ENTER"))) == ([0], [1])


def test_rolling_all_five_again_takes_a_second_press(window):
    game = window(SIXES).press("SPACE")
    assert "ROLL ALL FIVE DICE AGAIN?" in game.text
    assert game.state["rolls"] == 1
    assert game.frames(30).press("SPACE").state["rolls"] == 2


@pytest.mark.parametrize("game", ["yahtzee", "triple"])
def test_rolling_a_made_hand_away_takes_a_second_press(window, game):
    table = window(f"--game {game} --dice 22333").press("ENTER ENTER")
    assert "ROLL AWAY THE FULL HOUSE?" in table.text
    assert table.state["rolls"] == 1
    assert table.frames(30).press("ENTER").state["rolls"] == 2


def test_a_hand_that_lands_beside_kept_dice_is_not_rolled_away_by_one_enter(window):
    table = window("--game yahtzee --dice '22146 333'").press("ENTER 1 2 ENTER").frames(30)
    assert "ROLL AWAY THE FULL HOUSE?" in table.press("ENTER").text
    assert table.press("3 ENTER").state["rolls"] == 3


def test_drumming_on_the_key_that_hurried_a_computer_rolls_nothing_away(start):
    table = start("--game roll-five --players cpu:novice,ANN --seed 1", wait=False).frames(50)
    for _ in range(8):
        table.press("SPACE", wait=False).frames(15)
    assert (boxes_used(table), table.state["rolls"]) == ([1, 0], 1)
    assert table.frames(30).press("SPACE").state["rolls"] == 2


def test_any_other_key_drops_the_question_and_acts(window):
    game = window(SIXES).press("SPACE 1")
    assert "AGAIN" not in game.text
    assert game.state["held"] == [1]
    assert game.state["rolls"] == 1


@pytest.mark.parametrize(
    ("keys", "used", "rolls"), [("ENTER", 1, 1), ("E ENTER", 1, 1), ("1 SPACE", 0, 2)]
)
def test_a_move_that_was_meant_is_not_questioned(window, keys, used, rolls):
    game = window(SIXES).press(keys)
    assert (boxes_used(game), game.state["rolls"]) == ([used], rolls)


def test_caution_can_be_turned_off_and_run_never_asks(start, window):
    assert boxes_used(start(SIXES).press("ENTER")) == [1]
    window("").press("SPACE O UP RIGHT ESC").frames(2)
    (player,) = window(SIXES).press("ENTER").state["players"]
    assert player["cards"][0]["boxes"] == {"ones": 0}


@pytest.mark.parametrize("game", GAMES)
def test_space_rolls_in_every_game_and_never_scores(start, game):
    table = start(f"--game {game}").press("SPACE " * 5)
    assert (table.state["rolls"], boxes_used(table)) == (3, [0])


def test_one_players_hint_does_not_spare_another_the_question(start):
    game = start("--game roll-five --players ANN,BOB --seed 1", is_live=True)
    assert game.press("F6 F6 ENTER F6").line("NO HALL OF FAME AFTER A HINT")
    assert [player["assisted"] for player in game.state["players"]] == [True, False]


@pytest.mark.parametrize("options", [*GAMES, "roll-five --seed today"])
def test_a_hint_asks_from_the_first_turn(window, options):
    game = window(f"--game {options}").press("H")
    assert "NO HALL OF FAME AFTER A HINT" in game.text
    assert not game.state["assisted"]
    assert game.press("H").state["assisted"]


@pytest.mark.parametrize(("answer", "rolls"), [("Y", 2), ("N", 1), ("ESC", 1)])
def test_a_question_about_a_slip_takes_the_answers_that_any_other_does(window, answer, rolls):
    game = window(SIXES).press(f"SPACE {answer}")
    assert game.state["rolls"] == rolls
    assert "AGAIN" not in game.text


def test_a_take_back_from_the_results_shows_its_question(start):
    game = start("--game roll-five --seed 1", is_live=True, launch=at_once).finish()
    assert "NO HALL OF FAME AFTER UNDO" in game.press("F8").text
    assert not game.press("F8").state["over"]


def test_a_computer_stands_still_while_leaving_is_asked(start):
    game = start("--game roll-five --players cpu:novice,ANN --seed 1", wait=False).frames(20)
    assert boxes_used(game.press("ESC SPACE").frames(2000)) == [0, 0]
    assert "LEAVE THIS GAME?" in game.text
    assert boxes_used(game.press("N")) == [1, 0]


def test_the_pointers_bar_is_pale_until_enter_would_score_there(start):
    table = start("--game yahtzee --dice 12346").press("ENTER")
    column, row = table.cell_of("ONES")
    place = (row * 8 + 4, column * 8 + 30)
    assert table.machine.vdp.render()[place] == Colour.CYAN
    assert table.press("DOWN UP").machine.vdp.render()[place] == Colour.DARK_BLUE


def test_a_digit_in_triples_first_turn_says_which_keys_hold(start):
    table = start("--game triple").press("SPACE")
    assert "CARD 2. F1-F5 HOLD DICE" in table.press("2").text
    assert "CARD" not in table.press("DOWN ENTER SPACE 2").text


def test_a_question_hides_no_box(start):
    table = start("--game roll-five --seed 1", is_live=True).press("H")
    assert all(words in table.text for words in ("NO HALL OF FAME", "CHANCE", "TO BONUS"))
