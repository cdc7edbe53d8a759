"""An output never destroys anything, and the terminal never gets a traceback or a raw code."""

import json
import os
import re
import subprocess
import sys
import wave
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from ti99roll import Cartridge
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.recorders import GifRecorder
from ti99roll.system.terminal import progress_bar

GAME = ("run", "--game", "roll-five", "--seed", "1")
posix = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's devices, shell or limits")


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def shell(words, before="", **environment):
    command = f'{before} "{sys.executable}" -m ti99roll {words}'
    environment = os.environ | {"XDG_CACHE_HOME": str(Path.cwd())} | environment
    return subprocess.run(["sh", "-c", command], capture_output=True, env=environment, timeout=120)


@pytest.mark.parametrize(
    "flag", ["--export", "--frame", "--png", "--gif", "--wav", "--dump", "--video", "--report"]
)
def test_no_output_replaces_what_is_ours(cli, flag, usual_folder, cache):
    cli(*GAME, "--data-dir", "data", "--keys", "CTRL+P")
    Path("hard").hardlink_to("data/settings.toml")
    with suppress(OSError):  # Windows allows these to few
        Path("soft").symlink_to("data/games.sqlite")
        Path("folder").symlink_to("data")
    linked = ("soft", "folder/games.sqlite-wal") if Path("folder").exists() else ()
    usual_folder.mkdir()
    cache.mkdir(exist_ok=True)
    before = everything()
    for target in (
        *("data/games.sqlite", "data/../data/./games.sqlite", "data/games.sqlite-wal", *linked),
        *("data/unsaved", "data/programs/A.BAS", "hard", "data/GAMES.sqlite"),
        *(usual_folder / "games.sqlite", cache / "a.table"),
    ):
        outcome = cli(*GAME, "--data-dir", "data", flag, target)
        assert outcome.status == 2, target
        assert f"{flag}: cannot write" in outcome.err, target
    for target in ("data/games.sqlite", "data/settings.toml"):  # of a folder that is not named
        assert cli(*GAME, flag, target).status == 2
    assert everything() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run --load game.json --export ./game.json", "an input"),
        ("run --frame new.png --png ../x/new.png", "--frame and --png"),
        ("run --frame new.png --export new.json", "no game is open"),
        ("run --png shots/", "a folder"),
        ("run --game poker --export - --json", "--json"),
        ("run --game poker --export - --png -", "the same"),
        ("show a_P --png a_C", "an input"),
        ("show a_P --png a_M", "an input"),
    ],
)
def test_a_clash_is_refused_before_anything_is_written(cli, words, cause, monkeypatch):
    Path("x").mkdir()
    monkeypatch.chdir("x")
    cli(*GAME, "--export", "game.json")
    for name in ("a_P", "a_C"):
        Path(name).write_bytes(bytes(6144))
    before = everything()
    outcome = cli(*words.split())
    assert outcome.status == 2
    assert cause in outcome.err
    assert everything() == before


def test_a_dash_is_standard_output_and_earlier_outputs_may_be_replaced(cli):
    assert cli(*GAME, "--export", "-").json["seed"] == 1
    assert everything() == {}
    for _ in range(2):
        assert cli(*GAME, "--export", "./-", "--frame", os.devnull, "--png", os.devnull).status == 0
    assert list(everything()) == [Path("-")]


@posix
@pytest.mark.parametrize("words", ["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/5 5>>log"])
def test_a_stream_that_the_shell_opened_is_added_to(words):
    Path("log").write_text("earlier\n")
    assert shell(f"run --game poker --export {words}").returncode == 0
    first, _, rest = Path("log").read_text().partition("\n")
    assert (first, json.loads(rest)["game"]) == ("earlier", "poker")


@posix
@pytest.mark.parametrize("words", ["run >/dev/full", "run >&-", "--version >/dev/full"])
def test_an_unwritable_standard_output_gets_a_message(words):
    outcome = shell(words)
    assert (outcome.returncode, outcome.stderr.count(b"\n")) == (2, 1)
    assert b"standard output" in outcome.stderr


@posix
def test_a_closed_standard_error_is_no_failure():
    Path("settings.toml").write_text("volume = 99")
    for redirection in ("2>&-", "2>/dev/full"):
        outcome = shell(f"run --json --data-dir . {redirection}")
        assert (outcome.returncode, json.loads(outcome.stdout)["game"]) == (0, None)


@posix
def test_a_picture_too_large_for_memory_gets_a_message():
    Path("settings.toml").write_text("window = [16000, 16000]")
    outcome = shell("run --data-dir . --png a.png", "ulimit -v 1000000;", OPENBLAS_NUM_THREADS="1")
    assert (outcome.returncode, outcome.stderr.count(b"\n")) == (2, 1)
    assert b"memory" in outcome.stderr


def test_names_reach_a_file_whole_in_any_locale(start, solved):
    start("--game roll-five --players Łucja").finish()
    command = [sys.executable, "-m", "ti99roll", "records", "--data-dir", "data"]
    listed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łucja" in listed.decode()


def test_a_reader_that_has_gone_is_no_failure():
    command = [sys.executable, "-m", "ti99roll", "run"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", 0)


def test_codes_that_work_a_terminal_are_spelt_out(cli, start, data):
    start("--game roll-five --players", "ANN\u202e").finish()
    (data / "settings.toml").write_text('"\\u001b[2J" = 1')
    shown = [
        cli("records", "--data-dir", data).out,
        cli("run", "--data-dir", data).err,
        cli("run", "--load", "\x1b[2J").err,
        cli("run", "\x1b[2J").err,
    ]
    assert "ANN\\u202e" in shown[0]
    assert all("\\x1b[2J" in text for text in shown[1:])
    assert not {"\x1b", "\u202e"} & set("".join(shown))


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_progress_bar_is_drawn_only_on_a_terminal_and_then_wiped(
    capsys, monkeypatch, is_terminal
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    show = progress_bar("Solving")
    for share in (0.25, 1):
        show(share)
    printed = capsys.readouterr().err
    assert re.fullmatch(r"\rSolving: +25%.*\r +\r" if is_terminal else "", printed)


def test_a_value_may_be_spelt_like_a_command(cli):
    words = ("--data-dir", "run", "--mute", "--players=run", "--seed", 1, "run", "--game", "poker")
    assert cli(*words, "--json").json["players"][0]["name"] == "run"


def test_version(cli):
    project = (Path(__file__).parents[2] / "pyproject.toml").read_text()
    name, version = cli("--version").out.split()
    assert name == "ti99roll"
    assert f'version = "{version}"' in project


@pytest.mark.parametrize(
    "words",
    [
        "run --gif x.mp4",
        "run --video x.gif",
        "run --report x.pdf",
        "run --png x.JPG",
        "run --frame x.gif",
        "run --wav x.mp3",
        "run --dump x.png",
        "run --game poker --export x.wav",
        "basic --gif x.png",
        "basic --png x.bas",
        "show a_P --png x.bmp",
    ],
)
def test_a_name_that_ends_like_another_format_is_refused(cli, words):
    for name in ("a_P", "a_C"):
        Path(name).write_bytes(bytes(6144))
    before = everything()
    outcome = cli(*words.split(), "--data-dir", "data")
    assert outcome.status == 2
    assert f"{Path(words).suffix} is the ending of another format" in outcome.err
    assert everything() == before


def test_a_name_may_have_its_own_ending_an_unknown_one_or_none(cli):
    words = "--png a.PNG --frame b --dump c.bin --export d.txt --gif e.1 --wav f.wav"
    assert cli(*GAME, *words.split()).status == 0
    assert len(everything()) == 6


def seconds_of_gif(name):
    with Image.open(name) as gif:
        return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) / 1000


def seconds_of_wav(name):
    with wave.open(name) as sound:
        return sound.getnframes() / sound.getframerate()


SPRITE = "10 CALL SPRITE(#1,42,2,90,90,0,30)\n20 CALL KEY(0,K,S)\n30 IF S=0 THEN 20\n"
RINGING = "10 CALL SOUND(4000,440,0)\n20 INPUT A\n"


@pytest.mark.parametrize("standard", ["ntsc", "pal"])
@pytest.mark.parametrize(
    ("listing", "words"),
    [
        (SPRITE, "basic a.bas --frames 200"),
        (RINGING, "basic a.bas"),
        ("", "run --game yahtzee --seed 1 --speech all --keys SPACE"),
    ],
    ids=["a moving sprite", "a sound that outlasts the run", "dice"],
)
def test_the_gif_and_the_wav_of_a_run_are_equally_long(cli, listing, words, standard):
    Path("a.bas").write_text(listing)
    cli(*words.split(), "--standard", standard, "--gif", "a.gif", "--wav", "a.wav")
    assert seconds_of_gif("a.gif") == pytest.approx(seconds_of_wav("a.wav"), abs=0.045)


def test_a_gif_keeps_a_still_picture_for_longer_than_one_of_its_frames_can_last():
    gif, machine = GifRecorder(), Machine(Cartridge(), Knobs())
    gif.record(machine, 1500)
    Path("a.gif").write_bytes(gif.finish(machine))
    assert seconds_of_gif("a.gif") == pytest.approx(1500)


@pytest.mark.parametrize(
    ("flag", "name", "ending", "header"),
    [
        ("--wav", "GAME.WAV", ".wav", 0),
        ("--export", "game.txt", ".txt", 0),
        ("--dump", "GAME", ".bas", 0),
        ("--dump", "GAME", ".dsk", 0),
        ("--png", "GAME", ".tfi", 0),
        ("--dump", "GAME.bin", ".tfi", 128),
    ],
)
def test_no_output_replaces_a_program_in_any_form(cli, flag, name, ending, header):
    Path("mine.bas").write_text("10 PRINT 1\n")
    assert cli("convert", "mine.bas", f"made{ending}").status == 0
    Path(name).write_bytes(Path(f"made{ending}").read_bytes()[header:])
    before, outcome = everything(), cli(*GAME, flag, name)
    assert outcome.status == 2
    assert "would be lost" in outcome.err
    assert everything() == before


@pytest.mark.parametrize("flag", ["--wav", "--export", "--dump", "--png", "--gif"])
def test_an_output_replaces_an_earlier_one(cli, flag):
    assert cli(*GAME, flag, "out").status == 0
    first = Path("out").read_bytes()
    assert cli(*GAME, "--keys", "1 SPACE", flag, "out").status == 0
    assert Path("out").read_bytes() != first


def test_a_recording_replaces_one_whose_rows_look_like_a_listing(cli):
    for keys in ("=", "SPACE"):  # the first leaves a row such as `3 press =`
        assert cli("basic", "--keys", keys, "--record", "play.txt", "--json").status == 0
    assert "press SPACE" in Path("play.txt").read_text()
