"""Passes keys, clicks and pads to the machine: each press once, and only pointer keys repeating."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from ti99roll.machine.chips.keyboard import Key, Stick
from ti99roll.machine.desktop.keys import pc_key
from ti99roll.machine.desktop.pads import Pads
from ti99roll.machine.desktop.window import Window
from ti99roll.machine.machine import Machine

_FRAMES_TO_FIRST_REPEAT, _FRAMES_BETWEEN_REPEATS = 24, 5
# Going full screen can take the focus away and give it back. SDL then releases every key, and
# reports one that is still held as a new press, at the latest when the system first repeats it.
_FRAMES_OF_DOUBT = 50


@dataclass
class _Repeat:
    source: int | Stick
    action: Callable[[], object]
    frames: int = _FRAMES_TO_FIRST_REPEAT


class Inputs:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._pads = Pads()
        self._down: set[int] = set()
        self._just_released: set[int] = set()
        self._doubted: set[int] = set()
        self._doubt_frames = 0
        self._repeat: _Repeat | None = None

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._down.discard(event.key)
            self._just_released.add(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._doubted = (self._down | self._just_released) & {pygame.K_RETURN, pygame.K_F11}
            self._doubt_frames = _FRAMES_OF_DOUBT
            self._down.clear()
            self._repeat = None
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._click(event)
        else:
            for switch in self._pads.handle(event):
                push = partial(self._machine.push_stick, switch)
                push()
                self._repeat = _Repeat(switch, push) if switch in (Stick.UP, Stick.DOWN) else None

    def _key_down(self, event: pygame.event.Event) -> None:
        is_new = event.key not in self._down and event.key not in self._doubted
        self._down.add(event.key)
        self._doubted.discard(event.key)
        if is_new and (key := pc_key(event, has_num_lock=sys.platform != "darwin")):
            caps_lock = bool(getattr(event, "mod", 0) & pygame.KMOD_CAPS)
            press = partial(self._machine.press, key, caps_lock)
            self._repeat = _Repeat(event.key, press) if press() else None

    def _click(self, event: pygame.event.Event) -> None:
        if event.button == pygame.BUTTON_LEFT:
            self._machine.click(*Window.drawable_point(event.pos))
        elif event.button == pygame.BUTTON_RIGHT:
            self._machine.press_code(Key.BACK)

    def end_frame(self) -> None:
        self._just_released.clear()
        self._doubt_frames = max(self._doubt_frames - 1, 0)
        if not self._doubt_frames:
            self._doubted.clear()
        repeat = self._repeat
        if repeat and repeat.source not in self._down and repeat.source not in self._pads.held:
            self._repeat = None
        elif repeat:
            repeat.frames -= 1
            if not repeat.frames:
                repeat.frames = _FRAMES_BETWEEN_REPEATS
                repeat.action()
