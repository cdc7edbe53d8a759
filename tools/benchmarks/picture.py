"""The video chip against blits, and the television against SDL's scaler."""

from collections.abc import Callable, Iterator
from itertools import cycle

import numpy as np
import pygame

from benchmarks.timing import Row, Work, side_by_side
from ti99roll import Vdp
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.standards import STANDARDS, Tuning

WINDOW = (1280, 960)
GRAPHICS_1, GRAPHICS_2 = (0, 0xC2, 0, 0x0E, 1, 6, 2, 4), (2, 0xC2, 6, 0xFF, 3, 0x36, 7, 4)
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


def rendering(registers: tuple[int, ...], changes: Callable[[int], dict[int, bytes]]) -> Work:
    """Each frame first writes its changes, which go by their addresses."""
    vdp = Vdp()
    vdp.write_vram(0, RANDOM.bytes(0x4000))
    for number, value in enumerate(registers):
        vdp.write_register(number, value)
    vdp.write_vram(registers[5] * 0x80, sprite_table(0, 0))
    frames = cycle([changes(number).items() for number in range(len(NAMES))])

    def frame() -> None:
        for address, data in next(frames):
            vdp.write_vram(address, data)
        vdp.render()

    return frame


def painting(tuning: Tuning, surface: pygame.Surface) -> Work:
    """Noise: all 192 lines differ from the frame before, and from their neighbours."""
    painter = Painter(tuning, WINDOW)
    frames = cycle(
        [tuning.frame(RANDOM.integers(0, 16, (192, 256), np.uint8), 4) for _ in range(4)]
    )
    return lambda: painter.paint(next(frames), np.asarray(surface.get_view("2")).T)


def measure() -> Iterator[Row]:
    blits, bitmap, cells, sprites = side_by_side(
        blitting(),
        rendering(GRAPHICS_2, lambda n: {0: RANDOM.bytes(0x1800), 0x2000: RANDOM.bytes(0x1800)}),
        rendering(GRAPHICS_1, lambda n: {0: NAMES[n], 0x800: RANDOM.bytes(8)}),
        rendering(GRAPHICS_1, lambda n: {0: NAMES[n], 0x300: sprite_table(n, 32)}),
        calls=100,
    )
    yield Row("Graphics II, every pattern and colour changed", bitmap, blits, "ms", faster=5)
    yield Row("Graphics I, every cell and a pattern changed", cells, blits, "ms", faster=5)
    yield Row("Graphics I with 32 moving 16x16 sprites", sprites, blits, "ms", faster=2)
    small, large = pygame.Surface((284, 243), depth=32), pygame.Surface(WINDOW, depth=32)
    for name, standard in STANDARDS.items():
        scaled, sharp = side_by_side(
            lambda: pygame.transform.scale(small, WINDOW, large),
            painting(Tuning(standard), large),
        )
        yield Row(f"changed {name.upper()} frame to 1280x960", sharp, scaled, "ms", at_most=1)
