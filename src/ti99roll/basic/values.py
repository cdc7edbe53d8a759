"""Numbers as TI BASIC takes and prints them."""

import math
import reprlib
from numbers import Real
from typing import TypeGuard


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, Real)


def bad_value(statement: str, what: str, value: object, wanted: str) -> ValueError:
    return ValueError(
        f"BAD VALUE in {statement}: {what} must be {wanted}, not {reprlib.repr(value)}"
    )


def whole(statement: str, what: str, value: object, *spans: tuple[int, int]) -> int:
    """A number within one of these spans. Like TI BASIC, it rounds a fraction."""
    if is_number(value) and abs(value) < 1e9:
        number = math.floor(value + 0.5)
        if any(lowest <= number <= highest for lowest, highest in spans):
            return number
    wanted = " or ".join(f"from {lowest} to {highest}" for lowest, highest in spans)
    raise bad_value(statement, what, value, wanted)


def printed(number: float) -> str:
    """Ten digits at most, after a sign or a space and before a space. A half is .5."""
    digits = f"{abs(number):.10G}"
    if digits.startswith("0."):
        digits = digits[1:]
    return f"{'-' if number < 0 else ' '}{digits} "
