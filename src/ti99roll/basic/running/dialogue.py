"""The actions of the statements that print, ask and read."""

from collections.abc import Callable, Iterator

from ti99roll.basic import errors
from ti99roll.basic.effects.clock import Waits
from ti99roll.basic.effects.effects import Field
from ti99roll.basic.effects.printer import Item, Separator
from ti99roll.basic.effects.using import lines_using
from ti99roll.basic.language import tree
from ti99roll.basic.running.expressions import Evaluate, Expressions, Locate
from ti99roll.basic.running.run import Action, Run


def print_action(run: Run, expressions: Expressions, statement: tree.Print) -> Action:
    field = _field(expressions, statement.clauses) if statement.clauses else None
    parts = [
        _separator(item) if isinstance(item, str) else expressions.value(item)
        for item in statement.items
    ]
    image = statement.image
    if image is not None:
        image_text = _image(run, image) if isinstance(image, int) else expressions.text(image)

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

    if field:
        return lambda: run.effects.display_in(field(), items())
    return lambda: run.effects.print(items())


def _separator(sign: str) -> Evaluate:
    separator = Separator(sign)
    return lambda: separator


def _image(run: Run, line: int) -> Evaluate:
    def image() -> str:
        if line not in run.images:
            is_there = line in run.flow.starts
            raise errors.BasicError(errors.BAD_IMAGE if is_there else errors.NO_SUCH_LINE)
        return run.images[line]

    return image


def _field(expressions: Expressions, clauses: tree.Clauses) -> Callable[[], Field]:
    at, size = ([expressions.number(each) for each in part] for part in (clauses.at, clauses.size))
    valid = [expressions.text(each) for each in clauses.validate]
    return lambda: Field(
        (at[0](), at[1]()) if at else None,
        size[0]() if size else None,
        clauses.beeps,
        clauses.erases,
        "".join(each() for each in valid) if valid else None,
    )


def input_action(run: Run, expressions: Expressions, statement: tree.Input) -> Action:
    prompt = expressions.text(statement.prompt)
    places = [expressions.place(target) for target in statement.targets]
    are_texts = [target.is_text for target in statement.targets]
    if statement.takes_whole_line and not all(are_texts):
        raise errors.BasicError(errors.MISMATCH)

    def ask() -> Waits:
        if statement.takes_whole_line:
            store(places[0], (yield from run.effects.linput(prompt())))
            return
        replies = yield from run.effects.input(prompt(), are_texts, run.warn)
        for place, reply in zip(places, replies, strict=True):
            store(place, reply)

    return ask


def accept_action(run: Run, expressions: Expressions, statement: tree.Accept) -> Action:
    field, place = _field(expressions, statement.clauses), expressions.place(statement.target)

    def ask() -> Waits:
        store(place, (yield from run.effects.accept(field(), statement.target.is_text, run.warn)))

    return ask


def read_action(run: Run, expressions: Expressions, statement: tree.Read) -> Action:
    targets = [(expressions.place(target), target.is_text) for target in statement.targets]

    def read() -> None:
        for place, is_text in targets:
            store(place, run.read(is_text))

    return read


def store(place: Locate, value: object) -> None:
    values, index = place()
    values[index] = value
