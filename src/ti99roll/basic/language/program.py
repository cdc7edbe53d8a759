"""A program: its numbered lines, and which dialect they are in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ti99roll.basic.errors import BAD_LINE_NUMBER, BasicError
from ti99roll.basic.language.statements import statements_of
from ti99roll.basic.language.subprograms import groups_of
from ti99roll.basic.language.tokens import EXTENDED_WORDS, Kind, Token, spelling, tokens_of
from ti99roll.basic.language.tree import Broken, Call, If, Statement, Sub

LAST_LINE = 32_767
MOST_CHARACTERS, LONGEST_LINE = 150_000, 1000  # several times what a console holds

_BEFORE_A_LINE_NUMBER = (
    *("GOTO", "GOSUB", "THEN", "ELSE", "RETURN", "ERROR"),
    *("RESTORE", "RUN", "USING", "BREAK", "UNBREAK"),
)


@dataclass
class Program:
    lines: dict[int, str] = field(default_factory=dict)
    name: str = ""
    is_protected: bool = False
    has_extended_tokens: bool = False  # in the program file that it came from

    def listing(self, is_extended: bool) -> dict[int, str]:
        """In order, and spaced as the console lists it."""
        return {number: self.listed(number, is_extended) for number in sorted(self.lines)}

    def listed(self, number: int, is_extended: bool) -> str:
        return f"{number} {spelling(tokens_of(self.lines[number], is_extended), is_extended)}"

    def needs_extended(self) -> bool:
        """Whether fewer statements are wrong there or, if as many, it uses that dialect's words."""
        if self.has_extended_tokens:
            return True
        basic, extended = (self._mistakes(is_extended) for is_extended in (False, True))
        if basic != extended:
            return extended < basic
        tokens = (token for line in self.lines.values() for token in tokens_of(line, True))
        return any(kind is Kind.KEY and text in EXTENDED_WORDS for kind, text in tokens)

    def _mistakes(self, is_extended: bool) -> int:
        lines = [list(flattened(statements_of(line, is_extended))) for line in self.lines.values()]
        own = {each.name for line in lines for each in line if isinstance(each, Sub)}
        return sum(any(_is_wrong(each, own, is_extended) for each in line) for line in lines)

    def renumber(self, first: int, step: int, is_extended: bool) -> None:
        numbers = {old: first + place * step for place, old in enumerate(sorted(self.lines))}
        if max(numbers.values()) > LAST_LINE:
            raise BasicError(BAD_LINE_NUMBER)
        self.lines = {
            numbers[old]: spelling(_renumbered(tokens_of(line, is_extended), numbers), is_extended)
            for old, line in self.lines.items()
        }


def flattened(statements: Iterable[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        if isinstance(statement, If):
            yield from flattened((*statement.then, *statement.otherwise))


def _is_wrong(statement: Statement, own_subprograms: set[str], is_extended: bool) -> bool:
    """What we do not support has no code, and is no mistake."""
    try:
        if isinstance(statement, Call) and statement.name not in own_subprograms:
            groups_of(statement, is_extended)
    except BasicError as error:
        return bool(error.fault.code)
    return isinstance(statement, Broken) and bool(statement.fault.code)


def _renumbered(tokens: list[Token], numbers: dict[int, int]) -> Iterator[Token]:
    """A line that does not exist becomes the last that could, as on the console."""
    is_due, last = False, ""
    for kind, text in tokens:
        if kind is Kind.NUMBER and is_due and text.isdecimal():
            text = str(numbers.get(int(text), LAST_LINE))
        elif text != ",":
            is_due = kind is Kind.KEY and (text in _BEFORE_A_LINE_NUMBER or last == "GO")
        last = text
        yield Token(kind, text)
