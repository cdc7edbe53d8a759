"""What the table tells a player."""

import pytest

from ears import heard
from ti99roll.dice.rules.card import Card
from ti99roll.dice.screens.table.verdict import PAR

LONG_NAMES = ["GRANDMA", "GRANDAD", "WILHELMINA", "MAXIMILIAN"]


def border(driver):
    return driver.machine.frame()[0, 0]


def test_only_the_row_at_the_pointer_offers_a_zero(start):
    game = start("--game roll-five --dice 55526")
    assert [game.figure(label) for label in ("ONES", "TWOS", "THREES", "FULL")] == [
        "0",
        "2",
        "",
        "",
    ]
    game.press("X X")
    assert [game.figure(label) for label in ("ONES", "THREES", "FIVES")] == ["", "0", "15"]


def test_a_used_box_is_ticked_and_keeps_its_points(start):
    game = start("--game roll-five --dice '22346 22222'").press("X ENTER")
    assert (game.line("TWOS")[2], game.figure("TWOS"), game.line("THREES")[2]) == ("#", "4", " ")


@pytest.mark.parametrize("game", ["roll-five", "yahtzee", "triple", "poker"])
@pytest.mark.parametrize("names", [LONG_NAMES, LONG_NAMES[:3], ["ANN", "BOB", "CY", "JO"]])
def test_names_and_rows_are_whole_at_the_table_and_on_the_cards(start, game, names):
    table = start(f"--game {game} --players", ",".join(names))
    assert all(words in table.text for words in [*names, "FULL HOUSE", "STRAIGHT"])
    before, pages = table.lines, table.press("C").text
    if game == "triple":
        pages += "".join(table.press("RIGHT").text for _ in names)
    assert all(words in pages for words in [*names, "FULL HOUSE"])
    assert table.press("C").lines == before


def test_names_are_transliterated_and_told_apart(start):
    names = "Zoë,Иван,Bartholomew I,Bartholomew II"
    game = start("--game roll-five --players", names)
    assert all(name in game.text for name in ("ZOE", "IVAN", "BARTHOLO 3", "BARTHOLO 4"))
    assert [player["name"] for player in game.state["players"]] == names.split(",")


def test_the_cards_show_everyones_boxes(start):
    game = start("--game roll-five --players ANN,BOB --dice '11123 11234'").press("ENTER ENTER C")
    assert game.line("ONES").split() == ["ONES", "3", "2"]
    assert game.lines[21].split() == ["TOTAL", "3", "2"]


def test_triples_tabs_give_the_other_cards_offers(start):
    game = start("--game triple --dice '11123 11234'").press("ENTER F1 F2 F3 F4 F5 2 ENTER ENTER")
    assert game.lines[0][8:20].split() == ["x2:--", "x3:6"]


def test_a_game_key_on_the_cards_acts_at_the_table(start):
    assert start("--game roll-five").press("C 2").state["held"] == [2]


def test_each_turn_is_numbered_and_announced_in_its_seats_colour(start):
    game = start("--game roll-five --players ANN,BOB,CY,DEE")
    borders = [border(game.press("ENTER")) for _ in range(4)]
    assert (len(set(borders)), game.state["turn"], "TURN 2" in game.lines[0]) == (4, 2, True)
    game.press("ENTER", wait=False).frames(45)
    assert ("TO PLAY" in game.text, border(game)) == (True, borders[0])
    assert game.finish().state["turn"] == 13


def test_each_level_has_its_own_name_and_face(start):
    faces = set()
    for level, name in (("novice", "BITSY"), ("regular", "CHIP"), ("perfect", "TEX")):
        game = start(f"--game yahtzee --players ANN,cpu:{level}")
        assert (name in game.text, game.state["players"][1]["name"]) == (True, "CPU")
        faces.add(game.machine.vdp.render()[128:144, 144:160].tobytes())
    assert len(faces) == 3


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("", "BONUS AT 63"),
        ("11123", "BONUS ON TRACK"),
        ("11112", "BONUS 1 AHEAD"),
        ("11123 23456", "BONUS 4 BEHIND"),
        ("23456 13456 12456 12356 12346", "BONUS MISSED"),
    ],
)
def test_the_bonus_says_whether_it_is_on_course(start, dice, words):
    assert words in start("--game roll-five --dice", dice).press("ENTER " * len(dice.split())).text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--game yahtzee --dice 44444", "YAHTZEE!"),
        ("--game poker --dice 4H4S4H4H4H", "FIVE ALIKE!"),
    ],
)
def test_five_alike_is_celebrated_as_it_is_rolled(start, options, words):
    assert words in start(options).press("ENTER", wait=False).frames(50).text
    assert heard(start(options), "ENTER") == ["rattle", "yahtzee"]


class TestResults:
    def test_a_poor_lone_score_gets_no_fanfare(self, start):
        game = start("--game roll-five --seed 1").press("ENTER " * 12)
        assert "win" not in heard(game, "ENTER")
        assert ("REVIEW MAY HELP" in game.text, "WINNER" in game.text) == (True, False)

    def test_a_fine_one_does(self, start):
        dice = "11111 22222 33333 44444 55555 66666 66666 66666 66655 12345 12345 66666 66666"
        game = start("--game roll-five --dice", dice).press("ENTER " * 12)
        assert heard(game, "ENTER")[-1] == "win"
        assert "TO REMEMBER" in game.text

    def test_a_computers_win_is_told_and_not_cheered(self, start):
        game = start("--game roll-five --players cpu:perfect,ANN --seed 1").press("ENTER " * 12)
        assert "win" not in heard(game, "ENTER")
        assert f"WINS BY {game.game.totals[0] - game.game.totals[1]}" in game.text

    @pytest.mark.parametrize("game", ["roll-five", "yahtzee", "poker"])
    def test_par_is_the_coachs_own_mean(self, coach, game):
        assert PAR[game] == round(coach(game).to_come((Card(),)))
