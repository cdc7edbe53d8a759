"""The cards on their clipboard: every figure can be reached, and reads back."""

import re

import pytest

from house_rules import check_house_rules
from ti99roll.dice.rules.variants import GAMES

LONGEST = "WILHELMINA,MAXIMILIAN,BARTHOLOME,CHRISTABEL"


def owner(page):
    return re.search(r"[A-Z]{3,}", "".join(page.lines[:2]))[0]


def total(page):
    return int(re.search(r"\d+", page.lines[11])[0])


def points(page):
    """All that is written in the boxes, from the top of the card down."""
    lines = [line[14:] for line in page.lines[2:22] if not re.search("BONUS|THIS CARD", line)]
    return [int(each) for each in re.findall(r"\d+(?! OF| ALIKE| PAIR)", "\n".join(lines))]


@pytest.mark.parametrize("name", GAMES)
def test_the_arrows_reach_every_figure_of_every_card(start, name):
    table = start(f"--game {name} --players {LONGEST} --seed 7").play_turns(20)
    players, first = table.state["players"], table.state["player"]
    page, boxes = table.press("C"), GAMES[name].boxes
    for player in players[first:] + players[:first]:
        for card in player["cards"]:
            assert (owner(page), total(page)) == (player["name"], player["total"])
            assert points(page) == [card["boxes"][b.id] for b in boxes if b.id in card["boxes"]]
            check_house_rules(page)
            page.press("RIGHT")
    assert owner(page) == players[first]["name"]
    assert owner(page.press("LEFT")) == players[first - 1]["name"]


def test_a_click_turns_to_a_player_or_to_one_of_their_cards(start):
    game = start("--game triple --players ANN,BOB --dice 11123")
    page = game.press("ENTER F1 F2 F3 F4 F5 2 ENTER C")
    assert owner(page) == "BOB"
    assert (owner(page.click_on("ANN")), points(page)) == ("ANN", [])
    assert points(page.click_on("x2")) == [6]


def test_a_finished_game_opens_on_the_winners_card_and_turns_to_the_others(start):
    game = start("--game roll-five --players cpu:novice,cpu:perfect --seed 3").finish()
    assert game.state["winners"] == [1]
    assert [owner(game.press(key)) for key in ("C", "RIGHT")] == ["TEX", "BITSY"]
    assert "WINS!" in game.press("ENTER").text


def test_the_1983_editions_name_every_box(start):
    page = start("--game roll-five --edition 1983 --dice 11123").press("ENTER C")
    assert page.words("ONES") == ["ONES", "3"]
    assert all(box.name in page.text for box in GAMES["roll-five"].boxes)


def test_a_game_key_on_the_cards_acts_at_the_table(start):
    assert start("--game roll-five").press("C 2").state["held"] == [2]


@pytest.mark.parametrize("page", ["C", "H W"])
def test_the_letters_for_a_hint_and_an_undo_go_on_to_the_table(start, page):
    game = start("--game roll-five --seed 1").press(f"ENTER {page} U")
    assert game.state["turn"] == 1
    assert game.press(f"{page} H").line("WHY")
