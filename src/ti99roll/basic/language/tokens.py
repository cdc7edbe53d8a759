"""Splits a line into tokens, and spells them out again as LIST does."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from ti99roll.basic.values import NUMERAL

# What each function takes: n is a number, and s a string.
FUNCTIONS = {
    **dict.fromkeys(("ABS", "ATN", "COS", "EXP", "INT", "LOG", "SGN", "SIN", "SQR", "TAN"), "n"),
    **{"CHR$": "n", "STR$": "n", "ASC": "s", "LEN": "s", "VAL": "s", "EOF": "n", "REC": "n"},
    **{"POS": "ssn", "SEG$": "snn", "RND": "", "PI": "", "MAX": "nn", "MIN": "nn", "RPT$": "sn"},
}
_CLAUSES = frozenset(("TAB", "AT", "SIZE", "VALIDATE", "ALL", "DIGIT", "NUMERIC", "UALPHA", "BEEP"))
_OTHER_WORDS = """
    BASE BREAK CALL CLOSE DATA DEF DELETE DIM DISPLAY ELSE END FOR GO GOSUB GOTO IF INPUT LET NEXT
    ON OPEN OPTION PRINT RANDOMIZE READ REM RESTORE RETURN RUN STEP STOP SUB THEN TO TRACE UNBREAK
    UNTRACE ACCEPT AND ERASE ERROR IMAGE LINPUT NOT OR SUBEND SUBEXIT USING WARNING XOR"""
_EXTENDED_WORDS = """
    ACCEPT ALL AND AT BEEP DIGIT ERASE ERROR IMAGE LINPUT MAX MIN NOT NUMERIC OR PI RPT$ RUN SIZE
    SUBEND SUBEXIT UALPHA USING VALIDATE WARNING XOR"""
_SPACED = frozenset(_OTHER_WORDS.split())
_WORDS = _SPACED | _CLAUSES | set(FUNCTIONS)
EXTENDED_WORDS = frozenset(_EXTENDED_WORDS.split())

_TOKEN = re.compile(
    rf"""[ \t]*(?:(?P<NUMBER>{NUMERAL})
    |(?P<NAME>[A-Za-z@_\[\]\\][A-Za-z0-9@_\[\]\\]*\$?)
    |(?P<STRING>"(?:[^"]|"")*+")
    |(?P<KEY>::|<[ \t]*[>=]|>[ \t]*=|[^ \t]))""",
    re.VERBOSE,
)


class Kind(Enum):
    NUMBER = auto()
    NAME = auto()
    STRING = auto()  # with its quotes
    KEY = auto()  # a word of the language, or a sign
    REST = auto()  # of the line, after REM, !, DATA or IMAGE


class Token(NamedTuple):
    kind: Kind
    text: str


def tokens_of(line: str, is_extended: bool) -> list[Token]:
    words = _WORDS if is_extended else _WORDS - EXTENDED_WORDS
    tokens: list[Token] = []
    place = 0
    while found := _TOKEN.match(line, place):
        kind, text, place = Kind[found.lastgroup or ""], found[0].lstrip(" \t"), found.end()
        follows_call = tokens[-1:] in ([(Kind.KEY, "CALL")], [(Kind.KEY, "SUB")])
        if kind is not Kind.STRING:
            text = re.sub("[ \t]", "", text.upper() if text.isascii() else text)
        if kind is Kind.NAME and text in words and not follows_call:
            kind = Kind.KEY
        tokens.append(Token(kind, text))
        if kind is Kind.KEY and text in ("REM", "!", "DATA", "IMAGE"):
            return [*tokens, Token(Kind.REST, line[place:].rstrip(" \t"))]
    return tokens


def spelling(tokens: Iterable[Token], is_extended: bool) -> str:
    line, last = "", Token(Kind.KEY, "")
    for token in tokens:
        if token.kind is Kind.REST:
            line += _tidy_rest(last.text, token.text)
        else:
            line += " " * _stand_apart(last, token, is_extended) + token.text
        last = token
    return line


def _tidy_rest(word: str, rest: str) -> str:
    if word == "DATA":
        return " " + re.sub(r'("[^"]*")|[ \t]*(,)[ \t]*', r"\1\2", rest.lstrip(" \t"))
    return rest


def _stand_apart(last: Token, token: Token, is_extended: bool) -> bool:
    """Two colons that were typed apart stay so, for the dialect may yet change."""
    if (last.kind is Kind.KEY and last.text in _SPACED) or (last.text, token.text[0]) == (":", ":"):
        return True
    if "::" in (last.text, token.text):
        return is_extended and (last.text == "::" or _is_wordlike(last))
    return _is_wordlike(last) and (_is_wordlike(token) or token.text == "!")


def _is_wordlike(token: Token) -> bool:
    return token.kind is not Kind.KEY or token.text in _WORDS
