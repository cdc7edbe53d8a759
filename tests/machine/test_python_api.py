"""The public names, used as another program would."""

import doctest
import inspect
import json
import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image

import ti99roll
from ti99roll import PALETTE, Cartridge, Console, DiceGames, Television, Vdp, load_screen, play
from ti99roll.machine.chips import colours
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.desktop.app import App
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import settle


class Log(Cartridge):
    def start(self, hardware):
        self.hardware, self.events = hardware, []

    def press(self, code):
        self.events.append(code)

    def stop(self):
        self.events.append("stop")


@pytest.fixture
def closing_window(monkeypatch):
    """The window gets Ctrl+P and X, and is then closed."""
    keys = [(pygame.K_p, pygame.KMOD_LCTRL), (pygame.K_x, 0)]
    events = [pygame.event.Event(pygame.KEYDOWN, key=key, mod=mod) for key, mod in keys]
    end_of_frame = pygame.event.Event(pygame.NOEVENT)
    queue = iter([*events, end_of_frame, pygame.event.Event(pygame.QUIT), end_of_frame])
    monkeypatch.setattr(pygame.event, "poll", lambda: next(queue))


@pytest.mark.parametrize("name", ti99roll.__all__)
def test_each_name_has_an_example_that_runs(name, tmp_path, monkeypatch, closing_window):
    monkeypatch.chdir(tmp_path)
    documented = colours if name == "PALETTE" else getattr(ti99roll, name)
    tests = doctest.DocTestFinder().find(documented, globs=vars(inspect.getmodule(documented)))
    outcomes = [doctest.DocTestRunner().run(test) for test in tests]
    assert sum(outcome.attempted for outcome in outcomes) >= 2
    assert sum(outcome.failed for outcome in outcomes) == 0


def test_the_title_loads_neither_basic_nor_the_events():
    program = (
        "import sys; from ti99roll import Console, DiceGames; Console(DiceGames()).text();"
        " sys.exit(bool({'ti99roll.basic', 'ti99roll.dice.session.events'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_only_playing_imports_pygame():
    program = (
        "import sys; from ti99roll import *; Console(DiceGames()).press('SPACE 1 1 ENTER');"
        " sys.exit('pygame' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_play_gives_any_cartridge_the_keys_and_the_television(closing_window):
    log, television = Log(), Television()
    play(log, television)
    assert (log.events, television.standard) == ([ord("x"), "stop"], "pal")


def test_the_tube_is_on_only_in_a_window_that_is_given_no_television(monkeypatch):
    tubes = []
    monkeypatch.setattr(App, "__init__", lambda app, machine: tubes.append(machine.tuning.tube))
    monkeypatch.setattr(App, "run", lambda app: None)
    play(Log())
    play(Log(), Television())
    assert tubes == [True, False]
    assert not Console(Log())._machine.tuning.tube


def test_a_cartridge_is_handed_only_the_public_hardware():
    Console(log := Log())
    public = ["font", "held_keys", "joystick", "random", "say", "sound", "vdp"]
    assert sorted(vars(log.hardware)) == public


def test_the_console_gives_what_run_gives(cli, tmp_path):
    outputs = ("--frame", tmp_path / "frame.png", "--png", tmp_path / "picture.png", "--json")
    options = ("--game", "triple", "--players", "ANN,cpu:novice", "--seed", 4, "--dice", "65512")
    keys = "ENTER F2 ENTER ENTER ENTER CTRL+P ENTER"
    state = cli("run", *options, "--overscan", "on", "--tube", "--keys", keys, *outputs).json
    television = Television(overscan="on", tube=True)
    console = Console(DiceGames("triple", ["ANN", "cpu:novice"], 4, "65512"), television)
    console.press(keys)
    assert console.text() == state["screen"]
    with Image.open(outputs[1]) as frame, Image.open(outputs[3]) as picture:
        assert np.array_equal(frame, console.frame())
        assert np.array_equal(frame, television.frame(console.vdp))
        assert np.array_equal(picture, television.picture(console.vdp, (960, 720)))
        assert frame.getpalette() == [level for colour in PALETTE for level in colour]


def test_dice_games_store_only_in_a_data_folder(cli, data, usual_folder):
    Console(DiceGames(game="roll-five")).press("2 CTRL+P")
    assert not usual_folder.exists()
    Console(DiceGames(game="roll-five", players=2, data_dir=data)).press("4")
    assert cli("run", "--resume", "--data-dir", data, "--json").json["held"] == [4]


def test_looking_changes_nothing():
    watched, unwatched = (Console(DiceGames("roll-five", "cpu:novice,ANN", 1)) for _ in range(2))
    for _ in range(150):
        watched.step()
        watched.frame().fill(0)
    unwatched.step(150)
    assert np.array_equal(watched.frame(), unwatched.frame())


def test_the_chips_flags_rise_with_frames_and_not_with_looks():
    console = Console(Cartridge())
    console.vdp.write_register(1, 0x40)
    console.vdp.write_vram(0, b"\xff")  # every sprite has these dots, and all lie together
    console.frame()
    Television().frame(console.vdp)
    assert console.vdp.read_status() == 0
    console.step()
    assert [console.vdp.read_status() & 0xE0 for _ in range(2)] == [0xE0, 0]


def test_the_border_is_register_7():
    console = Console(Cartridge(), Television("pal"))
    console.vdp.write_register(7, 0xFD)
    assert np.array_equal(console.frame(), np.full((294, 284), 13))


def test_the_televisions_keys_never_reach_a_cartridge_and_ctrl_q_ends_it():
    log = Log()
    console = Console(log)
    console.press("CTRL+P CTRL+O CTRL+T CTRL+M a SHIFT+A UP CTRL+Q B")
    assert log.events == [ord("a"), ord("A"), 11, "stop"]
    assert console.frame().shape == (253, 246)


def test_by_default_the_joystick_is_the_arrows_and_enter():
    log = Log()
    machine = Machine(log, Knobs())
    for switch in Stick:
        machine.push_stick(switch)
    assert log.events == [8, 9, 11, 10, 13]


@pytest.mark.parametrize(("mode", "width"), [(0x40, 32), (0x50, 40)])
def test_text_is_read_in_the_consoles_font_and_in_the_cartridges_own(mode, width):
    class Lettered(Log):
        characters = {b"\1" * 8: "!"}  # noqa: RUF012

    cartridge = Lettered()
    console = Console(cartridge)
    console.vdp.write_register(1, mode)
    console.vdp.write_register(4, 1)
    console.vdp.write_vram(0x808, cartridge.hardware.font["A"] + b"\1" * 8 + b"\2" * 8)
    console.vdp.write_vram(width, b"\1\2\3")
    assert console.text()[:2] == [" " * width, "A!#".ljust(width)]


def test_a_click_lands_on_the_cell_under_it_even_at_its_edges():
    class Clicks(Log):
        def click(self, column, row):
            self.events.append((column, row))

    clicks = Clicks()
    machine = Machine(clicks, Knobs(Television("pal", 12)))
    area, visible = machine.tuning.fit(*machine.pixels), machine.tuning.visible
    for x, y in ((16, 8), (23, 15), (24, 16), (255, 191), (100, -1)):
        across = (x + 0.5 - visible.left) * area.width / visible.width
        down = (y + 0.5 - visible.top) * area.height / visible.height
        machine.click(int(area.left + across), int(area.top + down))
    assert clicks.events == [(2, 1), (2, 1), (3, 2), (31, 23)]


def plug_in_twice():
    cartridge = Cartridge()
    return Console(cartridge), Console(cartridge)


def play_sound(steps):
    cartridge = Log()
    Console(cartridge)
    cartridge.hardware.sound.play(steps)


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: Television(standard="secam"), "standard"),
        (lambda: Television(overscan=17), "overscan"),
        (lambda: Television(overscan=1.5), "overscan"),
        (lambda: Television(tube="maybe"), "tube"),
        (lambda: Television(signal="hdmi"), "signal"),
        (lambda: Television(glass=None), "glass"),
        (lambda: setattr(Television(), "overscan", -1), "overscan"),
        (lambda: Television().frame("vdp"), "vdp"),
        (lambda: Television().picture(Vdp(), (0, 10)), "size"),
        (lambda: Television().picture(Vdp(), 960), "size"),
        (lambda: Console(DiceGames), "cartridge"),
        (lambda: Console(Cartridge(), "pal"), "television"),
        (lambda: Console(Cartridge()).press("F13"), "keys: 'F13'"),
        (lambda: Console(Cartridge()).press(5), "keys"),
        (lambda: Console(Cartridge()).step(-1), "frames"),
        (lambda: Console(Cartridge()).step(0.5), "frames"),
        (plug_in_twice, "cartridge: it is in another"),
        (lambda: play(None), "cartridge"),
        (lambda: DiceGames(game="chess"), "game: 'chess'"),
        (lambda: DiceGames(players=5), "players"),
        (lambda: DiceGames(players=[1]), "players"),
        (lambda: DiceGames(players="cpu:god"), "players"),
        (lambda: DiceGames(seed=-1), "seed"),
        (lambda: DiceGames(seed=True), "seed"),
        (lambda: DiceGames(dice="7"), "dice"),
        (lambda: DiceGames(dice=65512), "dice"),
        (lambda: DiceGames(game="poker", dice="12"), "dice"),
        (lambda: DiceGames(data_dir=__file__), "data_dir"),
        (lambda: load_screen(None), "path"),
        (lambda: load_screen("A_P", backdrop=16), "backdrop"),
        (lambda: play_sound([(5, 1)]), "steps"),
        (lambda: play_sound([(b"", -1)]), "steps"),
    ],
)
def test_a_bad_argument_is_named(call, name):
    with pytest.raises((ValueError, TypeError), match=f"^{name}"):
        call()


def test_ctrl_q_ends_a_run_as_its_last_key_would(cli):
    outcome = cli("run", "--game", "roll-five", "--keys", "1 CTRL+Q 2", "--json")
    assert json.loads(outcome.out)["held"] == [1]


class Crash(Cartridge):
    """Two sprites that meet, written only when the screen is drawn."""

    def start(self, hardware):
        self.vdp, self.x, self.hits = hardware.vdp, 0, 0
        self.vdp.write_register(1, 0xE0)
        self.vdp.write_register(5, 0x06)
        self.vdp.write_register(6, 0x01)
        self.vdp.write_vram(0x800, b"\xff" * 8)

    def step(self):
        self.hits += bool(self.vdp.read_status() & 0x20)
        self.x += 1

    def draw(self, vdp):
        vdp.write_vram(0x300, bytes([50, self.x, 0, 15, 50, 40, 0, 6, 0xD0]))


@pytest.mark.parametrize("look", [Console.frame, id])
def test_sprites_collide_whether_or_not_anybody_looks(look):
    console = Console(crash := Crash())
    for _ in range(80):
        console.step()
        look(console)
    assert crash.hits == 15


def test_a_cartridge_may_assign_to_its_properties():
    class Patient(Cartridge):
        def press(self, code):
            self.title, self.busy, self.frames = "MY GAME", True, 0

        def step(self):
            self.frames = getattr(self, "frames", 0) + 1
            self.busy = self.frames < 9

    machine = Machine(cartridge := Patient(), Knobs())
    assert machine.title == "Patient"
    machine.press_code(32)
    settle(machine)
    assert (machine.title, cartridge.frames) == ("MY GAME", 9)


def test_a_television_that_is_used_again_gives_the_pictures_of_a_new_one():
    console, used, pictures = Console(DiceGames("roll-five", seed=1)), Television(tube=True), []
    for keys, glass, size in [
        ("", "curved", (400, 300)),
        ("1 X", "curved", (400, 300)),
        ("", "flat", (400, 300)),
        ("", "flat", (480, 360)),
    ]:
        console.press(keys)
        used.glass, new = glass, Television(tube=True, glass=glass)
        pictures.append([tv.picture(console.vdp, size) for tv in (used, new)])
    assert [one.tobytes() == other.tobytes() for one, other in pictures] == [True] * 4
