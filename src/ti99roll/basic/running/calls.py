"""Compiles CALL, for a program's own subprograms and for the console's."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count, repeat
from operator import attrgetter
from types import GeneratorType
from typing import Any, NamedTuple

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.effects.sound import speech_data
from ti99roll.basic.language import tree
from ti99roll.basic.language.subprograms import Group, groups_of
from ti99roll.basic.running.expressions import Expressions, store
from ti99roll.basic.running.interpreter import Action, Interpreter
from ti99roll.basic.running.names import Array, Scope, Variable
from ti99roll.basic.values import INEXACT_ZERO, Number

_TIME_OF_A_CALL, _SHARE_OF_LATER_GROUPS = 0.8, 0.5
_FRAMES_TO_DRAW = 1.8  # from a LOCATE until the chip has drawn the sprite, and can tell of a hit
_VERSION = 110

Shape = tuple[bool, int]  # whether it is text, and its dimensions


class Subprogram(NamedTuple):
    """One of a program's own, which SUB begins."""

    place: int
    parameters: list[Variable | Array]
    shapes: list[Shape]


def declare_subprogram(statement: tree.Sub, scope: Scope, place: int) -> Subprogram:
    parameters: list[Variable | Array] = []
    for parameter in statement.parameters:
        _, dimensions = _shape(parameter)
        parameters.append(Array([], (0,) * dimensions) if dimensions else Variable([0]))
        scope.declare(parameter.name, parameters[-1])
    return Subprogram(place, parameters, [_shape(each) for each in statement.parameters])


def _shape(value: tree.Expression | tree.WholeArray) -> Shape:
    if isinstance(value, tree.WholeArray):
        return value.name.endswith("$"), value.dimensions
    return value.is_text, 0


def own_call_action(
    interpreter: Interpreter,
    expressions: Expressions,
    call: tree.SubprogramCall,
    subprograms: dict[str, Subprogram],
) -> Action:
    given = [value for kind, value in call.arguments if value is not None and kind != "#"]
    if len(given) < len(call.arguments):
        raise errors.BasicError(errors.WRONG_ARGUMENTS)
    shapes = [_shape(value) for value in given]
    references = [_reference(expressions, value) for value in given]

    def call_it() -> None:
        called = subprograms[call.name]
        if called.shapes != shapes:
            raise errors.BasicError(errors.WRONG_ARGUMENTS)
        found = [reference() for reference in references]
        interpreter.flow.call(call.name, called.place, interpreter.line)
        interpreter.extra_time += _TIME_OF_A_CALL
        for parameter, (values, within) in zip(called.parameters, found, strict=True):
            if isinstance(parameter, Array):
                parameter.values, parameter.sizes = values, within
            else:
                parameter.values, parameter.index = values, within

    return call_it


def _reference(
    expressions: Expressions, value: tree.Expression | tree.WholeArray
) -> Callable[[], tuple[list[Any], Any]]:
    """Compile an argument. A variable or an array is passed itself, and anything else as a copy."""
    if isinstance(value, tree.WholeArray):
        array = expressions.scope.array(*value)
        return lambda: (array.values, array.sizes)
    if isinstance(value, tree.Name) and not expressions.function_named(value):
        return expressions.place(value)
    evaluate = expressions.value(value)
    return lambda: ([evaluate()], 0)


def built_in_call_action(
    interpreter: Interpreter, expressions: Expressions, call: tree.SubprogramCall
) -> Action:
    groups = groups_of(call, interpreter.dialect)
    works = [_group_action(BuiltIns(interpreter), expressions, group) for group in groups]
    time = interpreter.dialect.pace.subprograms[groups[0].form.name]

    def call_it() -> Waits:
        for number, work in enumerate(works):
            yield from work()
            yield time * _SHARE_OF_LATER_GROUPS if number else time

    return call_it


def _group_action(
    built_ins: "BuiltIns", expressions: Expressions, group: Group
) -> Callable[[], Waits]:
    method = attrgetter(group.form.method)(built_ins)
    inputs = [
        expressions.typed(value, kind == "s")
        for kind, value in group.inputs
        if isinstance(value, tree.Expression)
    ]
    outputs = [expressions.place(name) for name in group.outputs]

    def work() -> Waits:
        result = method(*[evaluate() for evaluate in inputs])
        if isinstance(result, GeneratorType):
            yield from result
        results = result if isinstance(result, tuple | map) else [result]
        for place, value in zip(outputs, results, strict=False):
            store(place, value)

    return work


class BuiltIns:
    """What the forms in `language/subprograms.py` call.

    Most go straight to the effects. The methods here add the console's quirks, which apply to
    listings but not to Python functions.
    """

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter, self._dialect = interpreter, interpreter.dialect
        self.effects = effects = interpreter.effects
        self.display, self.sprites, self._keys = effects.display, effects.sprites, effects.keys
        self.addresses = interpreter.addresses

    def char(self, code: float, pattern: str) -> None:
        self.display.char(code, pattern)
        patterns = min(math.ceil(len(pattern) / 16), self._dialect.patterns_in_a_char)
        self._interpreter.extra_time += max(patterns - 1, 0) * self._dialect.pace.pattern

    def key(self, unit: float) -> tuple[Number, int]:
        with self._pausing_at_a_wait():
            code, status = self._keys.key(unit)
        is_inexact = code == 0 and not self._dialect.has_exact_key_zero
        return INEXACT_ZERO if is_inexact else code, status

    def joyst(self, unit: float) -> tuple[int, int]:
        with self._pausing_at_a_wait():
            return self._keys.joyst(unit, scans_keys=True)

    @contextmanager
    def _pausing_at_a_wait(self) -> Iterator[None]:
        """End the frame where a program begins to wait, so a script's key comes at that point."""
        was_waiting = self._keys.is_waiting()
        yield
        if self._keys.is_waiting() and not was_waiting:
            self.effects.clock.end_frame()

    def sound(self, *values: float) -> Waits:
        """The console scans the keyboard while it waits for the last sound to end."""
        for wait in self.effects.sounds.sound(*values):
            yield wait
            self._keys.scan_held_keys()

    def coinc_all(self) -> int:
        return self.sprites.coinc_all(lag=_FRAMES_TO_DRAW)

    def spget(self, word: str) -> str:
        return speech_data(word)

    def err(self) -> tuple[int, int, int, int]:
        code, file, line = self._interpreter.last_error
        return (code, file, 9, line) if code else (0, 0, 0, 0)

    def version(self) -> int:
        return _VERSION

    def peek(self, address: Number) -> Iterable[int]:
        """The bytes from this address on, for as many variables as there are."""
        return map(self.addresses.peek, repeat(address), count())

    def files(self, _: Number) -> None:
        """CALL FILES trades memory for open files, and here there is enough of both."""
