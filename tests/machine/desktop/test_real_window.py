"""Real X windows under a window manager, worked by xdotool."""

import functools
import json
import queue
import random
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import numpy as np
import pytest
from PIL import ImageGrab

import recorder
import witness
from driver import Driver
from ti99roll import Basic
from ti99roll.dice.storage.game_file import dump_match
from ti99roll.machine.television.images import ImagePainter
from xvfb import virtual_display, window_manager

PROGRAMS = ("Xvfb", "openbox", "setxkbmap", "wmctrl", "xclip", "xdotool", "xprop", "xwininfo")
pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, PROGRAMS)), reason=f"needs {', '.join(PROGRAMS)}"
)

EXAMPLE = ["--game", "roll-five", "--seed", "1", "--dice", "65512 145 56"]
WHOLE_SCREEN = (0, 0, 1280, 960)
PATIENCE = 30  # seconds
# X numbers keys by their place, which is the same on every layout.
SHIFT, ALT, ALT_GR = 50, 64, 108


def wait_until(condition, failure="it never happened"):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, failure
        time.sleep(0.02)
    return outcome


class Screen:
    def __init__(self, environment):
        self.environment = environment

    def run(self, command):
        done = subprocess.run(
            command.split(), env=self.environment, capture_output=True, text=True, timeout=PATIENCE
        )
        return done.stdout.strip()

    def set_layout(self, layout):
        self.run("xdotool key shift")  # or xdotool's first key would bring its own layout
        self.run(f"setxkbmap {layout}")


class Window:
    def __init__(self, screen, process):
        self.screen, self.process = screen, process
        wait_until(lambda: screen.run("xdotool getactivewindow getwindowpid") == str(process.pid))
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=lambda: [*map(self._lines.put, process.stdout)])
        self._reader.start()

    def notes(self, count):
        return [json.loads(self._lines.get(timeout=PATIENCE)) for _ in range(count)]

    def lines(self):
        """Return all that the program has printed, once it has ended."""
        self._reader.join(PATIENCE)
        return [line.decode().strip() for line in self._lines.queue]

    def press(self, keys):
        self.screen.run(f"xdotool key {keys}")

    @property
    def id(self):
        """It may change, for SDL makes its window anew if it finds OpenGL."""
        own = rf"(?m)^(\w+) +\S+ +{self.process.pid} "
        return wait_until(lambda: re.search(own, self.screen.run("wmctrl -lp")))[1]

    @property
    def area(self):
        facts = wait_until(lambda: self.screen.run(f"xwininfo -id {self.id}"))
        return tuple(map(int, re.findall(r"(?:Absolute.*|Width|Height): +(-?\d+)", facts)))

    @property
    def state(self):
        return self.screen.run(f"xprop -id {self.id} _NET_WM_STATE")

    def wait_for_area(self, area):
        wait_until(lambda: self.area == area, f"the window never reached {area}")

    def wait_until_handled(self):
        self.press("space")
        assert self.notes(1) == [" "]

    def close(self):
        """Returns the size that would be saved."""
        self.press("ctrl+q")
        return self.notes(1)[0]


@pytest.fixture(scope="module")
def screen():
    with virtual_display("1280x960") as environment, window_manager(environment):
        yield Screen(environment | {"LC_ALL": "C.UTF-8", "XMODIFIERS": ""})


@pytest.fixture
def launch(screen):
    with ExitStack() as stack:

        def start(*arguments, layout="us"):
            screen.set_layout(layout)
            command = [sys.executable, *map(str, arguments)]
            process = subprocess.Popen(command, env=screen.environment, stdout=subprocess.PIPE)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return Window(screen, process)

        yield start


@pytest.fixture
def open_recorder(launch):
    def start(size=(640, 480), layout="us"):
        window = launch(recorder.__file__, *size, layout=layout)
        assert window.notes(1) == ["ready"]
        return window

    return start


DOZING = """
import pygame
from ti99roll.machine.desktop.pacing import wait_for_event
pygame.display.set_mode((320, 240))
wakings = 0
while not (keys := [event.unicode for event in pygame.event.get() if event.type == pygame.KEYDOWN]):
    wait_for_event(600)
    wakings += 1
print(f'["{keys[0]}", {wakings}]', flush=True)
"""


def test_a_doze_lasts_until_a_real_key_ends_it(launch):
    window = launch("-c", DOZING)
    window.press("a")
    [(key, wakings)] = window.notes(1)
    assert key == "a"
    assert wakings < 30  # opening the window brings a few events


def test_a_turn_is_shown_and_survives_a_kill(screen, launch, start, data):
    screen.run("xdotool mousemove 0 0")  # what lies under the mouse would light up
    window = launch("-m", "ti99roll", *EXAMPLE, "--data-dir", data)
    painter = functools.cache(ImagePainter)

    def shows(twin):
        left, top, width, height = window.area
        edges = (left, top, left + width, top + height)
        shown = np.asarray(ImageGrab.grab(edges, xdisplay=screen.environment["DISPLAY"]))
        tuning = twin.machine.tuning
        expected = painter(tuning, (width, height)).picture(twin.machine.frame())
        return np.array_equal(shown[tuning.fit(width, height).slices], expected)

    with Driver("--tube", *EXAMPLE, is_live=True) as twin:
        for keys in ("", "2 3 space", "5 space", "x Up E e e Return ctrl+p", "4"):
            window.press(keys)
            twin.press(keys.replace("Return", "ENTER"))
            twin.frames(200)
            wait_until(lambda: shows(twin), f"the window never showed:\n{twin.text}")
    window.process.kill()
    window.process.wait()
    state = start("--resume").state
    assert (state["players"][0]["cards"][0]["boxes"], state["held"]) == ({"fives": 20}, [4])


@pytest.mark.parametrize(
    ("layout", "question_mark", "equals_sign", "typing", "text"),
    [
        ("fr", f"{SHIFT}+58", "21", f"15 11 13 34 26 {SHIFT}+10", "-é'ê1"),
        ("de", f"{SHIFT}+20", f"{SHIFT}+19", "21 26 47 20", "éöß"),
        ("pl", f"{SHIFT}+61", "21", f"{ALT_GR}+39 {SHIFT}+{ALT_GR}+46 {SHIFT}+16", "śŁ&"),
        ("ru", f"{SHIFT}+16", "21", f"38 {SHIFT}+47", "фЖ"),
    ],
    ids=["French", "German", "Polish", "Russian"],
)
def test_a_layout_plays_by_place_and_types_by_its_own_signs(
    open_recorder, layout, question_mark, equals_sign, typing, text
):
    window = open_recorder(layout=layout)
    window.press(f"10 {question_mark} {ALT}+{equals_sign} F2")
    assert window.notes(4) == ["1", "AID", "QUIT", "INS"]
    window.press(f"{typing} Return")
    assert window.notes(len(text) + 1) == [*text, "ENTER"]


KEY_WATCHER = """
import json
from ti99roll import Basic, Television, play
from ti99roll.machine.chips.font import screen_text

class Watcher(Basic):
    shown = None

    def start(self, hardware):
        super().start(hardware)
        self.vdp = hardware.vdp

    def step(self):
        super().step()
        self.draw(self.vdp)
        line = screen_text(self.vdp, {})[22].strip()
        if line and line != self.shown:
            self.shown = line
            print(json.dumps(line), flush=True)

listing = '''
10 CALL KEY(5,K,S)
20 IF (K=OLDK)*(S=OLDS) THEN 10
30 PRINT STR$(K)&"/"&STR$(S)
40 OLDK=K
50 OLDS=S
60 GOTO 10
'''
play(Watcher.parse(listing), Television())
"""


@pytest.mark.parametrize(
    ("layout", "strokes"),
    [
        ("us", {'"': f"{SHIFT}+48", "_": f"{SHIFT}+20", "{": f"{SHIFT}+34", "~": f"{SHIFT}+49"}),
        ("us", {"*": "63", "-": "82", "+": "86", "/": "106", "!": f"{SHIFT}+10", "1": "10"}),
        ("de", {"*": f"{SHIFT}+35", ":": f"{SHIFT}+60", "=": f"{SHIFT}+19", "@": f"{ALT_GR}+24"}),
    ],
    ids=["American", "keypad", "German"],
)
def test_call_key_gets_the_sign_that_is_typed_held_and_let_go(screen, launch, layout, strokes):
    window = launch("-c", KEY_WATCHER, layout=layout)
    assert window.notes(1) == ["-1/0"]
    for sign, keys in strokes.items():
        screen.run(f"xdotool keydown {keys}")
        pressed = window.notes(2)
        screen.run(f"xdotool keyup {' '.join(reversed(keys.split('+')))}")
        assert pressed == [f"{ord(sign)}/1", f"{ord(sign)}/-1"]
        assert window.notes(1) == ["-1/0"]


def test_full_screen_is_clicked_in_and_left_exactly_as_it_was_found(screen, open_recorder):
    window = open_recorder()

    def there_and_back():
        window.wait_until_handled()
        area, state = window.area, window.state
        window.press("F11")
        window.wait_for_area(WHOLE_SCREEN)
        window.wait_until_handled()
        screen.run("xdotool mousemove 328 216 click 1")
        assert window.notes(1) == [[7, 3]]
        window.press("F11")
        window.wait_for_area(area)
        wait_until(lambda: window.state == state)

    there_and_back()
    screen.run(f"wmctrl -i -r {window.id} -b add,maximized_vert,maximized_horz")
    wait_until(lambda: window.area[2] == WHOLE_SCREEN[2])
    there_and_back()
    assert window.close() == [640, 480]


def test_an_oversized_window_fits_and_its_full_screen_outlasts_the_focus(open_recorder):
    window = open_recorder(size=(2880, 2000))
    left, top, width, height = window.area
    assert 0 < left < left + width < 1280
    assert 0 < top < top + height < 960
    window.press("F11")
    window.wait_for_area(WHOLE_SCREEN)
    open_recorder().wait_until_handled()
    time.sleep(0.4)  # SDL waits 0.2 s before it believes that the focus is lost
    assert window.area == WHOLE_SCREEN
    assert "HIDDEN" not in window.state


def test_a_days_result_reaches_the_clipboard(screen, launch, start, data, solved):
    game = start("--game roll-five --seed 19831222 --players Zoë").finish().press("S")
    (saved,) = (data / "screenshots").iterdir()
    (export := data / "game.json").write_text(dump_match(game.table.session.match))
    window = launch("-m", "ti99roll", "--load", export, "--data-dir", data)

    def pasted():
        window.press("s")  # it is refused until the rivals have played
        return screen.run("xclip -out -selection clipboard")

    assert wait_until(pasted) == saved.read_text(encoding="utf-8").strip()
    assert list(saved.parent.iterdir()) == [saved]


def test_random_play_that_stalls_and_is_killed_replays_exactly(screen, launch, data, monkeypatch):
    game, recording, chance = data / "GAME.BAS", data / "play.txt", random.Random(1)
    game.write_text(witness.GAME)
    window = launch(witness.__file__, "basic", game, "--record", recording, "--data-dir", data)
    keys = ["Left", "Up", "j", "m", "s", "q", "space", "Return", "shift", "ctrl+p", "ctrl+o"]
    for _ in range(12):
        one, other = chance.sample(keys, 2)
        pause = f"sleep {chance.random() / 5:.2f}"
        screen.run(f"xdotool keydown {one} {pause} key {other} {pause} keyup {one}")
    subprocess.run(["xclip", "-selection", "clipboard"], input=b"Ann\n", env=screen.environment)
    window.press("ctrl+v")
    wait_until(lambda: r'paste "Ann\n"' in recording.read_text())
    window.process.kill()
    shown, replayed = window.lines(), witness.replayed(monkeypatch, Basic.load(game), recording)
    assert replayed[: len(shown)] == shown
    assert len(replayed) - len(shown) in (0, 1)  # the kill may have come within a frame
    assert len(set(shown)) > 20
