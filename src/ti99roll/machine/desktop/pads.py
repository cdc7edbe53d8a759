"""Passes game pads to the machine, as the TI's two joysticks and three of its keys."""

import contextlib
import ctypes
import sys
from functools import partial

import pygame
from pygame._sdl2 import controller

from ti99roll.machine.chips.keyboard import JOYSTICKS, Key, Stick
from ti99roll.machine.inputs import HoldStick
from ti99roll.machine.machine import Machine

_FRAMES_IN_USE = 5 * 60 * 60  # five minutes after its last move, a pad has been put down

Switch = Stick | Key
Control = tuple[int, str, int]  # a pad, a kind of control, and its number

_MAPPED_BUTTONS: dict[int, Switch] = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Stick.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Stick.RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Stick.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Stick.DOWN,
    pygame.CONTROLLER_BUTTON_A: Stick.FIRE,
    pygame.CONTROLLER_BUTTON_B: Key.BACK,
    pygame.CONTROLLER_BUTTON_X: Key.PROCD,
    pygame.CONTROLLER_BUTTON_Y: Key.AID,
    pygame.CONTROLLER_BUTTON_START: Stick.FIRE,
    pygame.CONTROLLER_BUTTON_BACK: Key.BACK,
}
# Without a mapping there is no telling which button is which.
_PLAIN_BUTTONS: dict[int, Switch] = dict.fromkeys(range(4), Stick.FIRE)
_AXES = {0: (Stick.LEFT, Stick.RIGHT), 1: (Stick.UP, Stick.DOWN)}  # a mapped pad's left stick too
_MAPPED_AXIS_END = 32767
_PUSHED, _RELEASED = 0.6, 0.4  # apart, so that a stick at the edge does not chatter

_MAPPED_EVENTS = (
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
)
_PLAIN_EVENTS = (
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
    pygame.JOYAXISMOTION,
    pygame.JOYHATMOTION,
)


class Pads:
    """Acts on what is pressed on any pad. Only up and down repeat.

    The first pad to be used is joystick 1, and the second is joystick 2.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine, self._repeater = machine, machine.repeater
        self._switches = PadSwitches()
        self._frames_in_use = 0

    @property
    def are_plugged_in(self) -> bool:
        return self._switches.has_pads

    def handle(self, event: pygame.event.Event) -> None:
        before, new = self._switches.pressed, self._switches.handle(event)
        if self._machine.is_replaying or (pressed := self._switches.pressed) == before:
            return
        for number, switch in new:
            self._hold_off_screen_saver()
            self._act(number, switch)
        for number in JOYSTICKS:
            closed = frozenset(switch for switch in Stick if (number, switch) in pressed)
            self._machine.take(HoldStick(number, closed))

    def _act(self, number: int, switch: Switch) -> None:
        self._repeater.stop()
        if isinstance(switch, Key):
            self._machine.press_code(switch)
            return
        push = partial(self._machine.push_stick, switch, number)
        push()
        if switch in (Stick.UP, Stick.DOWN):
            self._repeater.start(push, lambda: (number, switch) in self._switches.pressed)

    def _hold_off_screen_saver(self) -> None:
        """Keep the screen awake, because the desktop counts only keys and the mouse as use."""
        pygame.display.set_allow_screensaver(False)
        self._frames_in_use = _FRAMES_IN_USE

    def end_frame(self) -> None:
        if self._frames_in_use:
            self._frames_in_use -= 1
            if not self._frames_in_use:
                pygame.display.set_allow_screensaver(True)


class PadSwitches:
    """Keeps track of which directions and buttons are pressed, on pads that come and go.

    A pad is "mapped" if SDL knows which of its buttons is which. Any other is a plain joystick.
    """

    def __init__(self) -> None:
        # A pad sends events only for as long as it is kept open.
        self._joysticks: dict[int, pygame.joystick.JoystickType] = {}
        self._mapped_pads: dict[int, controller.Controller] = {}
        self._pressed: dict[Control, Switch] = {}
        self._numbers: dict[int, int] = {}  # which joystick each pad is, once it has been used
        if sys.platform == "win32":
            with contextlib.suppress(OSError):
                # Held for good, since SDL would unload it while Wine's thread still runs in it.
                ctypes.WinDLL("xinput1_4")
        with contextlib.suppress(RuntimeError):  # each of pygame's error classes is one
            pygame.joystick.init()
            controller.init()
        pygame.register_quit(self._shut_down)

    def _shut_down(self) -> None:
        """Close the pads. pygame does not, and a later window would then hear no mapped pad."""
        for pad in list(self._joysticks):
            self._unplug(pad)
        controller.quit()

    @property
    def has_pads(self) -> bool:
        return bool(self._joysticks)

    @property
    def pressed(self) -> list[tuple[int, Switch]]:
        """Each switch that is pressed, after the number of its joystick."""
        return [(self._numbers[pad], switch) for (pad, _, _), switch in self._pressed.items()]

    def handle(self, event: pygame.event.Event) -> list[tuple[int, Switch]]:
        """Return the switches that this event presses. A diagonal gives left or right first."""
        before = self.pressed
        if event.type == pygame.JOYDEVICEADDED:
            self._plug_in(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._unplug(event.instance_id)
        elif event.type in _MAPPED_EVENTS:
            self._read_mapped(event)
        # A mapped pad reports each move in both ways.
        elif event.type in _PLAIN_EVENTS and event.instance_id not in self._mapped_pads:
            self._read_plain(event)
        return [switch for switch in self.pressed if switch not in before]

    def _plug_in(self, index: int) -> None:
        with contextlib.suppress(RuntimeError):  # it may already be unplugged
            joystick = pygame.joystick.Joystick(index)
            pad = joystick.get_instance_id()
            self._joysticks[pad] = joystick
            if controller.is_controller(index):
                self._mapped_pads[pad] = controller.Controller(index)

    def _unplug(self, pad: int) -> None:
        self._joysticks.pop(pad, None)
        self._numbers.pop(pad, None)
        if mapped_pad := self._mapped_pads.pop(pad, None):
            mapped_pad.quit()
        self._pressed = {
            control: switch for control, switch in self._pressed.items() if control[0] != pad
        }

    def _read_mapped(self, event: pygame.event.Event) -> None:
        if event.type == pygame.CONTROLLERAXISMOTION:
            self._read_axis((event.instance_id, "axis", event.axis), event.value / _MAPPED_AXIS_END)
        else:
            is_down = event.type == pygame.CONTROLLERBUTTONDOWN
            switch = _MAPPED_BUTTONS.get(event.button) if is_down else None
            self._set((event.instance_id, "button", event.button), switch)

    def _read_plain(self, event: pygame.event.Event) -> None:
        if event.type == pygame.JOYAXISMOTION:
            self._read_axis((event.instance_id, "axis", event.axis), event.value)
        elif event.type == pygame.JOYHATMOTION:
            self._read_axis((event.instance_id, "hat", 0), event.value[0])
            self._read_axis((event.instance_id, "hat", 1), -event.value[1])
        else:
            is_down = event.type == pygame.JOYBUTTONDOWN
            switch = _PLAIN_BUTTONS.get(event.button) if is_down else None
            self._set((event.instance_id, "button", event.button), switch)

    def _read_axis(self, control: Control, value: float) -> None:
        _, _, axis = control
        if axis in _AXES and abs(value) > _PUSHED:
            self._set(control, _AXES[axis][value > 0])
        elif abs(value) < _RELEASED:
            self._set(control, None)

    def _set(self, control: Control, switch: Switch | None) -> None:
        if switch:
            free = (number for number in JOYSTICKS if number not in self._numbers.values())
            self._numbers.setdefault(control[0], next(free, 1))
            self._pressed[control] = switch
        else:
            self._pressed.pop(control, None)
