"""The outputs that watch a whole run, each against the work that it cannot avoid.

These take minutes, so they are timed by the processor's clock.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from benchmarks.basic import SWARM
from benchmarks.timing import Row, Work
from ti99roll import Basic, Television
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.machine.script import let_frames_pass, settle

FRAMES = 35_954  # ten minutes
ROUNDS = 3
COMPUTERS = ("run", "--game", "triple", "--seed", 1, "--players", ",".join(["cpu:perfect"] * 4))


def seconds_of(work: Work) -> float:
    """The processor's time, with that of any command which the work runs."""
    start = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - start


def command(*words: object) -> Work:
    line = [sys.executable, "-m", "ti99roll", *map(str, words)]
    return partial(subprocess.run, line, check=True, capture_output=True)


def in_turn(work: Work, baseline: Work) -> tuple[float, float]:
    """Time both several times in turn, since the machine's speed drifts. Give the median round."""
    rounds = [(seconds_of(work), seconds_of(baseline)) for _ in range(ROUNDS)]
    return sorted(rounds, key=lambda times: times[0] / times[1])[ROUNDS // 2]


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

        times = in_turn(swarm("--report", folder / "a.html"), swarm("--dump", folder / "a.bin"))
        yield Row("`--report` of 28 sprites, against the bare run", *times, "s", at_most=12)

        command(*COMPUTERS)()  # the coach's tables are solved, if they are not yet kept
        times = in_turn(command(*COMPUTERS, "--gif", folder / "a.gif"), command(*COMPUTERS))
        yield Row("`--gif` of four computers at Triple, against none", *times, "s", at_most=4)

        for flags in ((), ("--tube",)):
            ours = seconds_of(swarm("--video", folder / "a.mp4", *flags))
            work = f"`{' '.join(['--video', *flags])}` of 28 sprites, against `Television.picture`"
            yield Row(
                work, ours, seconds_of(partial(pictures_of_swarm, bool(flags))), "s", at_most=2
            )
