"""The solver against a Rust one, its memory against a limit, and a hint against a frame."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import FRAME_MS, Row, side_by_side
from driver import Driver
from ti99roll.dice.coach.audit import model_of
from ti99roll.dice.coach.solver import solve
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.variants import GAMES

MEMORY_LIMIT_MB = 200
# A process of its own that reports its peak, which its parent's size does not inflate.
SOLVE = """import sys; from ti99roll.cli import main
main(["solve", "--game", sys.argv[1], "--data-dir", sys.argv[2]])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""


def solver_times() -> tuple[float, float]:
    import yatzy_solver

    ours, theirs = [], []
    for _ in range(3):
        started = time.process_time()
        model = model_of(GAMES["roll-five"])
        expected = solve(model, lambda share: None)[model.encode(Card())]
        ours.append(time.process_time() - started)
        # With no bonus for a further Yahtzee, this variant has no joker rule either.
        solver = yatzy_solver.Solver.build(yatzy_solver.Variant("american+no-bonus"))
        theirs.append(time.process_time() - started - ours[-1])
        assert abs(solver.state_value("upper 0 | filled -") - expected) < 1e-6, "not the same game"
    return statistics.median(ours), statistics.median(theirs)


def hint_time(game: str, cache: Path) -> float:
    """From the key to the new frame, on a first turn, which has the most choices."""
    with Driver(f"--game {game} --seed 1", cache=cache) as driver:
        driver.press("F6" if GAMES[game].rolls_first else "ENTER F6")
        return side_by_side(lambda: driver.press("F6").machine.frame(), calls=3)[0]


def measure() -> Iterator[Row]:
    yield Row("solve Roll Five", *solver_times(), "s CPU", at_most=0.4)
    with tempfile.TemporaryDirectory() as folder:
        peaks = [
            int(subprocess.check_output([sys.executable, "-c", SOLVE, game, folder]).split()[-1])
            for game in ("roll-five", "yahtzee", "poker", "boxed")
        ]
        yield Row("peak memory of any solve", max(peaks) / 1024, MEMORY_LIMIT_MB, "MB", at_most=1)
        slowest = max(hint_time(game, Path(folder, "cache")) for game in GAMES)
        yield Row("a hint, in the slowest game", slowest, FRAME_MS, "ms", at_most=1)
