"""The longest single frame of the real loop: at switch-on, on every screen and in slow work."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from typing import Any, Self
from unittest.mock import patch

import pygame

from benchmarks.timing import Row
from driver import Driver, Starter
from scenes import SCENES
from ti99roll.machine.chips.keymap import parse_key
from ti99roll.machine.desktop.app import App
from ti99roll.machine.jobs import ahead_of_jobs

LIMIT_MS = 33
FOUR_AT_TRIPLE = "--game triple --players ANN,BOB,CY,DEE --seed 1"
# On every screen, each of these is pressed and then left again.
KEYS = "DOWN RIGHT SPACE ENTER F6 F7 ESC F8 CTRL+P CTRL+O CTRL+T F12 ESC N"
FRAMES_A_KEY = 12
ATTEMPTS = 3


class Timer:
    """Runs a driver's machine in a window with the tube, at the true rate while it is busy."""

    def __init__(self, driver: Driver, is_warm: bool = True) -> None:
        driver.machine.knobs.television.tube = True  # a driver starts as `run` does, without it
        self._machine, self._app = driver.machine, App(driver.machine)
        self.longest = 0.0
        if is_warm:
            self._warm_up()

    def _warm_up(self) -> None:
        """Untimed, and with the machine held still, so that all of its work is left to time."""
        with patch.object(self._machine, "step"):
            while self.is_cold:
                self._app.run_frame()
                time.sleep(0.001)

    @property
    def is_cold(self) -> bool:
        return self._app._window._frames_to_bloom > 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pygame.quit()

    def press(self, keys: str, most_frames: int = FRAMES_A_KEY) -> Self:
        for name in keys.split():
            self._frame(name)
            for _ in range(most_frames):
                if self._machine.busy:
                    self._frame()
        return self

    def idle(self, frames: int) -> None:
        for _ in range(frames):
            self._frame()

    def _frame(self, key: str = "") -> None:
        started = time.perf_counter()
        with ahead_of_jobs():  # a key is part of its frame
            if key:
                self._machine.press(parse_key(key))
            self._app.run_frame()
        spent = time.perf_counter() - started
        self.longest = max(self.longest, spent * 1000)
        time.sleep(max(1 / 60 - spent, 0))


def every_screen(cache: Path) -> float:
    """The screens are reached with slow work done at once, and timed with it on a thread."""

    def on(scene: str) -> float:
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            Starter(Path(folder), cache) as start,
            Timer(SCENES[scene](start).go_live()) as timer,
        ):
            return timer.press(KEYS, most_frames=3).longest

    first_pages = [scene for scene in SCENES if not scene.startswith("help")]
    return max(least_of(on, scene) for scene in first_pages)


def least_of(measure: Any, *arguments: object) -> float:
    """Other programs lengthen a frame at random, so one over half the limit is tried again."""
    times = [measure(*arguments)]
    while min(times) > LIMIT_MS / 2 and len(times) < ATTEMPTS:
        times.append(measure(*arguments))
    return min(times)


def switching_on(size: tuple[int, int]) -> float:
    """From the first frame until the tube is warm, with keys that open a game meanwhile."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Driver("--data-dir", folder, is_live=True, wait=False) as driver,
        Timer(driver, is_warm=False) as timer,
    ):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.event.post(pygame.event.Event(pygame.WINDOWSIZECHANGED))
        keys = iter(["SPACE", "1", "1", "ENTER"])
        while timer.is_cold:
            timer.idle(8)
            timer.press(next(keys, ""), most_frames=0)
        timer.idle(2)
        return timer.longest


def in_new_process(measure: Any, *arguments: object) -> float:
    """Where nothing is yet imported or worked out, such as the tube's tables or a coach's model."""
    with (
        patch.dict(os.environ, PYTHONDONTWRITEBYTECODE=""),  # an installed program has its bytecode
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
    ):
        return pool.submit(measure, *arguments).result()


def review_from_cold() -> float:
    """With no table cached: the solve, the review, every player's chart, and a take-back."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Driver(f"{FOUR_AT_TRIPLE} --data-dir", folder) as driver,
        Timer(driver.finish().go_live()) as timer,
    ):
        timer.press("R", most_frames=6000)
        assert "LUCK" in driver.text
        return timer.press("DOWN DOWN SPACE L ESC F8 ESC Y C").longest


def longest_saved_games(cache: Path) -> float:
    with tempfile.TemporaryDirectory() as folder, Starter(Path(folder), cache) as start:
        for _ in range(7):
            start(FOUR_AT_TRIPLE).press("ENTER F1 F2 ENTER F3 ENTER ENTER " * 150)
        with Timer(start().go_live()) as timer:
            return timer.press("SPACE S RIGHT LEFT ENTER F8").longest


def locked_database(cache: Path) -> float:
    with tempfile.TemporaryDirectory() as folder, Starter(Path(folder), cache) as start:
        driver = start("--game roll-five --players ANN,cpu:perfect").go_live()
        with (
            closing(sqlite3.connect(Path(folder, "games.sqlite"))) as other,
            Timer(driver) as timer,
        ):
            other.execute("BEGIN EXCLUSIVE")
            timer.press("1 SPACE ENTER DOWN ESC Y R", most_frames=200)
            assert not driver.host.services.library.is_all_on_disk
            return timer.longest


def champion_from_cold() -> float:
    """With no table cached: its training, and then a game against it."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Driver("--seed 1 --data-dir", folder).go_live() as driver,
        Timer(driver) as timer,
    ):
        timer.press("SPACE 1 2 ENTER RIGHT RIGHT RIGHT RIGHT").press("ENTER", most_frames=6000)
        while not driver.game.over:
            timer.press("DOWN" if driver.game.player else "DOWN ENTER", most_frames=6)
        return timer.longest


def retuning(cache: Path, size: tuple[int, int]) -> float:
    """A drag to this size, and then each of the set's knobs."""
    with (
        Driver("--game roll-five", cache=cache).go_live() as driver,
        Timer(driver) as timer,
    ):
        for short in range(40, -1, -4):
            pygame.display.set_mode((size[0] - short, size[1] - short), pygame.RESIZABLE)
            pygame.event.post(pygame.event.Event(pygame.WINDOWSIZECHANGED))
            timer.idle(1)
        for keys in (
            "",
            "CTRL+P",
            "CTRL+O",
            "ESC Y O T X X X X RIGHT",
            "RIGHT",
            "UP RIGHT",
            "RIGHT",
        ):
            timer.press(keys).idle(40)
        return timer.longest


def measure() -> Iterator[Row]:
    dummies = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, dummies):
        cache = Path(folder)
        for work, longest in (
            ("as the set warms up", lambda: least_of(in_new_process, switching_on, (960, 720))),
            (
                "as it warms up at 3840x2160",
                lambda: least_of(in_new_process, switching_on, (3840, 2160)),
            ),
            ("on any screen", lambda: every_screen(cache)),
            (
                "solving and reviewing four-player Triple",
                lambda: least_of(in_new_process, review_from_cold),
            ),
            (
                "among seven of the longest saved games",
                lambda: least_of(longest_saved_games, cache),
            ),
            ("training and playing the champion", lambda: least_of(champion_from_cold)),
            ("with the database locked", lambda: least_of(locked_database, cache)),
            (
                "resizing and retuning the tube, 1440x1080",
                lambda: least_of(retuning, cache, (1440, 1080)),
            ),
            ("doing the same at 3840x2160", lambda: least_of(retuning, cache, (3840, 2160))),
        ):
            yield Row(f"longest frame {work}", longest(), LIMIT_MS, "ms", at_most=1)
