"""Reads any pad as a few switches: by SDL's mapping if it has one, or else as a plain joystick."""

import contextlib
import ctypes
import sys

import pygame

from ti99roll.machine.chips.keyboard import Key, Stick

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


class PadSwitches:
    def __init__(self) -> None:
        from pygame._sdl2 import controller  # too slow to load before the first picture

        self._mappings = controller
        # A pad sends events only for as long as it is kept open.
        self._joysticks: dict[int, pygame.joystick.JoystickType] = {}
        self._mapped_pads: dict[int, controller.Controller] = {}
        self._closed: dict[Control, Switch] = {}
        if sys.platform == "win32":
            with contextlib.suppress(OSError):
                # Held for good, since SDL would unload it while Wine's thread still runs in it.
                ctypes.WinDLL("xinput1_4")
        with contextlib.suppress(RuntimeError):  # each of pygame's error classes is one
            pygame.joystick.init()
            controller.init()
        pygame.register_quit(self._shut_down)

    def _shut_down(self) -> None:
        """pygame leaves this undone, and a later window would then hear no mapped pad."""
        for pad in list(self._joysticks):
            self._unplug(pad)
        self._mappings.quit()

    @property
    def closed(self) -> list[Switch]:
        return list(self._closed.values())

    def handle(self, event: pygame.event.Event) -> list[Switch]:
        """The switches that this event closes. A diagonal goes across, then up or down."""
        before = self.closed
        if event.type == pygame.JOYDEVICEADDED:
            self._plug_in(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._unplug(event.instance_id)
        elif event.type in _MAPPED_EVENTS:
            self._read_mapped(event)
        # A mapped pad reports each move in both ways.
        elif event.type in _PLAIN_EVENTS and event.instance_id not in self._mapped_pads:
            self._read_plain(event)
        return [switch for switch in self.closed if switch not in before]

    def _plug_in(self, index: int) -> None:
        with contextlib.suppress(RuntimeError):  # it may already be unplugged
            joystick = pygame.joystick.Joystick(index)
            pad = joystick.get_instance_id()
            self._joysticks[pad] = joystick
            if self._mappings.is_controller(index):
                self._mapped_pads[pad] = self._mappings.Controller(index)

    def _unplug(self, pad: int) -> None:
        self._joysticks.pop(pad, None)
        if mapped_pad := self._mapped_pads.pop(pad, None):
            mapped_pad.quit()
        self._closed = {
            control: switch for control, switch in self._closed.items() if control[0] != pad
        }

    def _read_mapped(self, event: pygame.event.Event) -> None:
        if event.type == pygame.CONTROLLERAXISMOTION:
            self._lean((event.instance_id, "axis", event.axis), event.value / _MAPPED_AXIS_END)
        else:
            is_down = event.type == pygame.CONTROLLERBUTTONDOWN
            switch = _MAPPED_BUTTONS.get(event.button) if is_down else None
            self._set((event.instance_id, "button", event.button), switch)

    def _read_plain(self, event: pygame.event.Event) -> None:
        if event.type == pygame.JOYAXISMOTION:
            self._lean((event.instance_id, "axis", event.axis), event.value)
        elif event.type == pygame.JOYHATMOTION:
            self._lean((event.instance_id, "hat", 0), event.value[0])
            self._lean((event.instance_id, "hat", 1), -event.value[1])
        else:
            is_down = event.type == pygame.JOYBUTTONDOWN
            switch = _PLAIN_BUTTONS.get(event.button) if is_down else None
            self._set((event.instance_id, "button", event.button), switch)

    def _lean(self, control: Control, value: float) -> None:
        _, _, axis = control
        if axis in _AXES and abs(value) > _PUSHED:
            self._set(control, _AXES[axis][value > 0])
        elif abs(value) < _RELEASED:
            self._set(control, None)

    def _set(self, control: Control, switch: Switch | None) -> None:
        if switch:
            self._closed[control] = switch
        else:
            self._closed.pop(control, None)
