import re

import pytest

from ears import honks
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.words import box_name

HOLD_ALL = "F1 F2 F3 F4 F5"


def score(driver, box, card=""):
    """Roll once, hold all five and score in a box."""
    driver.press(f"ENTER {HOLD_ALL} {card}")
    for _ in range(13):
        if driver.state["pointer"] == box:
            return driver.press("ENTER")
        driver.press("DOWN")
    raise AssertionError(f"the pointer never stops on {box}")


def card(driver, number=0, seat=0):
    return driver.state["players"][seat]["cards"][number]


def marked(driver):
    """The rows that bear a + or the pointer, each with its points."""
    names = {box_name(GAMES["poker"], box): box.id for box in GAMES["poker"].boxes}
    rows = re.findall(rf"[+>]({'|'.join(names)})[ #]+(\d+)", driver.text)
    return {names[name]: int(points) for name, points in rows}


@pytest.mark.parametrize(("key", "game"), [("2", "yahtzee"), ("3", "triple"), ("4", "poker")])
def test_each_is_on_the_list_and_waits_for_the_first_roll(start, key, game):
    driver = start().press(f"SPACE {key} 1 ENTER")
    state = driver.state
    assert (state["game"], state["dice"], state["pointer"], state["rolls"]) == (game, [], None, 0)
    for refused in ("F1", "DOWN"):
        assert "ROLL THE DICE FIRST" in driver.press(refused).text
        assert honks(driver)
    assert driver.state | {"screen": 0} == state | {"screen": 0}


def test_enter_rolls_three_times_and_then_scores_as_the_prompt_says(start):
    game = start("--game yahtzee --dice '11223 11224 11225'")
    for _ in range(3):
        assert "ENTER ROLLS" in game.lines[-1]
        game.press("ENTER")
    assert "ENTER SCORES" in game.lines[-1]
    assert "NO ROLLS LEFT" in game.press("F1").text
    assert card(game.press("ENTER"))["boxes"] == {"ones": 2}


def test_holds_toggle_show_an_h_and_with_all_five_enter_scores(start):
    game = start("--game yahtzee").press("ENTER F1 2 ALT+3 F1")
    assert game.state["held"] == [2, 3]
    dice = {number: game.die_cell(number) for number in range(1, 6)}
    marks = [
        (mark.start(), row)
        for row, line in enumerate(game.lines)
        for mark in re.finditer(r"\bH\b", line)
    ]
    assert [
        number
        for number, (column, row) in dice.items()
        for mark_column, mark_row in marks
        if abs(mark_column - column) <= 2 and mark_row < row
    ] == [2, 3]
    assert "ENTER SCORES" in game.press("1 4 5").lines[-1]


def test_chance_follows_the_top_total(start):
    game = start("--game yahtzee").press("ENTER")
    labels = ["SIXES", "BONUS", "CHANCE", "3 OF A"]
    cells = {label: game.cell_of(label) for label in labels}
    # Down the left half of the card, and then down the right.
    assert sorted(labels, key=lambda label: (cells[label][0] >= 16, cells[label][1])) == labels
    stops = [game.press("DOWN").state["pointer"] for _ in range(7)]
    assert stops[-3:] == ["sixes", "chance", "three_kind"]


def test_repeat_yahtzees_add_100_and_a_turn(start):
    game = start("--game yahtzee --seed 1 --dice '44444 22222 33333'")
    for _ in range(3):
        score(game, "yahtzee")
    assert card(game)["boxes"] == {"yahtzee": 250}
    assert not game.press("ENTER " * (4 * 12 - 1)).state["over"]
    assert game.press("ENTER").state["over"]


def test_a_zero_closes_the_yahtzee_row(start):
    game = score(start("--game yahtzee --dice '12345 22222'"), "yahtzee")
    assert game.press("ENTER UP").state["pointer"] == "large_straight"


def test_triple_multiplies_previews_points_and_repeats(start):
    game = start("--game triple --dice '66666 66666 66666'").press("ENTER")
    assert [game.press(key).figures("YAHT") for key in "123"] == [["50"], ["100"], ["150"]]
    game.press(f"{HOLD_ALL} 3 UP ENTER")
    score(score(game, "yahtzee", card="RIGHT RIGHT"), "sixes", card="2")
    assert [card(game, n)["boxes"] for n in range(3)] == [{}, {"sixes": 60}, {"yahtzee": 450}]
    assert "510" in game.press("C").lines[11]


def test_triple_judges_the_bonus_before_multiplying(start):
    game = start("--game triple --dice '66666 55555 44123'")
    score(score(game, "sixes", "3"), "fives", "3")
    assert card(game, 2)["bonus"] == 0
    assert card(score(game, "fours", "3"), 2)["bonus"] == 105


def test_triple_cards_do_not_wrap_and_digits_do_not_hold(start):
    game = start("--game triple").press("ENTER LEFT")
    for keys, place in (
        ("", ("ones", 0)),
        ("3 RIGHT", ("chance", 0)),
        ("3 RIGHT 4", ("chance", 2)),
    ):
        state = game.press(keys).state
        assert (state["pointer"], state["card"]) == place
    assert game.state["held"] == []


def test_a_full_triple_card_has_no_pointer_except_for_a_repeat(start):
    game = start("--game triple --dice " + "11111" + "12346" * 13 + "22222")
    score(game, "yahtzee").press(f"ENTER {HOLD_ALL} ENTER " * 12)
    assert game.state["card"] == 1
    assert game.press(f"ENTER {HOLD_ALL} 1").state["pointer"] is None
    assert "THIS CARD IS FULL" in game.press("ENTER").text
    assert game.press("2 ENTER ENTER 1").state["pointer"] == "yahtzee"
    assert card(game.press(f"{HOLD_ALL} ENTER"))["boxes"]["yahtzee"] == 150


def test_five_digit_totals_fit(start):
    game = start("--game triple --players ANN,BOB --dice " + "66666" * 72)
    for _ in range(72):
        game.press(f"ENTER {HOLD_ALL} 3 UP ENTER")
    assert game.press("3").words("YAHT")[-1] == "10K"
    assert game.text.count("10650") == 2  # both players
    assert "10650" in game.press("C").lines[11]


def test_poker_marks_the_rows_that_can_be_scored(start):
    game = start("--game poker --dice '4H 4S 4C 4D 2D'").press("ENTER")
    assert game.state["suits"] == ["H", "S", "C", "D", "D"]
    assert marked(game) == {"pair": 23, "three_kind": 33, "four_kind": 68}
    assert game.press("UP").state["pointer"] == "four_kind"


def test_the_pointer_returns_to_the_first_row_when_a_roll_unmarks_its_own(start):
    game = start("--game poker --dice '4H4S4C2D2D 1H2S3C4D6D'").press("ENTER UP")
    assert game.press("SPACE").state["pointer"] == "small_straight"


def test_poker_rows_close_but_five_alike_never_does(start):
    game = start("--game poker --dice " + "6H" * 20)
    for box in ("flush_five", "flush_five", "flush"):
        score(game, box)
    assert card(game) == {"boxes": {"flush": 60, "flush_five": 1060}, "bonus": 0}
    still_open = {"pair", "three_kind", "four_kind", "five_kind", "flush_five"}
    assert set(marked(game.press("ENTER"))) == still_open


def test_the_third_joker_ends_one_players_game_and_the_others_go_on(start):
    nothing, five = "1H2S3C5D6D", "6H6S6H6H6H"
    game = start("--game poker --players ANN,BOB --dice " + (nothing + five) * 3 + nothing * 3)
    for left in (2, 1, 0):
        assert re.search(rf"{left + 1} JOKERS? LEFT", game.text)
        score(score(game, "joker"), "five_kind")
    for _ in range(3):
        assert game.state["player"] == 1
        score(game, "joker")
    assert card(game)["boxes"] == {"joker": 51}
    assert game.state["winners"] == [1]
