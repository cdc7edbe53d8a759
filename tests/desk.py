"""Runs the real frame loop on SDL's dummy drivers, and makes a keyboard's events for it."""

import ctypes
import sys
import time
from pathlib import Path

import pygame
from pygame.event import Event

from recorder import Recorder
from ti99roll.machine.desktop.app import App
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine


def loaded_sdl():
    """Return the SDL library that pygame has loaded, for calls that pygame does not offer."""
    if sys.platform == "win32":
        return ctypes.CDLL(str(Path(pygame.__file__).with_name("SDL2.dll")))
    return ctypes.CDLL(pygame.joystick.__file__)


def down(key, mod=0, scancode=0):
    return Event(pygame.KEYDOWN, key=key, mod=mod, scancode=scancode, unicode="")


def up(key):
    return Event(pygame.KEYUP, key=key)


def stroke(key, mod=0, scancode=0):
    return down(key, mod, scancode), up(key)


class Desk:
    """A machine in a window, to which a test sends events."""

    def __init__(self, machine, cartridge):
        self.app, self.machine, self.cartridge = App(machine), machine, cartridge

    def send(self, *events, frames=1):
        for event in events:
            pygame.event.post(event)
        for _ in range(frames):
            assert self.app.run_frame()
        return self

    def warm_up(self):
        """Run frames until the tube, if it is on, has its tables and its full brightness."""
        window, deadline = self.app._window, time.monotonic() + 30
        while window.is_warming_up:
            assert time.monotonic() < deadline
            time.sleep(0.001)
            self.send()
        return self.send()

    def notes(self, *events, frames=1):
        """Send the events, and return all that a `Recorder` has got since it was last asked."""
        return self.send(*events, frames=frames).cartridge.take_notes()

    def close(self):
        pygame.event.post(Event(pygame.QUIT))
        self.app.run()

    @property
    def pixels(self):
        return pygame.surfarray.array3d(pygame.display.get_surface()).transpose(1, 0, 2)


def recording_desk(window=(320, 240)):
    cartridge = Recorder()
    return Desk(Machine(cartridge, Knobs(window=window)), cartridge).send()
