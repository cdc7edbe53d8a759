"""Runs a plain Python function a little at a time, so that it needs no `yield`.

It has a thread of its own, but only as a place to keep its stack: it runs while a frame waits for
it, and waits between frames. So every run comes out the same.
"""

import ctypes
import sys
import threading
from collections.abc import Callable

from ti99roll.basic.call import Call
from ti99roll.basic.effects.clock import Clock
from ti99roll.basic.effects.effects import Effects, Pace
from ti99roll.basic.effects.sound import Sounder
from ti99roll.machine.cartridge import Hardware

_FRAMES_A_STATEMENT = 3  # the console made about twenty in a second
# Seconds between two statements. In the window, a program that takes longer goes on unwatched.
_PATIENCE_IN_A_WINDOW, _PATIENCE = 0.008, 20
_MOST_LAST_STATEMENTS = 100  # by a program that catches being switched off


class Function:
    """Its speed is that of its statements alone. Sounds and sprites keep the television's time."""

    def __init__(self, function: Callable[[Call], object], speed: float) -> None:
        self._function, self._pace = function, Pace(scroll=_FRAMES_A_STATEMENT / speed)
        self.title = str(getattr(function, "__name__", "program")).replace("_", " ").title()

    def start(self, hardware: Hardware) -> Effects:
        self._clock, self._runner = Clock(speed=1), _Runner(hardware.is_live)
        effects = Effects(hardware, self._clock, self._pace, is_listing=False)
        self._scanner = effects.scanner
        # Sounds run down by what the statements spend, which is finer than a clock's whole frames.
        function, runner, stopped_clock = self._function, self._runner, Clock(speed=1)
        effects.sounder = sounder = Sounder(hardware, stopped_clock)

        def spend(frames: float) -> None:
            sounder.run_down(frames)
            runner.spend(frames)

        call = Call(effects, spend)
        self._runner.start(lambda: function(call))
        return effects

    def step(self) -> None:
        self._runner.step()
        self._clock.now += 1

    def stop(self) -> None:
        self._runner.stop()

    @property
    def busy(self) -> bool:
        return not (self._runner.has_ended or self._scanner.is_waiting)


class _SwitchedOff(BaseException):
    """Unwinds a program whose console has been switched off."""


class _Runner:
    def __init__(self, is_live: bool) -> None:
        self.has_ended = False
        self._is_live = is_live
        self._may_go, self._has_paused = threading.Semaphore(0), threading.Semaphore(0)
        self._is_running = self._must_stop = False
        self._frames_owed, self._last_statements = 0.0, 0
        self._failure: BaseException | None = None

    # On the console's side

    def start(self, work: Callable[[], object]) -> None:
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def step(self) -> None:
        """Let a frame pass. What the program raises is raised here."""
        if not self._is_running:
            self._frames_owed = max(self._frames_owed - 1, -1)
            if self.has_ended or self._frames_owed >= 0:
                return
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

    def stop(self) -> None:
        self._must_stop = True
        self._may_go.release()
        if self._is_running:
            # It may be in input(). Python would abort in closing that file, so never let it.
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(sys.stdin))

    # On the program's side

    def spend(self, frames: float) -> None:
        """Return once this much time has passed. Several small amounts can share a frame."""
        if threading.current_thread() is not self._thread:
            raise RuntimeError("a statement can be made only by the program, while it runs")
        self._frames_owed += frames
        if self._frames_owed >= 0:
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
        try:
            self._wait_for_turn()
            work()
        except (_SwitchedOff, SystemExit):
            pass
        except BaseException as failure:  # pytest's own failures are no `Exception`
            self._failure = failure
        self.has_ended = True
        self._has_paused.release()
