"""The real frame loop on SDL's dummy drivers, fed the events that keyboards and pads send."""

import ctypes
import sys
from contextlib import ExitStack

import numpy as np
import pygame
import pytest
from pygame import KMOD_CAPS, KMOD_LALT, KMOD_LCTRL, KMOD_LSHIFT, KMOD_NUM, KMOD_RALT
from pygame.event import Event

from shake import shake
from ti99roll.commands.assembly import assemble
from ti99roll.commands.options import parse_options
from ti99roll.commands.run import describe
from ti99roll.machine.chips.vdp import Vdp
from ti99roll.machine.desktop.app import App
from ti99roll.machine.desktop.pacing import Pacer
from ti99roll.machine.television.images import picture


def down(key, mod=0, scancode=0):
    return Event(pygame.KEYDOWN, key=key, mod=mod, scancode=scancode, unicode="")


def up(key):
    return Event(pygame.KEYUP, key=key)


def stroke(key, mod=0, scancode=0):
    return down(key, mod, scancode), up(key)


class Desk:
    def __init__(self, machine, cartridge):
        self.app, self.machine, self.cartridge = App(machine), machine, cartridge

    def send(self, *events, frames=1):
        for event in events:
            pygame.event.post(event)
        for _ in range(frames):
            assert self.app.run_frame()
        return self

    def __getitem__(self, name):
        return describe(self.machine, self.cartridge)[name]

    @property
    def scored(self):
        return self["players"][0]["cards"][0]["boxes"]

    @property
    def pixels(self):
        return pygame.surfarray.array3d(pygame.display.get_surface()).transpose(1, 0, 2)


@pytest.fixture
def open_desk(data):
    with ExitStack() as stack:
        stack.callback(pygame.quit)

        def start(*options):
            parsed = parse_options([*options, "--data-dir", str(data)])
            return Desk(*stack.enter_context(assemble(parsed, has_window=True))).send(frames=60)

        yield start


@pytest.fixture
def desk(open_desk):
    return open_desk("--game", "roll-five")


@pytest.mark.parametrize("mod", [0, KMOD_LSHIFT])
def test_french_digits_go_by_position(desk, mod):
    assert desk.send(*stroke(ord("&"), mod, scancode=30))["held"] == [1]


@pytest.mark.parametrize(
    "event",
    [down(pygame.K_x, KMOD_CAPS), down(pygame.K_x, scancode=5), down(ord("ч"), scancode=27)],
    ids=["caps lock", "dvorak", "russian"],
)
def test_letters_go_by_name_where_there_is_one(desk, event):
    assert desk.send(event)["pointer"] == "twos"


def test_alt_gr_is_no_command_and_sticks_nothing(desk):
    both = KMOD_LCTRL | KMOD_RALT
    desk.send(
        down(pygame.K_LCTRL, KMOD_LCTRL), down(pygame.K_RALT, both), *stroke(pygame.K_p, both)
    )
    assert desk["standard"] == "ntsc"
    assert desk.send(up(pygame.K_RALT), *stroke(pygame.K_4))["held"] == [4]
    assert desk.send(*stroke(pygame.K_RETURN, both)).scored == {}


def test_the_keypad_follows_num_lock(desk):
    desk.send(*stroke(pygame.K_KP2, KMOD_NUM), *stroke(pygame.K_KP2))
    assert (desk["held"], desk["pointer"]) == ([2], "twos")
    assert list(desk.send(*stroke(pygame.K_KP_ENTER)).scored) == ["twos"]


def test_each_stroke_within_one_frame_counts_once(desk):
    assert desk.send(*stroke(pygame.K_x), *stroke(pygame.K_x), frames=99)["pointer"] == "threes"


def test_losing_focus_releases_every_key(desk):
    desk.send(
        down(pygame.K_x), down(pygame.K_LALT, KMOD_LALT), Event(pygame.WINDOWFOCUSLOST), frames=99
    )
    desk.send(Event(pygame.WINDOWFOCUSGAINED), *stroke(pygame.K_4), *stroke(pygame.K_x))
    assert (desk["held"], desk["pointer"]) == ([4], "threes")


def test_alt_enter_scores_nothing_even_if_the_switch_bounces_the_focus(desk):
    desk.send(down(pygame.K_RETURN, KMOD_LALT), up(pygame.K_LALT))
    desk.send(up(pygame.K_RETURN), Event(pygame.WINDOWFOCUSLOST), frames=9)
    desk.send(Event(pygame.WINDOWFOCUSGAINED), down(pygame.K_RETURN), frames=120)
    assert (desk.machine.knobs.fullscreen, desk.scored) == (True, {})
    assert list(desk.send(up(pygame.K_RETURN), *stroke(pygame.K_RETURN)).scored) == ["ones"]


def test_only_pointer_keys_repeat(desk):
    def hold(key, mod=0):
        for _ in range(12):
            desk.send(down(key, mod), frames=10)
        return desk.send(up(key))

    assert hold(pygame.K_SPACE)["rolls"] == 2
    assert len(hold(pygame.K_RETURN).scored) == 1
    assert hold(pygame.K_RETURN, KMOD_LALT).machine.knobs.fullscreen
    assert desk.send(down(pygame.K_DOWN), frames=30)["pointer"] == "fives"
    assert desk.send(up(pygame.K_DOWN), frames=60)["pointer"] == "fives"


def test_a_held_key_turns_a_knob_once(open_desk):
    desk = open_desk().send(*stroke(pygame.K_SPACE), *stroke(pygame.K_6), *stroke(pygame.K_DOWN))
    assert desk.send(down(pygame.K_RIGHT), frames=90)["overscan"] == 1


def test_a_modifier_alone_is_not_any_key(open_desk):
    desk = open_desk()
    for key in (pygame.K_LALT, pygame.K_RCTRL, pygame.K_LSHIFT, pygame.K_CAPSLOCK, pygame.K_LGUI):
        assert "ANY KEY" in "".join(desk.send(*stroke(key))["screen"])
    assert "ANY KEY" not in "".join(desk.send(*stroke(pygame.K_q))["screen"])


@pytest.mark.parametrize("size", [(1001, 701), (100, 80), (1, 1)])
def test_a_resized_window_shows_the_picture_centred(desk, size):
    pygame.display.set_mode(size, pygame.RESIZABLE)
    tuning = desk.send(Event(pygame.WINDOWSIZECHANGED)).machine.tuning
    expected = np.zeros((*size[::-1], 3), np.uint8)
    expected[tuning.fit(*size).slices] = picture(desk.machine.frame(), tuning, size)
    assert (desk.pixels == expected).all()


def test_clicks_land_right_on_a_dense_screen(desk, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_window_size", lambda: (480, 360))
    assert desk.send(Event(pygame.MOUSEBUTTONDOWN, pos=(123, 81), button=1))["held"] == [2]


def test_the_window_size_lasts(open_desk):
    desk = open_desk()
    pygame.display.set_mode((700, 500), pygame.RESIZABLE)
    desk.send(Event(pygame.WINDOWSIZECHANGED))
    pygame.event.post(Event(pygame.QUIT))
    desk.app.run()
    assert open_desk().pixels.shape == (500, 700, 3)


def test_waiting_renders_and_presents_nothing_and_a_key_shows_in_one_frame(desk, monkeypatch):
    calls, render = [], Vdp.render
    monkeypatch.setattr(Vdp, "render", lambda vdp: calls.append("render") or render(vdp))
    monkeypatch.setattr(pygame.display, "update", lambda area: calls.append("present"))
    before = desk.send(frames=100).pixels
    assert calls == []
    assert (desk.send(*stroke(pygame.K_1)).pixels != before).any()
    assert calls == ["render", "present"]


def test_with_no_audio_device_it_plays_silently(open_desk, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "nonesuch")
    assert open_desk("--game", "roll-five").send(*stroke(pygame.K_SPACE))["rolls"] == 2
    assert pygame.mixer.get_init() is None


def test_a_pads_stick_hat_and_button_are_the_joystick(desk):
    def pad(kind, **fields):
        return Event(kind, instance_id=3, **fields)

    fire = pad(pygame.JOYBUTTONDOWN, button=0), pad(pygame.JOYBUTTONUP, button=0)
    wobble = [pad(pygame.JOYAXISMOTION, axis=0, value=value) for value in (-0.7, -0.5, -0.9, 0.1)]
    assert desk.send(*wobble, *fire)["held"] == [5]
    desk.send(pad(pygame.JOYHATMOTION, value=(-1, 0)), pad(pygame.JOYDEVICEREMOVED), frames=99)
    assert desk.send(*fire)["held"] == [4, 5]


@pytest.mark.skipif(sys.platform == "win32", reason="reaches SDL through a POSIX symbol look-up")
def test_a_pad_may_be_plugged_in_mid_game(open_desk, monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # the dummy has no focus
    desk, sdl = open_desk("--game", "roll-five"), ctypes.CDLL(pygame.joystick.__file__)
    index = sdl.SDL_JoystickAttachVirtual(0, 2, 4, 1)
    desk.send(frames=2)
    sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
    pad = ctypes.c_void_p(
        sdl.SDL_JoystickFromInstanceID(sdl.SDL_JoystickGetDeviceInstanceID(index))
    )
    sdl.SDL_JoystickSetVirtualButton(pad, 0, 1)
    assert desk.send(frames=60)["rolls"] == 2
    sdl.SDL_JoystickDetachVirtual(index)
    assert desk.send(*stroke(pygame.K_SPACE), frames=2)["rolls"] == 3


class TestPacing:
    now = 0.0

    def frame_times(self, costs, rate=59.92):
        def oversleep(seconds):
            self.now += seconds + 0.001

        pacer, times = Pacer(lambda: self.now, oversleep), []
        for cost in costs:
            self.now += cost
            pacer.wait(rate)
            times.append(self.now)
        return times

    def test_late_waking_does_not_add_up(self):
        assert self.frame_times([0.004] * 5992)[-1] == pytest.approx(100, abs=0.002)

    def test_no_burst_follows_a_stall(self):
        assert np.diff(self.frame_times([0, 0, 2, 0, 0, 0])).min() > 0.016


def test_a_quick_shake(data, cache):
    seen, _ = shake(3000, 1, data, cache)
    assert {"Table", "Results", "Help", "Seating", "Question"} <= set(seen)
