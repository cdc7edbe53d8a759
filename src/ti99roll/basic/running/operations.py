"""What the operators and the built-in functions work out."""

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from ti99roll.basic import values
from ti99roll.basic.effects.printer import tab
from ti99roll.basic.errors import BAD_ARGUMENT, TRUNCATED, BasicError, TooLargeError
from ti99roll.basic.values import EXACT, LONGEST_TEXT, Number, rounded, whole_argument

_PI, _WIDEST_ANGLE, _LARGEST_POWER = Decimal("3.14159265359"), 15_707_963_266, 300
_MOST = 32_767


def _require(condition: object) -> None:
    if not condition:
        raise BasicError(BAD_ARGUMENT)


def _of_angle(function: Callable[[Number], float]) -> Callable[[Number], Number]:
    def work_out(angle: Number) -> Number:
        _require(-_WIDEST_ANGLE < angle < _WIDEST_ANGLE)
        return rounded(function(angle))

    return work_out


def _log(number: Number) -> Number:
    _require(number > 0)
    return rounded(math.log(number))


def _root(number: Number) -> Number:
    _require(number >= 0)
    return rounded(EXACT.sqrt(number))


def _floor(number: Number) -> Number:
    return number if isinstance(number, int) or number.adjusted() > 13 else math.floor(number)


def _code(text: str) -> int:
    _require(text)
    return ord(text[0])


def _value(text: str) -> Number:
    if (number := values.read_number(text)) is None:
        raise BasicError(BAD_ARGUMENT)
    return number


def _count(number: Number, least: int = 0) -> int:
    return whole_argument("a function", "a count", number, (least, _MOST))


def _position(text: str, wanted: str, start: Number) -> int:
    first = _count(start, least=1) - 1
    return text.find(wanted, first) + 1 if first < len(text) else 0


def _limited(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise TooLargeError(TRUNCATED, text[:LONGEST_TEXT])
    return text


def _bits(number: Number) -> int:
    return whole_argument("logic", "a number", number, (-_MOST - 1, _MOST))


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": values.add,
    "-": values.subtract,
    "*": values.multiply,
    "/": values.divide,
    "^": values.power,
    "&": lambda a, b: _limited(a + b),
    "=": lambda a, b: -(a == b),
    "<>": lambda a, b: -(a != b),
    "<": lambda a, b: -(a < b),
    ">": lambda a, b: -(a > b),
    "<=": lambda a, b: -(a <= b),
    ">=": lambda a, b: -(a >= b),
    "AND": lambda a, b: _bits(a) & _bits(b),
    "OR": lambda a, b: _bits(a) | _bits(b),
    "XOR": lambda a, b: _bits(a) ^ _bits(b),
    "NOT": lambda a: ~_bits(a),
    "NEGATE": values.negate,
    "ABS": lambda a: values.negate(a) if a < 0 else a,
    "ASC": _code,
    "ATN": lambda a: rounded(math.atan(a)),
    "CHR$": lambda code: chr(_count(code) % 256),
    "COS": _of_angle(math.cos),
    "EXP": lambda a: rounded(math.exp(min(a, _LARGEST_POWER))),
    "INT": _floor,
    "LEN": len,
    "LOG": _log,
    "MAX": max,
    "MIN": min,
    "PI": lambda: _PI,
    "POS": _position,
    "RPT$": lambda text, times: _limited(text * min(_count(times), LONGEST_TEXT + 1)),
    "SEG$": lambda text, start, length: text[_count(start, least=1) - 1 :][: _count(length)],
    "SGN": lambda a: (a > 0) - (a < 0),
    "SIN": _of_angle(math.sin),
    "SQR": _root,
    "STR$": values.format_number,
    "TAB": tab,
    "TAN": _of_angle(math.tan),
    "VAL": _value,
}
