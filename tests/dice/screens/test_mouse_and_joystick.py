import pytest

from house_rules import check_house_rules
from scenes import SCENES
from ti99roll.dice.rules.moves import Score
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.screens.drawing.parts import SET_BOTTOM, message_top
from ti99roll.dice.screens.table.all_cards import AllCards
from ti99roll.machine.chips.colours import Colour
from ti99roll.machine.chips.keyboard import Key, Stick

SETS = [
    ("", (960, 720)),
    ("--standard pal --overscan 16", (1001, 701)),
    ("--overscan on", (100, 80)),
    ("--standard pal", (600, 1900)),
]
PORTRAIT, TOTAL = (28, 4), (22, 4)


def cup(driver):
    """The middle of its label, which tells the rolls that are left."""
    row = driver.lines.index(driver.line("LEFT"))
    return driver.lines[row].index("LEFT") + 1, row


def button(driver, key):
    """A cell of one of the two buttons that come with the mouse."""
    spots = driver.hover(0, 12).display.hotspots
    x, y = next(spot.area.middle for spot in reversed(spots) if spot.action == key)
    return x // 8, y // 8


def box_at_pointer(driver):
    """A cell of it. On Triple's card the label serves three boxes, so the text cannot tell."""
    score = Score(driver.state["pointer"], driver.state["card"])
    spots = driver.display.hotspots[::-1]
    x, y = next(spot.area.middle for spot in spots if getattr(spot.action, "args", 0) == (score,))
    return x // 8, y // 8


def boxes_used(driver):
    return [len(player["cards"][0]["boxes"]) for player in driver.state["players"]]


@pytest.mark.parametrize(
    ("name", "tv"), [*zip(["ROLL FIVE", "2 YAHTZEE", "TRIPLE", "POKER"], SETS, strict=True)]
)
def test_a_whole_game_with_the_mouse(start, name, tv):
    driver, how = start(tv[0]), {"window": tv[1]}
    driver.click_on("ANY KEY", **how).click_on(name, **how).click(12, 15, **how)  # the die with two
    driver.click_on("PLAYER 2", **how).click_on("READY", **how)
    driver.click_on("COMPUTER", **how).click_on("PLAY", **how)
    assert [seat.level for seat in driver.game.setup.seats] == ["", "novice"]
    while not driver.game.over:
        driver.click(*cup(driver), **how)
        turn, box = driver.game.sheets, box_at_pointer(driver)
        assert driver.click(*box, **how).click(*box, **how).game.sheets != turn
    assert driver.click_on("REVIEW", **how).line("LUCK")
    assert not driver.click_on("BACK", **how).click_on("AGAIN", **how).game.over


def test_clicks_save_release_point_and_score(start):
    game = start("--game roll-five --dice 65512")
    for number in (2, 3, 1, 1):
        game.click(*game.die_cell(number))
    assert game.state["held"] == [2, 3]
    fives = game.cell_of("FIVES")
    assert game.click(*fives).state["pointer"] == "fives"
    assert game.click(*fives).state["players"][0]["total"] == 10
    assert "ALREADY USED" in game.click(*fives).text


def test_a_click_on_a_heading_picks_the_card_and_one_on_an_offer_its_box(start):
    game = start("--game triple --dice 65512")
    assert game.click(*cup(game)).click_on("x2").state["card"] == 1
    offer = game.cell_of("20")
    game.click(*offer)
    assert (game.state["card"], game.state["pointer"]) == (1, "fives")
    beside = offer[0] + 3, offer[1]
    game.click(*beside)
    assert (game.state["card"], game.state["pointer"]) == (2, "fives")
    assert game.click(*beside).state["players"][0]["total"] == 30


def test_a_click_on_a_name_in_triple_points_at_the_chosen_cards_box(start):
    game = start("--game triple --dice 65512").press("SPACE 2").click_on("CHANCE")
    assert (game.state["card"], game.state["pointer"]) == (1, "chance")


def test_there_is_no_dead_gap_between_two_rows(start):
    game = start("--game roll-five --dice 11122")
    (column, first), (_, last) = game.cell_of("ONES"), game.cell_of("SIXES")
    met = []
    for row in range(first, last + 1):
        met.append(game.click_on("CHANCE").click(column, row).state["pointer"])
    assert list(dict.fromkeys(met)) == ["ones", "twos", "threes", "fours", "fives", "sixes"]


@pytest.mark.parametrize("names", ["ANN", "ANN,BOB,CY,JO", "WILHELMINA,BOB,CY,JO"])
def test_the_mouse_reaches_the_cards_the_help_and_a_hint(start, names):
    game = start("--game roll-five --players", names)
    assert isinstance(game.click(*TOTAL).host.top, AllCards)
    assert "KEEP OR FREE A DIE" in game.click_on("BACK").click(*button(game, Key.AID)).text
    assert game.click_on("BACK").click(*PORTRAIT).line("WHY")
    assert game.state["assisted"]


@pytest.mark.parametrize(
    "find", [cup, lambda game: game.cell_of("SPACE ROLL")], ids=["cup", "prompt"]
)
def test_a_double_click_rolls_once(start, find):
    game = start("--game roll-five --dice 65512")
    cell = find(game)
    assert game.click(*cell, wait=False).frames(10).click(*cell).state["rolls"] == 2


def test_a_double_click_never_scores_for_the_next_player(start):
    game = start("--game roll-five --players 2")
    box = game.cell_of("FOURS")
    assert boxes_used(game.click(*box).click(*box, wait=False).frames(10).click(*box)) == [1, 0]


def test_a_click_in_a_computers_turn_only_hurries_it(start):
    game = start("--game roll-five --players cpu:novice,ANN", wait=False).frames(50)
    assert boxes_used(game.click_on("FOURS")) == [1, 0]


@pytest.mark.parametrize(
    ("keys", "line"),
    [("SPACE", "4 POKER"), ("SPACE 1 CTRL+E", "3 THREE"), ("SPACE O X", "CONTRAST")],
)
def test_a_menus_pointer_follows_the_mouse(start, keys, line):
    menu = start().press(keys)
    assert not menu.pointed.startswith(line)
    assert menu.hover_over(line).pointed.startswith(line)
    assert not menu.press("UP").frames(5).pointed.startswith(line)  # a mouse at rest leaves it


def test_the_pointer_at_the_table_does_not_follow_the_mouse(start):
    assert start("--game roll-five").hover_over("FOURS").state["pointer"] == "ones"


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    ("find", "tip"),
    [
        (lambda game: game.die_cell(2), "CLICK TO KEEP THIS DIE"),
        (cup, "CLICK TO ROLL"),
        (box_at_pointer, "CLICK TWICE TO SCORE"),
        (lambda game: PORTRAIT, "CLICK FOR A HINT"),
        (lambda game: button(game, Key.BACK), "CLICK TO LEAVE THE TABLE"),
    ],
    ids=["die", "cup", "box", "portrait", "way-out"],
)
def test_what_the_mouse_is_over_lights_up_and_says_what_a_click_does(start, name, find, tip):
    game = start(f"--game {name} --seed 1").press("SPACE").hover(0, 12)
    before, (column, row) = game.machine.vdp.render().copy(), find(game)
    assert tip in game.hover(column, row).lines[23]
    lit_rows, lit_columns = (game.machine.vdp.render() != before)[:SET_BOTTOM].nonzero()
    assert lit_rows.min() <= row * 8 + 4 <= lit_rows.max()
    assert lit_columns.min() <= column * 8 + 4 <= lit_columns.max()
    assert (game.hover(0, 12).machine.vdp.render() == before).all()


def test_the_prompt_shows_while_the_mouse_rests_on_the_box_that_it_scored(start):
    game = start("--game roll-five --dice '44123 11236'").hover_over("FOURS")
    assert "SPACE ROLLS" in game.click_on("FOURS").click_on("FOURS").lines[23]
    assert game.game.totals[0] == 8


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("contrast", ["normal", "high"])
def test_the_two_buttons_stay_where_they_are_while_a_score_is_in_lights(start, name, contrast):
    sixes = "6H 6S 6C 6D 6H " if name == "poker" else "66666 "
    game = start(f"--game {name} --dice", sixes * 2).press("SPACE")
    game.settings.contrast = contrast
    places = [button(game, key) for key in (Key.BACK, Key.AID)]
    game.table.point_at(Score("five_kind" if name == "poker" else "yahtzee"))
    game.press("ENTER", wait=False).frames(20).hover(1, 12)
    assert game.table._stage.scene.banner
    assert [button(game, key) for key in (Key.BACK, Key.AID)] == places
    for _ in range(12):  # one jump of the dancer
        check_house_rules(game.frames(2))


@pytest.mark.parametrize("pushes", ["", "LEFT RIGHT"], ids=["at home", "back at the cup"])
def test_fire_during_a_yahtzees_banner_only_ends_it(start, pushes):
    game = start("--game roll-five --dice '12346 66666'").push(pushes)
    game.machine.push_stick(Stick.FIRE)
    assert game.frames(60).table._stage.scene.banner
    assert game.push("FIRE").host.top is game.table
    assert not game.host.question
    assert game.state["rolls"] == 2


@pytest.mark.parametrize("players", ["ANN", "cpu:novice,ANN"])
@pytest.mark.parametrize("name", [*GAMES, "roll-five --edition 1983"])
def test_the_mouse_has_a_way_out_of_the_table(start, name, players):
    game = start(f"--game {name} --players {players} --seed 1", wait=False).frames(100)
    assert "LEAVE THIS GAME?" in game.click(*button(game, Key.BACK)).text
    assert game.click_on("Y LEAVE").state["game"] is None


@pytest.mark.parametrize("letter", range(-2, 2))
def test_every_letter_under_the_cup_rolls(start, letter):
    game = start("--game yahtzee")
    column, row = cup(game)
    assert game.click(column + letter, row).state["rolls"] == 1


@pytest.mark.parametrize("line", range(4))
def test_a_whole_game_with_the_joystick(start, line):
    driver = start("--seed 1").push("FIRE " + "DOWN " * line + "FIRE FIRE FIRE")
    assert len(driver.push("FIRE LEFT FIRE").state["held"]) == 1
    driver.steer_to(*box_at_pointer(driver)).push("FIRE")
    for _ in range(60):
        turn = driver.game.sheets
        driver.push("FIRE").steer_to(*box_at_pointer(driver)).push("FIRE")
        assert driver.game.sheets != turn
        if driver.game.over:
            break
    assert "R REVIEW" in driver.text
    assert not driver.push("FIRE").game.over


def test_the_joystick_changes_the_card_along_a_row(start):
    game = start("--game triple --dice 22345").push("FIRE")
    game.steer_to(*box_at_pointer(game)).push("RIGHT DOWN FIRE")
    assert game.state["players"][0]["cards"][1]["boxes"] == {"twos": 8}


@pytest.mark.parametrize("edge", [min, max])
def test_an_answer_takes_a_click_at_its_very_edge(start, edge):
    game = start("--game roll-five").press("1 F9")
    column, row = game.cell_of("Y LEAVE")
    dots = game.machine.vdp.render()[:, game.lines[row].index("Y LEAVE") * 8 - 1]
    y = edge(y for y in range(row * 8 - 8, row * 8 + 16) if dots[y] == Colour.WHITE)
    assert game.click(column, (y + 0.5 - 4) / 8).state["game"] is None


def test_a_click_on_the_very_top_of_a_notice_only_puts_it_away(start):
    game = SCENES["notice-triple"](start)
    before = game.table.cursor
    top = message_top(len(game.host.notices.lines))
    assert "exported" not in game.click(16, (top + 0.5 - 4) / 8).text
    assert (game.host.top, game.table.cursor) == (game.table, before)


def test_the_hint_can_be_clicked_on_its_page_of_the_help(start):
    game = start("--game roll-five").press("? " + "SPACE " * 4)
    assert game.click_on("H HINT").state["assisted"]


@pytest.mark.parametrize(("edition", "game"), [("cartridge", 3), ("1983", 1)])
def test_the_mouse_has_help_and_a_way_back_from_the_seating(start, edition, game):
    seating = start("--edition", edition).press(f"SPACE {game} 2")
    for column in range(5):  # each rival has a heading of its own length
        check_house_rules(seating.press("RIGHT").hover(column, 3).frames(60))
    assert "THE PLAYERS" in seating.hover(29, 1).click(29, 1).text
    assert "HOW MANY PLAY?" in seating.click_on("BACK").hover(2, 1).click(2, 1).text
