"""Files that are dropped on the window, or opened with the app, and the app with no terminal."""

import configparser
import shlex
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest
from pygame.event import Event

from desk import stroke
from ti99roll import app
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
                    pygame.event.post(event)
                if all(frame(window) for _ in range(60)):
                    machine = window._machine
                    text = (
                        " ".join([*machine.text(), *machine._caption.lines])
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
    assert ("SAVED 2" in game[0], program[0], back[0]) == (True, "HELLO", game[0])
    assert (np.all(picture[1] == 6), "ZED" in theirs[0]) == (True, True)
    assert "ROLL FIVE" in cli("run", "--keys", "SPACE 9", "--data-dir", ".").out


def test_a_game_can_be_dropped_on_a_program(sit):
    _, (_, game, back) = sit(
        "basic hi.bas", drop("theirs.json"), [*QUIT, *stroke(pygame.K_y), *QUIT]
    )
    assert ("ZED" in game[0], back[0]) == (True, "HELLO")


def test_the_viewers_guides_stay_with_it(sit):
    _, (*_, guided) = sit("show red.bin", stroke(pygame.K_SPACE), drop("hi.bas"))
    _, (*_, plain) = sit("show red.bin", drop("hi.bas"))
    assert np.array_equal(guided[1], plain[1])


def test_a_disk_of_several_programs_lists_them_at_the_prompt(sit):
    keys = [Event(pygame.TEXTINPUT, text="old greet"), *stroke(pygame.K_RETURN)]
    run = [Event(pygame.TEXTINPUT, text="run"), *stroke(pygame.K_RETURN)]
    _, (_, listed, _, ran, _) = sit("", drop(DISK), keys, run, [])
    assert ("GLIDE GREET" in listed[0], 'SAY "HI"' in ran[0]) == (True, True)


@pytest.mark.parametrize("words", ["", "hi.bas", "red.bin"])
@pytest.mark.parametrize(
    ("name", "cause"),
    [("notes.txt", "IS NOT A BASIC PROGRAM"), ("cut.mag", "CUT SHORT"), (".", "FOLDER")],
)
def test_a_file_that_cannot_be_opened_gets_its_message_on_the_screen(sit, words, name, cause):
    _, (before, after) = sit(words, drop(name))
    assert (cause in after[0].upper(), np.array_equal(before[1], after[1])) == (True, False)


def test_the_app_opens_a_file_that_it_is_started_with(sit):
    _, (program, title) = sit("--mute hi.bas", QUIT)
    assert (program[0], "PRESS ANY KEY" in title[0]) == ("HELLO", True)


@pytest.mark.parametrize("has_terminal", [False, True])
def test_with_no_terminal_an_error_is_on_the_screen(sit, monkeypatch, has_terminal):
    monkeypatch.setattr(app, "_is_stderr_read", lambda: has_terminal)
    for words, cause in [("--resume", "no unfinished game"), ("--seed x", "--seed")]:
        status, seen = sit(words, stroke(pygame.K_a))
        assert (status, [cause in text for text, _ in seen]) == (2, [] if has_terminal else [True])


def test_a_crash_leaves_a_report_and_says_where(sit, monkeypatch):
    monkeypatch.setattr("ti99roll.commands.play.assemble", lambda *_, **__: 1 / 0)
    monkeypatch.setattr(sys, "stderr", None)
    status, [(text, _)] = sit("")
    assert (status, "crash-1.txt" in text.replace(" ", "")) == (1, True)
    assert "ZeroDivisionError" in Path("crash-1.txt").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="the menu is a Linux desktop's")
def test_it_adds_itself_to_the_menu(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/my games/100%/RollFive")
    assert app.main(["--add-to-menu"]) == 0
    (menu := configparser.RawConfigParser()).read("applications/ti99roll.desktop")
    entry = menu["Desktop Entry"]
    assert shlex.split(entry["Exec"]) == ["/my games/100%%/RollFive", "%f"]
    assert Path(entry["Icon"]).read_bytes().startswith(b"\x89PNG")
