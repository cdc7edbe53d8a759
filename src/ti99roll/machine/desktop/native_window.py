"""Opens the operating system's window, and looks after its size and its place on the desktop.

A window is measured in points. A dense screen has more than one pixel to a point.
"""

import math
import warnings
from functools import cached_property

import pygame
from pygame._sdl2.video import Renderer, Texture, Window

from ti99roll.machine.television.standards import Rect

Size = tuple[int, int]

RGB_MASKS = (0xFF0000, 0x00FF00, 0x0000FF, 0)  # the pixel format that the television paints
_ALLOW_HIGH_DPI = 0x2000  # SDL's window flag
_CENTRED = 0x2FFF0000  # SDL's position for the middle of a screen, whose number is added to it


_TITLE_BAR = 48  # points, at the most
_SHARE_OF_SCREEN = 0.85  # leaves room for the title bar and a task bar
# SDL tells of maximising and of the new size in separate events, which come in either order.
_FRAMES_TO_SETTLE = 30


class NativeWindow:
    """The window of `pygame.display`, which serves on Windows and X11."""

    def __init__(self, title: str, icon: pygame.Surface, size: Size) -> None:
        self.set_title(title)
        pygame.display.set_icon(icon)
        pygame.display.set_mode(size, pygame.RESIZABLE)

    @cached_property
    def sdl_window(self) -> Window:
        """SDL's own handle on the window, which can move it and make it full screen."""
        # It must last exactly as long as the window, or pygame reads memory that has been freed.
        pygame.register_quit(lambda: delattr(self, "sdl_window"))
        # pygame-ce would have us use a kind of window that pygame lacks.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            return Window.from_display_module()

    @property
    def points(self) -> Size:
        """The window's size in points."""
        return pygame.display.get_window_size()

    @property
    def surface(self) -> pygame.Surface:
        """The pixels to draw on, which `present` then shows."""
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    @property
    def size_on_desktop(self) -> Size:
        """The window's size in the units of `pygame.display.get_desktop_sizes`."""
        return self.surface.get_size()

    def set_title(self, title: str) -> None:
        pygame.display.set_caption(title)

    def present(self, changed: Rect | None = None) -> None:
        """Show the part of the surface that has changed, or else all of it."""
        if changed and self.surface.get_size() == self.points:
            pygame.display.update(changed)
        else:  # on a dense screen, pygame would crop the area to the size in points
            pygame.display.update()

    def read_back(self) -> pygame.Surface:
        """Return the pixels that the window holds."""
        return self.surface


class RendererWindow(NativeWindow):
    """A window that is drawn through an SDL renderer, for macOS and Wayland.

    There `pygame.display` cannot ask for all of a dense screen's pixels.
    """

    def __init__(self, title: str, icon: pygame.Surface, size: Size) -> None:
        if hasattr(pygame, "IS_CE"):
            dense = "allow_high_dpi"
        else:
            dense = "allow_highdpi"
            # pygame 2.6 has 0 for this flag in its table, and so would never ask SDL for it.
            Window._kwarg_to_flag[dense] = _ALLOW_HIGH_DPI  # type: ignore[attr-defined]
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
        if (size := self._renderer.get_viewport().size) != self._surface.get_size():
            self._surface = pygame.Surface(size, 0, 32, RGB_MASKS)
            self._texture = Texture(self._renderer, size, streaming=True)
        return self._surface

    @property
    def size_on_desktop(self) -> Size:
        return self.points

    def set_title(self, title: str) -> None:
        self.sdl_window.title = title

    def present(self, changed: Rect | None = None) -> None:
        area = pygame.Rect(changed) if changed else self._surface.get_rect()
        self._texture.update(self._surface.subsurface(area), area)
        self._texture.draw()
        self._renderer.present()

    def read_back(self) -> pygame.Surface:
        self._texture.draw()  # what was presented is no longer there to be read
        return self._renderer.to_surface()


def open_native_window(title: str, icon: pygame.Surface, size: Size) -> NativeWindow:
    """Open the kind of window that gives every pixel on this desktop."""
    # With "offscreen", a build can try the renderer's kind on a machine that has neither desktop.
    needs_renderer = pygame.display.get_driver() in ("cocoa", "wayland", "offscreen")
    return (RendererWindow if needs_renderer else NativeWindow)(title, icon, size)


class Placement:
    """Opens a window that fits the screen, and takes it to full screen and back."""

    def __init__(self, title: str, icon: pygame.Surface, size: Size) -> None:
        screens = pygame.display.get_desktop_sizes()
        self.native = open_native_window(title, icon, fitted(size, max(screens, key=math.prod)))
        self._keep_within(screens)
        self._preferred = PreferredSize(size, opened_at=self.native.points)
        self._is_fullscreen = False
        self._is_maximised = False

    def _keep_within(self, screens: list[Size]) -> None:
        """Shrink the window and move it to the largest screen, if it could overflow any screen.

        Only an open window shows how many pixels make a point, and pygame cannot say which screen
        it is on.
        """
        points, largest = self.native.points, max(screens, key=math.prod)
        density = self.native.size_on_desktop[0] / points[0]
        if any(fitted(points, screen, density) != points for screen in screens):
            self.native.sdl_window.size = fitted(points, largest, density)
            self.native.sdl_window.position = (_CENTRED + screens.index(largest),) * 2

    @property
    def preferred_size(self) -> Size:
        """The size at which to open the window next time."""
        return self._preferred.size

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Enter or leave full screen, keeping the window's place and its monitor's video mode."""
        if fullscreen == self._is_fullscreen:
            return
        self._is_fullscreen = fullscreen
        self._preferred.ignore_coming_resizes()
        if fullscreen:
            self.native.sdl_window.set_fullscreen(desktop=True)
        else:
            self.native.sdl_window.set_windowed()
            if self._is_maximised:  # under X11, SDL has forgotten that
                self.native.sdl_window.maximize()

    def handle(self, event: pygame.event.Event) -> None:
        if self._is_fullscreen:
            return
        if event.type == pygame.WINDOWMAXIMIZED:
            self._is_maximised = True
            self._preferred.undo_last_resize()
        elif event.type == pygame.WINDOWRESTORED:
            self._is_maximised = False
        elif event.type == pygame.WINDOWSIZECHANGED and not self._is_maximised:
            # The desktop has its own ways to full screen, of which SDL says nothing.
            is_full = self.native.size_on_desktop in pygame.display.get_desktop_sizes()
            if all(self.native.points) and not is_full:
                self._preferred.note_resize(self.native.points)

    def end_frame(self) -> None:
        self._preferred.end_frame()


def fitted(size: Size, screen: Size, density: float = 1) -> Size:
    """Return the size if it fits the screen, or else a smaller one of the same shape.

    The size is in points, the screen is in pixels, and `density` is the pixels to a point.
    """
    width, height = size
    screen_width, screen_height = screen[0] / density, screen[1] / density
    if width <= screen_width and height + _TITLE_BAR <= screen_height:
        return size
    scale = _SHARE_OF_SCREEN * min(screen_width / width, screen_height / height)
    return max(round(width * scale), 1), max(round(height * scale), 1)


class PreferredSize:
    """Remembers the size that a person dragged the window to, and ignores all other sizes."""

    def __init__(self, size: Size, opened_at: Size) -> None:
        self.size = self._settled = size
        self._last_noted = opened_at
        self._frames_unsettled = 0
        self._frames_to_ignore = 0

    def note_resize(self, size: Size) -> None:
        """Note a new size of a window that is not known to be maximised or full screen."""
        if size != self._last_noted and not self._frames_to_ignore:
            self.size = self._last_noted = size
            self._frames_unsettled = _FRAMES_TO_SETTLE

    def undo_last_resize(self) -> None:
        """Forget the latest sizes, which have turned out to come from maximising."""
        self.size = self._settled

    def ignore_coming_resizes(self) -> None:
        """Ignore the sizes that the window passes through on its way to or from full screen."""
        self._settled = self.size
        self._frames_to_ignore = _FRAMES_TO_SETTLE

    def end_frame(self) -> None:
        self._frames_to_ignore = max(self._frames_to_ignore - 1, 0)
        self._frames_unsettled = max(self._frames_unsettled - 1, 0)
        if not self._frames_unsettled:
            self._settled = self.size
