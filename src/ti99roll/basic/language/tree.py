"""What a line says, once it has been parsed."""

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
    """Such as `A(,)`, in a CALL or a SUB."""

    name: str
    dimensions: int


class Argument(NamedTuple):
    """Its kind is n or s, # for a sprite, ( for an array, A for ALL, or - where there is none."""

    kind: str
    value: Expression | WholeArray | None = None


class Clauses(NamedTuple):
    """Of DISPLAY and ACCEPT."""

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
    """GOTO or GOSUB, and with a choice ON."""

    lines: tuple[int, ...]
    comes_back: bool = False
    choice: Expression | None = None


class Print(NamedTuple):
    items: tuple[Expression | str, ...]  # with their separators
    image: Expression | int | None = None  # of USING
    clauses: Clauses | None = None


class Input(NamedTuple):
    prompt: Expression
    targets: tuple[Name, ...]
    takes_whole_line: bool


class Accept(NamedTuple):
    target: Name
    clauses: Clauses


class Read(NamedTuple):
    targets: tuple[Name, ...]


class Randomize(NamedTuple):
    seed: Expression | None


class Call(NamedTuple):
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


class Order(NamedTuple):
    """Any statement that is only words and perhaps whole numbers, such as `ON ERROR 100`."""

    words: str
    numbers: tuple[int, ...] = ()


class Broken(NamedTuple):
    """It does no harm until it is reached."""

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
    | Accept
    | Read
    | Randomize
    | Call
    | Sub
    | Dim
    | Def
) | (Text | Order | Broken)
