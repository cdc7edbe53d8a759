"""Passes the PC's keyboard to the machine, as key presses during play and as text in a name."""

import ctypes
import os
import sys
from functools import partial

import pygame

from ti99roll.machine.chips.keymap import PcKey
from ti99roll.machine.desktop.clipboard import clipboard_text
from ti99roll.machine.desktop.keys import (
    changes_signs,
    is_modifier,
    may_type,
    modifiers_alone,
    pc_key,
    typed_sign,
)
from ti99roll.machine.inputs import HoldKeys
from ti99roll.machine.machine import Machine

_COMPOSED_LANGUAGES = (0x04, 0x11, 0x12)  # Windows' numbers for Chinese, Japanese and Korean

_PASTE_KEYS = (PcKey("V", ctrl=True), PcKey("INSERT", shift=True))
_FULL_SCREEN_KEYS = {pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_F11}
_FRAMES_OF_SUSPICION = 50
_FRAMES_OF_A_TAP = 15


class Keyboard:
    """Turns SDL's keyboard events into the machine's presses and held keys.

    The system's own key repeat is ignored. A key repeats only if the cartridge asks for that.
    During a replay, only the television's keys are obeyed.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine, self._repeater = machine, machine.repeater
        self._down: set[int] = set()
        self._held: dict[int, PcKey] = {}  # those of them that were pressed as TI keys
        self._held_signs: set[int] = set()  # those of them that were pressed as a typed sign
        self._modifiers = 0
        self._full_screen_keys = FullScreenKeyFilter()
        self._text = TextInput()

    def handle(self, event: pygame.event.Event) -> None:
        for character in self._text.handle(event):
            if self._machine.takes_text and not self._machine.is_replaying:
                self._type(character)
        if event.type == pygame.KEYDOWN and event.key not in self._down:
            self._down.add(event.key)
            if event.key == pygame.K_CAPSLOCK:
                self._press_caps_lock()
            elif not is_modifier(event) and not self._full_screen_keys.holds_back(event):
                self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._down.discard(event.key)
            if fresh_press := self._full_screen_keys.release(event.key):
                self._press(fresh_press)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._full_screen_keys.focus_lost(self._down)
            self._down.clear()
        if event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._modifiers = getattr(event, "mod", 0)
            self._report_held_keys()

    def _type(self, character: PcKey) -> None:
        """Press the key of a character that came as text, and repeat it while it is held."""
        is_letter = character.name.isascii() and character.name.isalpha()
        if is_letter and self._modifiers & pygame.KMOD_CAPS and self._machine.has_alpha_lock:
            character = character._replace(shift=bool(self._modifiers & pygame.KMOD_SHIFT))
        press, held = partial(self._machine.press, character), self._text.last_key
        if press() and held is not None:
            self._repeater.start(press, lambda: held in self._down and self._machine.takes_text)

    def _press_caps_lock(self) -> None:
        if self._machine.has_alpha_lock and not self._machine.is_replaying:
            self._machine.press(PcKey("CAPSLOCK"))

    def _locks_capitals(self, modifiers: int) -> bool:
        """Tell whether the PC's Caps Lock holds ALPHA LOCK down."""
        return bool(modifiers & pygame.KMOD_CAPS) and not self._machine.has_alpha_lock

    def _report_held_keys(self) -> None:
        """Tell the machine which keys are down, for programs that scan the keyboard."""
        self._held = {code: key for code, key in self._held.items() if code in self._down}
        self._held_signs &= self._down
        keys = list(self._held.values())
        # The Shift or AltGr that made a sign would make another of it on the TI's keys.
        if not self._held_signs and any(modifiers := modifiers_alone(self._modifiers)):
            keys.append(modifiers)
        if not self._machine.is_replaying:
            self._machine.take(HoldKeys(frozenset(keys), self._locks_capitals(self._modifiers)))

    def _key_down(self, event: pygame.event.Event) -> None:
        """Press a key on the machine, unless its character will arrive as text instead."""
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
        if not (key := sign or pc_key(event)):
            return
        if self._machine.is_replaying and not self._machine.is_television_key(key):
            return
        self._repeater.stop()
        if key in _PASTE_KEYS and self._machine.takes_pastes:
            self._machine.paste(clipboard_text())
        else:
            self._held[event.key] = key
            press = partial(self._machine.press, key, self._locks_capitals(event.mod))
            if press():
                self._repeater.start(press, lambda: event.key in self._down)

    def end_frame(self) -> None:
        self._full_screen_keys.end_frame()
        self._text.end_frame()
        self._text.set_enabled(self._machine.takes_text or self._needs_text_for_signs())

    def _needs_text_for_signs(self) -> bool:
        """Tell whether text input must be on during play, so that a press can name its sign.

        An input method would then swallow letters, so with one it is on only for Shift and AltGr.
        """
        if not self._machine.takes_signs:
            return False
        return changes_signs(self._modifiers) or not self._text.has_input_method


class TextInput:
    """Receives characters from SDL's text input, which knows layouts, accents and input methods."""

    def __init__(self) -> None:
        self.is_on = False
        self.has_input_method = _expects_input_method()
        self.is_composing = False  # keys then belong to the input method
        self.last_key: int | None = None  # while it is held
        self._has_typed = False
        self._ignores_repeats = False  # set once the held key has typed, or was a command
        pygame.key.stop_text_input()

    def set_enabled(self, on: bool) -> None:
        """Switch text input on or off. While it is on, an input method can swallow keys."""
        if on == self.is_on:
            return
        self.is_on, self.is_composing = on, False
        if on:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def key_down(self, key: int, is_command: bool) -> None:
        """Note a new press. Any text that a command key goes on to send is dropped."""
        self.last_key, self._has_typed, self._ignores_repeats = key, False, is_command

    def handle(self, event: pygame.event.Event) -> list[PcKey]:
        """Return the characters that this event types, each as a key."""
        if event.type == pygame.TEXTINPUT:
            self.is_composing = False
            if self.last_key is None or not self._ignores_repeats:
                self._has_typed = True
                return [_key_that_types(character) for character in event.text]
        elif event.type == pygame.TEXTEDITING:
            self.is_composing = bool(event.text)
            self.has_input_method |= self.is_composing
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.last_key, self.is_composing = None, False
        elif event.type == pygame.KEYUP and event.key == self.last_key:
            self.last_key = None
        return []

    def end_frame(self) -> None:
        # Not at once, for one stroke after a dead key can bring two pieces of text.
        self._ignores_repeats |= self._has_typed


def _expects_input_method() -> bool:
    """Tell whether the system is set up with an input method, before that has taken any key."""
    if sys.platform == "win32":
        layout = ctypes.windll.user32.GetKeyboardLayout(0)
        return layout & 0x3FF in _COMPOSED_LANGUAGES
    return os.environ.get("XMODIFIERS", "") not in ("", "@im=none")


def _key_that_types(character: str) -> PcKey:
    if character.isascii():
        return PcKey(character.upper(), shift=character.isupper())
    return PcKey(character)


class FullScreenKeyFilter:
    """Keeps a held F11 or Alt+Enter from acting twice.

    Going full screen can take the focus away and give it back. SDL then releases every key, and
    reports one that is still held as a new press, at the latest when the system first repeats it.
    Such a press is held back, and counts only if the key is soon let go, as after a tap.
    """

    def __init__(self) -> None:
        self._frame = 0
        self._just_released: set[int] = set()
        self._suspects: set[int] = set()
        self._suspicion_ends = 0
        self._held_back: pygame.event.Event | None = None
        self._tap_ends = 0

    def focus_lost(self, keys_down: set[int]) -> None:
        """Begin to suspect the full-screen keys that are down, or were a moment ago."""
        self._suspects = (keys_down | self._just_released) & _FULL_SCREEN_KEYS
        self._suspicion_ends = self._frame + _FRAMES_OF_SUSPICION
        self._held_back = None

    def holds_back(self, press: pygame.event.Event) -> bool:
        """Tell whether to ignore this press for now, because its key may never have been let go."""
        if press.key not in self._suspects or self._frame >= self._suspicion_ends:
            return False
        self._suspects.remove(press.key)
        # A bare ENTER is not given a second chance, since it would score.
        if press.key == pygame.K_F11 or press.mod & pygame.KMOD_ALT:
            self._held_back, self._tap_ends = press, self._frame + _FRAMES_OF_A_TAP
        return True

    def release(self, key: int) -> pygame.event.Event | None:
        """Note a release, and return the held-back press if that has proved to be a new tap."""
        self._just_released.add(key)
        press = self._held_back
        if press is None or press.key != key:
            return None
        self._held_back = None
        return press if self._frame < self._tap_ends else None

    def end_frame(self) -> None:
        self._frame += 1
        self._just_released.clear()
