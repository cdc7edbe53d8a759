"""The window, which presents a frame only when there is something new to see."""

import os

import numpy as np
import pygame
from numpy.typing import NDArray

from ti99roll.machine.desktop import bloom
from ti99roll.machine.desktop.pane import MASKS
from ti99roll.machine.desktop.placement import Placement
from ti99roll.machine.desktop.warm_up import WarmUp
from ti99roll.machine.television.pixels import Pixels
from ti99roll.machine.television.standards import Area, Indices, Tuning
from ti99roll.system import assets
from ti99roll.system.terminal import harmless

_MOST_PIXELS_BESIDE_A_BLOOM = 3_000_000  # to paint more and dim it too would overrun a frame


class NoDisplayError(RuntimeError):
    """The window cannot be opened. The message says why."""


class Window:
    def __init__(self, title: str, size: tuple[int, int], fullscreen: bool) -> None:
        try:
            pygame.display.init()
            # With no display SDL falls back on a driver that shows nothing.
            unseen = pygame.display.get_driver() in ("offscreen", "dummy")
            if unseen and not os.environ.get("SDL_VIDEODRIVER"):
                raise NoDisplayError("cannot open a window: no screen was found")
            pygame.display.set_allow_screensaver(True)
            icon = pygame.surfarray.make_surface(assets.icon(64).swapaxes(0, 1))
            self.placement = Placement(harmless(title), icon, size)
            self._title, self._pane = title, self.placement.pane
            self.placement.set_fullscreen(fullscreen)
        except pygame.error as error:
            raise NoDisplayError(f"cannot open a window: {error}") from None
        self._warm_up = WarmUp()
        self._is_intact = False  # what is on view can be trusted
        self._frame: Indices | None = None
        self._size: tuple[int, int] | None = None
        self._frames_to_bloom = 0
        self._unseen: Pixels | None = None  # the picture at full strength, while it blooms
        self._stand_in: pygame.Surface | None = None

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._pane.set_title(harmless(title))

    def handle(self, event: pygame.event.Event) -> None:
        self.placement.handle(event)
        if event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._is_intact = False

    @property
    def is_warming_up(self) -> bool:
        """Whether the tube's picture is still being prepared, or still rising out of the dark."""
        return self._warm_up.is_waiting or self._frames_to_bloom > 0

    def show(self, frame: Indices, tuning: Tuning) -> None:
        """Once a frame, since the tube warms up by these calls."""
        if self._is_intact and frame is self._frame and not self.is_warming_up:
            return
        surface = self._pane.surface
        if self._frame is None and tuning.tube and not self._is_intact:
            self._show_cold_tube(surface)
            return
        size = surface.get_size()
        if not (all(size) and (painter := self._warm_up.painter(tuning, size, frame))):
            return
        # A whole picture that is already painted is much quicker to copy than to paint again.
        painted = self._warm_up.take_pixels()
        if not self._is_intact or size != self._size:
            if painted is None and size == self._size:
                painted = self._unseen
            if painted is None:
                painter.forget()
            self._choose_stand_in(surface, painted)
        self._frame, self._size, self._is_intact = frame, size, True
        if painted is not None:
            np.copyto(_pixels(self._stand_in or surface), painted)
        changed = painter.paint(frame, _pixels(self._stand_in or surface))
        if painted is not None:
            changed = Area(0, 0, *size)
        if self._stand_in and self._frames_to_bloom:
            if not changed or changed.width * changed.height < _MOST_PIXELS_BESIDE_A_BLOOM:
                self._show_bloom(self._stand_in, surface)
        elif changed:
            self._show_change(changed, surface)

    def _choose_stand_in(self, surface: pygame.Surface, painted: Pixels | None) -> None:
        """Where to paint, if the window's own pixels are to be dimmed or have another format."""
        size, self._unseen = surface.get_size(), None
        if self._frames_to_bloom:
            self._unseen = np.empty(size[::-1], np.uint32) if painted is None else painted
            self._stand_in = pygame.image.frombuffer(self._unseen.data, size, "BGRA")
        elif surface.get_bitsize() == 32 and surface.get_masks() == MASKS:
            self._stand_in = None
        else:
            self._stand_in = pygame.Surface(size, 0, 32, MASKS)

    def _show_cold_tube(self, surface: pygame.Surface) -> None:
        surface.fill(0)
        self._pane.present()
        self._frames_to_bloom, self._is_intact = bloom.FRAMES, True

    def _show_bloom(self, picture: pygame.Surface, surface: pygame.Surface) -> None:
        bloom.draw(picture, self._frames_to_bloom, surface)
        self._pane.present()
        self._frames_to_bloom -= 1
        self._is_intact = self._frames_to_bloom > 0  # once warm, the next frame is undimmed

    def _show_change(self, changed: Area, surface: pygame.Surface) -> None:
        if self._stand_in:
            surface.blit(self._stand_in, changed[:2], changed)
        self._pane.present(changed)

    def read_back(self) -> NDArray[np.uint8]:
        """Return what the window holds, as rows of RGB pixels."""
        return pygame.surfarray.array3d(self._pane.read_back()).swapaxes(0, 1)

    def drawable_size(self) -> tuple[int, int]:
        return self._pane.surface.get_size()

    def drawable_point(self, position: tuple[int, int]) -> tuple[float, float]:
        """A mouse position in the picture's pixels, of which a dense screen has more."""
        # On Windows a window can have no size while it moves between unlike screens.
        (width, height), size = self._pane.points, self.drawable_size()
        return position[0] * size[0] / max(width, 1), position[1] * size[1] / max(height, 1)


def _pixels(surface: pygame.Surface) -> Pixels:
    return np.asarray(surface.get_view("2")).T
