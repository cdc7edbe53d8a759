"""The actions of CALL, for the console's subprograms and for a program's own."""

from collections.abc import Callable
from operator import attrgetter
from types import GeneratorType
from typing import Any, NamedTuple

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.language import tree
from ti99roll.basic.language.subprograms import Group, groups_of
from ti99roll.basic.running.dialogue import store
from ti99roll.basic.running.expressions import Expressions
from ti99roll.basic.running.names import Array, Scope, Variable
from ti99roll.basic.running.run import Action, Run

_FRAMES_A_CALL, _SHARE_OF_LATER_GROUPS = 0.8, 0.5

Shape = tuple[bool, int]  # whether it is text, and its dimensions


class Subprogram(NamedTuple):
    place: int
    parameters: list[Variable | Array]
    shapes: list[Shape]


def subprogram(statement: tree.Sub, scope: Scope, place: int) -> Subprogram:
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
    run: Run, expressions: Expressions, call: tree.Call, subprograms: dict[str, Subprogram]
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
        run.flow.call(call.name, called.place, run.line)
        run.owed += _FRAMES_A_CALL
        for parameter, (values, within) in zip(called.parameters, found, strict=True):
            if isinstance(parameter, Array):
                parameter.values, parameter.sizes = values, within
            else:
                parameter.values, parameter.index = values, within

    return call_it


def _reference(
    expressions: Expressions, value: tree.Expression | tree.WholeArray
) -> Callable[[], tuple[list[Any], Any]]:
    if isinstance(value, tree.WholeArray):
        array = expressions.scope.array(*value)
        return lambda: (array.values, array.sizes)
    if isinstance(value, tree.Name) and not expressions.function_named(value):
        return expressions.place(value)
    evaluate = expressions.value(value)
    return lambda: ([evaluate()], 0)


def built_in_call_action(run: Run, expressions: Expressions, call: tree.Call) -> Action:
    groups = groups_of(call, run.is_extended)
    works = [_group_action(run, expressions, group) for group in groups]
    frames = groups[0].form.frames[run.is_extended] or 0

    def call_it() -> Waits:
        for number, work in enumerate(works):
            yield from work()
            yield frames * _SHARE_OF_LATER_GROUPS if number else frames

    return call_it


def _group_action(run: Run, expressions: Expressions, group: Group) -> Callable[[], Waits]:
    effect = attrgetter(group.form.effect)(run)
    inputs = [
        expressions.typed(value, kind == "s")
        for kind, value in group.inputs
        if isinstance(value, tree.Expression)
    ]
    outputs = [expressions.place(name) for name in group.outputs]

    def work() -> Waits:
        result = effect(*[evaluate() for evaluate in inputs])
        if isinstance(result, GeneratorType):
            yield from result
        for place, value in zip(outputs, result if len(outputs) > 1 else [result], strict=False):
            store(place, value)

    return work
