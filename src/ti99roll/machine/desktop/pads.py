"""Game pads, plugged in at any time, as the TI joystick and three of its keys."""

from functools import partial

import pygame

from ti99roll.machine.chips.keyboard import Key, Stick
from ti99roll.machine.desktop.pad_switches import PadSwitches, Switch
from ti99roll.machine.machine import Machine
from ti99roll.machine.repeater import Repeater

_FRAMES_IN_USE = 5 * 60 * 60  # five minutes after its last move, a pad has been put down


class Pads:
    def __init__(self, machine: Machine, repeater: Repeater) -> None:
        self._machine, self._repeater = machine, repeater
        self._switches = PadSwitches()
        self._frames_in_use = 0

    def handle(self, event: pygame.event.Event) -> None:
        for switch in self._switches.handle(event):
            self._hold_off_screen_saver()
            self._act(switch)
        self._machine.hold_stick(each for each in self._switches.closed if isinstance(each, Stick))

    def _act(self, switch: Switch) -> None:
        self._repeater.stop()
        if isinstance(switch, Key):
            self._machine.press_code(switch)
            return
        push = partial(self._machine.push_stick, switch)
        push()
        if switch in (Stick.UP, Stick.DOWN):
            self._repeater.start(push, lambda: switch in self._switches.closed)

    def _hold_off_screen_saver(self) -> None:
        """The desktop counts only keys and the mouse as signs of life."""
        pygame.display.set_allow_screensaver(False)
        self._frames_in_use = _FRAMES_IN_USE

    def end_frame(self) -> None:
        if self._frames_in_use:
            self._frames_in_use -= 1
            if not self._frames_in_use:
                pygame.display.set_allow_screensaver(True)
