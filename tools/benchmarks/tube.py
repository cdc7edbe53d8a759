"""The tube against SDL's scaler, and the memory that it keeps."""

import tracemalloc
from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np
import pygame

from benchmarks.timing import Row, Work, side_by_side
from driver import Driver
from ti99roll import Television, Vdp
from ti99roll.machine.television.painter import Painter
from ti99roll.machine.television.standards import STANDARDS, Indices, Tuning
from ti99roll.machine.television.television import tuning_of

WINDOW, LARGEST_WINDOW = (1440, 1080), (3840, 2160)
MOST_FOR_A_NEW_FRAME, MOST_FOR_TUMBLING = {"flat": 5, "curved": 8}, 4


def noise(tuning: Tuning) -> list[Indices]:
    """Every line changes, the border's too."""
    random = np.random.default_rng(1)
    pictures = random.integers(0, 16, (4, 192, 256), np.uint8)
    return [tuning.frame(picture, 2 + number) for number, picture in enumerate(pictures)]


def tumbling(standard: str) -> list[Indices]:
    """Each new frame of a roll of all five dice."""
    with Driver(f"--game roll-five --seed 1 --standard {standard}") as driver:
        frames = [driver.press("SPACE", wait=False).machine.frame()]
        while driver.table.animation.is_running:
            if not np.array_equal(driver.frames(1).machine.frame(), frames[-1]):
                frames.append(driver.machine.frame())
    return frames


def painting(tuning: Tuning, frames: Sequence[Indices], surface: pygame.Surface) -> Work:
    painter, turns = Painter(tuning, surface.get_size()), cycle(frames)

    def paint() -> None:
        assert painter.paint(next(turns), np.asarray(surface.get_view("2")).T)

    return paint


def megabytes_kept(tuning: Tuning, surface: pygame.Surface) -> float:
    frames = noise(tuning)
    tracemalloc.start()
    paint = painting(tuning, frames, surface)
    paint()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / 1e6


def rows_at(window: tuple[int, int]) -> Iterator[Row]:
    small, large = pygame.Surface((284, 243), depth=32), pygame.Surface(window, depth=32)
    size, has_targets = "{}x{}".format(*window), window == WINDOW
    for glass, most in MOST_FOR_A_NEW_FRAME.items():
        for name, standard in STANDARDS.items():
            tuning, kind = Tuning(standard, 0, True, glass=glass), f"{name.upper()}, {glass}"
            scaled, new, dice = side_by_side(
                lambda: pygame.transform.scale(small, window, large),
                painting(tuning, noise(tuning), large),
                painting(tuning, tumbling(name), large),
                calls=len(tumbling(name)) if has_targets else 4,
                rounds=31,
            )
            yield Row(
                f"new frame, {kind}, {size}", new, scaled, "ms", most if has_targets else None
            )
            if has_targets:
                yield Row(f"tumbling dice, {kind}, {size}", dice, scaled, "ms", MOST_FOR_TUMBLING)
        pixels = window[0] * window[1] * 4 / 1e6
        yield Row(f"memory kept, {kind}, {size}", megabytes_kept(tuning, large), pixels, "MB")


def photographs() -> Row:
    television, vdp = Television(tube=True), Vdp()
    vdp.write_vram(0, np.random.default_rng(1).bytes(0x4000))
    vdp.write_register(1, 0xC0)
    colours = cycle((2, 4, 6, 8))

    def photograph() -> None:
        vdp.write_register(7, next(colours))
        television.picture(vdp, WINDOW)

    photograph()
    tuning = tuning_of(television)
    ours, window = side_by_side(
        photograph, painting(tuning, noise(tuning), pygame.Surface(WINDOW, depth=32)), calls=4
    )
    return Row("`Television.picture` after its first, against the window", ours, window, "ms", 1.5)


def measure() -> Iterator[Row]:
    yield photographs()
    yield from rows_at(WINDOW)
    yield from rows_at(LARGEST_WINDOW)
