"""Runs a plain Python function a little at a time, so that it needs no `yield`.

The function has a thread of its own, but only as a place to keep its stack: it runs while a frame
waits for it, and waits between frames. So every run comes out the same.
"""

import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Self

from ti99roll.basic.call import Call
from ti99roll.basic.dialect import TI_BASIC, Dialect, Pace
from ti99roll.basic.effects.clock import Clock
from ti99roll.basic.effects.effects import Effects
from ti99roll.machine.cartridge import PrivateHardware, source_file_text
from ti99roll.machine.input_file import Setup, checksum

_FRAMES_A_STATEMENT = 3  # the console made about twenty in a second
# Seconds between two statements. In the window, a program that takes longer goes on unwatched.
_PATIENCE_IN_A_WINDOW, _PATIENCE = 0.008, 20
_MOST_LAST_STATEMENTS = 100  # by a program that catches being switched off


class PythonProgram:
    """A function that makes BASIC's statements through a `Call`.

    Its speed is that of its statements alone: sounds and sprites keep the television's time.
    """

    error = None  # what a function raises is raised by the console

    def __init__(self, function: Callable[[Call], object], speed: float) -> None:
        self._function, self._speed = function, speed
        self.title = str(getattr(function, "__name__", "program")).replace("_", " ").title()

    def start(self, hardware: PrivateHardware) -> Effects:
        self._effects = Effects(hardware, Clock(speed=1), _dialect_at(self._speed))
        self._thread = _SteppedThread(hardware.is_live)
        function, call = self._function, Call(self._effects, self._thread.spend)
        self._thread.start(lambda: function(call))
        return self._effects

    def step(self) -> None:
        self._effects.clock.run_frame(self._thread)

    def stop(self) -> None:
        self._thread.stop()

    @property
    def busy(self) -> bool:
        # One empty look may only be for a key's release, or to choose a unit.
        return not (self._thread.has_ended or self._effects.keys.is_waiting(looks=2))

    @property
    def state(self) -> str:
        if self._thread.has_ended:
            return "ended"
        return "running" if self.busy else "waiting"

    def setup(self) -> Setup:
        source = source_file_text(self._function)
        return {"program": self.title, "checksum": checksum(source), "speed": self._speed}

    def set_up(self, setup: Setup) -> None:
        self._speed = setup["speed"]
        self._effects.display.dialect = _dialect_at(self._speed)


def _dialect_at(speed: float) -> Dialect:
    return replace(TI_BASIC, pace=Pace(scroll=_FRAMES_A_STATEMENT / speed))


class _SwitchedOff(BaseException):
    """Unwinds a program whose console has been switched off."""


class _SteppedThread:
    """Makes a function into `Waits`: each `next` runs it up to its next call of `spend`."""

    def __init__(self, is_live: bool) -> None:
        self.has_ended = False
        self._is_live = is_live
        self._may_go, self._has_paused = threading.Semaphore(0), threading.Semaphore(0)
        self._is_running = self._must_stop = False
        self._spent, self._last_statements = 0.0, 0
        self._failure: BaseException | None = None

    # On the console's side

    def start(self, work: Callable[[], object]) -> None:
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> float:
        """Return the frames that the function spends next. What it raises is raised here."""
        if not self._is_running:
            if self.has_ended:
                return 1
            self._may_go.release()
        patience = _PATIENCE_IN_A_WINDOW if self._is_live else _PATIENCE
        self._is_running = not self._has_paused.acquire(timeout=patience)
        if self._is_running and not self._is_live:
            raise RuntimeError(
                f"the program has made no statement for {patience} seconds."
                " To keep its last screen, let it return instead of looping"
            )
        if failure := self._failure:
            self._failure = None
            raise failure
        return 1 if self._is_running else self._spent

    def stop(self) -> None:
        self._must_stop = True
        self._may_go.release()

    # On the function's side

    def spend(self, frames: float) -> None:
        """Return once this much time has passed."""
        if threading.current_thread() is not self._thread:
            raise RuntimeError("a statement can be made only by the program, while it runs")
        self._spent = frames
        self._has_paused.release()
        self._wait_for_turn()

    def _wait_for_turn(self) -> None:
        if not self._must_stop:
            self._may_go.acquire()
        if self._must_stop:
            self._last_statements += 1
            if self._last_statements > _MOST_LAST_STATEMENTS:
                threading.Event().wait()  # Python cannot end a thread, so it sleeps for good
            raise _SwitchedOff

    def _run(self, work: Callable[[], object]) -> None:
        # Python aborts if it closes stdin at its exit while the function is waiting in input().
        _kept_open = sys.stdin
        try:
            self._wait_for_turn()
            work()
        except (_SwitchedOff, SystemExit):
            pass
        except BaseException as failure:  # pytest's own failures are no `Exception`
            self._failure = failure
        self.has_ended = True
        self._has_paused.release()
