"""Works the machine without a hand on it, as `--keys`, `--type` and `Console` do.

A script is a generator that gives the machine its inputs, and yields whenever time must pass. The
window takes one frame of it at a time, and `run_script` takes it all at once.
"""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from ti99roll.machine.chips.keymap import PcKey, parse_key
from ti99roll.machine.inputs import Delay, HoldKeys, Input, Press
from ti99roll.machine.machine import Machine
from ti99roll.system.values import read_argument, read_number

Script = Iterator[Delay]

_SECONDS_BETWEEN_KEYS = 0.5  # in a GIF or a WAV
_MOST_FRAMES = 1_000_000  # over four hours, and ten times the longest game of four computers


class Recorder(Protocol):
    """Anything that watches a run, such as the maker of a GIF."""

    def record(self, machine: Machine, seconds: float) -> None:
        """Note that the machine stays as it is for this long."""


class Hold(NamedTuple):
    key: PcKey


class Release(NamedTuple):
    key: PcKey


class Wait(NamedTuple):
    frames: int


Step = Input | Hold | Release | Wait


def parse_steps(text: str) -> list[Step]:
    """Read the words of `--keys`, such as "1 HOLD:LEFT WAIT:60 RELEASE:LEFT"."""
    return [_parse_step(word) for word in text.split()]


def _parse_step(word: str) -> Step:
    verb, colon, rest = word.partition(":")
    match verb.upper() + colon:
        case "HOLD:":
            return Hold(read_argument(reprlib.repr(word), parse_key, rest))
        case "RELEASE:":
            return Release(read_argument(reprlib.repr(word), parse_key, rest))
        case "WAIT:":
            return Wait(read_argument(reprlib.repr(word), read_number, rest, 0, _MOST_FRAMES))
    return Press(parse_key(word))


class Player:
    """Takes a person's place at a machine, and knows which keys it is holding down."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.held: frozenset[PcKey] = frozenset()

    def play(self, steps: Sequence[Step]) -> Script:
        """Take each step. Before an input and after it, the machine runs until it waits for one."""
        machine, has_settled = self._machine, False
        if not steps:
            yield from _settling(machine)
        for step in steps:
            if not machine.is_on:
                break
            if isinstance(step, Hold):
                self.hold(step.key)
            elif isinstance(step, Release):
                self.release([step.key])
            elif isinstance(step, Wait):
                yield from waiting(machine, step.frames)
            else:
                if not has_settled:
                    yield from _settling(machine)
                machine.take(step)
                yield from _settling(machine)
            has_settled = not isinstance(step, Hold | Release | Wait)

    def hold(self, key: PcKey) -> None:
        machine = self._machine
        if key not in self.held:
            self.held |= {key}
            machine.repeater.stop()
            if machine.press(key):
                machine.repeater.start(partial(machine.press, key), lambda: key in self.held)
            machine.take(HoldKeys(self.held))

    def release(self, keys: Iterable[PcKey]) -> None:
        self.held = self.held.difference(keys)
        self._machine.take(HoldKeys(self.held))


def waiting(machine: Machine, frames: int) -> Script:
    """Let frames pass, unless the machine is switched off first."""
    for _ in range(frames):
        if not machine.is_on:
            break
        yield Delay.FRAME


def _settling(machine: Machine) -> Script:
    for _ in range(_MOST_FRAMES):
        if not machine.busy:
            break
        yield Delay.FRAME
    else:
        raise RuntimeError(f"{machine.title} is still busy after {_MOST_FRAMES:,} frames")
    yield Delay.PAUSE


def run_script(machine: Machine, script: Script, recorders: Sequence[Recorder] = ()) -> None:
    """Run a script to its end, with no window."""
    for delay in script:
        if delay is Delay.FRAME:
            let_frames_pass(machine, 1, recorders)
            continue
        if machine.input_writer:
            machine.input_writer.add(delay)
        for recorder in recorders:
            recorder.record(machine, _SECONDS_BETWEEN_KEYS)


def play_keys(machine: Machine, steps: Sequence[Step], recorders: Sequence[Recorder] = ()) -> None:
    run_script(machine, Player(machine).play(steps), recorders)


def settle(machine: Machine, recorders: Sequence[Recorder] = ()) -> None:
    """Step the machine until it waits for input, and then give the recorders a short pause."""
    run_script(machine, _settling(machine), recorders)


def let_frames_pass(machine: Machine, frames: int, recorders: Sequence[Recorder]) -> None:
    for _ in range(frames):
        for recorder in recorders:
            recorder.record(machine, 1 / machine.tuning.standard.frame_rate)
        machine.step()
