"""The scan that RUN begins with: it declares the names, and turns statements into instructions.

A statement's instruction holds its action, a small function that was made for it here.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import pairwise
from typing import assert_never

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.errors import BasicError, ScanError, TooLargeError
from ti99roll.basic.language import tree
from ti99roll.basic.language.expressions import unquoted
from ti99roll.basic.language.program import Program, flattened
from ti99roll.basic.language.statements import statements_of
from ti99roll.basic.language.tokens import Kind, Token, tokens_of
from ti99roll.basic.running import calls, dialogue, file_statements, timing
from ti99roll.basic.running.expressions import Expressions, failing
from ti99roll.basic.running.interpreter import Action, Instruction, Interpreter
from ti99roll.basic.running.names import Scope
from ti99roll.basic.values import LONGEST_TEXT, add, nearest, split_items

_EFFORT_OF_A_LINE = 100
_SCAN_OFF, _SCAN_ON = ("!", "@P-"), ("!", "@P+")  # the console does not scan between these remarks


class Compiler:
    """Fills an interpreter's `code` with an instruction for each statement."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter, self._dialect = interpreter, interpreter.dialect
        self._code, self._flow = interpreter.code, interpreter.flow
        self._main = self._expressions = Expressions(interpreter, Scope(interpreter.memory))
        self._own_names: set[str] = set()  # of the program's own subprograms
        self._hidden_names: set[str] = set()  # of built-in ones that the scan did not see
        self._subprograms: dict[str, calls.Subprogram] = {}
        self._open_loops: list[list[int]] = []  # each will hold the place after its NEXT
        self._untimed: list[tuple[int, tree.Statement, Scope]] = []  # each with its place
        self._counts_loops, self._is_in_sub = True, False
        self._end_of_program = 0

    def scan(self, program: Program) -> Waits:
        """Compile a whole program, which takes as long as the console's scan does."""
        interpreter, dialect = self._interpreter, self._dialect
        lines = {
            number: statements_of(program.lines[number], dialect)
            for number in sorted(program.lines)
        }
        statements = [statement for line in lines.values() for statement in line]
        self._own_names = {each.name for each in statements if isinstance(each, tree.Sub)}
        self._hidden_names = _hidden_subprograms(statements)
        for number, line in lines.items():
            interpreter.line, self._flow.starts[number] = number, len(self._code)
            self._add_all(line)
            interpreter.effects.clock.effort_left -= _EFFORT_OF_A_LINE
            yield timing.time_to_scan(program.lines[number], dialect)
        if self._is_in_sub:
            raise ScanError(errors.MISSING_SUBEND)
        self._finish()
        self._expressions, self._end_of_program = self._main, len(self._code)

    def add_typed(self, line: str) -> None:
        """Compile a line for the prompt to run at once, among the main program's names."""
        pairs = pairwise([None, *tokens_of(line, self._dialect)])
        tokens = [token for last, token in pairs if last != (Kind.KEYWORD, ",")]  # as OPEN's INPUT
        if any(Token(Kind.KEYWORD, word) in tokens for word in self._dialect.only_in_program):
            raise BasicError(errors.ONLY_IN_PROGRAM)
        del self._code[self._end_of_program :]
        self._interpreter.line, self._flow.place = 0, self._end_of_program
        self._open_loops, self._counts_loops, self._untimed = [], True, []
        self._hidden_names = set()
        self._add_all(statements_of(line, self._dialect))
        self._finish()

    def _finish(self) -> None:
        """Check that all loops are closed, and time the statements now that all names are known."""
        if self._open_loops and self._counts_loops:
            if not self._dialect.names_line_of_open_loop:
                self._interpreter.line = 0
            raise ScanError(errors.EXTRA_FOR)
        count_later_names = cache(Scope.count_later_names)
        for place, statement, scope in self._untimed:
            time = timing.time_of(statement, self._dialect.pace, count_later_names(scope))
            self._code[place] = self._code[place]._replace(time=time)
        self._code.append(Instruction(self._interpreter.end, 0, self._interpreter.line))

    def _add_all(self, statements: Iterable[tree.Statement]) -> None:
        for statement in statements:
            # The place is taken first, because an IF adds its branches after itself.
            place = len(self._code)
            self._code.append(Instruction(_nothing, 0, self._interpreter.line))
            self._untimed.append((place, statement, self._expressions.scope))
            try:
                self._count_loops(statement)
                action = self._action(statement)
            except ScanError:
                raise
            except BasicError as error:
                action = failing(error.fault)
            except RecursionError:
                action = failing(errors.MEMORY_FULL)
            self._code[place] = self._code[place]._replace(action=action)

    def _count_loops(self, statement: tree.Statement) -> None:
        word = statement.first_word if isinstance(statement, tree.Invalid) else ""
        if isinstance(statement, tree.For) or word == "FOR":
            self._open_loops.append([])
        elif isinstance(statement, tree.Next) or word == "NEXT":
            if self._open_loops:
                self._open_loops.pop().append(len(self._code))
            elif self._counts_loops:
                raise ScanError(errors.EXTRA_NEXT)

    def _action(self, statement: tree.Statement) -> Action:
        interpreter, expressions = self._interpreter, self._expressions
        match statement:
            case tree.Let():
                return self._let(statement)
            case tree.If():
                return self._if(statement)
            case tree.For():
                return self._for(statement)
            case tree.Next(name):
                return self._next(name)
            case tree.Jump():
                return self._jump(statement)
            case tree.Print():
                return dialogue.print_action(interpreter, expressions, statement)
            case tree.Input():
                return dialogue.input_action(interpreter, expressions, statement)
            case tree.Open() | tree.Close() | tree.Restore() | tree.Delete() | tree.RunFile():
                return file_statements.file_action(interpreter, expressions, statement)
            case tree.Accept():
                return dialogue.accept_action(interpreter, expressions, statement)
            case tree.Read():
                return dialogue.read_action(interpreter, expressions, statement)
            case tree.Randomize(seed):
                evaluate = expressions.number(seed) if seed else _nothing
                return lambda: interpreter.randomize(evaluate())
            case tree.SubprogramCall(name) if name in self._own_names:
                return calls.own_call_action(interpreter, expressions, statement, self._subprograms)
            case tree.SubprogramCall(name) if name in self._hidden_names:
                raise BasicError(errors.NO_SUCH_SUBPROGRAM)
            case tree.SubprogramCall():
                return calls.built_in_call_action(interpreter, expressions, statement)
            case tree.Sub():
                self._begin_sub(statement)
                return interpreter.end
            case tree.Directive(words, numbers):
                return partial(self._directive(words, numbers), *numbers)
            case tree.Invalid(fault, word):
                raise (ScanError if word in ("DIM", "OPTION", "SUB") else BasicError)(fault)
            case tree.Dim(arrays):
                for name, limits in arrays:
                    thing = (
                        interpreter.memory.array(name, limits)
                        if limits
                        else interpreter.memory.variable(name)
                    )
                    expressions.scope.declare(name, thing)
            case tree.Def():
                expressions.define(statement)
            case tree.Text(word, text):
                self._keep_text(word, text)
            case _:
                assert_never(statement)
        return _nothing

    def _keep_text(self, word: str, text: str) -> None:
        """Keep the text of DATA or IMAGE for the statements that use it."""
        interpreter = self._interpreter
        if word == "DATA":
            items = [(interpreter.line, item[:LONGEST_TEXT]) for item in split_items(text) or ()]
            interpreter.data += items or [(interpreter.line, None)]
        elif word == "IMAGE":
            interpreter.images[interpreter.line] = (
                unquoted(text) if text[:1] == text[-1:] == '"' else text
            )
        elif (word, text.upper()) == _SCAN_OFF:
            self._counts_loops = False

    def _begin_sub(self, statement: tree.Sub) -> None:
        if self._is_in_sub:
            raise ScanError(errors.MISSING_SUBEND)
        self._expressions = Expressions(self._interpreter, Scope(self._interpreter.memory))
        called = calls.declare_subprogram(statement, self._expressions.scope, len(self._code))
        self._subprograms.setdefault(statement.name, called)
        self._is_in_sub = True

    def _directive(self, words: str, numbers: tuple[int, ...]) -> Callable[..., Waits | None]:
        interpreter, flow = self._interpreter, self._flow
        if words == "OPTION BASE":
            interpreter.memory.set_base(*numbers)
        if words == "SUBEND":
            self._is_in_sub = False
        if words.startswith(("ON WARNING", "ON BREAK")):
            return partial(interpreter.respond, *words.split()[1:])
        methods: dict[str, Callable[..., Waits | None]] = {
            **dict.fromkeys(("END", "STOP"), interpreter.end),
            **dict.fromkeys(("SUBEND", "SUBEXIT"), flow.end_call),
            "BREAK": interpreter.set_breaks,
            "ON ERROR": interpreter.on_error,
            "OPTION BASE": _nothing,
            "RESTORE": interpreter.restore,
            "RETURN": flow.go_back,
            "RETURN NEXT": partial(flow.go_back, skips=True),
            "RUN": interpreter.restart,
            "TRACE": partial(interpreter.trace, True),
            "UNBREAK": interpreter.clear_breaks,
            "UNTRACE": partial(interpreter.trace, False),
        }
        return methods[words]

    def _let(self, statement: tree.Let) -> Action:
        places = [self._expressions.place(target) for target in statement.targets]
        evaluate = self._expressions.value(statement.value)
        if any(target.is_text != statement.value.is_text for target in statement.targets):
            raise BasicError(errors.MISMATCH)

        def assign_one() -> None:
            values, index = places[0]()
            values[index] = evaluate()

        def assign_several() -> None:
            found = [locate() for locate in places]
            value = evaluate()
            for values, index in found:
                values[index] = value

        return assign_one if len(places) == 1 else assign_several

    def _if(self, statement: tree.If) -> Action:
        flow, code, place = self._flow, self._code, len(self._code) - 1
        condition = self._expressions.number(statement.condition)
        self._add_all(statement.then)
        if statement.otherwise:
            code.append(
                Instruction(lambda: setattr(flow, "place", after), 0, self._interpreter.line)
            )
        otherwise = len(code)
        self._add_all(statement.otherwise)
        after = flow.ends[place] = len(code)

        def choose() -> None:
            if not condition():
                flow.place = otherwise

        return choose

    def _for(self, statement: tree.For) -> Action:
        flow, after_next = self._flow, self._open_loops[-1]
        self._expressions.number(statement.variable)
        variable = self._expressions.variable(statement.variable)
        parts = [self._expressions.number(part) for part in statement[1:]]

        def begin() -> None:
            start, limit, step = (part() for part in parts)
            if not step:
                raise BasicError(errors.BAD_VALUE)
            variable.values[variable.index] = start
            flow.drop_loop(variable)
            if start <= limit if step > 0 else start >= limit:
                flow.open_loop(variable, limit, step)
            elif after_next:
                flow.place = after_next[0]

        return begin

    def _next(self, name: tree.Name) -> Action:
        flow, variable = self._flow, self._expressions.variable(name)

        def turn() -> None:
            _, limit, step, body = flow.loop_of(variable)
            try:
                value = add(variable.values[variable.index], step)
            except TooLargeError as error:
                value = self._interpreter.warn_and_go_on(error)
            variable.values[variable.index] = value
            if value <= limit if step > 0 else value >= limit:
                flow.place = body
            else:
                flow.stack.pop()

        return turn

    def _jump(self, statement: tree.Jump) -> Action:
        if not self._interpreter.line:
            raise BasicError(errors.ONLY_IN_PROGRAM)
        lines, comes_back, choice = statement
        jump = self._flow.go_sub if comes_back else self._flow.go_to
        if not choice:
            return partial(jump, lines[0])
        evaluate = self._expressions.number(choice)

        def choose() -> None:
            if not 1 <= (number := nearest(evaluate())) <= len(lines):
                raise BasicError(errors.BAD_VALUE)
            jump(lines[number - 1])

        return choose


def _hidden_subprograms(statements: Iterable[tree.Statement]) -> set[str]:
    """The subprograms that are called only where the console's scan is switched off."""
    seen: set[str] = set()
    unseen: set[str] = set()
    names = seen
    for statement in flattened(statements):
        if isinstance(statement, tree.SubprogramCall):
            names.add(statement.name)
        elif isinstance(statement, tree.Invalid) and statement.first_word == "CALL":
            return set()  # it may have named any of them
        elif isinstance(statement, tree.Text):
            remark = statement.word, statement.text.upper()
            names = {_SCAN_OFF: unseen, _SCAN_ON: seen}.get(remark, names)
    return unseen - seen


def _nothing(*_: object) -> None:
    pass
