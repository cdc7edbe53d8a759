import pytest

SETS = [
    ("", (960, 720)),
    ("--standard pal --overscan 16", (1001, 701)),
    ("--overscan on", (100, 80)),
    ("--standard pal", (600, 1900)),
]


def roll_button(driver):
    return (27, 9) if driver.game.rules.suited and driver.game.dice else (24, 12)


def pointer_row(driver):
    return next(row for row, line in enumerate(driver.lines) if line[2] == ">")


@pytest.mark.parametrize(
    ("name", "tv"), [*zip(["ROLL FIVE", "FOR YAHTZEE", "TRIPLE", "POKER"], SETS, strict=True)]
)
def test_a_whole_game_with_the_mouse(start, name, tv):
    driver, how = start(tv[0]), {"window": tv[1]}
    for words in ("ANY KEY", name, "TWO PLAYERS", "PERSON", "  PLAY  "):
        driver.click_on(words, **how)
    assert [seat.level for seat in driver.game.setup.seats] == ["", "novice"]
    while not driver.game.over:
        driver.click(*roll_button(driver), **how)
        for _ in range(2):
            driver.click(5, pointer_row(driver), **how)
    assert driver.click_on("REVIEW", **how).line("LUCK")
    assert not driver.click_on("BACK", **how).click_on("AGAIN", **how).game.over


def test_clicks_save_release_point_and_score(start):
    game = start("--game roll-five --dice 65512")
    assert game.click(23, 3).click(27, 3).click(19, 2).click(19, 4).state["held"] == [2, 3]
    assert game.click_on("FIVES").state["pointer"] == "fives"
    assert game.click_on("FIVES").state["players"][0]["total"] == 10
    assert "ALREADY USED" in game.click_on("FIVES").text


def test_a_click_on_a_tab_picks_the_card(start):
    game = start("--game triple --dice 65512").click(24, 12).click_on("x3").click_on("FIVES")
    assert (game.state["card"], game.state["pointer"]) == (2, "fives")
    assert game.click_on("FIVES").state["players"][0]["total"] == 30


def test_the_gap_between_two_rows_belongs_to_the_one_at_the_pointer(start):
    game = start("--game roll-five --dice 11122")
    assert game.click(8, 1).click(8, 2).state["players"][0]["total"] == 3


@pytest.mark.parametrize("names", ["ANN", "ANN,BOB,CY,JO", "WILHELMINA,BOB,CY,JO"])
def test_the_mouse_reaches_the_cards_the_help_and_a_hint(start, names):
    game = start("--game roll-five --players", names)
    assert "TOTAL" in game.click(22, 14).text
    assert (
        "EXPECT"
        in game.click_on("BACK").click_on("F7" if names == "ANN" else "?").click_on("F6").text
    )


@pytest.mark.parametrize("place", ["ROLL AGAIN", "SPACE ROLL"])
def test_a_double_click_rolls_once(start, place):
    game = start("--game roll-five")
    cell = game.line(place).index(place) + 1, game.lines.index(game.line(place))
    assert game.click(*cell, wait=False).frames(10).click(*cell).state["rolls"] == 2


def test_a_double_click_never_scores_for_the_next_player(start):
    game = (
        start("--game roll-five --players 2")
        .click(5, 6)
        .click(5, 6, wait=False)
        .frames(10)
        .click(5, 6)
    )
    assert [len(player["cards"][0]["boxes"]) for player in game.state["players"]] == [1, 0]


def test_a_click_in_a_computers_turn_only_hurries_it(start):
    game = start("--game roll-five --players cpu:novice,ANN", wait=False).frames(50).click(5, 6)
    assert [len(player["cards"][0]["boxes"]) for player in game.state["players"]] == [1, 0]


@pytest.mark.parametrize("line", range(4))
def test_a_whole_game_with_the_joystick(start, line):
    driver = start("--seed 1").push("FIRE " + "DOWN " * line + "FIRE FIRE FIRE")
    assert len(driver.push("FIRE UP FIRE").state["held"]) == 1
    driver.push("LEFT LEFT LEFT FIRE")
    for _ in range(60):
        turn = driver.game.sheets
        driver.push("FIRE LEFT LEFT LEFT FIRE" if driver.game.rules.suited else "FIRE LEFT FIRE")
        assert driver.game.sheets != turn
        if driver.game.over:
            break
    assert "FINAL SCORE" in driver.text
    assert not driver.push("FIRE").game.over


def test_the_joystick_changes_the_card_along_a_row(start):
    game = start("--game triple --dice 22345").push("FIRE LEFT LEFT DOWN FIRE")
    assert game.state["players"][0]["cards"][1]["boxes"] == {"twos": 8}
