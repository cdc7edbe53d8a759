"""The video chip against blits, and the television against SDL's scaler."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
import pygame

from benchmarks.timing import Row, Work, side_by_side
from ti99roll import Vdp
from ti99roll.machine.television.scaler import Scaler
from ti99roll.machine.television.standards import STANDARDS, Tuning

WINDOW = (1280, 960)
RANDOM = np.random.default_rng(1)
NAMES = [bytes((cell * 7 + frame) % 256 for cell in range(768)) for frame in range(16)]


def blitting() -> Work:
    screen = pygame.Surface((256, 192), depth=32)
    tiles = [pygame.Surface((8, 8), depth=32) for _ in range(256)]
    places, names = [(x, y) for y in range(0, 192, 8) for x in range(0, 256, 8)], cycle(NAMES)

    def frame() -> None:
        for name, place in zip(next(names), places, strict=True):
            screen.blit(tiles[name], place)

    return frame


def sprite_table(frame: int, count: int) -> bytes:
    """Spread down the screen, so that no line has a fifth and every sprite is drawn whole."""
    entries = (
        [n * 5 + frame % 8, (n * 37 + frame * 3) % 240, n * 4, n % 15 + 1] for n in range(count)
    )
    return b"".join(map(bytes, entries)) + b"\xd0"


def rendering(sprites: int) -> Work:
    vdp = Vdp()
    vdp.write_vram(0, RANDOM.bytes(0x4000))
    for number, value in enumerate((0, 0xC2, 0, 0x0E, 1, 6, 2, 4)):
        vdp.write_register(number, value)
    frames = cycle((names, sprite_table(n, sprites)) for n, names in enumerate(NAMES))

    def frame() -> None:
        names, table = next(frames)
        vdp.write_vram(0, names)
        vdp.write_vram(0x300, table)
        vdp.render()

    return frame


def painting(tuning: Tuning, surface: pygame.Surface) -> Work:
    """Noise: all 192 lines differ from the frame before, and from their neighbours."""
    scaler = Scaler(tuning, WINDOW)
    frames = cycle(
        [tuning.frame(RANDOM.integers(0, 16, (192, 256), np.uint8), 4) for _ in range(4)]
    )
    return lambda: scaler.paint(next(frames), np.asarray(surface.get_view("2")).T)


def measure() -> Iterator[Row]:
    blits, plain, with_sprites = side_by_side(blitting(), rendering(0), rendering(32), calls=100)
    yield Row("Graphics I frame, every cell changed", plain, blits, "ms", faster=15)
    yield Row("the same with 32 moving 16x16 sprites", with_sprites, blits, "ms", faster=2)
    small, large = pygame.Surface((284, 243), depth=32), pygame.Surface(WINDOW, depth=32)
    for name, standard in STANDARDS.items():
        scaled, sharp = side_by_side(
            lambda: pygame.transform.scale(small, WINDOW, large),
            painting(Tuning(standard), large),
        )
        yield Row(f"changed {name.upper()} frame to 1280x960", sharp, scaled, "ms", at_most=1)
