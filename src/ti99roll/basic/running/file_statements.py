"""Compiles the statements that work on files: OPEN, CLOSE, RESTORE #, DELETE, PRINT # and so on."""

from collections.abc import Callable, Iterable, Sequence

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.effects.printer import Item
from ti99roll.basic.language import tree
from ti99roll.basic.running.devices import Layout, Mode
from ti99roll.basic.running.expressions import Expressions, Locate, store
from ti99roll.basic.running.interpreter import Action, Interpreter
from ti99roll.basic.running.open_files import OpenFile
from ti99roll.basic.values import whole_argument

_LAST_FILE, _LAST_RECORD, _WIDEST = 255, 32_767, 255
_TIME_OF_THE_DRIVE = 20
_EFFORT_OF_THE_DRIVE = 1000  # so that at any speed the real disk is used only a few times a frame


def file_action(
    interpreter: Interpreter, expressions: Expressions, statement: tree.FileStatement
) -> Action:
    work = _work(interpreter, expressions, statement)

    def act() -> Waits:
        interpreter.effects.clock.effort_left -= _EFFORT_OF_THE_DRIVE
        for request in work() or ():
            yield from interpreter.effects.request(request)
        yield _TIME_OF_THE_DRIVE

    return act


def _work(
    interpreter: Interpreter, expressions: Expressions, statement: tree.FileStatement
) -> Callable[[], Sequence[str] | None]:
    """Compile what a statement does. That returns whatever the device then asks of a person."""
    files = interpreter.files
    if isinstance(statement, tree.Open):
        return _open(interpreter, expressions, statement)
    if isinstance(statement, tree.Delete):
        name = expressions.text(statement.name)
        return lambda: files.delete(name())
    if isinstance(statement, tree.RunFile):
        return lambda: interpreter.run_file(statement.name)
    number = _whole(expressions, statement.file.number, _LAST_FILE)
    if isinstance(statement, tree.Restore):
        record = _record(expressions, statement.file)
        return lambda: (
            files[file].restore(record()) if (file := number()) else interpreter.restore()
        )

    def close() -> Sequence[str]:
        requests = files[file := number()].file.last_requests
        files.close(file, statement.deletes)
        return requests

    return close


def _open(
    interpreter: Interpreter, expressions: Expressions, statement: tree.Open
) -> Callable[[], Sequence[str]]:
    number = _whole(expressions, statement.number, _LAST_FILE)
    name, words = expressions.text(statement.name), statement.words
    width = _whole(expressions, statement.width, _WIDEST) if statement.width else lambda: 0
    mode = next((mode for mode in Mode if mode.name in words), Mode.UPDATE)
    is_variable = "VARIABLE" in words or words.isdisjoint({"FIXED", "RELATIVE"})

    def open_it() -> Sequence[str]:
        file, layout = number(), Layout("INTERNAL" in words, is_variable, width())
        interpreter.files.open(file, name(), mode, layout, is_relative="RELATIVE" in words)
        return interpreter.files[file].file.first_requests

    return open_it


def printing_to(
    interpreter: Interpreter,
    expressions: Expressions,
    clause: tree.FileClause,
    items: Callable[[], Iterable[Item]],
    on_screen: Action,
) -> Action:
    """Compile PRINT #, which for file 0 is a plain PRINT."""
    find = _finder(interpreter, expressions, clause)
    return lambda: file.print(items()) if (file := find()) else on_screen()


def reading_from(
    interpreter: Interpreter,
    expressions: Expressions,
    clause: tree.FileClause,
    statement: tree.Input,
    places: Sequence[Locate],
    from_keyboard: Action,
) -> Action:
    """Compile INPUT # or LINPUT #, which for file 0 ask at the keyboard."""
    find = _finder(interpreter, expressions, clause)

    def read(file: OpenFile) -> None:
        if statement.prompt:
            raise errors.BasicError(errors.SYNTAX)
        for place, target in zip(places, statement.targets, strict=True):
            is_line = statement.takes_whole_line
            store(place, file.read_line() if is_line else file.read_value(target.is_text))
        if not statement.ends_in_comma:
            file.drop_rest_of_record()

    return lambda: read(file) if (file := find()) else from_keyboard()


def _finder(
    interpreter: Interpreter, expressions: Expressions, clause: tree.FileClause
) -> Callable[[], OpenFile | None]:
    """Compile `#1,REC 5`, which finds the file and goes to that record. File 0 is None."""
    number, record = _whole(expressions, clause.number, _LAST_FILE), _record(expressions, clause)

    def find() -> OpenFile | None:
        file, wanted = number(), record()
        if wanted is not None:
            interpreter.files[file].go_to(wanted)
        return interpreter.files[file] if file else None

    return find


def _record(expressions: Expressions, clause: tree.FileClause) -> Callable[[], int | None]:
    return _whole(expressions, clause.record, _LAST_RECORD) if clause.record else lambda: None


def _whole(expressions: Expressions, expression: tree.Expression, most: int) -> Callable[[], int]:
    evaluate = expressions.number(expression)
    return lambda: whole_argument("a file's statement", "the number", evaluate(), (0, most))
