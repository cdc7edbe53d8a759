"""Splits a line into tokens, and spells them out again as LIST does."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from ti99roll.basic.dialect import EXTENDED_BASIC, Dialect
from ti99roll.basic.values import NUMERAL

# The arguments that each function takes: n is a number, and s a string.
FUNCTIONS = {
    **dict.fromkeys(("ABS", "ATN", "COS", "EXP", "INT", "LOG", "SGN", "SIN", "SQR", "TAN"), "n"),
    **{"CHR$": "n", "STR$": "n", "ASC": "s", "LEN": "s", "VAL": "s", "EOF": "n", "REC": "n"},
    **{"POS": "ssn", "SEG$": "snn", "RND": "", "PI": "", "MAX": "nn", "MIN": "nn", "RPT$": "sn"},
}
SIGNS = frozenset({*"+-*/^&=<>(),;:#!", "::", "<>", "<=", ">="})
REMARKS = ("REM", "!")
_CLAUSES = frozenset(("TAB", "AT", "SIZE", "VALIDATE", "ALL", "DIGIT", "NUMERIC", "UALPHA", "BEEP"))
_STATEMENT_WORDS = """
    BASE BREAK CALL CLOSE DATA DEF DELETE DIM DISPLAY ELSE END FOR GO GOSUB GOTO IF INPUT LET NEXT
    ON OPEN OPTION PRINT RANDOMIZE READ REM RESTORE RETURN RUN STEP STOP SUB THEN TO TRACE UNBREAK
    UNTRACE ACCEPT AND ERASE ERROR IMAGE LINPUT NOT OR SUBEND SUBEXIT USING WARNING XOR"""
_FOLLOWED_BY_A_SPACE = frozenset(_STATEMENT_WORDS.split())
_COMMON_WORDS = (_FOLLOWED_BY_A_SPACE | _CLAUSES | set(FUNCTIONS)) - EXTENDED_BASIC.extra_words

_TOKEN = re.compile(
    rf"""[ \t]*+(?:(?P<NUMBER>{NUMERAL})
    |(?P<NAME>[A-Za-z@_\[\]\\][A-Za-z0-9@_\[\]\\]*\$?)
    |(?P<STRING>"(?:[^"]|"")*+")
    |(?P<OPEN_STRING>".*)
    |(?P<KEYWORD>::|<[ \t]*[>=]|>[ \t]*=|[^ \t]))""",
    re.VERBOSE | re.DOTALL,
)


class Kind(Enum):
    NUMBER = auto()
    NAME = auto()
    STRING = auto()  # with its quotes
    OPEN_STRING = auto()  # a quote that is never closed, and the rest of the line
    KEYWORD = auto()  # a word of the language, or any sign
    REST = auto()  # the rest of the line, after REM, !, DATA or IMAGE


class Token(NamedTuple):
    kind: Kind
    text: str


def tokens_of(line: str, dialect: Dialect) -> list[Token]:
    """Split a line, without its number. Any text can be split, whether or not it makes sense."""
    tokens: list[Token] = []
    place = 0
    while found := _TOKEN.match(line, place):
        kind, text, place = Kind[found.lastgroup or ""], found[0].strip(" \t"), found.end()
        if kind is Kind.KEYWORD:
            text = re.sub("[ \t]", "", text)
        elif kind in (Kind.NAME, Kind.NUMBER):
            text = text.upper()
        is_reserved = text in _COMMON_WORDS or text in dialect.extra_words
        names_subprogram = tokens[-1:] in ([(Kind.KEYWORD, "CALL")], [(Kind.KEYWORD, "SUB")])
        if is_reserved and not names_subprogram:
            kind = Kind.KEYWORD
        tokens.append(Token(kind, text))
        if kind is Kind.KEYWORD and text in (*REMARKS, "DATA", "IMAGE"):
            return [*tokens, Token(Kind.REST, line[place:].rstrip(" \t"))]
    return tokens


def spelling(tokens: Iterable[Token], dialect: Dialect) -> str:
    """Join tokens into a line, spaced as the console lists it."""
    line, last = "", None
    for token in tokens:
        if last and token.kind is Kind.REST:
            line += _tidy_rest(last.text, token.text)
        elif last and _stand_apart(last, token, dialect):
            line += f" {token.text}"
        else:
            line += token.text
        last = token
    return line


def _tidy_rest(word: str, rest: str) -> str:
    """DATA loses the spaces around its commas."""
    if word == "DATA" and rest:
        items = re.findall(r'[ \t]*+((?:"[^"]*")*+[^,]*),', f"{rest},")
        return " " + ",".join(item.rstrip(" \t") for item in items)
    return rest


def _stand_apart(last: Token, token: Token, dialect: Dialect) -> bool:
    if last.kind is Kind.KEYWORD and last.text in _FOLLOWED_BY_A_SPACE:
        return True
    if (last.text, token.text[0]) == (":", ":"):  # together, they might come to end a statement
        return True
    if "::" in (last.text, token.text):
        return dialect.has_extended_grammar and (last.text == "::" or _is_wordlike(last))
    return _is_wordlike(last) and (_is_wordlike(token) or token.text == "!")


def _is_wordlike(token: Token) -> bool:
    """Whether a token would run into another like it, if no space stood between them."""
    return token.kind is not Kind.KEYWORD or bool(re.match("[A-Z.$]", token.text))
