"""The system's window and its pixels. A Mac needs another kind, to give all of a dense screen's."""

import warnings
from functools import cached_property
from typing import TYPE_CHECKING

import pygame

from ti99roll.machine.desktop.sizes import Size
from ti99roll.machine.television.standards import Area

if TYPE_CHECKING:
    from pygame._sdl2.video import Window as SdlWindow

MASKS = (0xFF0000, 0x00FF00, 0x0000FF, 0)


class Pane:
    def __init__(self, title: str, icon: pygame.Surface, size: Size) -> None:
        self.set_title(title)
        pygame.display.set_icon(icon)
        pygame.display.set_mode(size, pygame.RESIZABLE)

    @cached_property
    def sdl_window(self) -> "SdlWindow":
        from pygame._sdl2.video import Window  # too slow to load before the first picture

        # It must last exactly as long as the window, or pygame reads memory that has been freed.
        pygame.register_quit(lambda: delattr(self, "sdl_window"))
        # pygame-ce would have us use a kind of window that pygame lacks.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            return Window.from_display_module()

    @property
    def points(self) -> Size:
        return pygame.display.get_window_size()

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    @property
    def size_as_screens_are_measured(self) -> Size:
        return self.surface.get_size()

    def set_title(self, title: str) -> None:
        pygame.display.set_caption(title)

    def present(self, changed: Area | None = None) -> None:
        if changed and self.surface.get_size() == self.points:
            pygame.display.update(changed)
        else:  # on a dense screen, pygame would crop the area to the size in points
            pygame.display.update()

    def read_back(self) -> pygame.Surface:
        return self.surface


class RendererPane(Pane):
    """`set_mode` cannot ask SDL for a dense screen's pixels, and only a renderer can reach them."""

    def __init__(self, title: str, icon: pygame.Surface, size: Size) -> None:
        from pygame._sdl2.video import Renderer, Window

        dense = "allow_high_dpi" if hasattr(pygame, "IS_CE") else "allow_highdpi"
        self.sdl_window = Window(title, size, resizable=True, **{dense: True})  # type: ignore[arg-type]
        self.sdl_window.set_icon(icon)
        self._renderer = Renderer(self.sdl_window)
        self._surface = pygame.Surface((0, 0))
        pygame.register_quit(vars(self).clear)  # while SDL can still free them

    @property
    def points(self) -> Size:
        width, height = self.sdl_window.size
        return width, height

    @property
    def surface(self) -> pygame.Surface:
        from pygame._sdl2.video import Texture

        if (size := self._renderer.get_viewport().size) != self._surface.get_size():
            self._surface = pygame.Surface(size, 0, 32, MASKS)
            self._texture = Texture(self._renderer, size, streaming=True)
        return self._surface

    @property
    def size_as_screens_are_measured(self) -> Size:
        return self.points

    def set_title(self, title: str) -> None:
        self.sdl_window.title = title

    def present(self, changed: Area | None = None) -> None:
        area = pygame.Rect(changed) if changed else self._surface.get_rect()
        self._texture.update(self._surface.subsurface(area), area)
        self._texture.draw()
        self._renderer.present()

    def read_back(self) -> pygame.Surface:
        self._texture.draw()  # what was presented is no longer there to be read
        return self._renderer.to_surface()


def open_pane(title: str, icon: pygame.Surface, size: Size) -> Pane:
    # With "offscreen", a build can try the renderer's kind on a machine that has neither desktop.
    needs_renderer = pygame.display.get_driver() in ("cocoa", "wayland", "offscreen")
    return (RendererPane if needs_renderer else Pane)(title, icon, size)
