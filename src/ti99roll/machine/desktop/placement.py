"""Where the window stands and how big it is: fitted to the screen, maximised or full screen."""

import math

import pygame

from ti99roll.machine.desktop.pane import open_pane
from ti99roll.machine.desktop.sizes import ChosenSize, Size, fitted

_CENTRED = 0x2FFF0000  # SDL's position for the middle of a screen, whose number is added to it


class Placement:
    def __init__(self, title: str, icon: pygame.Surface, size: Size) -> None:
        """Opens the window."""
        screens = pygame.display.get_desktop_sizes()
        self.pane = open_pane(title, icon, fitted(size, max(screens, key=math.prod)))
        self._keep_within(screens)
        self._chosen = ChosenSize(size, opened_at=self.pane.points)
        self._is_fullscreen = False
        self._is_maximised = False

    def _keep_within(self, screens: list[Size]) -> None:
        """Only an open window shows how many pixels make a point, and none says which screen it
        is on. So one that could overflow any of them goes to the largest.
        """
        points, largest = self.pane.points, max(screens, key=math.prod)
        density = self.pane.size_as_screens_are_measured[0] / points[0]
        if any(fitted(points, screen, density) != points for screen in screens):
            self.pane.sdl_window.size = fitted(points, largest, density)
            self.pane.sdl_window.position = (_CENTRED + screens.index(largest),) * 2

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
            self.pane.sdl_window.set_fullscreen(desktop=True)
        else:
            self.pane.sdl_window.set_windowed()
            if self._is_maximised:  # under X11, SDL has forgotten that
                self.pane.sdl_window.maximize()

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
            is_full = self.pane.size_as_screens_are_measured in pygame.display.get_desktop_sizes()
            if all(self.pane.points) and not is_full:
                self._chosen.offer(self.pane.points)

    def end_frame(self) -> None:
        self._chosen.end_frame()
