"""The interpreter against plain Python, and a screen full of sprites against a frame's time."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

import pygame

from benchmarks.timing import FRAME_MS, Row, side_by_side
from ti99roll import Basic, Console, Television
from ti99roll.machine.desktop.app import App
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine

SIEVE = Path(__file__).parents[2] / "tests" / "data" / "basic" / "sieve.bas"
SWARM = """
10 CALL MAGNIFY(2):: FOR N=1 TO 28 :: CALL SPRITE(#N,64+N,N/2+2,N*6,N*9,N-14,30-N*3):: NEXT N
20 CALL JOYST(1,X,Y):: CALL COINC(ALL,C):: CALL POSITION(#1,R,K)
30 S=S-C :: DISPLAY AT(1,1):S :: CALL SOUND(-50,110+K,9):: GOTO 20"""
FRAMES, TRIES = 600, 3


def sieve_in_basic() -> None:
    console = Console(Basic.load(SIEVE, speed=1000))
    console.press("")
    assert "168" in "".join(console.text())


def sieve_in_python() -> None:
    flags = [0] * 1001
    for _ in range(10):
        count = 0
        for number in range(2, 1001):
            flags[number] = 1
        for number in range(2, 1001):
            if flags[number] != 0:
                count = count + 1
                for multiple in range(number + number, 1001, number):
                    flags[multiple] = 0
    assert count == 168


def longest_frame_of_swarm() -> float:
    """The real loop, with the default tube. Other programs lengthen a frame at random."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    app = App(Machine(Basic.parse(SWARM), Knobs(Television(tube=True)), is_live=True))
    for _ in range(FRAMES):  # the tube warms up, and the sprites are set going
        app.run_frame()
        time.sleep(0.002)
    times = []
    for _ in range(FRAMES * TRIES):
        start = time.perf_counter()
        app.run_frame()
        times.append((time.perf_counter() - start) * 1000)
    pygame.quit()
    return min(max(times[start : start + FRAMES]) for start in range(0, len(times), FRAMES))


def measure() -> Iterator[Row]:
    ours, plain = side_by_side(sieve_in_basic, sieve_in_python, calls=1, rounds=15)
    yield Row("`sieve.bas` at speed 1000", ours, plain, "ms", at_most=100)
    longest = longest_frame_of_swarm()
    yield Row("longest frame with 28 moving sprites", longest, FRAME_MS, "ms", at_most=1)
