"""Parses a line's statements. One that makes no sense becomes `Invalid`, and the rest go on."""

from collections.abc import Callable
from functools import lru_cache, partial
from string import ascii_uppercase, digits
from typing import Any

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.errors import SYNTAX, BasicError
from ti99roll.basic.language import tree
from ti99roll.basic.language.expressions import ExpressionParser, unquoted
from ti99roll.basic.language.tokens import Kind, tokens_of
from ti99roll.basic.language.tree import Directive, Expression, Literal, Name, Statement, WholeArray

_SEPARATORS = (";", ",", ":")
_VALID = {"DIGIT": digits, "NUMERIC": f"{digits}.+-E", "UALPHA": f"{ascii_uppercase} "}
# OPEN takes at most one word from each of these groups.
_OPEN_WORDS = (
    {"SEQUENTIAL", "RELATIVE"},
    {"DISPLAY", "INTERNAL"},
    {"INPUT", "OUTPUT", "UPDATE", "APPEND"},
    {"FIXED", "VARIABLE"},
    {"PERMANENT"},
)
_ONE = Literal("1", is_text=False)


@lru_cache(maxsize=4096)  # a line is looked at in both dialects, and again at each RUN
def statements_of(line: str, dialect: Dialect) -> tuple[Statement, ...]:
    """Parse a line, without its number."""
    return _StatementParser(line, dialect).sequence(is_in_if=False)


class _StatementParser(ExpressionParser):
    def __init__(self, line: str, dialect: Dialect) -> None:
        super().__init__(tokens_of(line, dialect))
        self._dialect, self._is_extended = dialect, dialect.has_extended_grammar
        self._ends = ("", "::", "!", "ELSE") if self._is_extended else ("",)

    def sequence(self, is_in_if: bool) -> tuple[Statement, ...]:
        """Read statements up to an ELSE or the line's end. Even a stray ELSE ends the line."""
        statements = []
        while not (self.is_at("") or (self._is_extended and self.is_at("ELSE"))):
            if not (self._is_extended and self.take("::")):
                statements.append(self._whole_statement(is_in_if))
        return tuple(statements)

    def _whole_statement(self, is_in_if: bool) -> Statement:
        start, depth, word = self.place, self.depth, self.ahead().text
        try:
            if is_in_if and self.is_at("FOR", "NEXT", "SUB", "SUBEND"):
                raise BasicError(SYNTAX)
            statement = self._statement()
            if not self.is_at(*self._ends):
                raise BasicError(SYNTAX)
        except BasicError as error:
            self.place, self.depth = max(self.place, start + 1), depth
            while not self.is_at(*self._ends):
                self.place += 1
            return tree.Invalid(error.fault, "" if is_in_if else word)
        return statement

    def _statement(self) -> Statement:
        if self.take("LET") or self.ahead().kind is Kind.NAME:
            targets = self.several(self.name) if self._is_extended else (self.name(),)
            self.expect("=")
            return tree.Let(targets, self.expression())
        if self.is_at("GO", "GOTO", "GOSUB"):
            return tree.Jump(comes_back=self._is_gosub(), lines=(self.whole_number(),))
        word = self.take_kind(Kind.KEYWORD)
        if word in ("END", "STOP", "TRACE", "UNTRACE", "SUBEND", "SUBEXIT"):
            return Directive(word)
        if word not in _READERS or (word in ("!", "SUB") and not self._is_extended):
            raise BasicError(SYNTAX)
        return _READERS[word](self)

    def _is_gosub(self) -> bool:
        word = self.expect("GO", "GOTO", "GOSUB")
        return (self.expect("TO", "SUB") if word == "GO" else word).endswith("SUB")

    def _text(self, word: str) -> Statement:
        return tree.Text(word, self.take_kind(Kind.REST).strip(" \t"))

    def _directive(self, word: str) -> Statement:
        """Read a statement that may be followed by line numbers."""
        if word == "RETURN" and self._is_extended and self.take("NEXT"):
            return Directive("RETURN NEXT")
        if self.is_at(*self._ends) or (word == "RETURN" and not self._is_extended):
            return Directive(word)
        if word == "RESTORE" and self.is_at("#"):
            return tree.Restore(self._file())
        if word == "RUN" and self.ahead().kind is Kind.STRING:
            return tree.RunFile(unquoted(self.take_kind(Kind.STRING)))
        is_list = word.endswith("BREAK")
        return Directive(
            word, self.several(self.whole_number) if is_list else (self.whole_number(),)
        )

    def _if(self) -> Statement:
        self.deepen()
        condition = self.expression()
        self.expect("THEN")
        then = self._branch()
        otherwise = self._branch() if self.take("ELSE") else ()
        self.depth -= 1
        return tree.If(condition, then, otherwise)

    def _branch(self) -> tuple[Statement, ...]:
        if self._is_extended and self.ahead().kind is not Kind.NUMBER:
            return self.sequence(is_in_if=True)
        return (tree.Jump((self.whole_number(),)),)

    def _for(self) -> Statement:
        variable = self.plain_name()
        self.expect("=")
        start = self.expression()
        self.expect("TO")
        limit = self.expression()
        return tree.For(variable, start, limit, self.expression() if self.take("STEP") else _ONE)

    def _on(self) -> Statement:
        if self._is_extended and (event := self.take("ERROR", "WARNING", "BREAK")):
            if event == "ERROR":
                return Directive("ON ERROR", () if self.take("STOP") else (self.whole_number(),))
            return Directive(f"ON {event} {self.expect('STOP', 'NEXT', 'PRINT')}")
        choice = self.expression()
        comes_back = self._is_gosub()
        return tree.Jump(self.several(self.whole_number), comes_back, choice)

    def _file(self) -> tree.FileClause:
        """Read `#1` or `#1,REC 5`, and the comma before any USING."""
        self.expect("#")
        number, record = self.expression(), None
        if self.take(",") and self.take("REC"):
            record = self.expression()
            self.take(",")
        return tree.FileClause(number, record)

    def _open(self) -> Statement:
        self.expect("#")
        number = self.expression()
        self.expect(":")
        name, width = self.expression(), None
        words: set[str] = set()
        while self.take(","):
            word = self.take("DISPLAY", "INPUT") or self.take_kind(Kind.NAME)
            if not any(word in group and words.isdisjoint(group) for group in _OPEN_WORDS):
                raise BasicError(SYNTAX)
            words.add(word)
            if self.is_at(",", *self._ends):
                continue
            if word in ("FIXED", "VARIABLE"):
                width = self.expression()
            elif word in ("SEQUENTIAL", "RELATIVE"):
                self.expression()  # how many records to make room for, which a file here needs not
        return tree.Open(number, name, frozenset(words), width)

    def _close(self) -> Statement:
        self.expect("#")
        file = tree.FileClause(self.expression())
        return tree.Close(file, deletes=bool(self.take(":") and self.expect("DELETE")))

    def _print(self, clauses: tree.ClauseList | None = None) -> Statement:
        items: list[Expression | str] = []
        if file := (self._file() if self.is_at("#") else None):
            if not self._is_extended and self.take("::"):  # the first colon belongs to the number
                items.append(":")
            self.take(":")
        if self.take("USING"):
            is_line = self.ahead().kind is Kind.NUMBER
            image = self.whole_number() if is_line else self.expression()
            if self.take(":"):
                items += self.several(self.expression)
            return tree.Print((*items, *self.take(";")), image, clauses, file)
        while not self.is_at(*self._ends):
            if self.is_at(*_SEPARATORS):
                items.append(self.take(*_SEPARATORS))
            elif self.take("::"):  # which ends no statement in TI BASIC
                items += "::"
            elif items and not isinstance(items[-1], str):
                raise BasicError(SYNTAX)
            elif self.take("TAB"):
                items.append(tree.Operation("TAB", self.bracketed(self.expression, 1)))
            else:
                items.append(self.expression())
        return tree.Print(tuple(items), None, clauses, file)

    def _clauses(self) -> tree.ClauseList | None:
        found: dict[str, Any] = {}
        while word := self.take("AT", "SIZE", "VALIDATE", "BEEP", "ERASE"):
            if word == "BEEP":
                found["beeps"] = True
            elif word == "ERASE":
                found["erases"] = bool(self.expect("ALL"))
            elif word == "VALIDATE":
                found["validate"] = self.bracketed(self._valid_characters)
            else:
                found[word.lower()] = self.bracketed(self.expression, 2 if word == "AT" else 1)
        if found and not self.is_at("USING", *self._ends):
            self.expect(":")
        return tree.ClauseList(**found) if found else None

    def _valid_characters(self) -> Expression:
        word = self.take(*_VALID)
        return Literal(_VALID[word], is_text=True) if word else self.expression()

    def _accept(self) -> Statement:
        clauses = self._clauses() or tree.ClauseList()
        return tree.Accept(self.name(), clauses)

    def _input(self, word: str) -> Statement:
        if file := (self._file() if self.is_at("#") else None):
            self.expect(":")
        start = self.place
        prompt: Expression | None = self.expression()
        if not self.take(":"):  # so that was the first variable
            self.place, prompt = start, None
        targets = [self.name()]
        while word == "INPUT" and self.take(","):
            if file and self.is_at(*self._ends):
                return tree.Input(prompt, tuple(targets), False, file, ends_in_comma=True)
            targets.append(self.name())
        return tree.Input(prompt, tuple(targets), word == "LINPUT", file)

    def _randomize(self) -> Statement:
        return tree.Randomize(None if self.is_at(*self._ends) else self.expression())

    def _call(self) -> Statement:
        name = self.plain_name().name
        return tree.SubprogramCall(name, self.bracketed(self._argument) if self.is_at("(") else ())

    def _argument(self) -> tree.Argument:
        if self.is_at(",", ")"):
            return tree.Argument("-")
        if self.take("ALL"):
            return tree.Argument("A")
        if self.take("#"):
            return tree.Argument("#", self.expression())
        if array := self._whole_array():
            return tree.Argument("(", array)
        value = self.expression()
        return tree.Argument("s" if value.is_text else "n", value)

    def _whole_array(self) -> WholeArray | None:
        if self.ahead(1).text != "(" or self.ahead(2).text not in (",", ")"):
            return None
        return WholeArray(self.plain_name().name, len(self.bracketed(lambda: None)))

    def _sub(self) -> Statement:
        def parameter() -> Name | WholeArray:
            return self._whole_array() or self.plain_name()

        name = self.plain_name().name
        return tree.Sub(name, self.bracketed(parameter) if self.is_at("(") else ())

    def _dim(self) -> Statement:
        def array() -> tuple[str, tuple[int, ...]]:
            name = self.plain_name().name
            limits = self.bracketed(self.whole_number) if self.is_at("(") else ()
            if len(limits) > self._dialect.most_dimensions:
                raise BasicError(SYNTAX)
            return name, limits

        return tree.Dim(self.several(array))

    def _def(self) -> Statement:
        name = self.plain_name()
        parameter = self.bracketed(self.plain_name, 1)[0] if self.is_at("(") else None
        self.expect("=")
        return tree.Def(name, parameter, self.expression())

    def _option(self) -> Statement:
        self.expect("BASE")
        if (base := self.whole_number()) > 1:
            raise BasicError(SYNTAX)
        return Directive("OPTION BASE", (base,))


# How to read the rest of a statement, by its first word.
_READERS: dict[str, Callable[[_StatementParser], Statement]] = {
    **{word: partial(_StatementParser._text, word=word) for word in ("REM", "!", "DATA", "IMAGE")},
    **{
        word: partial(_StatementParser._directive, word=word)
        for word in ("RETURN", "RESTORE", "RUN", "BREAK", "UNBREAK")
    },
    **{word: partial(_StatementParser._input, word=word) for word in ("INPUT", "LINPUT")},
    "ACCEPT": _StatementParser._accept,
    "CALL": _StatementParser._call,
    "CLOSE": _StatementParser._close,
    "DEF": _StatementParser._def,
    "DELETE": lambda parser: tree.Delete(parser.expression()),
    "DIM": _StatementParser._dim,
    "DISPLAY": lambda parser: parser._print(parser._clauses()),
    "FOR": _StatementParser._for,
    "IF": _StatementParser._if,
    "NEXT": lambda parser: tree.Next(parser.plain_name()),
    "ON": _StatementParser._on,
    "OPEN": _StatementParser._open,
    "OPTION": _StatementParser._option,
    "PRINT": _StatementParser._print,
    "RANDOMIZE": _StatementParser._randomize,
    "READ": lambda parser: tree.Read(parser.several(parser.name)),
    "SUB": _StatementParser._sub,
}
