"""How the picture comes up on a cold tube: out of the dark, and from the middle outwards."""

import numpy as np
import pygame

FRAMES = 32
_GRID = (320, 240)  # on which the light is worked out: too fine for its steps to be seen
# How far the sides and the top lag behind the middle, against the time that a place takes to rise.
_LAG_ACROSS, _LAG_DOWN = 0.2, 0.55


def draw(picture: pygame.Surface, frames_left: int, window: pygame.Surface) -> None:
    across, down = (np.linspace(-1, 1, count, dtype=np.float32) for count in _GRID)
    lag = np.add.outer(_LAG_ACROSS * across**2, _LAG_DOWN * down**2)
    rise = np.clip((1 - frames_left / FRAMES) * (1 + _LAG_ACROSS + _LAG_DOWN) - lag, 0, 1)
    greys = (255 * rise**2 * (3 - 2 * rise)).round().astype(np.uint8)
    light = pygame.surfarray.make_surface(np.dstack([greys] * 3))
    pygame.transform.scale(light.convert(window), window.get_size(), window)
    window.blit(picture, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
