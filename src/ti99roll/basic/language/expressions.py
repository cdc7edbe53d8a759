"""Parses expressions, and the names and lists that statements are made of."""

from collections.abc import Callable
from typing import TypeVar

from ti99roll.basic.errors import LONG_NAME, MEMORY_FULL, SYNTAX, BasicError
from ti99roll.basic.language.tokens import FUNCTIONS, Kind, Token
from ti99roll.basic.language.tree import Expression, Literal, Name, Operation

RELATIONS = ("=", "<>", "<", ">", "<=", ">=")
LONGEST_NAME = 15

_LOOSEST_FIRST = (("&",), ("OR",), ("AND",), ("XOR",), ("NOT",), RELATIONS, "+-", "*/", "^")
_BINDING = {operator: level for level, row in enumerate(_LOOSEST_FIRST) for operator in row}
_DEEPEST = 60
_END = Token(Kind.KEYWORD, "")

_Item = TypeVar("_Item")


class ExpressionParser:
    """Reads a line's tokens in order. What it does not expect raises a syntax error."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self.place, self.depth = tokens, 0, 0

    def ahead(self, steps: int = 0) -> Token:
        place = self.place + steps
        return self._tokens[place] if place < len(self._tokens) else _END

    def is_at(self, *keywords: str) -> bool:
        """Whether one of these keywords comes next. The empty one is the end of the line."""
        return self.ahead().kind is Kind.KEYWORD and self.ahead().text in keywords

    def take(self, *keywords: str) -> str:
        """Take the next token if it is one of these keywords. Otherwise return ""."""
        return self.take_kind(Kind.KEYWORD) if self.is_at(*keywords) else ""

    def take_kind(self, kind: Kind) -> str:
        if (token := self.ahead()).kind is not kind:
            raise BasicError(SYNTAX)
        self.place += 1
        return token.text

    def expect(self, *keywords: str) -> str:
        if not (keyword := self.take(*keywords)):
            raise BasicError(SYNTAX)
        return keyword

    def several(self, read: Callable[[], _Item]) -> tuple[_Item, ...]:
        """Read items between commas."""
        items = [read()]
        while self.take(","):
            items.append(read())
        return tuple(items)

    def bracketed(self, read: Callable[[], _Item], count: int | None = None) -> tuple[_Item, ...]:
        self.expect("(")
        items = self.several(read)
        self.expect(")")
        if count not in (None, len(items)):
            raise BasicError(SYNTAX)
        return items

    def whole_number(self) -> int:
        if not (digits := self.take_kind(Kind.NUMBER)).isdecimal():
            raise BasicError(SYNTAX)
        return int(digits)

    def plain_name(self) -> Name:
        if len(name := self.take_kind(Kind.NAME)) > LONGEST_NAME:
            raise BasicError(LONG_NAME)
        return Name(name)

    def name(self) -> Name:
        name = self.plain_name()
        return Name(name.name, self.bracketed(self.expression)) if self.is_at("(") else name

    def expression(self, loosest: int = 0) -> Expression:
        """Read up to the first operator that binds more loosely than `loosest`."""
        self.deepen()
        left = self._operand()
        while self.is_at(*_BINDING) and (level := _BINDING[self.ahead().text]) >= loosest:
            if (operator := self.take_kind(Kind.KEYWORD)) == "NOT":
                raise BasicError(SYNTAX)
            left = Operation(operator, (left, self.expression(level + 1)))
        self.depth -= 1
        return left

    def deepen(self) -> None:
        """Go one level of nesting further in, within a limit that spares Python's stack."""
        self.depth += 1
        if self.depth > _DEEPEST:
            raise BasicError(MEMORY_FULL)

    def _operand(self) -> Expression:
        kind, text = self.ahead()
        if kind is Kind.NAME:
            return self.name()
        if kind is Kind.NUMBER:
            return Literal(self.take_kind(kind), is_text=False)
        if kind is Kind.STRING:
            return Literal(unquoted(self.take_kind(kind)), is_text=True)
        if self.is_at("("):
            return Operation("(", self.bracketed(self.expression, 1))
        self.expect("NOT", "+", "-", *FUNCTIONS)
        if text in FUNCTIONS:
            count = len(FUNCTIONS[text])
            return Operation(text, self.bracketed(self.expression, count) if count else ())
        operand = self.expression(_BINDING[text] + 1)  # so a sign takes the whole term after it
        return Operation({"+": "(", "-": "NEGATE"}.get(text, text), (operand,))


def unquoted(string: str) -> str:
    return string[1:-1].replace('""', '"')
