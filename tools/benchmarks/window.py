"""Measures launch time, memory and idle work against a bare pygame window, under Xvfb."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Row
from xvfb import virtual_display

LAUNCHES, SECONDS_WAITING = 41, 10


def launch(
    kind: str, folder: Path | str, environment: dict[str, str], seconds: int = 0
) -> tuple[float, ...]:
    """Open a window, and return the milliseconds to its first picture and its own figures."""
    command = [
        sys.executable,
        Path(__file__).with_name("watched_window.py"),
        kind,
        str(seconds),
        folder,
    ]
    quiet = environment | {"SDL_AUDIODRIVER": "dummy", "PYTHONDONTWRITEBYTECODE": ""}
    started = time.perf_counter()
    with subprocess.Popen(command, env=quiet, stdout=subprocess.PIPE, text=True) as child:
        if not child.stdout.readline():
            raise RuntimeError(f"the {kind} window never showed a picture")
        elapsed = (time.perf_counter() - started) * 1000
        return elapsed, *map(float, child.stdout.read().split())


def launch_times(windows: list[tuple[str, Path | str]], environment: dict[str, str]) -> list[float]:
    """Launch each (kind, data folder) in turn many times, and return the median for each."""
    rounds = [[launch(*window, environment)[0] for window in windows] for _ in range(LAUNCHES)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def measure() -> Iterator[Row]:
    with virtual_display() as environment, tempfile.TemporaryDirectory() as folder:
        kinds = ("game", "warm", "bare")
        first, warm, bare_first = launch_times([(kind, folder) for kind in kinds], environment)
        game = launch("game", folder, environment, SECONDS_WAITING)
        table = launch("table", folder, environment, SECONDS_WAITING)
        bare = launch("bare", folder, environment, SECONDS_WAITING)
    yield Row("launch to first picture, the dark glass", first, bare_first, "ms", at_most=1.25)
    yield Row("launch to a fully warm picture", warm, bare_first, "ms")
    yield Row("resident memory", game[2], bare[2], "MB", at_most=1.5)
    for place, (_, share, _, pictures) in (("the title", game), ("a table", table)):
        work = f"{place} waiting for a key ({pictures:.0f} pictures presented)"
        yield Row(work, share * 100, bare[1] * 100, "% of a core", at_most=1)
