"""Help marks only the players whom it helped."""

import json

import pytest


def marks(state):
    assert state["assisted"] == any(player["assisted"] for player in state["players"])
    return [player["assisted"] for player in state["players"]]


@pytest.mark.parametrize(
    ("options", "keys", "expected"),
    [
        ("roll-five", "ENTER", [False, False]),
        ("roll-five", "F6", [True, False]),
        ("roll-five", "ENTER F6", [False, True]),
        ("roll-five --dice 6", "", [True, True]),
        ("roll-five", "ENTER F8", [True, False]),
        ("roll-five", "ENTER 1 F8", [True, False]),
        ("roll-five", "ENTER 1 SPACE F8", [True, True]),
        ("roll-five", "ENTER ENTER F8", [False, True]),
        ("roll-five", "ENTER ENTER F8 F8", [True, True]),
        ("roll-five", "ENTER F6 F8", [True, True]),
        ("yahtzee", "ENTER ENTER ENTER ENTER ENTER F8", [True, False]),
        ("yahtzee", "ENTER ENTER ENTER ENTER ENTER ENTER F8", [True, True]),
    ],
)
def test_who_is_marked_and_stays_so(start, options, keys, expected):
    assert (
        marks(start(f"--players KID,MUM --seed 1 --game {options}").press(keys).state) == expected
    )
    assert marks(start("--resume").state) == expected


def test_a_computer_whose_turn_is_taken_back_is_not_marked(start):
    game = start("--game roll-five --players KID,cpu:perfect,MUM --seed 1").press("ENTER F8")
    assert marks(game.state) == [True, False, False]


def test_a_childs_hint_leaves_the_parent_in_the_hall_of_fame(start, cli, data):
    start("--game roll-five --players KID,MUM --seed 1").press("F6").finish()
    rows = cli("records", "--json", "--data-dir", data).json
    assert {row["name"]: row["assisted"] for row in rows} == {"KID": True, "MUM": False}
    hall = start().press("SPACE R").text
    assert "KID" not in hall
    assert "MUM" in hall


def test_an_export_has_the_flags_and_each_players_mark(cli):
    options = ("--game", "roll-five", "--players", "KID,MUM", "--keys", "F6")
    export = cli("run", *options, "--export", "-").json
    assert export["version"] == 2
    assert export["hinted"] is True
    assert export["taken_back"] is False
    assert [player["assisted"] for player in export["players"]] == [True, False]


@pytest.mark.parametrize(
    ("fields", "written", "expected", "warning"),
    [
        ({"version": 1}, [None, None], [False, False], ""),
        ({"version": 1, "hinted": True}, [None, None], [True, True], ""),
        ({"version": 1, "taken_back": True}, [None, None], [True, True], ""),
        ({"version": 1, "loaded_dice": "6"}, [None, None], [True, True], ""),
        ({"version": 1, "hinted": True}, [True, False], [True, True], "unknown and ignored"),
        ({}, [None, False], [False, False], ""),
        ({"loaded_dice": "6"}, [False, None], [True, True], ""),
        ({"taken_back": True}, [False, True], [False, True], ""),
        ({"hinted": True}, [False, False], [True, True], "assisted: player 1, player 2"),
        ({"hinted": True}, [False, None], [True, True], "assisted: player 1, player 2"),
        ({"hinted": True}, [True, None], [True, True], "assisted: player 1, player 2"),
        ({}, [True, False], [True, False], ""),
    ],
)
def test_what_the_marks_in_a_file_mean(cli, tmp_path, fields, written, expected, warning):
    players = [{"name": "A"} | ({} if mark is None else {"assisted": mark}) for mark in written]
    export = {"format": "ti99roll-game", "version": 2, "game": "roll-five", "seed": 1, "moves": []}
    (tmp_path / "in.json").write_text(json.dumps(export | fields | {"players": players}))
    outcome = cli("run", "--load", tmp_path / "in.json", "--json")
    assert marks(outcome.json) == expected
    assert warning in outcome.err if warning else not outcome.err
