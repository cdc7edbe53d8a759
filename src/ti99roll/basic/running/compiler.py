"""RUN's scan: it declares the names in order, and lays the statements out as instructions."""

from collections.abc import Callable, Iterable
from functools import partial

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.errors import BasicError, ExcessError, ScanError
from ti99roll.basic.language import tree
from ti99roll.basic.language.expressions import unquoted
from ti99roll.basic.language.program import Program
from ti99roll.basic.language.statements import statements_of
from ti99roll.basic.running import calls, dialogue, pace
from ti99roll.basic.running.expressions import Expressions, failing
from ti99roll.basic.running.names import Scope
from ti99roll.basic.running.run import Action, Instruction, Run
from ti99roll.basic.values import LONGEST_TEXT, add, nearest, split_items

_EFFORT_OF_A_LINE = 100
_ONLY_IN_A_PROGRAM = (tree.Jump, tree.Input, tree.Def, tree.Sub)


class Compiler:
    def __init__(self, run: Run) -> None:
        self._run, self._code, self._flow = run, run.code, run.flow
        self._main = self._expressions = Expressions(run, Scope(run.memory))
        self._own_names: set[str] = set()
        self._subprograms: dict[str, calls.Subprogram] = {}
        self._open_loops: list[list[int]] = []  # each will hold the place after its NEXT
        self._counts_loops, self._is_in_sub = True, False
        self._end_of_program = 0

    def scan(self, program: Program) -> Waits:
        run, numbers = self._run, sorted(program.lines)
        lines = [statements_of(program.lines[number], run.is_extended) for number in numbers]
        self._own_names = {each.name for line in lines for each in line if type(each) is tree.Sub}
        for number, statements in zip(numbers, lines, strict=True):
            run.line, self._flow.starts[number] = number, len(self._code)
            self._add_all(statements)
            run.effects.clock.effort_left -= _EFFORT_OF_A_LINE
            yield pace.frames_to_scan(program.lines[run.line], run.is_extended)
        if self._is_in_sub:
            raise ScanError(errors.MISSING_SUBEND)
        self._close()
        self._expressions, self._end_of_program = self._main, len(self._code)

    def add_typed(self, statements: Iterable[tree.Statement]) -> None:
        """A line for the prompt to run at once, among the main program's names."""
        del self._code[self._end_of_program :]
        self._run.line, self._flow.place = 0, self._end_of_program
        self._open_loops, self._counts_loops = [], True
        self._add_all(statements)
        self._close()

    def _close(self) -> None:
        if self._open_loops and self._counts_loops:
            if not self._run.is_extended:
                self._run.line = 0  # TI BASIC names no line for this
            raise ScanError(errors.EXTRA_FOR)
        self._code.append(Instruction(self._run.end, 0, self._run.line))

    def _add_all(self, statements: Iterable[tree.Statement]) -> None:
        for statement in statements:
            place, frames = len(self._code), pace.frames_of(statement, self._run.is_extended)
            self._code.append(Instruction(_nothing, frames, self._run.line))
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
        word = statement.first_word if isinstance(statement, tree.Broken) else ""
        if isinstance(statement, tree.For) or word == "FOR":
            self._open_loops.append([])
        elif isinstance(statement, tree.Next) or word == "NEXT":
            if self._open_loops:
                self._open_loops.pop().append(len(self._code))
            elif self._counts_loops:
                raise ScanError(errors.EXTRA_NEXT)

    def _action(self, statement: tree.Statement) -> Action:
        run, expressions = self._run, self._expressions
        if not run.line and isinstance(statement, _ONLY_IN_A_PROGRAM):
            raise BasicError(errors.ONLY_IN_PROGRAM)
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
                return dialogue.print_action(run, expressions, statement)
            case tree.Input():
                return dialogue.input_action(run, expressions, statement)
            case tree.Accept():
                return dialogue.accept_action(run, expressions, statement)
            case tree.Read():
                return dialogue.read_action(run, expressions, statement)
            case tree.Randomize(seed):
                evaluate = expressions.number(seed) if seed else _nothing
                return lambda: run.random.randomize(evaluate())
            case tree.Call(name) if name in self._own_names:
                return calls.own_call_action(run, expressions, statement, self._subprograms)
            case tree.Call():
                return calls.built_in_call_action(run, expressions, statement)
            case tree.Sub():
                self._begin_sub(statement)
                return run.end
            case tree.Order(words, numbers):
                return partial(self._order(words, numbers), *numbers)
            case tree.Broken(fault, word):
                raise (ScanError if word in ("DIM", "OPTION", "SUB") else BasicError)(fault)
            case tree.Dim(arrays):
                for name, limits in arrays:
                    thing = run.memory.array(name, limits) if limits else run.memory.variable(name)
                    expressions.scope.declare(name, thing)
            case tree.Def():
                expressions.define(statement)
            case tree.Text(word, text):
                self._keep(word, text)
        return _nothing

    def _keep(self, word: str, text: str) -> None:
        run = self._run
        if word == "DATA":
            items = [(run.line, item[:LONGEST_TEXT]) for item in split_items(text) or ()]
            run.data += items or [(run.line, None)]
        elif word == "IMAGE":
            run.images[run.line] = unquoted(text) if text[:1] == text[-1:] == '"' else text
        elif word == "!" and text.upper() == "@P-":  # the console would not scan what follows
            self._counts_loops = False

    def _begin_sub(self, statement: tree.Sub) -> None:
        if self._is_in_sub:
            raise ScanError(errors.MISSING_SUBEND)
        self._expressions = Expressions(self._run, Scope(self._run.memory))
        called = calls.subprogram(statement, self._expressions.scope, len(self._code))
        self._subprograms.setdefault(statement.name, called)
        self._is_in_sub = True

    def _order(self, words: str, numbers: tuple[int, ...]) -> Callable[..., Waits | None]:
        run, flow = self._run, self._flow
        if words == "OPTION BASE":
            run.memory.set_base(*numbers)
        if words == "SUBEND":
            self._is_in_sub = False
        if words == "RETURN" and not run.line:
            raise BasicError(errors.ONLY_IN_PROGRAM)
        if words.startswith(("ON WARNING", "ON BREAK")):
            return partial(run.respond, *words.split()[1:])
        orders: dict[str, Callable[..., Waits | None]] = {
            **dict.fromkeys(("END", "STOP"), run.end),
            **dict.fromkeys(("SUBEND", "SUBEXIT"), flow.end_call),
            "BREAK": run.set_breaks,
            "ON ERROR": run.on_error,
            "OPTION BASE": _nothing,
            "RESTORE": run.restore,
            "RETURN": flow.go_back,
            "RETURN NEXT": partial(flow.go_back, skips=True),
            "RUN": run.restart,
            "TRACE": partial(run.trace, True),
            "UNBREAK": run.clear_breaks,
            "UNTRACE": partial(run.trace, False),
        }
        return orders[words]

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
            code.append(Instruction(lambda: setattr(flow, "place", after), 0, self._run.line))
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
            except ExcessError as excess:
                value = self._run.excuse(excess)
            variable.values[variable.index] = value
            if value <= limit if step > 0 else value >= limit:
                flow.place = body
            else:
                flow.stack.pop()

        return turn

    def _jump(self, statement: tree.Jump) -> Action:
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


def _nothing(*_: object) -> None:
    pass
