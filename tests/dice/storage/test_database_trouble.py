"""Locks, other programs, awkward disks and our own mistakes lose nothing."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import ANY

import pytest

from ti99roll import Console, DiceGames
from ti99roll.dice.rules.match import Match
from ti99roll.dice.rules.moves import Hold, Score
from ti99roll.dice.rules.setup import Seat, Setup
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.storage import connecting, game_rows, record_book, schema, stores
from ti99roll.system.folders import folder_lock

SAMPLES = Path(__file__).parents[2] / "data" / "version-1"


@pytest.fixture
def file(data):
    return Path(shutil.copy(SAMPLES / "games.sqlite", data))


@contextmanager
def locked(file, *statements):
    with closing(sqlite3.connect(file)) as other:
        for statement in (*statements, "BEGIN IMMEDIATE"):
            other.execute(statement)
        yield


def together(*commands):
    """Start programs that all get to work at one moment."""
    program = (
        "import sys, ti99roll.commands.run, tomlkit; from ti99roll.cli import main;"
        "print(flush=True); input(); sys.exit(main())"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    children = [subprocess.Popen([sys.executable, "-c", program, *c], **pipes) for c in commands]
    for child in children:
        child.stdout.readline()
    for child in children:
        child.stdin.write(b"\n")
        child.stdin.flush()
    for child in children:
        child.communicate()
    return [child.returncode for child in children]


def test_a_lock_is_told_and_saving_resumes_by_itself(start, file):
    game = start("--game roll-five", is_live=True)
    with locked(file):
        assert "locked" in game.press("1 2").text
        assert start("--resume", is_live=True).state["held"] == []
    game.frames(60)
    assert start("--resume").state["held"] == [1, 2]


def test_closing_during_a_lock_keeps_the_moves_for_the_next_start(start, file, totals, capsys):
    unfinished, finished = (start(f"--game roll-five --seed {n}", is_live=True) for n in (1, 2))
    with locked(file):
        unfinished.press("3")
        total = finished.finish().game.totals[0]
        for game in (finished, unfinished):
            game.press("CTRL+Q")
    assert capsys.readouterr().err.count("for the next start") == 2
    assert sorted(totals()) == sorted([247, 44, 40, total])
    library = start().host.services.library
    games = map(library.open, library.unfinished(9))
    assert [saved.match.game.held for saved in games if saved.match.setup.seed == 1] == [{2}]
    assert list(file.with_name("unsaved").iterdir()) == []


def test_a_database_that_is_locked_from_the_start_is_taken_up_later(start, file, totals):
    with locked(file, "PRAGMA locking_mode = EXCLUSIVE"):
        game = start("--game roll-five", is_live=True).press("5")
    game.frames(60)
    assert (start("--resume").state["held"], totals()) == ([5], [247, 44, 40])


@pytest.mark.parametrize(
    ("module", "name"), [(game_rows, "_NEXT_ORDER"), (record_book, "_BEST_FIRST")]
)
def test_a_mistake_in_our_sql_sets_nothing_aside(cli, file, totals, monkeypatch, module, name):
    with monkeypatch.context() as patch:
        patch.setattr(module, name, "(SELECT nonesuch FROM games)")
        played = cli("run", "--game", "roll-five", "--keys", "4 ESC Y R", "--data-dir", file.parent)
    assert "Cannot" in played.err
    assert not list(file.parent.glob("*damaged*"))
    assert totals() == [247, 44, 40]
    assert cli("run", "--resume", "--data-dir", file.parent, "--json").json["held"] == [4]


def test_a_missing_column_is_damage_and_the_games_are_kept(cli, file):
    with closing(sqlite3.connect(file)) as other:
        other.execute("ALTER TABLE results RENAME COLUMN total TO spoilt")
    outcome = cli("records", "--json", "--data-dir", file.parent)
    assert "games.damaged-1.sqlite" in outcome.err
    assert [row["total"] for row in outcome.json] == [247, 44, 40]


class TestMigration:
    STEP = ("ALTER TABLE games ADD COLUMN note TEXT", "CREATE TABLE more (x)")

    @staticmethod
    def contents(file):
        with closing(sqlite3.connect(file)) as database:
            return [*database.execute("PRAGMA user_version"), *database.iterdump()]

    def test_it_keeps_a_copy_first(self, file, totals, monkeypatch):
        before = self.contents(file)
        monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, self.STEP])
        assert totals() == totals() == [247, 44, 40]
        assert [self.contents(copy) for copy in file.parent.glob("games.version-*e")] == [before]
        assert self.contents(file)[0] == (len(schema.MIGRATIONS),)

    def test_one_that_fails_halfway_changes_nothing(self, cli, file, monkeypatch):
        before = self.contents(file)
        monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (*self.STEP, "nonsense")])
        assert "nonsense" in cli("run", "--game", "poker", "--data-dir", file.parent).err
        assert self.contents(file) == before
        assert not list(file.parent.glob("*damaged*"))
        assert len(list(file.parent.glob("games.version-*e"))) == 1


def test_three_programs_that_start_on_a_damaged_database_keep_all_their_records(file, totals):
    file.write_bytes(b"not a database" * 100)
    game = ["run", "--game", "roll-five", "--keys", "ENTER " * 13, "--data-dir", file.parent]
    assert together(game, game, game) == [0, 0, 0]
    assert (len(totals()), len(list(file.parent.glob("*damaged*")))) == (3, 1)


@pytest.mark.parametrize("can_rename", [True, False])
def test_a_game_follows_when_another_program_sets_the_file_aside(
    start, cli, file, totals, monkeypatch, can_rename
):
    def as_on_windows(path, target):
        raise PermissionError(13, "The file is being used by another process")

    game = start("--game roll-five")
    if not can_rename:
        monkeypatch.setattr(type(file), "replace", as_on_windows)
    with closing(sqlite3.connect(file)) as other:
        other.execute("DROP TABLE results")
    assert "damaged" in cli("records", "--data-dir", file.parent).err
    game.press("2")
    assert (start("--resume").state["held"], sorted(totals())) == ([2], [40, 44, 247])


def test_three_programs_that_change_a_setting_each_keep_them_all(start, data):
    runs = (["run", "--data-dir", data, "--keys", f"CTRL+{key} " * 21] for key in "POT")
    assert together(*runs) == [0, 0, 0]
    assert start().chosen == {"standard": "pal", "overscan": 12, "tube": True}


@pytest.mark.skipif(sys.platform != "linux", reason="uses a POSIX flavour of SQLite's locks")
def test_games_are_saved_on_a_disk_with_no_shared_memory(start, file, totals, monkeypatch, capsys):
    def as_on_a_share(path, seconds_to_wait=0):
        return sqlite3.connect(f"file:{path}?vfs=unix-dotfile", uri=True)

    with monkeypatch.context() as patch:
        patch.setattr(connecting, "open_connection", as_on_a_share)
        start("--game roll-five").press("1 CTRL+Q")
    assert capsys.readouterr().err == ""
    assert (start("--resume").state["held"], totals()) == ([1], [247, 44, 40])


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\a b?.db", "file:////server/share/a%20b%3F.db"),
        (r"C:\José\a.db", "file:///C:/Jos%C3%A9/a.db"),
    ],
)
def test_a_windows_path_makes_a_uri_with_no_host(path, uri):
    assert connecting.file_uri(path, "\\") == uri


def test_a_window_never_waits_long_for_a_lock(start, file):
    game = start("--game roll-five", is_live=True).press("1")
    connection = game.host.services.library._database._connection
    assert connection.execute("PRAGMA busy_timeout").fetchone()[0] <= 25


def test_a_script_that_ends_during_a_lock_keeps_its_moves(start, file, monkeypatch):
    monkeypatch.setattr(stores, "_SECONDS_IN_A_SCRIPT", 0)
    console = Console(DiceGames(game="roll-five", data_dir=file.parent))
    with locked(file):
        console.press("2")
        del console
    assert start("--resume").state["held"] == [2]


def test_records_that_were_lost_to_damage_are_rebuilt_from_their_games(file, totals):
    with closing(sqlite3.connect(file)) as other:
        other.execute("DROP TABLE results")
    assert totals() == [247, 44, 40]


def test_records_that_cannot_be_read_do_not_pass_for_none(cli, data):
    (data / "games.sqlite").mkdir()
    assert cli("records", "--data-dir", data)[:2] == (2, "")


def test_nothing_needs_what_an_old_sqlite_lacks(start, cli, data, monkeypatch, capsys):
    old_functions = {"avg", "count", "max", "min", "sum"}
    old_functions |= {"ifnull", "instr", "replace", "substr", "trim"}
    statements = []

    def authorize(action, table, name, *_):
        is_new = action == sqlite3.SQLITE_FUNCTION and name.lower() not in old_functions
        is_new |= action == sqlite3.SQLITE_READ and table.startswith(("json_", "pragma_"))
        return sqlite3.SQLITE_DENY if is_new else sqlite3.SQLITE_OK

    class Old(sqlite3.Connection):
        def __init__(self, *words, **options):
            super().__init__(*words, **options)
            self.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
            self.set_authorizer(authorize)
            self.set_trace_callback(statements.append)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Old))
    options = "--game roll-five --players ANN,cpu:novice --seed 1"
    start(options)
    game = start(options).finish()
    assert "ANN KNEW THE DICE: NO FAME" in game.text
    assert "BITSY WON" in game.press("ESC R G").text
    assert game.press("ESC ENTER").figure("GAMES") == "1"
    game.host.services.library.adopt(game.host.services.library.finished(2).match)
    with closing(connecting.connect(data / "games.sqlite", 1)) as database:
        assert len(game_rows.first_games_with(database, set(range(2000)))) == 1
        assert not schema.lacks_columns(database)
    assert capsys.readouterr().err == ""
    newer_syntax = r"\b(TRUE|FALSE|WITH|RETURNING|OVER|FILTER|ON CONFLICT|NULLS|INDEX .* WHERE)\b"
    assert [each for each in statements if re.search(newer_syntax, each)] == []


@pytest.mark.parametrize("page_size", [1024, 4096])
@pytest.mark.parametrize("lost_page", [1, 2])
def test_without_one_of_the_first_pages_every_game_is_kept_as_it_was(
    cli, data, lost_page, page_size
):
    def rows():
        with closing(sqlite3.connect(file)) as database:
            return [database.execute(f"SELECT rowid, * FROM {t}").fetchall() for t in schema.TABLES]

    file = data / "games.sqlite"
    with closing(sqlite3.connect(file)) as database:
        database.execute(f"PRAGMA page_size = {page_size}")
        database.execute("PRAGMA secure_delete = OFF")  # so that stale copies lie about
        schema.bring_up_to_date(database, None)
        for seed, moves in enumerate([13] * 20 + [0, 1, 5, 12, 12, 3]):
            match = Match.start(Setup(GAMES["roll-five"], (Seat("Zoë"),), seed))
            place = game_rows.write_game(database, match, game_rows.StoredAt())
            holds = [Hold(frozenset({0}))] * (900 if seed % 8 == 0 else 0)  # to fill several pages
            for move in holds:
                match = match.after(move)
            for box in match.setup.rules.boxes[:moves]:
                match = match.after(Score(box.id))
                place = game_rows.write_game(database, match, place)
        database.execute("UPDATE games SET finished = ? WHERE key = 26", (game_rows.ERASED,))
        database.execute("UPDATE results SET date = '1983-06-01', mistakes = key + 0.5")
        database.commit()
    before = rows()
    with file.open("r+b") as damaged:
        damaged.seek((lost_page - 1) * page_size)
        damaged.write(bytes(page_size))
    outcome = cli("run", "--resume", "--json", "--data-dir", data)
    assert "20 finished and 5 unfinished" in outcome.err
    assert outcome.json["seed"] == 24
    before[0][24] = (25, 25, ANY, ANY, *before[0][24][4:])  # to resume a game is to save it again
    assert rows() == before


def zero_the_first_page_of_games(whole):
    return whole[:4096] + bytes(4096) + whole[8192:]


def zero_a_page(whole):
    start = whole.index(b'"seed": 3,') // 4096 * 4096
    return whole[:start] + bytes(4096) + whole[start + 4096 :]


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize(
    "spoil", [zero_a_page, zero_the_first_page_of_games, lambda whole: whole[:-4096]]
)
def test_one_bad_page_costs_only_the_games_on_it(start, data, totals, spoil, version):
    file = data / "games.sqlite"
    with closing(connecting.connect(file, 1)) as database, database:
        database.execute("PRAGMA secure_delete = ON")  # or stale copies would be counted below
        for seed in range(60):
            match = Match.start(Setup(GAMES["roll-five"], (Seat("ANN"),), seed))
            for box in match.setup.rules.boxes:
                match = match.after(Score(box.id))
            game_rows.write_game(database, match, game_rows.StoredAt())
        database.execute(f"PRAGMA user_version = {version}")
    file.write_bytes(spoilt := spoil(file.read_bytes()))
    whole_games = len(re.findall(rb'"format"[ -~\n]+?"score chance"]', spoilt))
    library = start("--game roll-five --seed 3").finish().host.services.library
    library.finished(4)  # damage is found only when a bad page is read
    assert 50 <= whole_games == len(totals()) - 1


@contextmanager
def full_disk():
    """No file of this process can grow."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("has_games", [False, True])
def test_saving_begins_when_a_disk_that_was_full_at_the_start_is_freed(
    start, data, has_games, capsys
):
    if has_games:
        shutil.copy(SAMPLES / "games.sqlite", data)
    with full_disk():
        game = start("--game roll-five").press("1")
    assert "Cannot save" in capsys.readouterr().err
    game.press("SPACE 2")
    assert start("--resume").state["held"] == game.state["held"] != []


def test_a_full_disk_is_left_no_partial_file_and_what_is_lost_is_told(start, data, capsys):
    with full_disk():
        start("--game roll-five").press("1 F12 CTRL+Q")
    assert "moves of a game are lost" in capsys.readouterr().err
    assert [*data.rglob("*.json"), *data.rglob("*.png")] == []


def test_an_unsaved_game_that_cannot_be_read_is_told_of_once(cli, data):
    (data / "unsaved").mkdir()
    (data / "unsaved" / "game-0-0-1.json").touch()
    assert ["passed over" in cli("run", "--data-dir", data).err for _ in range(2)] == [True, False]


def test_asking_for_records_creates_nothing(cli, tmp_path):
    assert cli("records", "--json", "--data-dir", tmp_path / "typo").json == []
    assert not (tmp_path / "typo").exists()


def test_saving_waits_while_another_program_holds_the_folders_lock(start, data, capsys):
    game = start(is_live=True)
    with folder_lock(data, 0):
        game.press("CTRL+P SPACE 1 1 ENTER 2")
    assert capsys.readouterr().err.count("another program") == 2  # the settings, and the game
    game.frames(60)
    resumed = start("--resume")
    assert resumed.state["held"] == [2]
    assert resumed.state["standard"] == "pal"
