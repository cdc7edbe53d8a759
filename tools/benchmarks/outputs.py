"""The outputs that watch a whole run, each against the work that it cannot avoid.

These take minutes, so they are timed by the processor's clock, which other programs do not move.
"""

import contextlib
import io
import statistics
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from benchmarks.basic import SWARM
from benchmarks.timing import Row, Work
from ti99roll import Basic, Television
from ti99roll.cli import main
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import let_frames_pass, settle

FRAMES = 35_954  # ten minutes
COMPUTERS = ("run", "--game", "triple", "--seed", 1, "--players", ",".join(["cpu:perfect"] * 4))


def seconds_of(work: Work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def command(*words: object) -> Work:
    def run() -> None:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            assert main([str(word) for word in words]) == 0

    return run


def between(work: Work, baseline: Work) -> tuple[float, float]:
    """Time some work, and its baseline both before and after, since the machine's speed drifts."""
    before, ours, after = map(seconds_of, (baseline, work, baseline))
    return ours, statistics.mean((before, after))


def pictures_of_swarm(tube: bool) -> None:
    """Make the run that `--video` makes, with `Television.picture` of each frame."""
    machine, television = Machine(Basic.parse(SWARM), Knobs()), Television(tube=tube)
    camera = SimpleNamespace(record=lambda machine, seconds: television.picture(machine.vdp))
    settle(machine, [camera])
    let_frames_pass(machine, FRAMES, [camera])


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "SWARM.BAS").write_text(SWARM)
        swarm = partial(command, "basic", folder / "SWARM.BAS", "--frames", FRAMES)

        times = between(swarm("--report", folder / "a.html"), swarm("--dump", folder / "a.bin"))
        yield Row("`--report` of 28 sprites, against the bare run", *times, "s", at_most=12)

        command(*COMPUTERS)()  # the coach's tables are solved or read
        times = between(command(*COMPUTERS, "--gif", folder / "a.gif"), command(*COMPUTERS))
        yield Row("`--gif` of four computers at Triple, against none", *times, "s", at_most=4)

        for flags in ((), ("--tube",)):
            ours = seconds_of(swarm("--video", folder / "a.mp4", *flags))
            work = f"`{' '.join(['--video', *flags])}` of 28 sprites, against `Television.picture`"
            yield Row(
                work, ours, seconds_of(partial(pictures_of_swarm, bool(flags))), "s", at_most=2
            )
