"""From a key to the window's pixels, against SDL's scaler; and the longest GIF."""

import tempfile
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
import pygame

from benchmarks.picture import WINDOW
from benchmarks.timing import Row, Work, side_by_side
from driver import Driver, Starter
from scenes.common import mid_game
from ti99roll.cli import main
from ti99roll.machine.chips.keymap import parse_keys
from ti99roll.machine.television.painter import Painter

KEYS = {
    "roll-five": {"moves the pointer": "X", "saves a die": "1 0"},
    "triple": {"holds a die": "F1", "turns to another card": "1 2 3"},
}
MOST_WITH_TUBE, MOST_WITHOUT = 6, 4


def key_to_pixels(driver: Driver, keys: str, surface: pygame.Surface, tube: bool) -> Work:
    """All that a frame does: the move and its saving, the drawing, the chip and the television."""
    machine, strokes = driver.machine, cycle(parse_keys(keys))
    painter = Painter(machine.tuning._replace(tube=tube), WINDOW)

    def frame() -> None:
        machine.press(next(strokes))
        machine.step()
        assert painter.paint(machine.frame(), np.asarray(surface.get_view("2")).T)

    return frame


def measure() -> Iterator[Row]:
    small, large = pygame.Surface((284, 243), depth=32), pygame.Surface(WINDOW, depth=32)
    with (
        tempfile.TemporaryDirectory() as folder,
        Starter(Path(folder), Path(folder, "cache")) as start,
    ):
        for game, actions in KEYS.items():
            for action, keys in actions.items():
                driver = mid_game(game, 4)(start)
                scaled, tube, plain = side_by_side(
                    lambda: pygame.transform.scale(small, WINDOW, large),
                    key_to_pixels(driver, keys, large, tube=True),
                    key_to_pixels(driver, keys, large, tube=False),
                    calls=6,
                )
                work = f"a key that {action}, four at {driver.game.rules.name}"
                yield Row(work, tube, scaled, "ms", MOST_WITH_TUBE)
                yield Row("the same with no tube", plain, scaled, "ms", MOST_WITHOUT)
        yield from longest_gif(Path(folder))


def longest_gif(folder: Path) -> Iterator[Row]:
    game = ["run", "--game", "triple", "--players", ",".join(["cpu:perfect"] * 4), "--seed", "1"]
    seconds = []
    for output in ("--gif", "--frame"):
        started = time.process_time()
        main([*game, "--data-dir", str(folder), output, str(folder / output)])
        seconds.append(time.process_time() - started)
    megabytes = (folder / "--gif").stat().st_size / 1e6
    yield Row(
        f"GIF of four computers at Triple ({megabytes:.1f} MB), against no GIF", *seconds, "s CPU"
    )
