"""Compiles the statements that print, ask and read: PRINT, DISPLAY, INPUT, ACCEPT and READ."""

from collections.abc import Callable, Iterator

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.effects.effects import Clauses
from ti99roll.basic.effects.printer import Item, Separator, lines_using
from ti99roll.basic.language import tree
from ti99roll.basic.running.expressions import Evaluate, Expressions, store
from ti99roll.basic.running.file_statements import printing_to, reading_from
from ti99roll.basic.running.interpreter import Action, Interpreter


def print_action(
    interpreter: Interpreter, expressions: Expressions, statement: tree.Print
) -> Action:
    clauses = _clauses(expressions, statement.clauses) if statement.clauses else None
    parts = [
        _separator(item) if isinstance(item, str) else expressions.value(item)
        for item in statement.items
    ]
    image = statement.image
    if image is not None:
        image_text = (
            _image(interpreter, image) if isinstance(image, int) else expressions.text(image)
        )

    def items() -> Iterator[Item]:
        if image is None:
            yield from (part() for part in parts)
            return
        pattern, values = image_text(), [part() for part in parts]
        closing = [values.pop()] if values[-1:] == [Separator.SEMICOLON] else []
        *lines, last = lines_using(pattern, values)
        for line in lines:
            yield from (line, Separator.COLON)
        yield from (last, *closing)

    def show() -> Waits:
        if clauses:
            return interpreter.effects.display_with(clauses(), items())
        return interpreter.effects.print(items())

    if statement.file:
        return printing_to(interpreter, expressions, statement.file, items, show)
    return show


def _separator(sign: str) -> Evaluate:
    separator = Separator(sign)
    return lambda: separator


def _image(interpreter: Interpreter, line: int) -> Evaluate:
    def image() -> str:
        if line not in interpreter.images:
            is_there = line in interpreter.flow.starts
            raise errors.BasicError(errors.BAD_IMAGE if is_there else errors.NO_SUCH_LINE)
        return interpreter.images[line]

    return image


def _clauses(expressions: Expressions, clauses: tree.ClauseList) -> Callable[[], Clauses]:
    at, size = ([expressions.number(each) for each in part] for part in (clauses.at, clauses.size))
    valid = [expressions.text(each) for each in clauses.validate]
    return lambda: Clauses(
        (at[0](), at[1]()) if at else None,
        size[0]() if size else None,
        clauses.beeps,
        clauses.erases,
        "".join(each() for each in valid) if valid else None,
    )


def input_action(
    interpreter: Interpreter, expressions: Expressions, statement: tree.Input
) -> Action:
    prompt = expressions.text(statement.prompt) if statement.prompt else lambda: None
    places = [expressions.place(target) for target in statement.targets]
    are_texts = [target.is_text for target in statement.targets]
    if statement.takes_whole_line and not all(are_texts):
        raise errors.BasicError(errors.MISMATCH)

    def ask() -> Waits:
        if statement.takes_whole_line:
            store(places[0], (yield from interpreter.effects.linput(prompt())))
            return
        replies = yield from interpreter.effects.input(prompt(), are_texts, interpreter.warn)
        for place, reply in zip(places, replies, strict=True):
            store(place, reply)

    if statement.file:
        return reading_from(interpreter, expressions, statement.file, statement, places, ask)
    return ask


def accept_action(
    interpreter: Interpreter, expressions: Expressions, statement: tree.Accept
) -> Action:
    clauses, place = _clauses(expressions, statement.clauses), expressions.place(statement.target)

    def ask() -> Waits:
        is_text = statement.target.is_text
        reply = yield from interpreter.effects.accept(clauses(), is_text, interpreter.warn)
        store(place, reply)

    return ask


def read_action(interpreter: Interpreter, expressions: Expressions, statement: tree.Read) -> Action:
    targets = [(expressions.place(target), target.is_text) for target in statement.targets]

    def read() -> None:
        for place, is_text in targets:
            store(place, interpreter.read(is_text))

    return read
