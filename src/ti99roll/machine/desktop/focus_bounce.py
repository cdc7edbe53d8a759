"""Tells a fresh press from a key that was held all through a loss of the focus.

Going full screen can take the focus away and give it back. SDL then releases every key, and
reports one that is still held as a new press, at the latest when the system first repeats it.
"""

import pygame

_FULL_SCREEN_KEYS = {pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_F11}
_FRAMES_OF_DOUBT = 50
_FRAMES_OF_A_TAP = 15


class FocusBounce:
    def __init__(self) -> None:
        self._frame = 0
        self._just_released: set[int] = set()
        self._doubted: set[int] = set()
        self._doubt_ends = 0
        self._held_back: pygame.event.Event | None = None
        self._tap_ends = 0

    def focus_lost(self, keys_down: set[int]) -> None:
        self._doubted = (keys_down | self._just_released) & _FULL_SCREEN_KEYS
        self._doubt_ends = self._frame + _FRAMES_OF_DOUBT
        self._held_back = None

    def holds_back(self, press: pygame.event.Event) -> bool:
        """Whether this press may be no new one."""
        if press.key not in self._doubted or self._frame >= self._doubt_ends:
            return False
        self._doubted.remove(press.key)
        # A bare ENTER is not given a second chance, since it would score.
        if press.key == pygame.K_F11 or press.mod & pygame.KMOD_ALT:
            self._held_back, self._tap_ends = press, self._frame + _FRAMES_OF_A_TAP
        return True

    def release(self, key: int) -> pygame.event.Event | None:
        """The press that was held back, if letting go so soon shows it to have been fresh."""
        self._just_released.add(key)
        press = self._held_back
        if press is None or press.key != key:
            return None
        self._held_back = None
        return press if self._frame < self._tap_ends else None

    def end_frame(self) -> None:
        self._frame += 1
        self._just_released.clear()
