import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from ti99roll.commands.assembly import assemble
from ti99roll.commands.options import parse_options
from ti99roll.dice.storage.game_file import parse_match

SAMPLES = Path(__file__).parents[2] / "data" / "version-1"
KEPT = ("game", "dice", "suits", "held", "rolls", "player", "players")


def kept(driver, *more):
    state = driver.state
    return {name: state[name] for name in KEPT + more}


def position(driver):
    """What taking back restores, which is all but the players' marks."""
    state = kept(driver)
    return state | {"players": [player | {"assisted": None} for player in state["players"]]}


def sql(data, statement):
    with closing(sqlite3.connect(data / "games.sqlite")) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize("game", ["roll-five", "yahtzee", "triple", "poker", "boxed"])
def test_resume_and_the_list_continue_at_the_last_move(start, game):
    played = start(f"--game {game} --players ANN,cpu:novice").press("ENTER " * 5 + "F2 2")
    assert kept(start("--resume")) == kept(played)
    assert kept(start().press("SPACE C")) == kept(played)


def test_a_new_game_leaves_the_older_ones_on_the_list(start):
    for seed in range(7):
        start(f"--game roll-five --seed {seed}")
    assert start().press("SPACE S RIGHT 2").state["seed"] == 0
    assert start().press("SPACE S F3 N F3 Y ENTER").state["seed"] == 6


def test_run_keeps_nothing_without_a_data_folder(cli, usual_folder):
    assert cli("run", "--keys", "CTRL+P SPACE 1 1 A ENTER ENTER").status == 0
    assert not usual_folder.exists()


def test_a_killed_process_loses_no_move(start, data):
    keys = "ENTER F1 F2 " * 400
    command = [sys.executable, "-m", "ti99roll", "run", "--data-dir", data, "--keys", keys]
    whole = start("--game triple --players 4 --seed 0").press(keys).table
    chance = random.Random(1)
    for attempt in range(1, 5):
        query = f"SELECT document FROM games WHERE key = {attempt + 1}"
        seen, wanted = (), chance.randint(1, 150)
        with subprocess.Popen(
            [*command, "--game", "triple", "--players", "4", "--seed", "0"]
        ) as run:
            while len(seen) < wanted:
                assert run.poll() is None
                seen = next((parse_match(text).moves for (text,) in sql(data, query)), ())
                time.sleep(0.002)
            run.kill()
        resumed = start("--resume").table.session
        assert len(sql(data, "SELECT key FROM games")) == attempt + 1
        assert len(seen) <= len(resumed.match.moves)
        assert resumed.match.moves == whole.session.match.moves[: len(resumed.match.moves)]


def test_two_windows_on_one_game_each_keep_their_own(start):
    first = start("--game roll-five")
    second = start("--resume")
    first.press("1")
    second.press("2")
    first.press("3")
    assert start().press("SPACE S 1").state["held"] == [1, 3]
    assert start().press("SPACE S 2").state["held"] == [2]


def test_a_full_disk_is_reported_once_and_saving_resumes_when_it_can(start, capsys):
    game = start("--game triple --players 4")
    connection = game.host.services.library._database._connection
    connection.execute("PRAGMA max_page_count = 1")
    game.press("ENTER " * 500)
    assert capsys.readouterr().err.count("disk is full") == 1
    assert "UNTIL" in game.press("ESC").text
    before = kept(game)
    assert kept(game.press("Y C")) == before
    connection.execute("PRAGMA max_page_count = 99999")
    game.press("ENTER")
    assert kept(start("--resume")) == kept(game)


def test_a_folder_that_cannot_be_written_is_reported_once_and_play_goes_on(cli, tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    outcome = cli(
        "run", "--game", "roll-five", "--keys", "1 2 SPACE", "--data-dir", folder, "--json"
    )
    assert outcome.json["rolls"] == 2
    assert outcome.err.count("Cannot save") == 1
    assert "Cannot save" in "".join(outcome.json["screen"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[:6000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_database_is_set_aside_and_never_overwritten(cli, data, spoil):
    damaged = spoil((SAMPLES / "games.sqlite").read_bytes())
    for number in (1, 2):
        (data / "games.sqlite").write_bytes(damaged)
        outcome = cli("run", "--game", "roll-five", "--keys", "4", "--data-dir", data)
        assert "damaged" in outcome.out
        assert f"games.damaged-{number}.sqlite" in outcome.err
        assert cli("run", "--resume", "--data-dir", data, "--json").json["held"] == [4]
    assert [path.read_bytes() for path in data.glob("*damaged*")] == [damaged] * 2


def test_no_single_damaged_byte_crashes_a_start(cli, data):
    whole, chance = (SAMPLES / "games.sqlite").read_bytes(), random.Random(1)
    written = [place for place, byte in enumerate(whole) if byte]
    for place in [whole.index(b"TABLE games"), *chance.sample(written, 60)]:
        (data / "games.sqlite").write_bytes(whole[:place] + b"\xff" + whole[place + 1 :])
        assert cli("records", "--json", "--data-dir", data).status in (0, 2)
        assert cli("run", "--keys", "SPACE R LEFT LEFT ESC C", "--data-dir", data).status in (0, 2)


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files in the POSIX way")
def test_a_killed_game_resumes_even_on_a_full_disk(start, data, tmp_path):
    start("--game roll-five").press("2 4")
    shutil.copytree(data, tmp_path / "killed")  # with its log, as a kill leaves it
    program = (
        "import resource, sys; from ti99roll.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); sys.exit(main())"
    )
    command = [sys.executable, "-c", program, "run", "--resume", "--keys", "5", "--data-dir"]
    outcome = subprocess.run([*command, tmp_path / "killed"], capture_output=True, text=True)
    assert "SAVED 2 4 5" in outcome.stdout
    assert outcome.stderr.count("Cannot save") == 1


def test_the_list_continues_from_where_another_window_has_got_to(start):
    other = start("--game roll-five")
    waiting = start().press("SPACE")
    other.press("3")
    assert waiting.press("C").state["held"] == [3]


def test_opening_a_game_makes_it_the_one_to_resume(start):
    start("--game roll-five")
    start("--game poker")
    start().press("SPACE S 2")
    assert start("--resume").state["game"] == "roll-five"


def test_one_unreadable_game_is_passed_over_and_left(start, data):
    start("--game roll-five --seed 1")
    start("--game roll-five --seed 2")
    sql(data, "UPDATE games SET document = '{' WHERE key = 2")
    assert start("--resume").state["seed"] == 1
    assert sql(data, "SELECT document FROM games WHERE key = 2") == [("{",)]


def test_a_newer_database_is_refused_untouched(cli, data):
    sql(data, "PRAGMA user_version = 5")
    before = (data / "games.sqlite").read_bytes()
    for command in ("run", "records"):
        outcome = cli(command, "--data-dir", data)
        assert outcome.status == 2
        assert "newer version" in outcome.err
    with assemble(parse_options(["--data-dir", str(data)]), has_window=True) as window:
        assert "newer" in "".join(window.machine.text())
    assert [path.read_bytes() for path in data.iterdir()] == [before]


def test_the_first_version_of_every_format_opens(start, cli, data):
    for name in ("games.sqlite", "settings.toml"):
        shutil.copy(SAMPLES / name, data)
    records = cli("records", "--json", "--data-dir", data).json
    assert [(row["name"], row["total"], row["assisted"]) for row in records] == [
        ("CY", 247, True),
        ("ANN", 44, False),
        ("BOB", 40, False),
    ]
    resumed = start("--resume")
    assert kept(resumed) == kept(start("--load", SAMPLES / "game.json"))
    assert [player["total"] for player in resumed.state["players"]] == [26, 155]
    assert resumed.state["held"] == [2]
    assert resumed.state["assisted"] is True
    assert list(resumed.chosen.values())[:6] == ["pal", 10, True, 4, (800, 600), "fast"]
    assert [str(seat) for seat in resumed.settings.players] == ["Zoë", "cpu:regular"]
    assert resumed.press("TAB").state["rolls"] == 2


@pytest.mark.parametrize("version", [2, 3])
def test_later_databases_and_the_second_export_open(start, cli, data, version):
    samples = SAMPLES.with_name("version-2")
    shutil.copy(SAMPLES.with_name(f"version-{version}") / "games.sqlite", data)
    records = cli("records", "--json", "--data-dir", data).json
    assert [(row["name"], row["total"], row["assisted"]) for row in records] == [
        ("CY", 247, True),
        ("KID", 70, True),
        ("MUM", 50, False),
        ("ANN", 44, False),
        ("BOB", 40, False),
    ]
    resumed = kept(start("--resume"))
    assert resumed == kept(start("--load", samples / "game.json"))
    players = [(player["total"], player["assisted"]) for player in resumed["players"]]
    assert players == [(26, True), (20, False), (61, False)]


class TestTakingBack:
    def test_it_restores_dice_holds_card_pointer_and_loaded_dice(self, start):
        game = start("--game triple --dice '12345 666 111 22222'").press(
            "ENTER F1 F2 ENTER ENTER 3 UP"
        )
        before = kept(game, "card", "pointer")
        after = kept(game.press("ENTER ENTER"))
        assert kept(game.press("F1 F8"), "card", "pointer") == before
        assert kept(game.press("ENTER ENTER")) == after

    def test_it_goes_back_past_computers_to_the_start_and_rerolls_nothing(self, start):
        game = start("--game roll-five --players ANN,cpu:perfect,BOB")
        states = [position(game)] + [position(game.press("ENTER")) for _ in range(5)]
        assert [position(game.press("F8")) for _ in range(5)] == states[-2::-1]
        assert [position(game.press("ENTER")) for _ in range(5)] == states[1:]

    def test_it_works_in_a_computers_turn(self, start):
        game = start("--game roll-five --players ANN,cpu:perfect")
        before = position(game)
        assert position(game.press("ENTER", wait=False).frames(100).press("F8")) == before

    def test_finishing_again_replaces_the_record(self, start, cli, data):
        game = start("--game roll-five --seed 1").finish()
        assert [row["assisted"] for row in cli("records", "--json", "--data-dir", data).json] == [
            False
        ]
        assert not game.press("F8").state["over"]
        assert cli("records", "--json", "--data-dir", data).json == []
        total = game.press("SPACE ENTER").state["players"][0]["total"]
        (row,) = cli("records", "--json", "--data-dir", data).json
        assert row["total"] == total
        assert row["assisted"] is True
