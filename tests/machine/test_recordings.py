"""`--record`, `--replay`, `play(record=)` and `Console.replay`."""

import os
import random
import re
import time
from pathlib import Path

import pygame
import pytest
from pygame.event import Event

import witness
from desk import down, stroke, up
from ti99roll import Basic, Cartridge, Console, DiceGames, Television, play
from ti99roll.machine import input_file
from ti99roll.machine.desktop import keyboard
from ti99roll.machine.desktop.app import App, Pacer

HEAD = "ti99roll recording, version 1\n"
SEEDED = HEAD + "seed 0\n"
KEYS = [pygame.K_LEFT, pygame.K_UP, pygame.K_RETURN, pygame.K_LSHIFT, *b"jmsqy /8"]
SAMPLE = Path(__file__).parents[1] / "data/version-1/play.txt"


@pytest.fixture(autouse=True)
def game(data, monkeypatch):
    monkeypatch.chdir(data)
    Path("GAME.BAS").write_text(witness.GAME)


@pytest.fixture
def in_window(monkeypatch):
    """Runs something that opens the window, gives it each frame's events, and returns its lines."""

    def run(opener, frames):
        lines, frames = [], iter(frames)
        with monkeypatch.context() as patches:
            patches.setattr(Pacer, "wait", lambda pacer, rate: None)
            patches.setattr(App, "_take_events", lambda app: next(frames, [Event(pygame.QUIT)]))
            patches.setattr(keyboard, "clipboard_text", lambda: "Zoë\n")
            patches.setattr("ti99roll.machine.desktop.window.Window.show", lambda *_: None)
            witness.watch(patches.setattr, App, "run_frame", lines.append)
            opener()
        return lines[:-1]  # the last frame only closed the window

    return run


def random_play(seed, frames=500):
    chance = random.Random(seed)
    for _ in range(frames):
        key, pad = chance.choice(KEYS), {"instance_id": chance.randrange(2)}
        choices = [
            [down(key, chance.choice([0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CAPS]))],
            *[[up(each) for each in chance.sample(KEYS, 6)]] * 2,
            [*stroke(key), *stroke(chance.choice(KEYS))],
            [*stroke(chance.choice(b"pomtv"), pygame.KMOD_CTRL)],
            [*stroke(pygame.K_F12)] if chance.random() < 0.1 else [],
            [Event(pygame.TEXTINPUT, text=chance.choice("aB +é\xa0"))],
            [Event(pygame.JOYHATMOTION, value=(chance.randint(-1, 1), 1), **pad)],
            [Event(chance.choice([pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP]), button=0, **pad)],
            [Event(pygame.MOUSEBUTTONDOWN, button=chance.choice([1, 3]), pos=(300, 200))],
            [Event(pygame.WINDOWFOCUSLOST)],
        ]
        yield chance.choice(choices) if chance.random() < 0.3 else []


def typing(text):
    """A line of text, a character to each frame."""
    yield from [[]] * 5
    for character in text:
        if character == "\n":
            yield from [[*stroke(pygame.K_RETURN)], *[[]] * 20]
        else:
            yield [Event(pygame.TEXTINPUT, text=character)]


@pytest.mark.parametrize("seed", range(3))
def test_random_play_comes_again_with_a_window_or_without(cli, in_window, monkeypatch, seed):
    options = ["basic", "GAME.BAS", "--record", "play.txt", "--speed", 1 + seed, "--overscan", 5]
    shown = in_window(lambda: cli(*options), random_play(seed))
    assert len(set(shown)) > 100
    assert witness.replayed(monkeypatch, Basic.load("GAME.BAS"), "play.txt") == shown
    meddling = [[*stroke(key), Event(pygame.TEXTINPUT, text="x")] for key in KEYS * 99][:500]
    assert in_window(lambda: cli("basic", "GAME.BAS", "--replay", "play.txt"), meddling) == shown


class Scribbler(Cartridge):
    """Shows all that it is given, as dots."""

    takes_text = True

    def start(self, hardware):
        self.hardware, self.seen = hardware, [hardware.random.random()]
        hardware.vdp.write_register(1, 0xC8)

    def step(self):
        hardware = self.hardware
        held = [hardware.held_keys(), hardware.joystick(1), hardware.joystick(2)]
        self.see(*map(sorted, held), hardware.random.random())

    def see(self, *things, **more):
        self.seen = [random.Random(repr([self.seen, things, more])).random()]

    press = click = push = type_character = announce = see

    def draw(self, vdp):
        vdp.write_vram(0, random.Random(self.seen[0]).randbytes(64))


def test_a_cartridge_of_ones_own_is_given_the_very_same_again(in_window, monkeypatch):
    events = [[Event(pygame.TEXTINPUT, text="\xa0 +")], *random_play(4)]
    shown = in_window(lambda: play(Scribbler(), Television(), "play.txt"), events)
    assert len(set(shown)) == len(events)
    assert witness.replayed(monkeypatch, Scribbler(), "play.txt") == shown
    assert {"push", "joystick", "click", "code"} <= set(Path("play.txt").read_text().split())


def test_a_slow_python_function_is_waited_for(in_window, monkeypatch):
    def program(call):
        for column in range(1, 9):
            time.sleep(0.02)
            call.hchar(1, column, 64 + column)

    shown = in_window(lambda: play(Basic(program, speed=3), Television(), "play.txt"), [[]] * 12)
    assert witness.replayed(monkeypatch, Basic(program), "play.txt") == shown


def test_a_tap_that_bounced_off_in_the_window_does_so_again(cli, in_window):
    Path("GAME.BAS").write_text("10 FOR I=1 TO 400\n20 NEXT I\n30 CALL KEY(0,K,S)\n40 PRINT K")
    in_window(
        lambda: cli("basic", "GAME.BAS", "--record", "play.txt"), [*typing("\n"), *[[]] * 200]
    )
    assert "-1" in cli("basic", "GAME.BAS", "--replay", "play.txt", "--json").json["screen"][19]


def test_a_replay_writes_nothing_and_sees_the_disk_as_it_was(cli, in_window, data):
    options = ["basic", "--data-dir", data]
    cli(*options, "--type", "10 REM A\nSAVE ONE\nNEW\n10 PRINT 6*7\n", "--json")
    session = list(typing("OLD\nRUN\nSAVE ONE\nSAVE TWO\n20 END\n"))
    shown = in_window(lambda: cli(*options, "--record", "play.txt"), session)
    text = Path("play.txt").read_text()
    Path("play.txt").write_text(text.replace("0 by hand", "0 by hand\n0 press F12"))

    def files():
        return {file: file.stat().st_mtime_ns for file in data.rglob("*")}

    before = files()
    assert in_window(lambda: cli(*options, "--replay", "play.txt"), [[]] * len(session)) == shown
    assert " 42" in "".join(cli(*options, "--replay", "play.txt", "--json").json["screen"])
    assert files() == before


def test_a_scripts_recording_gives_the_same_outputs(cli):
    keys = ["--keys", "A HOLD:LEFT WAIT:40 RELEASE:LEFT S CTRL+P ENTER", "--frames", 9]
    first = cli("basic", "GAME.BAS", *keys, "--record", "play.txt", "--wav", "1.wav", "--json")
    again = cli("basic", "GAME.BAS", "--replay", "play.txt", "--wav", "2.wav", "--json")
    assert (again.json, again.err) == (first.json, "")
    assert Path("1.wav").read_bytes() == Path("2.wav").read_bytes()


def test_options_override_what_was_stored(cli):
    Path("GAME.BAS").write_text("10 RANDOMIZE\n20 PRINT RND")
    stored = ["--seed", 5, "--standard", "pal", "--overscan", 12, "--dialect", "extended"]
    first = cli("basic", "GAME.BAS", *stored, "--record", "play.txt", "--json").json

    def replay(*options):
        return cli("basic", "GAME.BAS", "--replay", "play.txt", *options, "--json").json

    assert replay() == first
    assert replay("--seed", 0)["screen"] != first["screen"]
    assert replay("--overscan", "off")["visible"] == [0, 0, 256, 192] != first["visible"]
    assert replay("--dialect", "basic")["dialect"] == "basic"
    assert replay("--speed", 0.1)["state"] == "running"
    assert " 4" in replay("--type", r"PRINT 2+2\n")["screen"][21]
    console = Console(Basic.load("GAME.BAS"))
    console.replay("play.txt", Television("ntsc"))
    assert console.frame().shape == (243, 284)
    console = Console(Basic.load("GAME.BAS"), Television("ntsc"))
    with pytest.warns(UserWarning, match="recording's television"):
        console.replay("play.txt")
    assert console.frame().shape == (253, 246)


def test_options_switch_the_tube_off_and_the_sound_on(cli):
    Path("GAME.BAS").write_text("10 CALL SOUND(200,440,0)")
    stored = ["--tube", "--mute", "--signal", "rf", "--keys", "CTRL+T CTRL+T CTRL+M CTRL+M WAIT:9"]
    cli("basic", "GAME.BAS", *stored, "--record", "play.txt", "--json")

    def setup(*options):
        cli("basic", "GAME.BAS", "--replay", "play.txt", *options, "--record", "2.txt", "--json")
        return set(Path("2.txt").read_text().splitlines())

    assert {"tube on", "mute on"} <= setup()
    assert {"tube off", "mute off"} <= setup("--no-tube", "--no-mute")
    assert "tube off" in setup("--no-tube", "--glass", "flat")


def test_a_recorded_key_does_not_undo_an_option(cli):
    keys = ["--keys", "CTRL+P CTRL+O CTRL+T CTRL+M A WAIT:30"]
    cli("basic", "GAME.BAS", *keys, "--record", "play.txt", "--json")

    def outputs(*options):
        cli("basic", "GAME.BAS", *options, "--png", "a.png", "--wav", "a.wav")
        return Path("a.png").read_bytes(), Path("a.wav").read_bytes()

    given = ["--standard", "pal", "--overscan", "on", "--tube", "--mute", "--replay"]
    Path("plain.txt").write_text(re.sub(r".*CTRL.*\n", "", Path("play.txt").read_text()))
    assert outputs(*given, "play.txt") == outputs(*given, "plain.txt")
    # The keys that undo no option still work.
    assert outputs("--standard", "pal", "--replay", "play.txt") == outputs(*given, "play.txt")
    console = Console(Basic.load("GAME.BAS"))
    console.replay("play.txt", Television("pal", 12))
    assert console.frame().shape == (253, 246)
    console.press("CTRL+O")
    assert console.frame().shape == (294, 284)


def test_the_guides_are_no_part_of_a_recording(in_window):
    def last_frame():
        console = Console(scribbler := Scribbler())
        console.replay("play.txt")
        return scribbler.seen, console.frame().tobytes()

    events = [[], [*stroke(pygame.K_g, pygame.KMOD_CTRL)], []]
    played = Scribbler()
    in_window(lambda: play(played, Television(), "play.txt"), events)
    text, plain = Path("play.txt").read_text(), last_frame()
    assert "press" not in text
    assert plain[0] == played.seen
    Path("play.txt").write_text(text.replace("0 by hand", "0 by hand\n0 press CTRL+G"))
    assert last_frame() == plain


CRASH = "* BAD VALUE IN 20"


def record_a_crash(cli, *afterwards):
    Path("GAME.BAS").write_text("10 INPUT A\n20 CALL HCHAR(A,9,42)\n30 GOTO 10")
    return cli("basic", "GAME.BAS", "--record", "play.txt", "--json", *afterwards).json


@pytest.mark.parametrize(
    ("rest", "keys"),
    [("5\n", ""), ("ANN\n", ""), ("NEW\n", ""), ("CON\nRUN 99\n", ""), ("", "ALT+=")],
)
def test_a_crash_in_a_replay_outlasts_what_is_then_typed_at_the_prompt(cli, rest, keys):
    assert record_a_crash(cli, "--type", f"25\n{rest}", "--keys", keys)["error"] != CRASH
    replay = ["basic", "GAME.BAS", "--replay", "play.txt"]
    state = cli(*replay, "--json").json
    assert (state["state"], state["error"]) == ("error", CRASH)
    assert CRASH in cli(*replay, "--report", "a.html").err
    assert CRASH in Path("a.html").read_text(encoding="utf-8")
    console = Console(Basic.load("GAME.BAS"))
    console.replay("play.txt")
    console.type("PRINT 1\n")
    assert (console.state, console.error) == ("error", CRASH)


def test_run_ends_a_replays_crash_and_a_slip_at_the_prompt_is_none(cli):
    record_a_crash(cli, "--type", "25\n5\n")
    console = Console(Basic.load("GAME.BAS"))
    console.replay("play.txt")
    console.type("RUN\n")
    assert (console.state, console.error) == ("waiting", None)
    console.press("ALT+4")
    console.type("ANN\n")
    assert console.error == "* INCORRECT STATEMENT"
    console.type("PRINT 1\n")
    assert console.error is None


def test_a_crash_before_the_first_line_lasts_too(cli):
    Path("GAME.BAS").write_text("10 FOR I=1 TO 2")
    cli("basic", "GAME.BAS", "--record", "play.txt", "--type", "5\n", "--json")
    assert "FOR" in cli("basic", "GAME.BAS", "--replay", "play.txt", "--json").json["error"]


def test_a_changed_program_is_told_of_but_other_line_ends_are_no_change(cli):
    cli("basic", "GAME.BAS", "--record", "play.txt", "--json")
    Path("GAME.BAS").write_text(witness.GAME, newline="\r\n")
    assert cli("basic", "GAME.BAS", "--replay", "play.txt", "--json").err == ""
    Path("GAME.BAS").write_text(witness.GAME + "80 END")
    outcome = cli("basic", "GAME.BAS", "--replay", "play.txt", "--json")
    assert outcome.status == 0
    assert "GAME has changed" in outcome.err
    with pytest.warns(UserWarning, match="GAME has changed"):
        Console(Basic.load("GAME.BAS")).replay("play.txt")
    assert "name that file too" in cli("basic", "--replay", "play.txt", "--json").err


def test_a_change_to_a_program_that_old_reads_is_told_of(cli, data):
    options = ["basic", "--data-dir", data, "--json"]
    cli(*options, "--type", "10 REM A\nSAVE ONE\n")
    cli(*options, "--type", "OLD ONE\n", "--record", "play.txt")
    assert cli(*options, "--replay", "play.txt").err == ""
    (data / "programs/ONE.BAS").write_text("10 REM B")
    assert "ONE has changed" in cli(*options, "--replay", "play.txt", "--report", "a.html").err
    assert "ONE has changed" in Path("a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", " \t\r\n\r\n").encode("utf-8-sig"),
        lambda text: f"# my best game\n{text.strip()}".encode("utf-16"),
    ],
    ids=["as released", "spaces and CRLF", "UTF-16 with a remark"],
)
def test_a_released_recording_plays_however_it_was_saved(cli, spoil):
    Path("GAME.BAS").write_text(
        "10 INPUT A$\n20 CALL JOYST(2,X,Y)\n30 IF X=0 THEN 20\n40 PRINT A$;X"
    )
    Path("play.txt").write_bytes(spoil(SAMPLE.read_text()))
    outcome = cli("basic", "GAME.BAS", "--replay", "play.txt", "--json")
    assert (outcome.json["screen"][19].strip(), outcome.err) == ("Ann B-4", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10 PRINT", "is not a recording"),
        (HEAD.replace("1", "2"), "needs a newer ti99roll"),
        (HEAD + "seed 1", "cut short"),
        (HEAD + "speed 0\n9 end\n", "line 2: '0' is not from"),
        (HEAD + "colour red\n9 end\n", "line 2: 'colour'"),
        (HEAD + "1 press BANANA\n9 end\n", "line 2: 'BANANA' is not a key"),
        (HEAD + "1 code 0\n9 end\n", "not an input"),
        (HEAD + "1 push 3 up\n9 end\n", "from 1 to 2"),
        (HEAD + '1 paste "\\u001b"\n9 end\n', "cannot be typed"),
        (HEAD + "1 disk draft " + "[" * 99_999 + "\n9 end\n", "not a list"),
        (HEAD + "5 press A\n4 end\n", "frame 4 stands after frame 5"),
        (HEAD + "4 end\n5 press A\n", "after the end"),
        (HEAD + "99999999999999 end\n", "from 0 to 1,000,000"),
        (HEAD + "1 press A\n99999999999999 end", "from 0 to 1,000,000"),
        (HEAD + " " * 8_000_000, "over 8 MB"),
        (HEAD + "speed 1\n9 end\n", "damaged: it has no seed"),
        (SEEDED + "0 pause\n" * 40_000 + "0 end\n", "line 33336: with its pauses"),
        (SEEDED + "0 pause\n999999 end\n", "with its pauses"),
    ],
    ids=range(18),
)
def test_a_damaged_or_endless_recording_is_refused(cli, text, cause):
    Path("play.txt").write_text(text)
    outcome = cli("basic", "--replay", "play.txt", "--json")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    with pytest.raises(ValueError, match=r"play\.txt"):
        Console(Cartridge()).replay("play.txt")


def test_a_recording_that_lost_its_end_plays_as_far_as_it_goes(cli):
    Path("play.txt").write_text(SEEDED + '5 paste "PRINT 6*7\\n"\n90 press A\n99 pre')
    outcome = cli("basic", "--replay", "play.txt", "--json")
    assert "only as far as frame 90" in outcome.err
    assert " 42" in outcome.json["screen"][21]


def test_a_recording_stops_at_its_limit_and_still_plays(cli, monkeypatch):
    monkeypatch.setattr(input_file, "MOST_FRAMES", 50)
    assert "ends here" in cli("basic", "--keys", "WAIT:99", "--record", "play.txt", "--json").err
    assert Path("play.txt").read_text().endswith("\n50 end\n")
    assert cli("basic", "--replay", "play.txt", "--json").err == ""


def test_a_recordings_pauses_count_towards_its_limit(cli, monkeypatch):
    monkeypatch.setattr(input_file, "MOST_FRAMES", 200)
    assert "ends here" in cli("basic", "--type", "A" * 9, "--record", "play.txt", "--json").err
    outcome = cli("basic", "--replay", "play.txt", "--json")
    assert (outcome.status, outcome.err) == (0, "")


def test_a_recording_cannot_go_to_standard_output(cli):
    outcome = cli("basic", "--record", "-", "--png", "a.png")
    assert (outcome.status, "standard output" in outcome.err) == (2, True)
    assert not Path("-").exists()


def test_recording_destroys_nothing(cli, monkeypatch):
    Path("notes.txt").write_text("mine")
    cli("basic", "--keys", "A B C", "--record", "play.txt", "--json")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    for options in (["GAME.BAS"], ["notes.txt"], ["play.txt", "--replay", "play.txt"], ["-"]):
        assert cli("basic", "GAME.BAS", "--json", "--record", *options).status == 2
    with pytest.raises(ValueError, match="export"):
        play(DiceGames(), record="play.txt")
    monkeypatch.setitem(os.environ, "SDL_VIDEODRIVER", "none")
    assert "cannot open a window" in cli("basic", "--record", "play.txt").err
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
    cli("basic", "--record", "play.txt", "--json")
    assert "press" not in Path("play.txt").read_text()


def test_a_replay_needs_a_new_console_and_leaves_no_key_down():
    Path("play.txt").write_text(SEEDED + "0 hold LEFT\n0 joystick 2 up\n3 end\n")
    console = Console(scribbler := Scribbler())
    console.replay("play.txt")
    assert scribbler.hardware.joystick(1) | scribbler.hardware.joystick(2) == set()
    with pytest.raises(ValueError, match="new Console"):
        console.replay("play.txt")
