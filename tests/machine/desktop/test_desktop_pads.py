"""What a cartridge gets from pads, which are SDL's own virtual joysticks."""

import ctypes
import itertools

import pygame
import pytest

from desk import Desk, loaded_sdl, recording_desk
from recorder import Recorder
from ti99roll import Basic
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine

PLAYSTATION = (
    "a:b0,b:b1,x:b2,y:b3,back:b4,start:b6,dpup:b11,dpdown:b12,dpleft:b13,dpright:b14,"
    "leftx:a0,lefty:a1,rightx:a2,righty:a3"
)
HAT = {"up": 1, "right": 2, "down": 4, "left": 8}
FULL_LEAN = 32767


class Guid(ctypes.Structure):
    _fields_ = (("data", ctypes.c_uint8 * 16),)


class Pad:
    """Plugged in when it is made. Each move returns what the cartridge got."""

    def __init__(self, desk, mapping=None):
        self.desk, self.sdl = desk, (sdl := loaded_sdl())
        sdl.SDL_JoystickGetDeviceGUID.restype = Guid
        sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
        kind, axes, buttons, hats = 0, 4, 15, 1
        self.index = sdl.SDL_JoystickAttachVirtual(kind, axes, buttons, hats)
        if mapping:
            guid = bytes(sdl.SDL_JoystickGetDeviceGUID(self.index)).hex()
            assert sdl.SDL_GameControllerAddMapping(f"{guid},Pad,{mapping}".encode()) >= 0
        assert bool(sdl.SDL_IsGameController(self.index)) == bool(mapping)
        desk.send(frames=2)
        instance = sdl.SDL_JoystickGetDeviceInstanceID(self.index)
        self.joystick = ctypes.c_void_p(sdl.SDL_JoystickFromInstanceID(instance))

    def move(self, control, number, value, frames=1):
        getattr(self.sdl, f"SDL_JoystickSetVirtual{control}")(self.joystick, number, value)
        return self.desk.notes(frames=frames)

    def tap(self, button, frames=1):
        return self.move("Button", button, 1, frames) + self.move("Button", button, 0)

    def unplug(self):
        self.sdl.SDL_JoystickDetachVirtual(self.index)


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # the dummy has no focus
    yield recording_desk()
    pygame.quit()


def test_a_mapped_pads_cross_and_buttons(desk):
    pad = Pad(desk, PLAYSTATION)
    assert [pad.tap(button) for button in range(11, 15)] == [["up"], ["down"], ["left"], ["right"]]
    assert [pad.tap(button) for button in range(4)] == [["fire"], ["BACK"], ["PROCD"], ["AID"]]
    assert [pad.tap(button) for button in (4, 6, 9)] == [["BACK"], ["fire"], []]


def test_an_unmapped_joysticks_hat_and_buttons(desk):
    pad = Pad(desk)
    assert pad.move("Hat", 0, HAT["up"]) + pad.move("Hat", 0, HAT["left"]) == ["up", "left"]
    assert [pad.tap(button) for button in (0, 1, 2, 3, 4)] == [["fire"]] * 4 + [[]]


def test_a_diagonal_always_goes_across_first(desk):
    pad = Pad(desk)
    for across, along in itertools.product(("left", "right"), ("up", "down")):
        assert pad.move("Hat", 0, HAT[across] | HAT[along]) == [across, along]
        pad.move("Hat", 0, 0)


@pytest.mark.parametrize("mapping", [PLAYSTATION, None], ids=["mapped", "unmapped"])
def test_a_wobbling_stick_pushes_once_and_a_second_stick_does_nothing(desk, mapping):
    pad = Pad(desk, mapping)
    wobble = [pad.move("Axis", 0, int(lean * FULL_LEAN)) for lean in (-0.7, -0.5, -0.9, 0.1, 0.9)]
    assert wobble == [["left"], [], [], [], ["right"]]
    assert pad.move("Axis", 3, FULL_LEAN) == []


def test_only_up_and_down_repeat(desk):
    pad = Pad(desk, PLAYSTATION)
    counts = {button: len(pad.tap(button, frames=30)) for button in (11, 12, 13, 14, 0, 1, 2, 3)}
    assert counts == {11: 3, 12: 3, 13: 1, 14: 1, 0: 1, 1: 1, 2: 1, 3: 1}


@pytest.mark.parametrize("mapping", [PLAYSTATION, None], ids=["mapped", "unmapped"])
def test_a_pad_may_be_pulled_out_while_pushed_and_plugged_in_again(desk, mapping):
    pad = Pad(desk, mapping)
    assert pad.move("Axis", 1, FULL_LEAN // 2) + pad.move("Axis", 1, FULL_LEAN) == ["down"]
    pad.unplug()
    assert desk.notes(frames=99) == []
    assert Pad(desk, mapping).tap(0) == ["fire"]


def test_each_later_window_hears_a_mapped_pad_too(desk):
    for _ in range(3):
        desk.close()
        desk = recording_desk()
        assert Pad(desk, PLAYSTATION).tap(11) == ["up"]


def test_the_screen_saver_is_held_off_while_a_pad_is_in_use(desk):
    pad = Pad(desk, PLAYSTATION)
    assert pygame.display.get_allow_screensaver()
    pad.tap(0, frames=2 * 3600)
    pad.tap(0, frames=4 * 3600)
    assert not pygame.display.get_allow_screensaver()
    desk.send(frames=3600)
    assert pygame.display.get_allow_screensaver()


def test_the_second_pad_to_be_used_is_joystick_2(desk):
    program = "10 CALL JOYST(1,A,B)::CALL JOYST(2,C,D)::CALL KEY(2,K,S)::PRINT A;B;C;D;K::GOTO 10"
    desk.close()
    desk = Desk(Machine(Basic.parse(program, speed=9), Knobs(window=(64, 48))), Recorder())
    later, first = Pad(desk), Pad(desk)
    first.move("Hat", 0, HAT["left"])
    later.move("Hat", 0, HAT["up"])
    later.move("Button", 0, 1)
    assert desk.send(frames=30).machine.text()[21].split() == ["-4", "0", "0", "4", "18"]
