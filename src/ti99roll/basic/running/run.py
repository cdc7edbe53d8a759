"""One run of a program: its instructions, its state, and the loop that steps through them."""

from bisect import bisect_left
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.effects.printer import Separator
from ti99roll.basic.errors import BasicError, BreakError, ExcessError, Fault
from ti99roll.basic.running.flow import Flow
from ti99roll.basic.running.names import Memory
from ti99roll.basic.running.random_numbers import RandomNumbers
from ti99roll.basic.values import Value, read_number

Action = Callable[[], Waits | None]

_VERSION = 110
_FRAMES_TO_START = 30


class Instruction(NamedTuple):
    action: Action
    frames: float
    line: int  # 0 for one that is typed at the prompt


class _EndError(Exception):
    pass


class Run:
    def __init__(self, effects: Effects, is_extended: bool, chance: Random) -> None:
        self.effects, self.is_extended = effects, is_extended
        self.flow, self.memory = Flow(), Memory()
        self.random = RandomNumbers(is_extended, chance)
        self.code: list[Instruction] = []
        self.data: list[tuple[int, str | None]] = []  # each item with its line; None if garbled
        self.images: dict[int, str] = {}
        self.line = 0
        self.is_tracing = False
        self.breakpoints: set[int] = set()
        self.owed = 0.0  # frames that this statement has spent in DEFs
        self._reset()

    def _reset(self) -> None:
        self._next_item = 0
        self._handler: int | None = None
        self._responses = {"WARNING": "PRINT", "BREAK": "STOP"}
        self._last_error = (0, 0)

    def go(self) -> Waits:
        """From the present place to an END. It raises a break, or an error that is not trapped."""
        flow, code, keys = self.flow, self.code, self.effects.scanner
        while True:
            place = flow.place
            action, frames, self.line = code[place]
            try:
                if keys.has_clear or self.is_tracing or self.breakpoints:
                    yield from self._watch()
                flow.place = place + 1
                if waits := action():
                    yield from waits
            except _EndError:
                return
            except BreakError as stop:
                flow.place = place + stop.is_statement
                if self._responses["BREAK"] == "STOP":
                    raise
            except (BasicError, RecursionError) as error:  # the latter from a DEF that uses itself
                self._trap(error.fault if isinstance(error, BasicError) else errors.MEMORY_FULL)
            if self.owed:
                frames, self.owed = frames + self.owed, 0
            yield frames

    def _watch(self) -> Waits:
        if self.effects.scanner.take_clear():
            raise BreakError
        if self.flow.starts.get(self.line) == self.flow.place:
            if self.line in self.breakpoints:
                self.breakpoints.remove(self.line)
                raise BreakError
            if self.is_tracing:
                yield from self.effects.print([f"<{self.line}>", Separator.SEMICOLON])
                yield self.effects.pace.scroll

    def _trap(self, fault: Fault) -> None:
        handler, self._handler = self._handler, None
        if handler is None or not (fault.code and self.line):
            raise BasicError(fault)
        self._last_error = fault.code, self.line
        self.flow.go_sub(handler, is_of_error=True)

    @property
    def whereabouts(self) -> str:
        return f"IN {self.line}" if self.line else ""

    def warn(self, fault: Fault) -> None:
        if self._responses["WARNING"] == "STOP":
            raise BasicError(fault._replace(code=0))  # which ON ERROR does not catch
        if self._responses["WARNING"] == "PRINT":
            self.effects.warn(fault, self.whereabouts)
            self.owed += 3 * self.effects.pace.scroll

    def excuse(self, excess: ExcessError) -> Any:
        if self.is_extended or excess.fault != errors.TRUNCATED:
            self.warn(excess.fault)
        return excess.result

    # The statements that work only on the run itself

    def end(self) -> None:
        raise _EndError

    def restart(self, line: int | None = None) -> Waits:
        self.flow.place = 0
        if line is not None:
            self.flow.go_to(line)
        self.flow.stack.clear()
        self.memory.clear()
        self.random.reset()
        self.effects.sprites.delete_all()
        self._reset()
        yield _FRAMES_TO_START

    def read(self, is_text: bool) -> Value:
        item = self.data[self._next_item][1] if self._next_item < len(self.data) else None
        self._next_item += 1
        try:
            value = item if is_text or item is None else read_number(item)
        except ExcessError as excess:
            value = self.excuse(excess)
        if value is None:
            raise BasicError(errors.BAD_DATA)
        return value

    def restore(self, line: int = 0) -> None:
        self._next_item = bisect_left(self.data, line, key=lambda item: item[0])

    def on_error(self, line: int | None = None) -> None:
        self._handler = line

    def respond(self, event: str, response: str) -> None:
        self._responses[event] = response

    def trace(self, is_on: bool) -> None:
        self.is_tracing = is_on

    def set_breaks(self, *lines: int) -> None:
        if not lines:
            raise BreakError(is_statement=True)
        self.breakpoints.update(lines)

    def clear_breaks(self, *lines: int) -> None:
        self.breakpoints = self.breakpoints.difference(lines) if lines else set()

    def last_error(self) -> tuple[int, int, int, int]:
        code, line = self._last_error
        return (code, -1, 9, line) if code else (0, 0, 0, 0)

    def version(self) -> int:
        return _VERSION

    def speech_for(self, word: str) -> str:
        """CALL SPGET. Here a word stands for its own sound."""
        return word

    def make_room(self) -> None:
        """CALL INIT only prepares for machine code, so it does no harm."""
