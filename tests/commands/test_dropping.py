"""Files that are dropped on the window, or opened with the app, and the app with no terminal."""

import configparser
import ctypes
import shlex
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pygame
import pytest
import soundfile
from pygame.event import Event

from desk import loaded_sdl, stroke
from ti99roll import app
from ti99roll.commands import dropping
from ti99roll.machine.desktop.app import App

DISK = Path(__file__).parents[1] / "data/basic/two.dsk"
QUIT = stroke(pygame.K_EQUALS, pygame.KMOD_LALT)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    Path("hi.bas").write_text('10 PRINT "HELLO"\n20 GOTO 20')
    Path("red.bin").write_bytes(bytes(16391) + b"\x06")
    Path("notes.txt").write_text("milk\neggs")
    Path("cut.mag").write_text("MS:2|2\n")
    cli("run", "--game", "poker", "--players", "ZED", "--export", "theirs.json")
    Path("settings.toml").write_text("tube = false\nwindow = [320, 240]")


@pytest.fixture
def sit(monkeypatch):
    """Runs the app. After each list of events, and a second, it notes what each window shows."""

    def run(words, *steps):
        seen, frame = [], App.run_frame

        def watch(window):
            for events in ((), *steps):
                for event in events:
                    event() if callable(event) else pygame.event.post(event)
                if all(frame(window) for _ in range(60)):
                    machine = window._machine
                    text = (
                        " ".join([*machine.text(), *machine.notices.lines])
                        .replace("#", " ")
                        .split()
                    )
                    seen.append((" ".join(text), machine.frame()))
            pygame.quit()

        monkeypatch.setattr(App, "run", watch)
        return app.main([*words.split(), "--data-dir", "."]), seen

    return run


def drop(name):
    return [Event(pygame.DROPFILE, file=str(Path(name).resolve()))]


def test_each_kind_goes_to_its_cartridge_and_quit_comes_back_to_the_game(sit, cli):
    steps = stroke(pygame.K_2), drop("hi.bas"), drop("red.bin"), QUIT, drop("theirs.json")
    _, (_, game, program, picture, back, theirs) = sit("--game roll-five --seed 1", *steps)
    assert "SAVED 2" in game[0]
    assert program[0] == "HELLO"
    assert back[0] == game[0]
    assert np.unique(picture[1]).tolist() == [6]
    assert "ZED" in theirs[0]
    assert "ROLL FIVE" in cli("run", "--keys", "SPACE S", "--data-dir", ".").out


def test_a_game_can_be_dropped_on_a_program(sit):
    _, (_, game, back) = sit(
        "basic hi.bas", drop("theirs.json"), [*QUIT, *stroke(pygame.K_y), *QUIT]
    )
    assert "ZED" in game[0]
    assert back[0] == "HELLO"


def test_the_viewers_guides_stay_with_it(sit):
    _, (*_, guided) = sit("show red.bin", stroke(pygame.K_SPACE), drop("hi.bas"))
    _, (*_, plain) = sit("show red.bin", drop("hi.bas"))
    assert np.array_equal(guided[1], plain[1])


def test_a_disk_of_several_programs_lists_them_at_the_prompt(sit):
    keys = [Event(pygame.TEXTINPUT, text="old greet"), *stroke(pygame.K_RETURN)]
    run = [Event(pygame.TEXTINPUT, text="run"), *stroke(pygame.K_RETURN)]
    _, (_, listed, _, ran, _) = sit("", drop(DISK), keys, run, [])
    assert "GLIDE GREET" in listed[0]
    assert 'SAY "HI"' in ran[0]


def test_a_cassette_runs_its_one_program_or_lists_its_many(sit, cli, monkeypatch):
    monkeypatch.setattr(dropping, "_SECONDS_FOR_A_SHORT_TAPE", 60)  # however busy the machine is
    cli("convert", "hi.bas", "hi.wav")
    sound, rate = soundfile.read("hi.wav")
    soundfile.write("side.flac", np.tile(sound, 2), rate)
    soundfile.write("hush.wav", sound * 0, rate)
    _, (_, ran, listed, stayed) = sit("", drop("hi.wav"), drop("side.flac"), drop("hush.wav"))
    assert ran[0] == "HELLO"
    assert "1 0:05 (2 lines) 2 0:11 (2 lines) for number 2, type OLD CS1.2" in listed[0]
    assert listed[0] in stayed[0]
    assert "NO TI PROGRAM CAN BE HEARD" in stayed[0].upper()


def test_the_game_goes_on_while_a_long_cassette_is_read(sit, cli, monkeypatch):
    cli("convert", "hi.bas", "hi.wav")
    tape, is_read = dropping.programs_on_tape(Path("hi.wav")), threading.Event()
    monkeypatch.setattr(dropping, "programs_on_tape", lambda _: is_read.wait() and tape)
    finish = [is_read.set, lambda: time.sleep(0.1)]
    steps = drop("hi.wav"), stroke(pygame.K_2), finish
    _, (_, reading, played, ran) = sit("--game roll-five --seed 1", *steps)
    assert "READING HI.WAV" in reading[0].upper()
    assert played[0] != reading[0]
    assert ran[0] == "HELLO"


@pytest.mark.parametrize("words", ["", "hi.bas", "red.bin"])
@pytest.mark.parametrize(
    ("name", "cause"),
    [("notes.txt", "IS NOT A BASIC PROGRAM"), ("cut.mag", "CUT SHORT"), (".", "FOLDER")],
)
def test_a_file_that_cannot_be_opened_gets_its_message_on_the_screen(sit, words, name, cause):
    _, (before, after) = sit(words, drop(name))
    assert cause in after[0].upper()
    assert not np.array_equal(before[1], after[1])


class DropEvent(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_uint32),
        ("time", ctypes.c_uint32),
        ("file", ctypes.c_void_p),
        ("rest", ctypes.c_byte * 48),
    )


def test_a_name_that_is_not_utf_8_gets_a_message_and_costs_no_key(sit):
    def drop_as_sdl_does():
        sdl = loaded_sdl()
        sdl.SDL_strdup.restype = ctypes.c_void_p
        event = DropEvent(pygame.DROPFILE, 0, sdl.SDL_strdup(b"/caf\xe9.bas"))
        assert sdl.SDL_PushEvent(ctypes.byref(event)) == 1

    events = [*stroke(pygame.K_2), drop_as_sdl_does, *stroke(pygame.K_3)]
    _, (_, told, later) = sit("--game roll-five", [drop_as_sdl_does], events)
    assert "NOT UTF-8" in told[0].upper()
    assert "SAVED 2 3" in later[0]


def test_the_app_opens_a_file_that_it_is_started_with(sit):
    _, (program, title) = sit("--mute hi.bas", QUIT)
    assert program[0] == "HELLO"
    assert "PRESS ANY KEY" in title[0]


@pytest.mark.parametrize("words", ["hi.bas red.bin", "hi.bas records"])
def test_the_app_opens_only_one_file(sit, monkeypatch, words):
    monkeypatch.setattr(app, "_is_stderr_read", lambda: True)
    assert sit(words) == (2, [])


@pytest.mark.parametrize("has_terminal", [False, True])
def test_with_no_terminal_an_error_is_on_the_screen(sit, monkeypatch, has_terminal):
    monkeypatch.setattr(app, "_is_stderr_read", lambda: has_terminal)
    for words, cause in [("--resume", "no unfinished game"), ("--seed x", "--seed")]:
        status, seen = sit(words, stroke(pygame.K_a))
        assert status == 2
        assert len(seen) == (0 if has_terminal else 1)
        for text, _ in seen:
            assert cause in text


class TestWithNoConsoleOnWindows:
    @pytest.fixture
    def run(self, sit, monkeypatch):
        """Runs the app, and returns its status and the text of each window of either kind."""

        def run(words):
            consoles = []
            with monkeypatch.context() as patch:
                patch.setattr(app, "_IS_WINDOWS", True)
                patch.setattr(app, "_show_in_console", consoles.append)
                patch.setattr(sys, "stdout", None)
                patch.setattr(sys, "stderr", None)
                status, seen = sit(words, stroke(pygame.K_a))
            return status, [*consoles, *(text for text, _ in seen)]

        return run

    @pytest.mark.parametrize(
        ("words", "expected_status", "expected"),
        [
            ("--help", 0, "list finished games"),
            ("--version", 0, "ti99roll 1."),
            ("records", 0, "No game has been finished"),
            ("basic absent.bas", 2, "absent.bas"),
            ("run --seed x", 2, "--seed"),
        ],
    )
    def test_the_text_or_the_error_is_in_a_window(self, run, words, expected_status, expected):
        status, [text] = run(words)
        assert status == expected_status
        assert expected in text

    def test_a_command_with_nothing_to_say_opens_none(self, run):
        assert run("run --frame frame.png") == (0, [])


def test_a_crash_leaves_a_report_and_says_where(sit, monkeypatch):
    monkeypatch.setattr("ti99roll.commands.play.assemble", lambda *_, **__: 1 / 0)
    monkeypatch.setattr(sys, "stderr", None)
    status, [(text, _)] = sit("")
    assert status == 1
    assert "crash-1.txt" in text.replace(" ", "")
    assert "ZeroDivisionError" in Path("crash-1.txt").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="the menu is a Linux desktop's")
def test_it_adds_itself_to_the_menu(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/my games/RollFive")
    assert app.main(["--add-to-menu"]) == 0
    (menu := configparser.RawConfigParser()).read("applications/ti99roll.desktop")
    entry = menu["Desktop Entry"]
    assert shlex.split(entry["Exec"]) == ["/my games/RollFive", "%f"]
    assert Path(entry["Icon"]).read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gio"), reason="needs GLib's gio")
@pytest.mark.parametrize("name", ["plain", "100% %f", "a=b", 'a "$b`\\ c'])
def test_a_desktop_starts_the_entry_whatever_its_folder_is_called(monkeypatch, tmp_path, name):
    (program := tmp_path / name / "RollFive").parent.mkdir()
    program.write_text('#!/bin/sh\nmv "$1" opened.bas\n')
    program.chmod(0o755)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))
    app.main(["--add-to-menu"])
    subprocess.run(["gio", "launch", "applications/ti99roll.desktop", "hi.bas"], check=True)
    deadline = time.monotonic() + 30
    while not Path("opened.bas").exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.skipif(sys.platform != "linux", reason="the menu is a Linux desktop's")
def test_the_entrys_path_cannot_work_the_terminal(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "\x1b[2J"))
    app.main(["--add-to-menu"])
    assert r"\x1b[2J" in capsys.readouterr().out
