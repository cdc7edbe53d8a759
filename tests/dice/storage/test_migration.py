"""A database of an earlier version opens whole, whatever happens while it is migrated."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ti99roll.dice.storage import connecting
from ti99roll.dice.storage.database import Database

SAMPLES = Path(__file__).parents[2] / "data" / "version-1"

# Opens a database, and stands still at the given stop: before a statement or amid a copy's pages.
STOPPING_PROGRAM = """
import functools, itertools, pathlib, sqlite3, sys
from ti99roll.dice.storage.database import Database

stops = itertools.count()

def stop(*what):
    if next(stops) == int(sys.argv[2]):
        print(flush=True)
        input()

class Stopping(sqlite3.Connection):
    def __init__(self, *words, **options):
        super().__init__(*words, **options)
        self.execute("PRAGMA cache_size = 1")  # so that a copy in part reaches the disk
        self.set_trace_callback(stop)

    def backup(self, target):
        super().backup(target, pages=3, progress=stop)

sqlite3.connect = functools.partial(sqlite3.connect, factory=Stopping)
database = Database(pathlib.Path(sys.argv[1]), print)
stop()
print(next(stops))
"""


@pytest.fixture
def file(data):
    return Path(shutil.copy(SAMPLES / "games.sqlite", data))


def sql(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement, values).fetchall()


def rows(file):
    return sql(file, "SELECT * FROM games"), sql(file, "SELECT rowid, * FROM results")


def version(file):
    return sql(file, "PRAGMA user_version")[0][0]


def copies(file):
    return sorted(file.parent.glob("games.version-*.sqlite"))


def test_dates_mistakes_and_a_damaged_game_stay_as_they_are(file, totals):
    sql(file, "UPDATE results SET date = '1983-06-01', mistakes = 12.5")
    sql(file, "UPDATE games SET document = x'ff7b' WHERE NOT finished")
    before = rows(file)
    assert totals() == [247, 44, 40]
    assert [(version(each), rows(each)) for each in (file, *copies(file))] == [
        (4, before),
        (1, before),
    ]


@pytest.mark.parametrize(("moves_cut", "keys"), [(0, ""), (1, "ENTER")])
def test_an_old_export_of_a_stored_game_counts_once(start, file, tmp_path, moves_cut, keys):
    before = rows(file)
    ((text,),) = sql(file, "SELECT document FROM games JOIN results USING (key) WHERE total = 44")
    export = json.loads(text)
    export["moves"] = export["moves"][: len(export["moves"]) - moves_cut]
    (tmp_path / "old.json").write_text(json.dumps(export))
    game = start("--load", tmp_path / "old.json").press(keys)
    assert game.state["over"]
    assert rows(file) == before
    game.press("F8")
    assert sql(file, "SELECT total FROM results") == [(247,)]


def test_the_same_moves_by_other_people_are_another_game(start, file, tmp_path, totals):
    ((text,),) = sql(file, "SELECT document FROM games JOIN results USING (key) WHERE total = 44")
    (tmp_path / "old.json").write_text(text.replace("ANN", "DEE"))
    start("--load", tmp_path / "old.json")
    assert totals() == [247, 44, 44, 40, 40]


def test_an_unsaved_game_of_the_old_version_goes_back_to_its_place(start, file):
    query = "SELECT key, checksum, document FROM games WHERE NOT finished"
    ((key, checksum, text),) = sql(file, query)
    waiting = file.with_name("unsaved") / f"game-{key}-{checksum}-1.json"
    waiting.parent.mkdir()
    waiting.write_text(text.replace('"hold 2"]', '"hold 2", "hold 2 3"]'), encoding="utf-8")
    assert start("--resume").state["held"] == [2, 3]
    assert [row[0] for row in sql(file, query)] == [key]


def test_old_and_new_games_in_company_are_both_found(start, file):
    records = start("--game roll-five --players ANN,CY").finish().host.services.records
    documents = records.games_in_company("roll-five", ["ANN"], 9)
    assert [json.loads(text)["version"] for text in documents] == [2, 1]


def test_a_lock_puts_it_off_and_the_games_can_be_read_meanwhile(start, file, totals):
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert totals() == [247, 44, 40]
        game = start("--resume", is_live=True).press("3")
        assert (version(file), copies(file), game.state["held"]) == (1, [], [2, 3])
    game.frames(60)
    assert (version(file), len(copies(file)), len(rows(file)[0])) == (4, 1, 3)
    assert start("--resume").state["held"] == [2, 3]


def test_on_a_read_only_disk_the_old_file_is_read_and_left(start, file, totals, monkeypatch):
    def read_only(address, seconds_to_wait=0):
        if isinstance(address, Path):
            address = f"{address.as_uri()}?mode=ro&immutable=1"
        return sqlite3.connect(address.replace("mode=rw", "mode=ro&immutable=1"), uri=True)

    before = file.read_bytes()
    monkeypatch.setattr(connecting, "open_connection", read_only)
    assert (totals(), start("--resume").state["held"]) == ([247, 44, 40], [2])
    assert (file.read_bytes(), copies(file)) == (before, [])


def test_nothing_is_migrated_without_its_copy(file, totals):
    file.with_name("games.version-1.sqlite.part").mkdir()
    assert (totals(), version(file), copies(file)) == ([247, 44, 40], 1, [])


def test_a_damaged_file_is_set_aside_unchanged_and_its_games_are_kept(file, totals):
    ((page,),) = sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'results'")
    damaged = bytearray(file.read_bytes())
    damaged[(page - 1) * 4096] = 0xFF
    file.write_bytes(damaged)
    assert totals() == [247, 44, 40]
    assert (file.with_name("games.damaged-1.sqlite").read_bytes(), copies(file)) == (damaged, [])


def test_an_earlier_copy_with_other_games_is_kept(file, totals):
    whole = rows(file)
    totals()
    shutil.copy(SAMPLES / "games.sqlite", file)
    sql(file, "DELETE FROM results WHERE total = 247")
    totals()
    assert {copy.name: rows(copy) for copy in copies(file)} == {
        "games.version-1.sqlite": whole,
        "games.version-1-2.sqlite": rows(file),
    }


@pytest.fixture(params=[1, 2])
def old_version(request, file):
    """Makes `file` a database of each earlier version, with a space after one player's name."""
    shutil.copy(SAMPLES.with_name(f"version-{request.param}") / file.name, file)
    sql(file, "UPDATE results SET game = 'roll-five', person = 'bob ' WHERE total = 247")
    return request.param


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_name_that_was_stored_with_a_space_is_the_same_player(
    start, file, old_version, is_damaged
):
    if is_damaged:
        file.write_bytes(bytes(4096) + file.read_bytes()[4096:])
    records = start("--game roll-five --players Bob").finish().host.services.records
    assert [name for name in records.names("roll-five") if name in ("Bob", "CY")] == ["Bob"]
    assert records.career("roll-five", "Bob").games == 3


def test_a_migrated_database_has_the_indexes_of_a_new_one(file, old_version):
    query = "SELECT name FROM sqlite_master ORDER BY name"
    Database(file, pytest.fail).close()
    assert sql(file, query) == Database(None, pytest.fail).rows(query)


def test_a_kill_at_any_moment_loses_nothing_and_leaves_no_bad_copy(file, old_version, tmp_path):
    def program(path, stop):
        return [sys.executable, "-c", STOPPING_PROGRAM, path, str(stop)]

    sql(file, "CREATE TABLE ballast AS SELECT zeroblob(60000)")
    whole, original = rows(file), file.read_bytes()
    games, results = whole
    migrated = games, [(*row[:3], row[3].strip(), *row[4:]) for row in results]
    stops = int(subprocess.run(program(file, -1), capture_output=True, check=True).stdout)
    seen = set()
    for stop in [*random.Random(1).sample(range(stops - 10), 5), *range(stops - 10, stops)]:
        killed = tmp_path / str(stop) / file.name
        killed.parent.mkdir()
        killed.write_bytes(original)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(program(killed, stop), **pipes) as child:
            assert child.stdout.readline().strip() == b""
            child.kill()
        assert all(rows(copy) == whole for copy in copies(killed))
        assert rows(killed) == (migrated if version(killed) == 4 else whole)
        seen.add((version(killed), len(copies(killed)), any(killed.parent.glob("*.part"))))
        Database(killed, pytest.fail).close()
        assert [(version(each), rows(each)) for each in (killed, *copies(killed))] == [
            (4, migrated),
            (old_version, whole),
        ]
        assert not any(killed.parent.glob("*.part*"))
    assert seen >= {(old_version, 0, True), (old_version, 1, False), (4, 1, False)}
