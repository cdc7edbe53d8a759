"""The syntax tree: a class for each kind of expression and statement that a line can hold."""

from typing import NamedTuple

from ti99roll.basic.errors import Fault


class Literal(NamedTuple):
    text: str  # a string without its quotes, or a numeral
    is_text: bool


class Name(NamedTuple):
    """A variable, an element of an array, or a function made by DEF."""

    name: str
    arguments: tuple["Expression", ...] = ()

    @property
    def is_text(self) -> bool:
        return self.name.endswith("$")


class Operation(NamedTuple):
    """An operator, a built-in function, TAB, or "(" for brackets."""

    operator: str
    operands: tuple["Expression", ...]

    @property
    def is_text(self) -> bool:
        if self.operator == "(":
            return self.operands[0].is_text
        return self.operator.endswith(("$", "&"))


Expression = Literal | Name | Operation


class WholeArray(NamedTuple):
    """An array that is passed whole, such as `A(,)`, in a CALL or a SUB."""

    name: str
    dimensions: int


class Argument(NamedTuple):
    """One argument of a CALL.

    Its kind is n for a number, s for a string, # for a sprite, ( for an array, A for ALL, or -
    where it is left out.
    """

    kind: str
    value: Expression | WholeArray | None = None


class ClauseList(NamedTuple):
    """AT, SIZE, VALIDATE, BEEP and ERASE ALL, in a DISPLAY or an ACCEPT."""

    at: tuple[Expression, ...] = ()
    size: tuple[Expression, ...] = ()
    validate: tuple[Expression, ...] = ()
    beeps: bool = False
    erases: bool = False


class Let(NamedTuple):
    targets: tuple[Name, ...]
    value: Expression


class If(NamedTuple):
    condition: Expression
    then: tuple["Statement", ...]
    otherwise: tuple["Statement", ...]


class For(NamedTuple):
    variable: Name
    start: Expression
    limit: Expression
    step: Expression


class Next(NamedTuple):
    variable: Name


class Jump(NamedTuple):
    """GOTO or GOSUB. With a choice it is ON GOTO or ON GOSUB."""

    lines: tuple[int, ...]
    comes_back: bool = False
    choice: Expression | None = None


class FileClause(NamedTuple):
    """A file's number and perhaps a record's, as in `#1,REC 5`."""

    number: Expression
    record: Expression | None = None


class Open(NamedTuple):
    number: Expression
    name: Expression
    words: frozenset[str]  # such as INTERNAL and OUTPUT
    width: Expression | None


class Close(NamedTuple):
    file: FileClause
    deletes: bool


class Restore(NamedTuple):
    """RESTORE of a file. That of DATA is a `Directive`."""

    file: FileClause


class Delete(NamedTuple):
    name: Expression


class RunFile(NamedTuple):
    name: str


FileStatement = Open | Close | Restore | Delete | RunFile


class Print(NamedTuple):
    """PRINT or DISPLAY."""

    items: tuple[Expression | str, ...]  # with their separators
    image: Expression | int | None = None  # of USING
    clauses: ClauseList | None = None
    file: FileClause | None = None


class Input(NamedTuple):
    """INPUT or LINPUT."""

    prompt: Expression | None
    targets: tuple[Name, ...]
    takes_whole_line: bool
    file: FileClause | None = None
    ends_in_comma: bool = False  # so the next INPUT goes on in the same record


class Accept(NamedTuple):
    target: Name
    clauses: ClauseList


class Read(NamedTuple):
    targets: tuple[Name, ...]


class Randomize(NamedTuple):
    seed: Expression | None


class SubprogramCall(NamedTuple):
    name: str
    arguments: tuple[Argument, ...]


class Sub(NamedTuple):
    name: str
    parameters: tuple[Name | WholeArray, ...]


class Dim(NamedTuple):
    arrays: tuple[tuple[str, tuple[int, ...]], ...]


class Def(NamedTuple):
    name: Name
    parameter: Name | None
    body: Expression


class Text(NamedTuple):
    """REM, DATA or IMAGE."""

    word: str
    text: str


class Directive(NamedTuple):
    """Any statement that is only words and perhaps whole numbers, such as `ON ERROR 100`."""

    words: str
    numbers: tuple[int, ...] = ()


class Invalid(NamedTuple):
    """A statement that cannot be parsed. It does no harm until it is reached."""

    fault: Fault
    first_word: str = ""


Statement = (
    Let
    | If
    | For
    | Next
    | Jump
    | Print
    | Input
    | FileStatement
    | Accept
    | Read
    | Randomize
    | SubprogramCall
    | Sub
    | Dim
    | Def
    | Text
    | Directive
    | Invalid
)
