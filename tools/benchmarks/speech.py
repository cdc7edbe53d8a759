"""The speech chip against its allowance of CPU time."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.timing import Row
from ti99roll.machine.chips.speech import SPEECH_RATE, speak
from ti99roll.machine.chips.vocabulary import recordings

ALLOWED_MS = 25
ROUNDS = 5


def ms_a_second() -> float:
    """Over the whole vocabulary, which has no pauses to flatter it."""
    codes = list(recordings().values())
    start = time.process_time()
    samples = sum(len(frame) for code in codes for frame in speak(code))
    return (time.process_time() - start) * 1000 / (samples / SPEECH_RATE)


def measure() -> Iterator[Row]:
    spent = statistics.median(ms_a_second() for _ in range(ROUNDS))
    yield Row("CPU for a second of speech", spent, ALLOWED_MS, "ms", at_most=1)
