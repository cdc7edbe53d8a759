"""Passes keys, clicks and pads to the machine."""

import pygame

from ti99roll.machine.desktop.keyboard import Keyboard
from ti99roll.machine.desktop.mouse import Mouse
from ti99roll.machine.desktop.pads import Pads
from ti99roll.machine.desktop.window import Window
from ti99roll.machine.machine import Machine
from ti99roll.machine.repeater import Repeater


class Inputs:
    def __init__(self, machine: Machine, window: Window) -> None:
        self._repeater = Repeater()
        keyboard, pads = Keyboard(machine, self._repeater), Pads(machine, self._repeater)
        self._devices = (keyboard, Mouse(machine, window), pads)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.WINDOWFOCUSLOST:
            self._repeater.stop()
        for device in self._devices:
            device.handle(event)

    def end_frame(self) -> None:
        self._repeater.end_frame()
        for device in self._devices:
            device.end_frame()
