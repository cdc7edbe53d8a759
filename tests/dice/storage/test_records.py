import re
import sqlite3
from contextlib import closing

import pytest

from ti99roll.dice.storage.game_file import parse_match
from ti99roll.dice.storage.game_rows import StoredAt, write_game
from ti99roll.dice.storage.records import PLACES_OF_FAME


def total(driver):
    return driver.game.totals[0]


def test_records_list_people_best_first_and_keep_names_as_text(start, cli, data):
    hostile = "Bob'); DROP TABLE games;--"
    game = start("--game yahtzee --players", f"Ann,cpu:novice,{hostile}").finish()
    start("--game poker")
    rows = cli("records", "--json", "--data-dir", data).json
    assert {row["name"]: row["total"] for row in rows} == {
        "Ann": total(game),
        hostile: game.game.totals[2],
    }
    assert rows[0]["total"] >= rows[1]["total"]


@pytest.mark.parametrize(
    ("options", "keys", "reason"),
    [("", "F6", "HAD HELP"), ("", "ENTER F8", "HAD HELP"), ("--dice 6", "", "LOADED DICE")],
)
def test_assisted_games_stay_off_the_hall_of_fame(start, options, keys, reason):
    start("--game roll-five --players FAIR").finish()
    results = start(f"--game roll-five --players HELPED {options}").press(keys).finish()
    assert sum(f"{reason}: NO" in item for item in results.news) == 1
    hall = start().press("SPACE R")
    assert "FAIR" in hall.text
    assert "HELPED" not in hall.text
    assert "FAIR" not in hall.press("RIGHT").text


def test_the_results_give_each_persons_place_and_none_to_a_computer(start):
    game = start("--game roll-five --players ANN,cpu:perfect,BOB --seed 1").play_turns(39)
    ann, _, bob = game.game.totals
    first, second = ("ANN", "BOB") if ann >= bob else ("BOB", "ANN")
    honours = [item for item in game.news if "FAME" in item]
    assert honours == [f"{first}: HALL OF FAME NO.1", f"{second}: HALL OF FAME NO.2"]


def test_a_poor_score_on_an_empty_list_gets_no_ribbon(start):
    game = start("--game roll-five --players ANN --seed 11").finish()
    assert total(game) == 36
    assert [item for item in game.news if "FAME" in item] == []


def test_the_results_say_what_a_full_hall_of_fame_needs(start):
    famous = [
        start(f"--game roll-five --seed {seed}").play_turns(13) for seed in range(PLACES_OF_FAME)
    ]
    game = start("--game roll-five --players ANN --seed 99").finish()
    assert f"HALL OF FAME NEEDS {min(map(total, famous)) + 1}" in game.text


def test_the_results_say_when_a_score_could_not_be_recorded(start, data):
    game = start("--game roll-five --players ANN").press("ENTER " * 12).go_live()
    with closing(sqlite3.connect(data / "games.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "NOT YET IN THE RECORDS" in game.press("ENTER").frames(900).news


def test_a_career_counts_every_game_of_one_person(start, cli, data):
    games = [
        start("--game roll-five --players Ann --dice 66666").press("E E").finish(),
        start("--game roll-five --players ANN,cpu:perfect --seed 1").finish(),
    ]
    career = start().press("SPACE R ENTER")
    labels = ("GAMES", "WINS", "BEST", "AVERAGE", "YAHTZEES", "MISTAKES COST")
    shown = [int(career.figure(label)) for label in labels]
    lost = sum(game.state["players"][0]["review"]["mistakes"] for game in games) / 2
    totals = list(map(total, games))
    figures = [2, 0, max(totals), sum(totals) / 2, 1, lost]
    assert shown == [round(figure) for figure in figures]
    printed = cli("records", "--data-dir", data).out.split()[-7:-1]
    assert list(map(float, printed)) == [round(figure, 1) for figure in figures]


def test_only_a_win_against_somebody_counts_in_a_career(start, cli, data):
    start("--game roll-five --players", 'ANN "}; {"name": ').finish()
    start("--game roll-five --players ANN").finish()
    duel = start("--game roll-five --players ANN,BOB --dice", "11111" + "23456" * 25).finish()
    assert duel.game.winners == [0]
    records = duel.host.services.records
    wins = {name: records.career("roll-five", name).wins for name in records.names("roll-five")}
    assert wins == {"ANN": 1, "BOB": 0, 'ANN "}; {"name":': 0}
    rows = cli("records", "--json", "--data-dir", data).json
    assert sum(row["won"] for row in rows) == 3  # by the rules, a lone player wins


def test_of_equal_scores_the_earlier_stands_higher_in_the_hall_of_fame(start):
    for name in ("BOB", "CY", "ANN"):
        start(f"--game roll-five --seed 1 --players {name}").finish()
    hall = start().press("SPACE R").text
    assert re.findall(r"(\d)[ #]+(ANN|BOB|CY)", hall) == [("1", "BOB"), ("2", "CY"), ("3", "ANN")]


def test_catching_up_on_one_game_takes_no_more_work_when_more_are_stored(start, data):
    def steps_for_three_reviews(count):
        with closing(sqlite3.connect(data / "games.sqlite")) as other, other:
            for _ in range(count):
                write_game(other, match, StoredAt())
        career = start().press("SPACE R").press("ENTER", wait=False)
        steps = []
        connection = career.host.services.library._database._connection
        connection.set_progress_handler(lambda: steps.append(1), 1)
        career.frames(3)
        return len(steps)

    match = start("--game roll-five --players ANN").finish().table.session.match
    assert 0 < steps_for_three_reviews(10) == steps_for_three_reviews(200)


def test_the_records_open_without_waiting_for_the_coach(start):
    start("--game roll-five --players ANN").finish()
    career = start(launch=lambda job: None).press("SPACE R").press("ENTER", wait=False).frames(5)
    assert career.figure("GAMES") == "1"
    assert "CATCHING UP" in career.text


def test_an_export_finished_alike_several_times_counts_once(start, cli, data, tmp_path):
    export = tmp_path / "game.json"
    cli("run", "--game", "roll-five", "--keys", "ENTER " * 11, "--export", export)
    for _ in range(3):
        start("--load", export).finish()
    assert len(cli("records", "--json", "--data-dir", data).json) == 1


def test_loading_a_game_again_does_not_count_it_again(start, cli, data, tmp_path):
    export = tmp_path / "game.json"
    cli(
        "run",
        "--game",
        "roll-five",
        "--keys",
        "ENTER " * 13,
        "--export",
        export,
        "--data-dir",
        data,
    )
    start("--load", export)
    start("--load", export)
    assert len(cli("records", "--json", "--data-dir", data).json) == 1


def test_records_print_without_reviewing_a_long_backlog(start, cli, data):
    for seed in range(4):
        start(f"--game roll-five --players ANN,BOB,CY,DEE --seed {seed}").finish()
    quick, reviewed = (cli("records", "--data-dir", data, *more) for more in ([], ["--review"]))
    assert quick.out.split()[-2] == "-"
    assert "16 results" in quick.err
    careers = reviewed.out.partition("Mistakes in")[0]
    assert float(careers.split()[-2]) > 0
    assert reviewed.err == ""


def test_a_persons_latest_games_come_with_their_seat_and_without_the_damaged(start, data):
    for seed, players in enumerate(["ann", "ANN", "BOB,Ann", "BOB", "ANN", "cpu:novice,BOB,ANN"]):
        start(f"--game roll-five --seed {seed} --players {players}").finish()
    start("--game poker --players ANN").finish()
    library = start("--game roll-five --players ANN").host.services.library
    with closing(sqlite3.connect(data / "games.sqlite")) as other, other:
        other.execute("UPDATE games SET document = '{' WHERE key = 5")
    games = library.games_of("roll-five", "ann", 4)
    assert [(parse_match(text).setup.seed, seat) for text, seat in games] == [
        (5, 2),
        (2, 1),
        (1, 0),
    ]


def test_an_assisted_replay_does_not_take_the_first_games_place(start):
    start("--game roll-five --seed 1 --players ANN").finish()
    again = start("--game roll-five --seed 1 --players ANN").press("F6").finish()
    assert "ANN HAD HELP: NO FAME" in again.text


def test_a_tie_is_a_win_for_every_seat(start, data):
    start("--game roll-five --players ANN,BOB --dice", "12346" * 26).finish()
    with closing(sqlite3.connect(data / "games.sqlite")) as database:
        assert database.execute("SELECT won FROM results").fetchall() == [(1,), (1,)]


def test_loaded_dice_go_to_the_first_game_alone(start):
    game = start("--game roll-five --seed 1 --dice 66666").finish().press("P")
    assert game.game.setup.loaded == ()
    assert game.state["assisted"] is False
