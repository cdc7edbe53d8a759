"""How work is timed, and how a result is set beside its baseline."""

import operator
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

Work = Callable[[], object]

FRAME_MS = 1000 / 59.92


class Row(NamedTuple):
    work: str
    ours: float
    baseline: float
    unit: str
    at_most: float | None = None  # times the baseline
    faster: float | None = None  # at least so many times

    def __str__(self) -> str:
        ratio = self.ours / self.baseline
        if self.faster:
            shown, target = f"{1 / ratio:.1f}x faster", f"{self.faster:g}x faster"
        else:
            shown, target = f"{ratio:.2f}x", f"at most {self.at_most:g}x" if self.at_most else ""
        limit = 1 / self.faster if self.faster else self.at_most
        verdict = "" if limit is None else ": met" if ratio <= limit else ": MISSED"
        ours, baseline = (f"{figure:.4g} {self.unit}" for figure in (self.ours, self.baseline))
        return f"| {self.work} | {ours} | {baseline} | {shown} | {target}{verdict} |"


def side_by_side(*works: Work, calls: int = 20, rounds: int = 41) -> list[float]:
    """Each work's milliseconds a call. They take turns, so that all meet the same noise.

    A shared machine changes speed, and two medians could come from different moments. So each is
    the first work's median, times the median of their ratios round by round.
    """
    times = [[] for _ in works]
    for _ in range(rounds):
        for work, spent in zip(works, times, strict=True):
            start = time.perf_counter()
            for _ in range(calls):
                work()
            spent.append((time.perf_counter() - start) / calls * 1000)
    usual = statistics.median(times[0])
    return [usual * statistics.median(map(operator.truediv, spent, times[0])) for spent in times]
