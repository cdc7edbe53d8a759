"""BASIC's values: the arithmetic of its numbers, and how they are read from and written as text.

A number has seven digits of base 100, for binary fractions would break real programs. A whole
number that fits is an `int`, which is quick, and any other is a `Decimal`.
"""

import math
import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from numbers import Real
from typing import TypeGuard

from ti99roll.basic.errors import BAD_VALUE, TOO_BIG, BasicError, TooLargeError, bad_value

Number = int | Decimal
Value = Number | str

LONGEST_TEXT = 255
DIGITS = 7  # of base 100, in one of the console's numbers
NUMBER_SIZE = 1 + DIGITS  # in bytes, with the exponent
NUMERAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[Ee][+-]?[0-9]+)?"
EXACT = Context(prec=40, rounding=ROUND_DOWN, traps=[])  # enough digits to round rightly from
# What TI BASIC's CALL KEY gives for 0. It prints as 0 and adds like 0, and yet is not equal to 0.
INEXACT_ZERO = Decimal("1E-200")

_WHOLE_LIMIT, _POWER_LIMIT = 10**14, 128
_BIAS = 64  # added to the power of 100, in a number's first byte
_LARGEST, _HALF = Decimal("9.9999999999999E127"), Decimal("0.5")
_ROUNDERS = [Context(prec=digits, rounding=ROUND_HALF_UP, traps=[]) for digits in range(1, 15)]


def to_digits(number: Number, digits: int) -> Decimal:
    """Round to so many significant digits."""
    return _ROUNDERS[digits - 1].plus(number)


def to_places(number: Number, places: int) -> Decimal:
    """Round to so many decimal places."""
    shifted = EXACT.scaleb(number, places).to_integral_value(ROUND_HALF_UP)
    return EXACT.scaleb(shifted, -places)


def rounded(exact: Number | float) -> Number:
    """Round to what the console can hold.

    That is 14 decimal digits, or 13 where the first digit of base 100 is below 10.
    """
    number = Decimal(exact)
    number = to_digits(number, 13 + number.adjusted() % 2)
    if not number or number.adjusted() < -_POWER_LIMIT:
        return 0
    if number.adjusted() >= _POWER_LIMIT or not number.is_finite():
        raise _overflow(number)
    is_whole = number.adjusted() < 14 and number == int(number)
    return int(number) if is_whole else number


def _overflow(sign: Number) -> TooLargeError:
    return TooLargeError(TOO_BIG, _LARGEST.copy_sign(sign))


def add(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int and -_WHOLE_LIMIT < (total := a + b) < _WHOLE_LIMIT:
        return total
    return rounded(EXACT.add(a, b))


def negate(a: Number) -> Number:
    return -a if isinstance(a, int) else a.copy_negate()


def subtract(a: Number, b: Number) -> Number:
    return add(a, negate(b))


def multiply(a: Number, b: Number) -> Number:
    if type(a) is int and type(b) is int and -_WHOLE_LIMIT < (product := a * b) < _WHOLE_LIMIT:
        return product
    return rounded(EXACT.multiply(a, b))


def divide(a: Number, b: Number) -> Number:
    if not b:
        raise _overflow(a)
    return rounded(EXACT.divide(a, b))


def power(a: Number, b: Number) -> Number:
    if not (a and b):
        return divide(1, 0) if b < 0 else int(not b)
    if isinstance(b, int):
        return rounded(EXACT.power(a, b))
    if a < 0:
        raise BasicError(BAD_VALUE)
    try:
        return rounded(math.pow(a, b))
    except OverflowError:
        raise _overflow(1) from None


def nearest(number: Number) -> int:
    """Round to a whole number, as the console does with a subscript."""
    return number if isinstance(number, int) else math.floor(EXACT.add(number, _HALF))


def in_base_100(number: Number) -> tuple[int, int]:
    """A number's power of 100, and its seven digits as one integer."""
    size = Decimal(number).copy_abs()
    power = size.adjusted() // 2
    return power, int(EXACT.scaleb(size, 2 * (DIGITS - 1 - power)))


def number_as_bytes(number: Number) -> bytes:
    """A number as the console stores it. A negative one has its first two bytes negated."""
    if not rounded(number):
        return bytes(NUMBER_SIZE)
    power, digits = in_base_100(number)
    first, *rest = (digits // 100**place % 100 for place in reversed(range(DIGITS)))
    word: int = (_BIAS + power) * 256 + first
    return (-word if number < 0 else word).to_bytes(2, signed=True) + bytes(rest)


def number_from_bytes(data: bytes) -> Number:
    word = int.from_bytes(data[:2], signed=True)
    exponent, first = divmod(abs(word), 256)
    digits = sum(digit * 100**place for place, digit in enumerate(reversed([first, *data[2:]])))
    size = EXACT.scaleb(digits if word else 0, 2 * (exponent - _BIAS - DIGITS + 1))
    return rounded(size.copy_sign(word))


def internal_item(value: Value) -> str:
    """A value as an INTERNAL file holds it: its length, and then its bytes as characters."""
    text = value if isinstance(value, str) else number_as_bytes(value).decode("latin-1")
    return chr(len(text)) + text


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, Real | Decimal)


def whole_argument(statement: str, what: str, value: object, *spans: tuple[int, int]) -> int:
    """Round a statement's argument, and raise BAD VALUE unless it lies in one of the spans."""
    if type(value) is int or (is_number(value) and -1e9 < float(min(max(value, -1e9), 1e9)) < 1e9):
        number = nearest(value) if isinstance(value, Number) else math.floor(value + 0.5)
        for lowest, highest in spans:
            if lowest <= number <= highest:
                return number
    wanted = " or ".join(f"from {lowest} to {highest}" for lowest, highest in spans)
    raise bad_value(statement, what, value, wanted)


def read_number(text: str) -> Number | None:
    """Read a number as VAL, READ and INPUT do, or return None. To them a lone sign is 0."""
    if text.strip(" ") in ("-", "+"):
        return 0
    numeral = re.fullmatch(f" *([+-]?{NUMERAL}) *", text)
    return rounded(EXACT.create_decimal(numeral[1])) if numeral else None


def format_number(number: Number) -> str:
    """Write a number as STR$ does: with ten digits at most, or with six and an exponent."""
    if number is INEXACT_ZERO:
        return "0"
    size, sign = Decimal(number).copy_abs(), "-" if number < 0 else ""
    if isinstance(number, int) and size < 10**10:
        return str(number)
    if size.adjusted() >= -5:
        plain = to_places(size, min(9 - size.adjusted(), 10))
        is_plain = plain < 10**10
    else:
        plain = to_digits(size, 6)
        is_plain = plain == to_places(plain, 10)
    if is_plain:
        units, _, fraction = f"{plain:f}".partition(".")
        return f"{sign}{units.lstrip('0')}.{fraction.rstrip('0')}"
    short = size if size == _LARGEST else to_digits(size, 6)
    digits = "".join(map(str, short.as_tuple().digits))[:6].rstrip("0")
    exponent = f"{short.adjusted():+03}"
    shown = exponent if len(exponent) == 3 else f"{exponent[0]}**"
    return f"{sign}{digits[0]}.{digits[1:]}E{shown}"


def split_items(text: str) -> list[str] | None:
    """Split a DATA line or a reply into its items, or return None if a quote is left open."""
    item = r' *+(?:"((?:[^"]|"")*+)" *|([^", ][^,]*|)),'
    if not re.fullmatch(f"(?:{item})++", f"{text},"):
        return None
    found = re.findall(item, f"{text},")
    return [quoted.replace('""', '"') or bare.strip(" ") for quoted, bare in found]
