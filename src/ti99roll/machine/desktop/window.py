"""Shows the television's picture in the window, and redraws only what has changed."""

import os
from collections.abc import Callable

import numpy as np
import pygame
from numpy.typing import NDArray

from ti99roll.machine.desktop.native_window import RGB_MASKS, Placement
from ti99roll.machine.desktop.warm_up import BLOOM_FRAMES, WarmUp, draw_bloom
from ti99roll.machine.jobs import Launcher
from ti99roll.machine.television.pixels import Pixels
from ti99roll.machine.television.standards import Indices, Rect, Tuning
from ti99roll.system import assets
from ti99roll.system.terminal import escape_controls

_MOST_PIXELS_BESIDE_A_BLOOM = 3_000_000  # to paint more and dim it too would overrun a frame


class NoDisplayError(RuntimeError):
    """Raised when no window can be opened. The message says why."""


class Window:
    """An open window, which turns the machine's frames into pixels on the screen."""

    def __init__(
        self, title: str, size: tuple[int, int], fullscreen: bool, launch: Launcher
    ) -> None:
        try:
            pygame.display.init()
            # With no display SDL falls back on a driver that shows nothing.
            is_invisible = pygame.display.get_driver() in ("offscreen", "dummy")
            if is_invisible and not os.environ.get("SDL_VIDEODRIVER"):
                raise NoDisplayError("cannot open a window: no screen was found")
            pygame.display.set_allow_screensaver(True)
            icon = pygame.surfarray.make_surface(assets.icon(64).swapaxes(0, 1))
            self.placement = Placement(escape_controls(title), icon, size)
            self._title, self._native = title, self.placement.native
            self.placement.set_fullscreen(fullscreen)
        except pygame.error as error:
            raise NoDisplayError(f"cannot open a window: {error}") from None
        self._warm_up = WarmUp(launch)
        self._is_intact = False  # the window still holds the last picture, so changes are enough
        self._frame: Indices | None = None
        self._size: tuple[int, int] | None = None
        self._frames_to_bloom = 0
        self._undimmed: Pixels | None = None  # the picture at full strength, while it blooms
        self._back_buffer: pygame.Surface | None = None

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._native.set_title(escape_controls(title))

    def handle(self, event: pygame.event.Event) -> None:
        self.placement.handle(event)
        if event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._is_intact = False

    @property
    def is_warming_up(self) -> bool:
        """Whether the tube's picture is still being prepared, or still rising out of the dark."""
        return self._warm_up.is_waiting or self._frames_to_bloom > 0

    def show(self, draw: Callable[[], Indices], tuning: Tuning) -> bool:
        """Show the frame that `draw` gives, and tell whether there was anything to do.

        A tube first shows its dark glass, which needs no frame. Call it every frame, even an
        unchanged one, since that warms the tube.
        """
        if self._frame is None and tuning.tube and not self._is_intact:
            self._show_dark_tube()
            return True
        frame = draw()
        if self._is_intact and frame is self._frame and not self.is_warming_up:
            return False
        self._paint(frame, tuning)
        return True

    def _paint(self, frame: Indices, tuning: Tuning) -> None:
        surface = self._native.surface
        size = surface.get_size()
        if not (all(size) and (painter := self._warm_up.painter(tuning, size, frame))):
            return
        # A whole picture that is already painted is much quicker to copy than to paint again.
        painted = self._warm_up.take_pixels()
        if not self._is_intact or size != self._size:
            if painted is None and size == self._size:
                painted = self._undimmed
            if painted is None:
                painter.forget()
            self._choose_back_buffer(surface, painted)
        self._frame, self._size, self._is_intact = frame, size, True
        if painted is not None:
            np.copyto(_pixels(self._back_buffer or surface), painted)
        changed = painter.paint(frame, _pixels(self._back_buffer or surface))
        if painted is not None:
            changed = Rect(0, 0, *size)
        if self._back_buffer and self._frames_to_bloom:
            if not changed or changed.width * changed.height < _MOST_PIXELS_BESIDE_A_BLOOM:
                self._show_bloom(self._back_buffer, surface, painter.area)
        elif changed:
            self._show_change(changed, surface)

    def _choose_back_buffer(self, surface: pygame.Surface, painted: Pixels | None) -> None:
        """Paint on a separate surface if the window's is dimmed, or has another pixel format."""
        size, self._undimmed = surface.get_size(), None
        if self._frames_to_bloom:
            self._undimmed = np.empty(size[::-1], np.uint32) if painted is None else painted
            self._back_buffer = pygame.image.frombuffer(self._undimmed.data, size, "BGRA")
        elif surface.get_bitsize() == 32 and surface.get_masks() == RGB_MASKS:
            self._back_buffer = None
        else:
            self._back_buffer = pygame.Surface(size, 0, 32, RGB_MASKS)

    def _show_dark_tube(self) -> None:
        """Show the glass of a set that has just been switched on. The picture rises out of it."""
        self._native.surface.fill(0)
        self._native.present()
        self._frames_to_bloom, self._is_intact = BLOOM_FRAMES, True

    def _show_bloom(self, picture: pygame.Surface, surface: pygame.Surface, area: Rect) -> None:
        draw_bloom(picture.subsurface(area), self._frames_to_bloom, surface.subsurface(area))
        self._native.present()
        self._frames_to_bloom -= 1
        self._is_intact = self._frames_to_bloom > 0  # once warm, the next frame is undimmed

    def _show_change(self, changed: Rect, surface: pygame.Surface) -> None:
        if self._back_buffer:
            surface.blit(self._back_buffer, changed[:2], changed)
        self._native.present(changed)

    def read_back(self) -> NDArray[np.uint8]:
        """Return what the window holds, as rows of RGB pixels."""
        return pygame.surfarray.array3d(self._native.read_back()).swapaxes(0, 1)

    def drawable_size(self) -> tuple[int, int]:
        """Return the window's size in pixels."""
        return self._native.surface.get_size()

    def drawable_point(self, position: tuple[int, int]) -> tuple[float, float]:
        """Convert a mouse position to pixels, of which a dense screen has several to a point."""
        # On Windows a window can have no size while it moves between unlike screens.
        (width, height), size = self._native.points, self.drawable_size()
        return position[0] * size[0] / max(width, 1), position[1] * size[1] / max(height, 1)


def _pixels(surface: pygame.Surface) -> Pixels:
    """Return a view of the surface as rows of pixels, through which it can be painted."""
    return np.asarray(surface.get_view("2")).T
