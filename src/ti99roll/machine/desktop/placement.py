"""Where the window stands and how big it is: fitted to the screen, maximised or full screen."""

import math
import warnings
from functools import cached_property
from typing import TYPE_CHECKING

import pygame

from ti99roll.machine.desktop.sizes import ChosenSize, Size, fitted

if TYPE_CHECKING:
    from pygame._sdl2.video import Window as SdlWindow

_CENTRED = 0x2FFF0000  # SDL's position for the middle of a screen, whose number is added to it


class Placement:
    def __init__(self, size: Size) -> None:
        """Opens the window."""
        self._open_within_a_screen(size)
        self._chosen = ChosenSize(size, opened_at=pygame.display.get_window_size())
        self._is_fullscreen = False
        self._is_maximised = False

    def _open_within_a_screen(self, size: Size) -> None:
        screens = pygame.display.get_desktop_sizes()
        largest = max(screens, key=math.prod)
        surface = pygame.display.set_mode(fitted(size, largest), pygame.RESIZABLE)
        # Only an open window shows how many pixels make a point, and none says which screen it is
        # on. So one that could overflow any of them goes to the largest.
        points = pygame.display.get_window_size()
        density = surface.get_width() / points[0]
        if any(fitted(points, screen, density) != points for screen in screens):
            self._sdl_window.size = fitted(points, largest, density)
            self._sdl_window.position = (_CENTRED + screens.index(largest),) * 2

    @cached_property
    def _sdl_window(self) -> "SdlWindow":
        from pygame._sdl2.video import Window  # too slow to load before the first picture

        # It must last exactly as long as the window, or pygame reads memory that has been freed.
        pygame.register_quit(lambda: delattr(self, "_sdl_window"))
        # pygame-ce would have us use a kind of window that pygame lacks.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            return Window.from_display_module()

    @property
    def chosen_size(self) -> Size:
        """The size to open at next time."""
        return self._chosen.size

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Unlike `set_mode`, this keeps the window's place, its monitor and that monitor's mode."""
        if fullscreen == self._is_fullscreen:
            return
        self._is_fullscreen = fullscreen
        self._chosen.expect_other_sizes()
        if fullscreen:
            self._sdl_window.set_fullscreen(desktop=True)
        else:
            self._sdl_window.set_windowed()
            if self._is_maximised:  # under X11, SDL has forgotten that
                self._sdl_window.maximize()

    def handle(self, event: pygame.event.Event) -> None:
        if self._is_fullscreen:
            return
        if event.type == pygame.WINDOWMAXIMIZED:
            self._is_maximised = True
            self._chosen.take_back()
        elif event.type == pygame.WINDOWRESTORED:
            self._is_maximised = False
        elif event.type == pygame.WINDOWSIZECHANGED and not self._is_maximised:
            # The desktop has its own ways to full screen, of which SDL says nothing.
            surface = pygame.display.get_surface()
            if surface and surface.get_size() not in pygame.display.get_desktop_sizes():
                self._chosen.offer(pygame.display.get_window_size())

    def end_frame(self) -> None:
        self._chosen.end_frame()
