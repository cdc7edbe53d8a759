"""Passes the mouse to the machine."""

import pygame

from ti99roll.machine.chips.keyboard import Key
from ti99roll.machine.desktop.window import Window
from ti99roll.machine.machine import Machine

_FRAMES_TO_HIDE = 120


class Mouse:
    """Reports moves and clicks, and hides the arrow while it rests on a full screen."""

    def __init__(self, machine: Machine, window: Window) -> None:
        self._machine, self._window = machine, window
        self._frames_at_rest = 0
        self._is_hidden = False

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._frames_at_rest = 0
        if self._machine.is_replaying:
            return
        if event.type == pygame.MOUSEMOTION:
            self._machine.move_mouse(*self._window.drawable_point(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._machine.click(*self._window.drawable_point(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._machine.press_code(Key.BACK)

    def end_frame(self) -> None:
        self._frames_at_rest += 1
        should_hide = self._machine.knobs.fullscreen and self._frames_at_rest > _FRAMES_TO_HIDE
        if should_hide != self._is_hidden:
            self._is_hidden = should_hide
            pygame.mouse.set_visible(not should_hide)
