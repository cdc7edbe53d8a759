"""Turns an expression into a function that works it out."""

from collections.abc import Callable
from typing import Any

from ti99roll.basic import errors
from ti99roll.basic.errors import BasicError, TooLargeError
from ti99roll.basic.language.expressions import RELATIONS
from ti99roll.basic.language.tokens import FUNCTIONS
from ti99roll.basic.language.tree import Def, Expression, Literal, Name, Operation
from ti99roll.basic.running.interpreter import Interpreter
from ti99roll.basic.running.names import DefinedFunction, Scope, Variable
from ti99roll.basic.running.operations import OPERATIONS
from ti99roll.basic.running.timing import time_of_def
from ti99roll.basic.values import LONGEST_TEXT, Number, nearest, read_number

Evaluate = Callable[[], Any]
Locate = Callable[[], tuple[list[Any], int]]  # where a value is kept: a list, and its index there

_MOST_TIME_IN_DEFS = 5000  # in one statement, which cannot be paused


class Expressions:
    """Compiles the expressions of one scope, and declares the names in them as it meets them."""

    def __init__(self, interpreter: Interpreter, scope: Scope) -> None:
        self._interpreter, self.scope = interpreter, scope
        self._parameter: dict[str, Variable] = {}  # of the DEF that is being read

    def number(self, expression: Expression) -> Evaluate:
        return self.typed(expression, is_text=False)

    def text(self, expression: Expression) -> Evaluate:
        return self.typed(expression, is_text=True)

    def typed(self, expression: Expression, is_text: bool) -> Evaluate:
        evaluate = self.value(expression)
        if expression.is_text != is_text:
            raise BasicError(errors.MISMATCH)
        return evaluate

    def value(self, expression: Expression) -> Evaluate:
        if isinstance(expression, Literal):
            return self._literal(expression)
        if isinstance(expression, Operation):
            return self._operation(expression)
        if function := self.function_named(expression):
            return self._use(function, expression.arguments)
        if not expression.arguments:
            variable = self.variable(expression)
            return lambda: variable.values[variable.index]
        locate = self.place(expression)

        def element() -> Any:
            values, index = locate()
            return values[index]

        return element

    def function_named(self, name: Name) -> DefinedFunction | None:
        found = self._parameter.get(name.name) or self.scope.names.get(name.name)
        return found if isinstance(found, DefinedFunction) else None

    def variable(self, name: Name) -> Variable:
        return self._parameter.get(name.name) or self.scope.variable(name.name)

    def place(self, name: Name) -> Locate:
        """Compile a variable or an array's element, as somewhere to store a value."""
        if not name.arguments:
            variable = self.variable(name)
            return lambda: (variable.values, variable.index)
        array, base = self.scope.array(name.name, len(name.arguments)), self.scope.memory.base
        subscripts = list(enumerate(map(self.number, name.arguments)))

        def locate() -> tuple[list[Any], int]:
            index = 0
            for dimension, subscript in subscripts:
                offset, size = nearest(subscript()) - base, array.sizes[dimension]
                if not 0 <= offset < size:
                    raise BasicError(errors.BAD_SUBSCRIPT)
                index = index * size + offset
            return array.values, index

        return locate

    def define(self, definition: Def) -> None:
        name, parameter, body = definition
        time = time_of_def(body, self._interpreter.dialect.pace)
        function = DefinedFunction(None, bool(parameter and parameter.is_text), time, lambda: None)
        self.scope.declare(name.name, function)
        if parameter:
            function.parameter = self.scope.memory.variable(parameter.name)
            self._parameter = {parameter.name: function.parameter}
        try:
            function.evaluate = self.typed(body, name.is_text)
        except errors.ScanError:
            raise
        except BasicError as error:
            function.evaluate = failing(error.fault)
        finally:
            self._parameter = {}

    def _use(self, function: DefinedFunction, arguments: tuple[Expression, ...]) -> Evaluate:
        interpreter, parameter = self._interpreter, function.parameter
        if len(arguments) != bool(parameter):
            raise errors.ScanError(errors.NAME_CONFLICT)
        argument = self.typed(arguments[0], function.takes_text) if arguments else None

        def use() -> Any:
            interpreter.extra_time += function.time
            if interpreter.extra_time > _MOST_TIME_IN_DEFS:
                raise BasicError(errors.MEMORY_FULL)
            if parameter and argument:
                parameter.values[0] = argument()
            return function.evaluate()

        return use

    def _literal(self, literal: Literal) -> Evaluate:
        try:
            value = literal.text[:LONGEST_TEXT] if literal.is_text else read_number(literal.text)
        except TooLargeError:
            return self._applied(read_number, [lambda: literal.text])
        return lambda: value

    def _operation(self, operation: Operation) -> Evaluate:
        operator, operands = operation
        if operator == "(":
            return self.value(operands[0])
        if operator == "RND":
            return self._interpreter.rnd
        if operator in ("EOF", "REC"):
            files, number = self._interpreter.files, self.number(operands[0])
            if operator == "EOF":
                return lambda: int(files[nearest(number())].is_at_end)
            return lambda: files[nearest(number())].next_record
        is_on_text = operator == "&" or (operator in RELATIONS and operands[0].is_text)
        kinds = FUNCTIONS.get(operator, "ss" if is_on_text else "nn")
        parts = [self.typed(each, kind == "s") for each, kind in zip(operands, kinds, strict=False)]
        return self._applied(self._timed(operator), parts)

    def _timed(self, operator: str) -> Callable[..., Any]:
        """An operation. The two whose time depends on their values add that time as they run."""
        interpreter, operate = self._interpreter, OPERATIONS[operator]
        pace = interpreter.dialect.pace

        def power(base: Number, exponent: Number) -> Any:
            if not isinstance(exponent, int):
                interpreter.extra_time += pace.fractional_power
            return operate(base, exponent)

        def repeat(text: str, times: Number) -> Any:
            interpreter.extra_time += pace.repetition * min(max(nearest(times), 0), LONGEST_TEXT)
            return operate(text, times)

        return power if operator == "^" else repeat if operator == "RPT$" else operate

    def _applied(self, operate: Callable[..., Any], parts: list[Evaluate]) -> Evaluate:
        def apply() -> Any:
            try:
                if len(parts) == 2:  # the usual case, and worth its own line
                    return operate(parts[0](), parts[1]())
                return operate(*[part() for part in parts])
            except TooLargeError as error:
                return self._interpreter.warn_and_go_on(error)

        return apply


def failing(fault: errors.Fault) -> Callable[[], None]:
    """An action that raises an error, for a mistake that counts only once it is reached."""

    def fail() -> None:
        raise BasicError(fault)

    return fail


def store(place: Locate, value: object) -> None:
    values, index = place()
    values[index] = value
