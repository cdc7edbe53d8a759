"""Game pads, plugged in at any time, as the TI joystick."""

import contextlib

import pygame

from ti99roll.machine.chips.keyboard import Stick

_FIRE_BUTTONS = range(4)
_PUSHED, _RELEASED = 0.6, 0.4  # apart, so that a stick at the edge does not chatter
_AXES = {0: (Stick.LEFT, Stick.RIGHT), 1: (Stick.UP, Stick.DOWN)}

Control = tuple[int, str, int]  # a pad, a kind of control, and its number


class Pads:
    def __init__(self) -> None:
        self._open: dict[int, pygame.joystick.JoystickType] = {}
        self._closed_switches: dict[Control, Stick] = {}
        with contextlib.suppress(pygame.error):
            pygame.joystick.init()

    @property
    def held(self) -> set[Stick]:
        return set(self._closed_switches.values())

    def handle(self, event: pygame.event.Event) -> set[Stick]:
        """The switches that this event closes."""
        before = self.held
        if event.type == pygame.JOYDEVICEADDED:
            with contextlib.suppress(pygame.error):  # it may already be unplugged
                pad = pygame.joystick.Joystick(event.device_index)
                self._open[pad.get_instance_id()] = pad
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            switches = self._closed_switches.items()
            self._closed_switches = {c: s for c, s in switches if c[0] != event.instance_id}
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            fires = event.type == pygame.JOYBUTTONDOWN and event.button in _FIRE_BUTTONS
            self._set((event.instance_id, "button", event.button), Stick.FIRE if fires else None)
        elif event.type == pygame.JOYAXISMOTION and event.axis in _AXES:
            self._lean((event.instance_id, "axis", event.axis), event.value)
        elif event.type == pygame.JOYHATMOTION:
            self._lean((event.instance_id, "hat", 0), event.value[0])
            self._lean((event.instance_id, "hat", 1), -event.value[1])
        return self.held - before

    def _lean(self, control: Control, value: float) -> None:
        if abs(value) > _PUSHED:
            self._set(control, _AXES[control[2]][value > 0])
        elif abs(value) < _RELEASED:
            self._set(control, None)

    def _set(self, control: Control, switch: Stick | None) -> None:
        if switch:
            self._closed_switches[control] = switch
        else:
            self._closed_switches.pop(control, None)
