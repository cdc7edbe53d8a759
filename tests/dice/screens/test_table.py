"""What the table tells a player."""

import re

import pytest

from ears import heard
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.variants import GAMES

LONG_NAMES = ["GRANDMA", "GRANDAD", "WILHELMINA", "MAXIMILIAN"]
SEATINGS = [LONG_NAMES, LONG_NAMES[:3], ["ANN", "BOB", "CY", "JO"]]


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
    assert "#TWOS" in game.text
    assert game.figure("TWOS") == "4"
    assert " THREES" in game.text


@pytest.mark.parametrize("game", ["roll-five", "yahtzee", "triple", "poker"])
@pytest.mark.parametrize("names", SEATINGS)
def test_each_name_is_whole_in_its_turn(start, game, names):
    table = start(f"--game {game} --seed 1 --players", ",".join(names))
    for name in names:
        assert table.room.split().count(name) == 1
        table.press("SPACE DOWN ENTER" if game != "poker" else "SPACE SPACE SPACE ENTER")


def test_a_long_name_stays_when_the_totals_reach_three_figures(start):
    table = start("--game roll-five --players WILHELMINA,BOB,CY,JO --dice", "66665" * 52)
    words = table.press("ENTER " * 24 + "UP ENTER " * 4 + "ENTER " * 8).room.split()
    assert min(table.game.totals) >= 100
    assert {"WILHELMINA", *map(str, table.game.totals)} <= set(words)


@pytest.mark.parametrize("game", ["roll-five", "yahtzee", "triple", "poker"])
@pytest.mark.parametrize("names", SEATINGS)
def test_names_are_whole_on_the_cards_and_rows_are_named_in_words(start, game, names):
    table = start(f"--game {game} --players", ",".join(names))
    # Only these two have more boxes than there is room to spell out.
    short = {"triple": ["HOUSE", "LG RUN"], "poker": ["FULL HOUSE", "LG RUN"]}
    rows = short.get(game, ["FULL HOUSE", "LG STRAIGHT"])
    assert all(words in table.text for words in rows)
    before, pages = table.lines, table.press("C").text
    pages += "".join(table.press("RIGHT").text for _ in names[1:] * len(table.game.cards))
    assert all(words in pages for words in [*names, "FULL HOUSE"])
    assert table.press("C").lines == before


def test_names_are_transliterated_and_told_apart(start):
    names = "Zoë,Иван,Bartholomew I,Bartholomew II"
    game = start("--game roll-five --players", names)
    for name in ("ZOE", "IVAN", "BARTHOLO? 3", "BARTHOLO? 4"):
        assert re.search(f"{name}$", game.lines[2].replace("#", " ").strip())
        game.press("ENTER")
    assert [player["name"] for player in game.state["players"]] == names.split(",")


def test_triple_shows_every_cards_points_and_the_chosen_cards_offers(start):
    game = start("--game triple --dice '11123 11234'").press("ENTER F1 F2 F3 F4 F5 2 ENTER ENTER")
    # Three ones are written on the second card, and two are offered on the first or the third.
    assert game.figures("ONES") == ["2", "6"]
    assert game.figures("SM STR") == ["30"]
    assert game.press("3").figures("ONES") == ["6", "6"]
    assert game.figures("SM STR") == ["90"]


def test_each_turn_is_numbered_and_announced(start):
    game = start("--game roll-five --players ANN,BOB,CY,DEE")
    turns = []
    for _ in range(4):
        name = game.press("ENTER").lines[2].replace("#", " ").split()[-1]
        turns.append((name, re.search(r"TURN (\d+)", game.press("1 0").text)[1]))
    assert turns == [("BOB", "1"), ("CY", "1"), ("DEE", "1"), ("ANN", "2")]
    assert game.state["turn"] == 2
    game.press("ENTER", wait=False).frames(45)
    assert re.search(r"BOB\W+TO PLAY", game.text)
    assert game.finish().state["turn"] == 13


def test_each_level_has_its_own_name(start):
    for level, name in (("novice", "BITSY"), ("regular", "CHIP"), ("perfect", "TEX")):
        game = start(f"--game yahtzee --players ANN,cpu:{level}")
        assert name in game.text
        assert game.state["players"][1]["name"] == "CPU"


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("", "63 TO BONUS"),
        ("11123", "60 TO BONUS"),
        ("11112", "59 TO BONUS"),
        ("11123 23456", "58 TO BONUS"),
        ("23456 13456 12456 12356 12346", "NO BONUS"),
    ],
)
def test_the_bonus_says_how_far_off_it_is(start, dice, words):
    assert words in start("--game roll-five --dice", dice).press("ENTER " * len(dice.split())).text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--game yahtzee --dice 44444", "YAHTZEE!"),
        ("--game poker --dice 4H4S4H4H4H", "FIVE ALIKE!"),
    ],
)
def test_five_alike_is_celebrated_as_it_is_rolled(start, options, words):
    page = start(options).press("ENTER", wait=False).frames(50).text
    assert words in " ".join(page.replace("#", " ").split())  # a word to a line
    assert heard(start(options), "ENTER") == ["rattle", "yahtzee"]


class TestResults:
    def test_a_poor_lone_score_gets_no_fanfare(self, start):
        game = start("--game roll-five --seed 1").press("ENTER " * 12)
        assert "win" not in heard(game, "ENTER")
        assert "MAY HELP" in game.text
        assert "WINS" not in game.text

    def test_a_fine_one_does(self, start):
        dice = "11111 22222 33333 44444 55555 66666 66666 66666 66655 12345 12345 66666 66666"
        game = start("--game roll-five --dice", dice).press("ENTER " * 12)
        assert heard(game, "ENTER")[-1] == "win"
        assert "REMEMBER" in game.text

    def test_a_computers_win_is_told_and_not_cheered(self, start):
        game = start("--game roll-five --players cpu:perfect,ANN --seed 1").press("ENTER " * 12)
        assert "win" not in heard(game, "ENTER")
        assert "TEX WINS!" in game.text
        assert f"WON BY {game.game.totals[0] - game.game.totals[1]} POINTS" in game.news

    @pytest.mark.parametrize("game", ["roll-five", "yahtzee", "poker"])
    def test_par_is_the_coachs_own_mean(self, coach, game):
        assert GAMES[game].means.perfect == round(coach(game).to_come((Card(),)))


@pytest.mark.parametrize("game", ["roll-five", "triple"])
def test_help_hint_and_undo_need_no_function_key(start, game):
    by_letters, by_function_keys = (
        start(f"--game {game} --seed 1").press(f"ENTER ENTER ENTER ENTER {keys}").lines
        for keys in ("U ? H", "F8 F7 F6")
    )
    assert by_letters == by_function_keys
