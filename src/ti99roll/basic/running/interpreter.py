"""The interpreter: a program's instructions and state, and the loop that steps through them."""

from bisect import bisect_left
from collections.abc import Callable, Container
from random import Random
from typing import Any, NamedTuple

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.effects.printer import Separator
from ti99roll.basic.errors import BasicError, BreakError, Fault, TooLargeError
from ti99roll.basic.language.program import Program
from ti99roll.basic.running.addresses import Addresses
from ti99roll.basic.running.flow import Flow
from ti99roll.basic.running.names import Memory
from ti99roll.basic.running.open_files import OpenFiles
from ti99roll.basic.values import Number, Value, read_number

Action = Callable[[], Waits | None]  # does a statement. One that takes a while returns its waits

_TIME_TO_START = 30


class Instruction(NamedTuple):
    """A statement that is ready to run."""

    action: Action
    time: float  # in sixtieths of a second
    line: int  # 0 for one that is typed at the prompt


class _EndError(Exception):
    """The program has come to its end."""


class NextProgramError(Exception):
    """The program has RUN a file, whose program is to take its place."""

    def __init__(self, program: Program) -> None:
        self.program = program


class Interpreter:
    """Runs the instructions that a `Compiler` lays out in `code`. Each RUN gets a new one."""

    def __init__(
        self,
        effects: Effects,
        seed_source: Random,
        line_numbers: Container[int],
        files: OpenFiles,
        addresses: Addresses,
    ) -> None:
        """`seed_source` is what a bare RANDOMIZE draws on."""
        self.files, self.addresses = files, addresses
        self.effects, self.dialect, self._seed_source = effects, effects.dialect, seed_source
        self.flow, self.memory = Flow(), Memory()
        self.line_numbers = line_numbers
        self.code: list[Instruction] = []
        self.data: list[tuple[int, str | None]] = []  # each item with its line; None if garbled
        self.images: dict[int, str] = {}  # the text of each IMAGE line
        self.line = 0
        self.is_tracing = False
        self.breakpoints: set[int] = set()
        self.extra_time = 0.0  # that this statement has taken beyond its instruction's own
        self._reset()

    def _reset(self) -> None:
        self._next_item = 0
        self._handler: int | None = None  # the line that ON ERROR names
        self._responses = {"WARNING": "PRINT", "BREAK": "STOP"}
        self.last_error = (0, 0, 0)  # its code, its file and its line
        self._random = self.dialect.random_numbers()

    def go(self) -> Waits:
        """Run from the present place to an END. A break or an untrapped error is raised."""
        flow, code, keys = self.flow, self.code, self.effects.keys
        while True:
            place = flow.place
            action, time, self.line = code[place]
            try:
                if keys.wants_break or self.is_tracing or self.breakpoints:
                    yield from self._break_or_trace()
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
            if self.extra_time:
                time, self.extra_time = time + self.extra_time, 0
            yield time

    def _break_or_trace(self) -> Waits:
        if self.effects.keys.take_break():
            raise BreakError
        if self.flow.starts.get(self.line) == self.flow.place:
            if self.line in self.breakpoints:
                self.breakpoints.remove(self.line)
                raise BreakError
            if self.is_tracing:
                yield from self.effects.print([f"<{self.line}>", Separator.SEMICOLON])
                yield self.dialect.pace.scroll

    def _trap(self, fault: Fault) -> None:
        """Go to ON ERROR's line, which works once, or else raise the error."""
        handler, self._handler = self._handler, None
        if handler is None or not (fault.code and self.line):
            raise BasicError(fault)
        self.last_error = fault.code, fault.file, self.line
        self.flow.go_sub(handler, is_of_error=True)

    @property
    def whereabouts(self) -> str:
        return f"IN {self.line}" if self.line else ""

    @property
    def ignores_breaks(self) -> bool:
        return self._responses["BREAK"] != "STOP"

    def warn(self, fault: Fault) -> None:
        if self._responses["WARNING"] == "STOP":
            raise BasicError(fault._replace(code=0))  # which ON ERROR does not catch
        if self._responses["WARNING"] == "PRINT":
            self.effects.warn(fault, self.whereabouts)
            self.extra_time += 3 * self.dialect.pace.scroll

    def warn_and_go_on(self, error: TooLargeError) -> Any:
        """Warn of a result that is too large, and return the one to go on with."""
        if error.fault not in self.dialect.silent_faults:
            self.warn(error.fault)
        return error.largest

    # The statements that work only on the interpreter itself

    def end(self) -> None:
        raise _EndError

    def restart(self, line: int | None = None) -> Waits:
        """RUN as a statement, which clears the variables and not the screen."""
        self.flow.place = 0
        if line is not None:
            self.flow.go_to(line)
        self.flow.stack.clear()
        self.memory.clear()
        self.files.close_all(is_finished=bool(self.line))  # and not if it was typed at a break
        self.effects.sprites.delete_all()
        self._reset()
        yield _TIME_TO_START

    def run_file(self, name: str) -> None:
        raise NextProgramError(self.files.load(name))

    def randomize(self, seed: Number | None = None) -> None:
        if seed is None:
            self._random.seed = self._seed_source.randrange(self._random.modulus)
        else:
            self._random.randomize(seed)
        self.addresses.randomize(self._random.seed)

    def rnd(self) -> Number:
        return self._random.next()

    def read(self, is_text: bool) -> Value:
        item = self.data[self._next_item][1] if self._next_item < len(self.data) else None
        self._next_item += 1
        try:
            value = item if is_text or item is None else read_number(item)
        except TooLargeError as error:
            value = self.warn_and_go_on(error)
        if value is None:
            raise BasicError(errors.BAD_DATA)
        return value

    def restore(self, line: int = 0) -> None:
        self._next_item = bisect_left(self.data, line, key=lambda item: item[0])

    def on_error(self, line: int | None = None) -> None:
        self._handler = line

    def respond(self, event: str, response: str) -> None:
        """ON WARNING or ON BREAK, with STOP, NEXT or PRINT."""
        self._responses[event] = response

    def trace(self, is_on: bool) -> None:
        self.is_tracing = is_on

    def set_breaks(self, *lines: int) -> None:
        """BREAK, which with no lines breaks at once."""
        if not lines:
            raise BreakError(is_statement=True)
        for line in lines:
            if line in self.line_numbers:
                self.breakpoints.add(line)
            else:
                self.warn(errors.NO_SUCH_LINE)

    def clear_breaks(self, *lines: int) -> None:
        self.breakpoints = self.breakpoints.difference(lines) if lines else set()
