"""Works the machine without a hand on it: keys from a list, and held keys that repeat."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

from ti99roll.machine.chips.keymap import PcKey
from ti99roll.machine.machine import Machine

Action = Callable[[], object]

_SECONDS_BETWEEN_KEYS = 0.5  # in a recording
_MOST_FRAMES = 1_000_000  # over four hours, and ten times the longest game of four computers
_FRAMES_TO_FIRST_REPEAT, _FRAMES_BETWEEN_REPEATS = 24, 5


class Recorder(Protocol):
    """Anything that watches a run, such as the maker of a GIF."""

    def record(self, machine: Machine, seconds: float) -> None:
        """Note that the machine stays as it is for this long."""


def play_keys(machine: Machine, keys: Iterable[PcKey], recorders: Sequence[Recorder] = ()) -> None:
    play_actions(machine, (partial(machine.press, key) for key in keys), recorders)


def typing_of(machine: Machine, text: str) -> list[Action]:
    """Return the actions that type a text, one for each character."""
    return [partial(machine.type, character) for character in text]


def play_actions(
    machine: Machine, actions: Iterable[Action], recorders: Sequence[Recorder] = ()
) -> None:
    """Do each action. Before the first and after each, run until the machine waits for input."""
    settle(machine, recorders)
    for action in actions:
        if not machine.is_on:
            break
        action()
        settle(machine, recorders)


def settle(machine: Machine, recorders: Sequence[Recorder] = ()) -> None:
    """Step the machine until it waits for input, and then give the recorders a short pause."""
    for _ in range(_MOST_FRAMES):
        if not machine.busy:
            break
        let_frames_pass(machine, 1, recorders)
    else:
        raise RuntimeError(f"{machine.title} is still busy after {_MOST_FRAMES:,} frames")
    for recorder in recorders:
        recorder.record(machine, _SECONDS_BETWEEN_KEYS)


def let_frames_pass(machine: Machine, frames: int, recorders: Sequence[Recorder]) -> None:
    for _ in range(frames):
        for recorder in recorders:
            recorder.record(machine, 1 / machine.tuning.standard.frame_rate)
        machine.step()


class Repeater:
    """Repeats the action of one held key or switch at a time, in a window or in a `Console`."""

    def __init__(self) -> None:
        self._repeat: tuple[Callable[[], object], Callable[[], bool]] | None = None
        self._frames = 0

    def start(self, action: Callable[[], object], is_held: Callable[[], bool]) -> None:
        self._repeat = action, is_held
        self._frames = _FRAMES_TO_FIRST_REPEAT

    def stop(self) -> None:
        self._repeat = None

    def end_frame(self) -> None:
        if not self._repeat:
            return
        action, is_held = self._repeat
        self._frames -= 1
        if not is_held():
            self.stop()
        elif not self._frames:
            self._frames = _FRAMES_BETWEEN_REPEATS
            action()
