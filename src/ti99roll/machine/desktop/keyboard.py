"""The PC's keyboard: each press acts once, only pointer keys repeat, and words come as text."""

from functools import partial

import pygame

from ti99roll.machine.chips.keymap import PcKey
from ti99roll.machine.desktop.focus_bounce import FocusBounce
from ti99roll.machine.desktop.keys import is_modifier, may_type, modifiers_alone, pc_key
from ti99roll.machine.desktop.text_input import TextInput
from ti99roll.machine.machine import Machine
from ti99roll.machine.repeater import Repeater


class Keyboard:
    def __init__(self, machine: Machine, repeater: Repeater) -> None:
        self._machine, self._repeater = machine, repeater
        self._down: set[int] = set()
        self._held: dict[int, PcKey] = {}  # those of them that were pressed as TI keys
        self._bounce = FocusBounce()
        self._text = TextInput()

    def handle(self, event: pygame.event.Event) -> None:
        for character in self._text.handle(event):
            if self._machine.takes_text:
                self._machine.press(character)
        if event.type == pygame.KEYDOWN and event.key not in self._down:
            self._down.add(event.key)
            if not is_modifier(event) and not self._bounce.holds_back(event):
                self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._down.discard(event.key)
            if fresh_press := self._bounce.release(event.key):
                self._press(fresh_press)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._bounce.focus_lost(self._down)
            self._down.clear()
        if event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._tell_what_is_held(getattr(event, "mod", 0))

    def _tell_what_is_held(self, modifiers: int) -> None:
        self._held = {code: key for code, key in self._held.items() if code in self._down}
        keys = [*self._held.values(), modifiers_alone(modifiers)]
        self._machine.hold_keys(keys, bool(modifiers & pygame.KMOD_CAPS))

    def _key_down(self, event: pygame.event.Event) -> None:
        is_typing = self._text.is_on and self._machine.takes_text
        is_text = is_typing and (self._text.is_composing or may_type(event))
        self._text.key_down(event.key, is_command=not is_text)
        if is_text:
            self._repeater.stop()
        else:
            self._press(event)

    def _press(self, event: pygame.event.Event) -> None:
        if key := pc_key(event):
            self._repeater.stop()
            self._held[event.key] = key
            press = partial(self._machine.press, key, bool(event.mod & pygame.KMOD_CAPS))
            if press():
                self._repeater.start(press, lambda: event.key in self._down)

    def end_frame(self) -> None:
        self._bounce.end_frame()
        self._text.end_frame()
        self._text.switch(self._machine.takes_text)
