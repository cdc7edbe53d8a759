import pytest

from scenes import SCENES
from ti99roll.dice.screens import joystick
from ti99roll.machine.chips.keyboard import Stick

ROLL_BUTTON = (26, 3)
SETS = [
    ("", (960, 720)),
    ("--standard pal --overscan 16", (1001, 701)),
    ("--overscan on", (100, 80)),
    ("--standard pal", (600, 1900)),
]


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
        driver.click(*ROLL_BUTTON, **how).click(5, pointer_row(driver), **how)
    assert driver.click_on("REVIEW", **how).line("LUCK")
    assert not driver.click_on("BACK", **how).click_on("PLAY AGAIN", **how).game.over


def test_clicks_save_release_point_and_score(start):
    game = start("--game roll-five --dice 65512")
    assert game.click(7, 3).click(11, 3).click(3, 2).click(3, 4).state["held"] == [2, 3]
    assert game.click_on("FIVES").state["pointer"] == "fives"
    assert game.click_on("FIVES").state["players"][0]["total"] == 10
    assert "ALREADY USED" in game.click(5, 10).text


def test_a_click_in_triple_picks_the_card_too(start):
    game = start("--game triple --dice 65512").click(*ROLL_BUTTON).click(28, 10)
    assert (game.state["card"], game.state["pointer"]) == (2, "fives")
    assert game.click(28, 10).state["players"][0]["total"] == 30


@pytest.mark.parametrize("place", ["  ROLL  ", "SPACE ROLLS"])
def test_a_double_click_rolls_once(start, place):
    game = start("--game roll-five")
    assert game.click_on(place, wait=False).frames(10).click_on(place).state["rolls"] == 2


def test_a_double_click_never_scores_for_the_next_player(start):
    game = start("--game roll-five --players 2").click(5, 6, wait=False).frames(10).click(5, 6)
    assert [len(player["cards"][0]["boxes"]) for player in game.state["players"]] == [1, 0]


def test_a_click_in_a_computers_turn_only_hurries_it(start):
    game = start("--game roll-five --players cpu:novice,ANN", wait=False).frames(50).click(5, 6)
    assert [len(player["cards"][0]["boxes"]) for player in game.state["players"]] == [1, 0]


@pytest.mark.parametrize("line", range(4))
def test_a_whole_game_with_the_joystick(start, line):
    driver = start("--seed 1").push("FIRE " + "DOWN " * line + "FIRE FIRE FIRE")
    assert driver.push("FIRE LEFT FIRE").state["held"] == [5]
    driver.push("RIGHT")
    for _ in range(60):
        turn = driver.game.sheets
        driver.push("FIRE DOWN FIRE")
        assert driver.game.sheets != turn
        if driver.game.over:
            break
    assert "FINAL SCORE" in driver.text
    assert not driver.push("FIRE").game.over


def test_the_joystick_changes_the_card_along_a_row(start):
    game = start("--game triple --dice 22345").push("FIRE DOWN DOWN RIGHT RIGHT RIGHT LEFT FIRE")
    assert game.state["players"][0]["cards"][1]["boxes"] == {"twos": 8}


@pytest.mark.parametrize("scene", [scene for scene in SCENES if not scene.startswith("help")])
def test_the_joystick_can_reach_every_hotspot(start, scene):
    hotspots = SCENES[scene](start).host.canvas().hotspots
    reached = [joystick.focused(hotspots, None)]
    for spot in reached:
        for stick in (Stick.LEFT, Stick.RIGHT, Stick.UP, Stick.DOWN):
            if (found := joystick.neighbour(hotspots, spot.cells, joystick.STEPS[stick])) not in [
                *reached,
                None,
            ]:
                reached.append(found)
    assert {spot.cells for spot in reached} == {
        spot.cells for spot in hotspots if not spot.mouse_only
    }
