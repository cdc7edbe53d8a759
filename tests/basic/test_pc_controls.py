"""Pause, hurry, break, ALPHA LOCK, repeating letters, pads and the page of F7."""

import numpy as np
import pytest
from listings import run, said, since, words

from ti99roll import Basic, Console
from ti99roll.basic.cartridge import bare_prompt
from ti99roll.machine.chips.keyboard import Stick
from ti99roll.machine.chips.keymap import parse_key
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine

COUNTING = "10 N=N+1 :: DISPLAY AT(1,1):N :: CALL KEY(0,K,S):: GOTO 10"


def by_hand(listing):
    return Machine(Basic.parse(listing), Knobs(), is_live=True)


def after(machine, frames, keys=""):
    for key in keys.split():
        machine.press(parse_key(key))
    for _ in range(frames):
        machine.step()
    return " ".join(machine.cartridge.caption)


def test_ctrl_c_breaks_as_f4_does():
    console = run(COUNTING, speed=1)
    console.press("CTRL+C")
    assert "* BREAKPOINT IN 10" in said(console)


@pytest.mark.parametrize("key", ["F10", "PAUSE"])
def test_a_pause_changes_nothing_that_follows(key):
    listing = f"5 CALL SPRITE(#1,42,2,9,9,7,7)\n{COUNTING}"
    paused, plain = Console(Basic.parse(listing)), Console(Basic.parse(listing))
    paused.step(100)
    still = paused.frame()
    paused.press(f"HOLD:{key} RELEASE:{key} WAIT:200")
    assert np.array_equal(paused.frame(), still)
    paused.press(f"HOLD:{key} RELEASE:{key} WAIT:50")
    plain.step(150)
    assert not np.array_equal(paused.frame(), still)
    assert np.array_equal(paused.frame(), plain.frame())


@pytest.mark.parametrize("statement", ["SOUND(2000,440,0)", 'SAY("TEXAS INSTRUMENTS COMPUTER")'])
def test_a_pause_is_silent_and_the_rest_is_heard_after_it(statement):
    def heard(keys):
        console.press(keys)
        return len(np.trim_zeros(console.samples()))

    console = Console(Basic.parse(f"10 CALL {statement}\n20 GOTO 20"))
    whole = heard("WAIT:400")
    console = Console(Basic.parse(f"10 CALL {statement}\n20 GOTO 20"))
    first, in_pause = heard("WAIT:50"), heard("HOLD:F10 RELEASE:F10 WAIT:100")
    assert first > 10_000
    assert in_pause == 0
    assert first + heard("HOLD:F10 WAIT:400") == pytest.approx(whole, abs=2000)


def test_keys_struck_in_a_pause_wait_for_its_end_and_a_break_ends_it():
    machine = by_hand("10 INPUT A$\n20 GOTO 20")
    after(machine, 60)
    assert "PAUSED" in after(machine, 100, "F10 O K ENTER")
    assert machine.title.endswith("(paused)")
    after(machine, 30, "F10")
    assert "? OK" in said(machine)
    after(machine, 10, "F10 CTRL+C")
    assert "BREAKPOINT AT 20" in words(machine)


def test_tab_hurries_only_while_it_is_held():
    def count_after(keys):
        console.press(keys)
        return int(said(console)[0])

    console = Console(Basic.parse(COUNTING))
    plain = count_after("WAIT:60")
    hurried = count_after("HOLD:TAB WAIT:10 RELEASE:TAB")
    assert hurried > 50 * plain
    assert 0 < count_after("WAIT:60") - hurried < 2 * plain


def test_a_reply_is_taken_at_once_after_hurrying_up_to_it():
    console = Console(Basic.parse("10 FOR I=1 TO 900\n20 NEXT I\n30 INPUT A$"))
    console.press("HOLD:TAB WAIT:9 RELEASE:TAB HOLD:A WAIT:2")
    assert said(console) == ["? A"]


def test_the_cursor_does_not_hurry():
    console = run("10 INPUT A$", speed=1)
    console.press("A HOLD:TAB")
    lit = console.frame()
    for _ in range(10):
        console.step()
        assert np.array_equal(console.frame(), lit)


def test_a_program_that_asks_for_nothing_says_how_to_stop_it_once():
    machine = by_hand("10 GOTO 10")
    assert after(machine, 100) == ""
    plain = machine.frame()
    assert "CTRL+C" in after(machine, 100)
    assert not np.array_equal(machine.frame(), plain)
    assert after(machine, 600) == ""
    assert "CTRL+C" in after(machine, 1, "ESC")
    assert after(machine, 5, "CTRL+C") == ""
    assert "CTRL+C" in after(machine, 200, "R U N ENTER")


@pytest.mark.parametrize("listing", [COUNTING, "10 INPUT A", "10 END"])
def test_other_programs_are_left_alone(listing):
    assert after(by_hand(listing), 300) == ""


def test_a_script_never_sees_a_caption():
    console = Console(Basic.parse("10 GOTO 10"))
    console.step(100)
    plain = console.frame()
    console.step(200)
    assert np.array_equal(console.frame(), plain)


def test_a_program_that_ignores_breaks_says_how_to_quit():
    machine = by_hand("10 ON BREAK NEXT\n20 GOTO 20")
    after(machine, 60)
    assert "ALT+=" in after(machine, 5, "CTRL+C")


def test_caps_lock_releases_alpha_lock_and_puts_it_down_again():
    console = run("10 INPUT A$")
    console.press("A CAPSLOCK B SHIFT+C CAPSLOCK D")
    assert said(console) == ["? AbCD"]


def test_letters_repeat_at_the_prompt():
    console = Console(bare_prompt(None))
    console.press("WAIT:2 HOLD:A WAIT:20")
    assert said(console)[-1] == "A"
    console.press("WAIT:20 RELEASE:A WAIT:60")
    assert said(console)[-1] == "AAAAA"


@pytest.mark.parametrize("joystick", [1, 2])
def test_steering_is_no_key(joystick):
    console = run(
        "10 CALL KEY(0,K,S):: CALL KEY(1,K,T):: CALL KEY(2,K,U):: IF S=0 AND T=0 AND U=0 THEN 10"
    )
    for direction in ("left", "right", "up", "down"):
        console.push(direction, joystick)
        console.step(1)
    assert console.state == "waiting"
    console.push("fire", joystick)
    console.step(1)
    assert console.state == "ended"


def test_steering_loses_neither_a_shot_nor_the_other_players_push():
    machine = by_hand("10 CALL JOYST(1,X,Y):: CALL JOYST(2,U,V):: CALL KEY(1,K,S):: PRINT X;U;K")
    for switch, number in ((Stick.FIRE, 1), (Stick.LEFT, 1), (Stick.RIGHT, 2)):
        machine.push_stick(switch, number)
    after(machine, 60)
    assert said(machine)[0].split() == ["-4", "4", "18"]


def test_f7_shows_keys_and_commands_and_gives_back_the_screen_and_the_line():
    console = Console(bare_prompt(None))
    console.type("PRINT 1")
    before = console.text()
    console.press("F7")
    for name in ("RUN", "OLD CS1", "SAVE CS1", "SIZE", "CTRL+C", "CTRL+V", "F10", "TAB"):
        assert name in words(console)
    console.press("ESC")
    assert console.text() == before
    console.press("F7 2 ENTER")
    assert since(console, "PRINT 12") == [" 12"]
