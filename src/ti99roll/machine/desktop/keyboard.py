"""The PC's keyboard: each press acts once, only pointer keys repeat, and words come as text."""

from functools import partial

import pygame

from ti99roll.machine.chips.keymap import PcKey
from ti99roll.machine.desktop.focus_bounce import FocusBounce
from ti99roll.machine.desktop.keys import (
    changes_signs,
    is_modifier,
    may_type,
    modifiers_alone,
    pc_key,
    typed_sign,
)
from ti99roll.machine.desktop.text_input import TextInput
from ti99roll.machine.machine import Machine
from ti99roll.machine.repeater import Repeater


class Keyboard:
    def __init__(self, machine: Machine, repeater: Repeater) -> None:
        self._machine, self._repeater = machine, repeater
        self._down: set[int] = set()
        self._held: dict[int, PcKey] = {}  # those of them that were pressed as TI keys
        self._held_signs: set[int] = set()  # those of them that were pressed as a typed sign
        self._modifiers = 0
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
            self._modifiers = getattr(event, "mod", 0)
            self._tell_what_is_held()

    def _tell_what_is_held(self) -> None:
        self._held = {code: key for code, key in self._held.items() if code in self._down}
        self._held_signs &= self._down
        keys = list(self._held.values())
        # The Shift or AltGr that made a sign would make another of it on the TI's keys.
        if not self._held_signs:
            keys.append(modifiers_alone(self._modifiers))
        self._machine.hold_keys(keys, bool(self._modifiers & pygame.KMOD_CAPS))

    def _key_down(self, event: pygame.event.Event) -> None:
        is_typing = self._text.is_on and self._machine.takes_text
        is_text = is_typing and (self._text.is_composing or may_type(event))
        self._text.key_down(event.key, is_command=not is_text)
        if is_text:
            self._repeater.stop()
        else:
            self._press(event)

    def _press(self, event: pygame.event.Event) -> None:
        sign = typed_sign(event) if self._machine.takes_signs else None
        if sign:
            self._held_signs.add(event.key)
        if key := sign or pc_key(event):
            self._repeater.stop()
            self._held[event.key] = key
            press = partial(self._machine.press, key, bool(event.mod & pygame.KMOD_CAPS))
            if press():
                self._repeater.start(press, lambda: event.key in self._down)

    def end_frame(self) -> None:
        self._bounce.end_frame()
        self._text.end_frame()
        self._text.switch(self._machine.takes_text or self._needs_text_for_signs())

    def _needs_text_for_signs(self) -> bool:
        """Tell whether text input must be on during play, so that a press can name its sign.

        An input method would then swallow letters, so with one it is on only for Shift and AltGr.
        """
        if not self._machine.takes_signs:
            return False
        return changes_signs(self._modifiers) or not self._text.has_input_method
