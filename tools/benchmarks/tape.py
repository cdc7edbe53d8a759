"""Reading a worn cassette, against playing it; and the memory for a long one against a short."""

import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.timing import Row
from ti99roll.basic.files.cassette import programs_on_tape
from ti99roll.basic.files.listing import read_listing
from ti99roll.basic.files.tokeniser import tape_records
from ti99roll.system.assets import asset_text
from ti99roll.system.tape_signal import TAPE_RATE, Signal
from worn_tape import fresh, worn

ROUNDS = 5
COPIES = 20  # of Roll Five, on the long tape


def record(path: Path, sound: Signal, copies: int = 1) -> Path:
    with soundfile.SoundFile(path, "w", TAPE_RATE, sound.ndim) as file:
        for _ in range(copies):
            file.write(sound)
    return path


def load(path: Path, copies: int = 1) -> float:
    """Return the seconds of CPU time that it takes."""
    start = time.process_time()
    assert [all(file.records) for file in programs_on_tape(path)] == [True] * copies
    return time.process_time() - start


def peak_megabytes(path: Path, copies: int) -> float:
    tracemalloc.start()
    load(path, copies)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def measure() -> Iterator[Row]:
    game = read_listing(asset_text("ROLLFIVE.BAS"))
    image = b"".join(tape_records(game, game.needed_dialect()))
    sound = worn(fresh(image), speed=0.95, wow=0.02, fading=0.5, hum=0.5, hiss=0.15)
    hiss = np.random.default_rng(0).normal(0, 0.2, len(sound))
    with tempfile.TemporaryDirectory() as scratch:
        mono = record(Path(scratch, "mono.wav"), sound)
        stereo = record(Path(scratch, "stereo.wav"), np.column_stack([hiss, sound]))
        for kind, path in (("in mono", mono), ("in stereo with one good channel", stereo)):
            spent = statistics.median(load(path) for _ in range(ROUNDS))
            work = f"CPU to load Roll Five from a worn cassette {kind}, against playing it"
            yield Row(work, spent, len(sound) / TAPE_RATE, "s", faster=100)
        side = record(Path(scratch, "side.wav"), sound, COPIES)
        work = f"memory to read a side of {COPIES} programs, against one"
        yield Row(work, peak_megabytes(side, COPIES), peak_megabytes(mono, 1), "MB", at_most=1.1)
