"""SDL's text input, which knows layouts, dead keys and input methods."""

import ctypes
import os
import sys

import pygame

from ti99roll.machine.chips.keymap import PcKey

_COMPOSED_LANGUAGES = (0x04, 0x11, 0x12)  # Windows' numbers for Chinese, Japanese and Korean


class TextInput:
    def __init__(self) -> None:
        self.is_on = False
        self.has_input_method = _expects_input_method()
        self.is_composing = False  # keys then belong to the input method
        self._last_key: int | None = None  # while it is held
        self._has_typed = False
        self._is_spent = False  # any more text from that key is an echo or the system's repeat
        pygame.key.stop_text_input()

    def switch(self, on: bool) -> None:
        """It stays off during play, where an input method would swallow keys."""
        if on == self.is_on:
            return
        self.is_on, self.is_composing = on, False
        if on:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def key_down(self, key: int, is_command: bool) -> None:
        self._last_key, self._has_typed, self._is_spent = key, False, is_command

    def handle(self, event: pygame.event.Event) -> list[PcKey]:
        """The characters that this event types."""
        if event.type == pygame.TEXTINPUT:
            self.is_composing = False
            if self._last_key is None or not self._is_spent:
                self._has_typed = True
                return [_key_that_types(character) for character in event.text]
        elif event.type == pygame.TEXTEDITING:
            self.is_composing = bool(event.text)
            self.has_input_method |= self.is_composing
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._last_key, self.is_composing = None, False
        elif event.type == pygame.KEYUP and event.key == self._last_key:
            self._last_key = None
        return []

    def end_frame(self) -> None:
        # Not at once, for one stroke after a dead key can bring two pieces of text.
        self._is_spent |= self._has_typed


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
