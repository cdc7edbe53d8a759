"""Where a program has got to, and the loops and calls that it is within."""

from collections.abc import Callable
from typing import NamedTuple

from ti99roll.basic import errors
from ti99roll.basic.errors import BasicError
from ti99roll.basic.running.names import Variable
from ti99roll.basic.values import Number

_DEEPEST = 1800  # about as many GOSUBs as fill the console


class Loop(NamedTuple):
    """An open FOR loop."""

    variable: Variable
    limit: Number
    step: Number
    body: int


class Gosub(NamedTuple):
    """A GOSUB that has not yet returned."""

    back: int
    failed: int | None = None  # after ON ERROR: the place that a bare RETURN tries again


class Called(NamedTuple):
    """A CALL of a program's own subprogram that has not yet ended."""

    back: int
    name: str
    from_line: int


class Flow:
    """Keeps the place of the next instruction, which is its index in the interpreter's code."""

    def __init__(self) -> None:
        self.place = 0
        self.starts: dict[int, int] = {}  # the place of each line
        self.ends: dict[int, int] = {}  # for the place of each IF, the place after its branches
        self.stack: list[Loop | Gosub | Called] = []

    def go_to(self, line: int) -> None:
        if line not in self.starts:
            raise BasicError(errors.NO_SUCH_LINE)
        self.place = self.starts[line]

    def go_sub(self, line: int, is_of_error: bool = False) -> None:
        last = self.place - 1
        frame = Gosub(self.ends.get(last, self.place), last) if is_of_error else Gosub(self.place)
        self.go_to(line)
        self._push(frame)

    def go_back(self, line: int | None = None, skips: bool = False) -> None:
        """RETURN. After an error it may name a line, or skip the statement that failed."""
        depth = self._innermost(lambda frame: not isinstance(frame, Loop))
        frame = None if depth is None else self.stack[depth]
        if not isinstance(frame, Gosub):
            raise BasicError(errors.STRAY_RETURN)
        if (line is not None or skips) and frame.failed is None:
            raise BasicError(errors.SYNTAX)
        del self.stack[depth:]
        self.place = frame.back if skips or frame.failed is None else frame.failed
        if line is not None:
            self.go_to(line)

    def drop_loop(self, variable: Variable) -> None:
        depth = self._innermost(lambda each: isinstance(each, Loop) and each.variable is variable)
        if depth is not None:
            del self.stack[depth]

    def open_loop(self, variable: Variable, limit: Number, step: Number) -> None:
        self._push(Loop(variable, limit, step, self.place))

    def loop_of(self, variable: Variable) -> Loop:
        """Find NEXT's loop, and drop those within it. One opened before a GOSUB is not found."""
        while self.stack and isinstance(loop := self.stack[-1], Loop):
            if loop.variable is variable:
                return loop
            self.stack.pop()
        raise BasicError(errors.STRAY_NEXT)

    def call(self, name: str, place: int, from_line: int) -> None:
        if any(frame.name == name for frame in self.calls):
            raise BasicError(errors.RECURSION)
        self._push(Called(self.place, name, from_line))
        self.place = place

    def end_call(self) -> None:
        if not (calls := self.calls):
            raise BasicError(errors.STRAY_SUBEND)
        self.place = calls[-1].back
        del self.stack[self.stack.index(calls[-1]) :]

    @property
    def calls(self) -> list[Called]:
        return [frame for frame in self.stack if isinstance(frame, Called)]

    def _push(self, frame: Loop | Gosub | Called) -> None:
        if len(self.stack) >= _DEEPEST:
            raise BasicError(errors.MEMORY_FULL)
        self.stack.append(frame)

    def _innermost(self, is_wanted: Callable[[Loop | Gosub | Called], bool]) -> int | None:
        depths = reversed(range(len(self.stack)))
        return next((depth for depth in depths if is_wanted(self.stack[depth])), None)
