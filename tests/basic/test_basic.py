"""TI BASIC's statements, as a program and its tests would use them."""

import gc
import subprocess
import sys
import threading

import numpy as np
import pygame
import pytest
from pygame.event import Event

from desk import Desk, down, stroke, up
from ti99roll import Basic, Console
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.sound import SoundPlayer
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import settle


def run(program, keys="", speed=1):
    console = Console(Basic(program, speed))
    console.press(keys)
    return console


def rows(program):
    return [line[2:30].replace("#", " ").rstrip() for line in run(program, speed=100).text()]


def scanning(*looks):
    """A program that notes each change in what these statements find."""
    found = []

    def program(call):
        while True:
            now = [getattr(call, statement)(unit) for statement, unit in looks]
            if [now] != found[-1:]:
                found.append(now)

    return program, found


def test_a_program_starts_in_graphics_1_on_light_green_with_black_letters():
    console = run(lambda call: call.hchar(1, 1, 65))
    assert (console.vdp.registers[0], console.vdp.registers[1] & 0x18) == (0, 0)
    assert set(console.vdp.render()[:8, :8].ravel()) == {1, 3}
    assert console.frame()[0, 0] == 3
    assert console.vdp.read_vram(0, 2) == bytes([65 + 96, 32 + 96])


def test_characters_and_colours_are_numbered_as_in_basic():
    def program(call):
        call.screen(5)
        call.char(159, "f0C")
        call.char(32, "0000000000000001 and the rest is dropped")
        call.color(16, 16, 7)
        call.hchar(24.4, 31.5, 159 + 256)

    picture = run(program).vdp.render()
    assert picture[184:187, 248:].tolist() == [[15] * 4 + [6] * 4, [15] * 2 + [6] * 6, [6] * 8]
    assert (picture[0, 0], picture[7, 7]) == (4, 1)


def test_repetitions_wrap_and_gchar_reads_them_back():
    found = []

    def program(call):
        call.hchar(24, 31, 72, 4)
        call.vchar(23, 5, 86, 3)
        call.hchar(9, 9, 88, 0)
        found.extend(call.gchar(*place) for place in [(1, 2), (1, 3), (1, 6), (9, 9)])

    text = run(program).text()
    assert (text[0][:6], text[22][4], text[23][4:].replace(" ", "")) == ("HH   V", "V", "VHH")
    assert found == [72, 32, 86, 32]


def test_print_follows_basics_rules():
    def program(call):
        call.print("GONE")
        call.clear()
        call.print("A", 12, -3, 0.5, 1 / 3)
        call.print("LEFT", end=",")
        call.print("RIGHT", end=";")
        call.print("!\n\nB", call.tab(5), "C", call.tab(2), "D")
        call.print("X" * 20, "NOT SPLIT!")
        call.print("Y" * 28)
        call.print("Z" * 30)

    assert rows(program)[12:] == [
        *["", "A 12 -3  .5  .3333333333", "LEFT          RIGHT!", "", "B   C", " D"],
        *["X" * 20, "NOT SPLIT!", "Y" * 28, "Z" * 28, "ZZ", ""],
    ]


@pytest.mark.parametrize(
    ("statement", "values", "words"),
    [
        ("screen", (17,), "SCREEN: the colour must be from 1 to 16, not 17"),
        ("color", (0, 2, 2), "COLOR: the set"),
        ("color", (1, 2, float("nan")), "the background"),
        ("char", (160, "FF"), "the code"),
        ("char", (32, "FG"), "'FG'"),
        ("char", (32, 255), "the pattern"),
        ("hchar", (25, 1, 32), "HCHAR: the row"),
        ("hchar", (1, 1, "A"), "the code"),
        ("vchar", (1, 0, 32), "VCHAR: the column"),
        ("vchar", (1, 1, 32, 10**400), "the repetitions"),
        ("gchar", (1, 33), "GCHAR: the column"),
        ("key", (6,), "KEY: the unit"),
        ("joyst", (0,), "JOYST: the unit"),
        ("sound", (0, 440, 0), "the duration"),
        ("sound", (100, 109, 0), "the frequency"),
        ("sound", (100, 440, 31), "the volume"),
        ("sound", (100, 440), "pairs"),
        ("sound", (100, -1, 0, -2, 0), "three tones and a noise"),
        ("print", (None,), "an item"),
        ("print", ("€",), "'€'"),
        ("print", ("A" * 256,), "255"),
        ("wait", (-2,), "the seconds"),
    ],
)
def test_a_bad_value_is_named(statement, values, words):
    with pytest.raises(ValueError, match=f"^BAD VALUE in .*{words}"):
        run(lambda call: getattr(call, statement)(*values))


def test_what_is_no_program_is_refused():
    def generator(call):
        yield

    for arguments, kind in (((5,), TypeError), ((generator,), TypeError), ((id, 0), ValueError)):
        with pytest.raises(kind, match=r"program|speed"):
            Basic(*arguments)


@pytest.mark.parametrize(("speed", "cells"), [(1, 10), (0.5, 5), (2.5, 25), (30, 300)])
def test_cells_appear_at_the_consoles_pace(speed, cells):
    def program(call):
        for cell in range(768):
            call.hchar(1 + cell // 32, 1 + cell % 32, 42)

    console = Console(Basic(program, speed))
    console.step(30)
    assert "".join(console.text()).count("*") == pytest.approx(cells, abs=1)


def test_sounds_wait_for_the_last_or_cut_it_off(monkeypatch):
    played, frames = [], 0
    monkeypatch.setattr(SoundPlayer, "play", lambda _, steps: played.append((frames, *steps[0])))

    def program(call):
        call.sound(1000, 440, 0, -5, 30, 110, 9)
        call.sound(500, 262, 2)
        call.sound(-100, -1, 0)
        call.wait(2)
        call.sound(100, 44733, 0)

    console = Console(Basic(program))
    for frames in range(200):  # noqa: B007 - it is read as each sound begins
        console.step()
    assert [(start, data[4:].hex(" "), length) for start, data, length in played] == [
        (0, "8e 0f 90 e4 ff a9 3f b4", 60),
        (60, "8b 1a 91", 30),
        (63, "e0 f0", 6),
        (186, "83 00 90", 6),
    ]


@pytest.mark.parametrize(
    ("unit", "keys", "codes"),
    [
        (0, "E SHIFT+E E UP CTRL+A ENTER", [101, 69, 101, 11, 129, 13]),
        (3, "E UP CTRL+A ALT+W SPACE", [69, 11, 32]),
        (4, "E UP CTRL+A CTRL+1 ALT+W", [101, 139, 1, 177, 126]),
        (1, "X SHIFT+E Q 1 G M", [0, 5, 18, 19, 17]),
        (2, "M I Y 6 / . X", [0, 5, 18, 19, 16, 13]),
    ],
)
def test_each_tap_is_a_new_key_once(unit, keys, codes):
    program, found = scanning(("key", unit))
    run(program, keys)
    assert [key for (key,) in found if key != (-1, 0)] == [(code, 1) for code in codes]


def test_unit_0_keeps_the_last_mode():
    def program(call):
        call.key(3)
        while (key := call.key(0))[1] == 0:
            pass
        call.print(key[0])

    console = Console(Basic(program))
    console.step(9)
    console.press("E")
    assert console.text()[22].strip() == "69"


def test_press_waits_past_a_look_for_a_keys_release():
    def program(call):
        for awaited in (1, 0):
            while call.key(0)[1] != awaited:
                pass
        call.wait(1)
        call.print("LET GO")
        while True:
            call.key(0)

    assert run(program, "A").text()[22].strip() == "LET GO"


def test_a_program_that_loops_with_no_statement_gets_a_message(monkeypatch):
    monkeypatch.setattr("ti99roll.basic.function._PATIENCE", 0.05)
    forever = threading.Event()
    with pytest.raises(RuntimeError, match="let it return"):
        run(lambda call: forever.wait(30))
    forever.set()


def test_every_statement_of_a_loop_sees_a_tap():
    program, found = scanning(("joyst", 1), ("joyst", 2), ("key", 1))
    machine = Machine(Basic(program), Knobs())
    for switch in (Stick.UP, Stick.FIRE):
        settle(machine)
        machine.push_stick(switch)
    settle(machine)
    seen = [{look[number] for look in found} for number in range(3)]
    assert seen == [{(0, 0), (0, 4)}, {(0, 0)}, {(-1, 0), (18, 1)}]
    machine.switch_off()


@pytest.fixture
def window():
    machines = []

    def open_with(program):
        machines.append(Machine(Basic(program), Knobs(window=(320, 240)), is_live=True))
        return Desk(machines[-1], None).send(frames=9)

    yield open_with
    machines[0].switch_off()
    pygame.quit()


def until(desk, condition):
    """In a window the program is not waited for, so a busy computer can make it late."""
    for _ in range(3000):
        if condition():
            return True
        desk.send()
    return False


def test_a_held_key_stays_down_and_keeps_its_code(window):
    program, found = scanning(("key", 0))
    desk = window(program).send(down(pygame.K_e))
    assert until(desk, lambda: found[-1] == [(101, -1)])
    desk.send(down(pygame.K_LSHIFT, pygame.KMOD_LSHIFT), frames=90).send(up(pygame.K_e))
    assert until(desk, lambda: len(found) == 4)
    assert found == [[(-1, 0)], [(101, 1)], [(101, -1)], [(-1, 0)]]


def test_arrows_and_pads_hold_the_joystick_over(window):
    program, found = scanning(("joyst", 1))
    desk = window(program).send(down(pygame.K_UP), down(pygame.K_LEFT), frames=60)
    assert until(desk, lambda: found[-1] == [(-4, 4)])
    assert until(desk.send(Event(pygame.WINDOWFOCUSLOST)), lambda: found[-1] == [(0, 0)])
    desk.send(Event(pygame.JOYHATMOTION, instance_id=0, value=(1, -1)), frames=60)
    assert until(desk, lambda: found[-1] == [(4, -4)])


def test_a_key_hit_long_before_does_not_answer_a_later_question(window):
    found = []
    desk = window(lambda call: (call.wait(2), found.append(call.key(0))))
    assert until(desk.send(*stroke(pygame.K_a)), lambda: found)
    assert found == [(-1, 0)]


def test_a_program_that_thinks_for_long_does_not_freeze_the_window(window):
    thought = threading.Event()
    desk = window(lambda call: (thought.wait(30), call.screen(9)))
    assert desk.send(*stroke(pygame.K_p, pygame.KMOD_LCTRL)).machine.frame().shape == (294, 284)
    thought.set()
    assert until(desk, lambda: np.all(desk.machine.frame() == 8))


def test_dropping_the_console_ends_its_program():
    has_ended = threading.Event()

    def program(call):
        try:
            while True:
                call.key(0)
        finally:
            has_ended.set()

    run(program)
    gc.collect()
    assert has_ended.wait(10)


def test_a_program_that_catches_everything_stops_when_it_is_switched_off():
    tries, spinning = [], threading.Event()

    def program(call):
        while len(tries) < 10_000:
            try:
                call.key(3)
            except BaseException:
                tries.append(1)
        spinning.set()

    run(program, "CTRL+Q")
    assert not spinning.wait(0.5)


def test_python_ends_cleanly_while_a_program_waits_in_input():
    script = """
from ti99roll import Basic
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
machine = Machine(Basic(lambda call: input()), Knobs(), is_live=True)
for _ in range(30):
    machine.step()
machine.switch_off()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as python:
        assert python.wait(60) == 0


def test_a_sound_that_was_cut_off_is_not_waited_for():
    def program(call):
        call.sound(4000, 440, 0)
        call.sound(-100, 440, 0)
        call.sound(100, 440, 0)
        call.hchar(1, 1, 65)

    console = Console(Basic(program))
    console.step(20)
    assert console.text()[0][0] == "A"


def test_a_function_and_a_listing_draw_the_same_signs():
    listing = Console(Basic.parse("10 CALL HCHAR(1,1,62)\n20 CALL HCHAR(1,2,60)\n30 GOTO 30"))
    listing.step(60)
    function = run(lambda call: (call.hchar(1, 1, 62), call.hchar(1, 2, 60)))
    assert function.text()[0][:2] == "><"
    assert np.array_equal(function.vdp.render(), listing.vdp.render())


def test_a_function_sees_a_new_key_after_looking_at_the_joystick():
    program, found = scanning(("joyst", 1), ("key", 1))
    console = run(program)
    console.hold("Q")
    console.step(20)
    assert [(18, 1)] in [look[1:] for look in found]


def test_a_function_prints_as_the_console_does():
    def program(call):
        call.hchar(24, 3, 42, 28)
        call.print("A", call.tab(4), 1e10, 1 / 300_000)
        call.print("B\n")
        call.print(call.using("##.# ###", 2.25, "X"), end=":")
        call.display_at(1, 3, "AT", 7, size=3)

    assert rows(program)[0] == "  AT"
    assert rows(program)[20:23] == ["A   1.E+10  3.33333E-06 ****", "B", " 2.3 X"]


def test_a_function_can_ask():
    replies = []

    def program(call):
        replies.extend([call.input("NAME? "), call.input(number=True), call.linput()])
        replies.append(call.accept_at(1, 1, size=2, validate="12", number=True))

    Console(Basic(program)).type("Ann\nx\n1.5\nA,B\n1x2\n")
    assert replies == ["Ann", 1.5, "A,B", 12]


def test_a_function_has_sprites():
    found = []

    def program(call):
        call.char(128, "FF")
        call.sprite(1, 65, 2, 10, 10, across=16)
        call.sprite(2, 128, 2, 10, 100)
        call.wait(0.5)
        call.motion(1, 0, 0)
        found.extend([call.position(1), call.distance(2, 13, 104), call.coinc(1, 2, 9)])
        call.locate(1, 10, 100)
        call.pattern(1, 128)
        call.sprite_color(1, 16)
        call.magnify(2)
        found.extend([call.coinc(), call.charpat(128)])
        call.delsprite(2)

    picture = run(program).vdp.render()
    assert found == [(10, 46), 25, False, True, "FF00000000000000"]
    assert (picture[9:11, 99:115] == 15).all()
