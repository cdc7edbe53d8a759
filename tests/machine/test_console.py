"""`Console` does all that a person can."""

import numpy as np
import pytest

from ti99roll import Basic, Cartridge, Console, DiceGames, Television, Vdp


class Listener(Cartridge):
    takes_text = True

    def __init__(self):
        self.heard = []
        self.press = self.type_character = self.push = self.heard.append

    def click(self, column, row):
        self.heard.append((column, row))


def test_it_types_pushes_and_clicks():
    console = Console(listener := Listener())
    console.type("aB ?é\r\n")
    console.push("fire")
    console.click(31, 23)
    assert listener.heard == [97, 66, 32, 63, "é", 13, "fire", (31, 23)]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda console: console.type("A\tB"), "cannot be typed"),
        (lambda console: console.hold("A NOSUCH"), "NOSUCH"),
        (lambda console: console.push("sideways"), "switch"),
        (lambda console: console.click(32, 0), "column"),
        (lambda console: console.click(0, -1), "row"),
    ],
)
def test_what_a_person_cannot_do_is_refused_whole(action, cause):
    console = Console(listener := Listener())
    with pytest.raises(ValueError, match=cause):
        action(console)
    assert listener.heard == []


def test_keys_are_down_together_until_each_is_released():
    seen = []

    def program(call):
        while True:
            seen[:] = call.key(1)[0], call.key(2)[0]

    console = Console(Basic(program))
    for action, keys, expected in [
        (console.hold, "S K", [2, 3]),
        (console.release, "K", [2, -1]),
        (console.release, None, [-1, -1]),
    ]:
        action(keys)
        console.step(30)
        assert seen == expected


def test_a_held_arrow_repeats_as_in_the_window():
    console = Console(listener := Listener())
    console.hold("LEFT")
    console.step(30)
    console.release()
    console.step(30)
    assert listener.heard == [8, 8, 8]


def test_two_clicks_on_a_die_keep_it_and_let_it_go(start):
    die = start("--game roll-five").die_cell(1)
    console = Console(DiceGames(game="roll-five", dice="65512"))
    console.press("1")
    kept = console.text()
    console.press("0")
    free = console.text()
    for expected in (kept, free):
        console.click(*die)
        assert console.text()[0] == expected[0]


@pytest.mark.parametrize(("standard", "rate"), [("ntsc", 59.92), ("pal", 50.16)])
def test_samples_are_those_of_the_frames_that_passed(standard, rate):
    def beep(call):
        call.key(0)
        call.sound(1000, 440, 0)

    whole, pieces = (Console(Basic(beep), Television(standard)) for _ in range(2))
    whole.samples(), pieces.samples()
    whole.step(120)
    heard = whole.samples()
    assert (heard.dtype, len(heard)) == (np.int16, pytest.approx(120 / rate * 44_100, rel=1e-3))
    assert np.abs(np.fft.rfft(heard, 44_100)).argmax() == 440
    assert not heard[-4000:].any()
    assert len(whole.samples()) == 0
    joined = [(pieces.step(), pieces.samples())[1] for _ in range(120)]
    assert np.array_equal(np.concatenate(joined), heard)


class Collider(Cartridge):
    """It reads the status flags, which a look at the screen must not disturb."""

    def start(self, hardware):
        self.vdp, self.frames, self.statuses = hardware.vdp, 0, []
        for register, value in enumerate(bytes.fromhex("00 C0 00 0E 01 06 00 04")):
            self.vdp.write_register(register, value)
        self.vdp.write_vram(0x400, b"\xff" * 8)

    def step(self):
        self.frames += 1
        if self.frames % 7 == 0:
            self.statuses.append(self.vdp.read_status())

    def draw(self, vdp):
        vdp.write_vram(0x300, bytes([50, 50, 128, 2, 50, 20 * self.frames % 256, 128, 3, 0xD0]))


def test_what_happens_never_depends_on_who_looks():
    watched, unwatched = Collider(), Collider()
    console = Console(watched)
    for _ in range(40):
        console.step()
        console.frame(), console.text(), console.lost_dots(), console.vdp.registers
    Console(unwatched).step(40)
    assert watched.statuses == unwatched.statuses
    assert {status & 0x20 for status in watched.statuses} == {0, 0x20}


def test_lost_dots_are_counted_on_the_consoles_own_television():
    def pointer(call):
        call.clear()
        call.char(128, "FF" * 8)
        call.hchar(5, 1, 128)

    british = Television("pal", overscan=12)
    console = Console(Basic(pointer), british)
    console.step(30)
    assert (console.lost_dots(), british.lost_dots(console.vdp)) == (64, 64)
    assert (Television().lost_dots(console.vdp), british.lost_dots(Vdp())) == (0, 0)
    assert (british.visible, Television().visible) == ((10, 0, 256, 192), (0, 0, 256, 192))


def test_state_and_error():
    console = Console(Basic.parse("10 INPUT A\n20 CALL SCREEN(A)"))
    assert (console.state, console.error) == ("running", None)
    for typed, state, error in [
        ("", "waiting", None),
        ("99\n", "error", "* BAD VALUE IN 20"),
        ("RUN\n2\n", "ended", None),
    ]:
        console.type(typed)
        assert (console.state, console.error) == (state, error)
    other = Console(cartridge := Cartridge())
    assert (other.state, other.error) == ("waiting", None)
    cartridge.busy = True
    assert other.state == "running"


def test_keys_hold_release_and_wait_as_a_console_does(cli, tmp_path):
    listing = "10 CALL JOYST(1,X,Y)\n20 PRINT X;\n30 GOTO 10"
    (game := tmp_path / "GAME.BAS").write_text(listing)
    console = Console(Basic.parse(listing))
    console.hold("LEFT")
    console.step(90)
    console.release("LEFT")
    console.step(40)
    keys = "HOLD:LEFT wait:90 RELEASE:left WAIT:40"
    assert cli("basic", game, "--keys", keys, "--json").json["screen"] == console.text()
    assert {"-4", "0"} == set("".join(console.text()).split())


def test_a_key_that_run_holds_repeats(cli):
    def pointer(keys):
        return cli("run", "--game", "yahtzee", "--seed", 1, "--keys", keys, "--json").json[
            "pointer"
        ]

    assert pointer("SPACE HOLD:DOWN WAIT:30 RELEASE:DOWN WAIT:30") == pointer(
        "SPACE DOWN DOWN DOWN"
    )


@pytest.mark.parametrize("word", ["HOLD:", "RELEASE:BANANA", "WAIT:-1", "WAIT:99999999999"])
def test_a_wrong_step_is_named(cli, word):
    outcome = cli("run", "--keys", word)
    assert outcome.status == 2
    assert word in outcome.err


class Plugged(Cartridge):
    def start(self, hardware):
        self.hardware = hardware


def test_a_cartridge_reads_held_keys_and_both_joysticks():
    console = Console(cartridge := Plugged())
    hardware = cartridge.hardware
    console.hold("left SHIFT+q I CTRL+T")
    assert hardware.held_keys() == {"LEFT", "Q", "I"}
    assert (hardware.joystick(1), hardware.joystick(2)) == ({"left", "fire"}, {"up"})
    console.release()
    assert hardware.held_keys() == hardware.joystick(1) == set()
    with pytest.raises(ValueError, match="number"):
        hardware.joystick(3)


def test_a_cartridge_speaks_the_words_that_there_are():
    console = Console(cartridge := Plugged())
    cartridge.hardware.say("Player one scores 120")
    console.step(60)
    assert console.samples().any()
    with pytest.raises(ValueError, match="banana"):
        cartridge.hardware.say("one banana")


def test_news_comes_with_both_of_the_arguments_that_the_manual_names():
    news = []

    class Newsreader(Cartridge):
        def announce(self, words, must_be_read):
            news.append((words, must_be_read))

    Console(Newsreader()).press("CTRL+O F12")
    assert news[:2] == [("overscan 12%", False), ("", False)]
