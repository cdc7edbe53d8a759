"""USING, which sets values into the fields of an image such as `TOTAL ###.##`."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ti99roll.basic.errors import BAD_IMAGE, BasicError
from ti99roll.basic.values import EXACT, Number, Value, to_places

_FIELD = re.compile(r"(?P<sign>[+-]?)(?=\.?#)(?P<units>#*)(?P<point>\.#*|)(?P<power>\^{4,5}|)")


def lines_using(image: str, values: Sequence[Value]) -> list[str]:
    """Spare values start the image again, and a spare field ends it."""
    fields = list(_FIELD.finditer(image))
    if values and not fields:
        raise BasicError(BAD_IMAGE, f": {image!r} has no field of #")
    lines = []
    for first in range(0, len(values), len(fields)) if values else [0]:
        line, place, ends = "", 0, [*(field.start() for field in fields), len(image)]
        share = values[first : first + len(fields)]
        for field, value in zip(fields, share, strict=False):
            line += image[place : field.start()] + _filled(field, value)
            place = field.end()
        lines.append(line + image[place : ends[len(share)]])
    return lines


def _filled(field: re.Match[str], value: Value) -> str:
    width = len(field[0])
    text = value.ljust(width) if isinstance(value, str) else _number(field, value).rjust(width)
    return text if len(text) == width else "*" * width


def _number(field: re.Match[str], value: Number) -> str:
    size, places, power = Decimal(value).copy_abs(), max(len(field["point"]) - 1, 0), ""
    if field["power"]:
        units = max(len(field["units"]) - (not field["sign"]), 0)  # one # is kept for the sign
        exponent = size.adjusted() + 1 - units if size else 0
        exponent += to_places(EXACT.scaleb(size, -exponent), places) >= 10**units
        size, power = EXACT.scaleb(size, -exponent), f"E{exponent:+0{len(field['power']) - 1}}"
    whole, _, fraction = f"{to_places(size, places):f}".partition(".")
    digits = whole.lstrip("0") + ("." + fraction.ljust(places, "0")[:places]) * bool(field["point"])
    sign = "-" if value < 0 else field["sign"].replace("-", " ")
    return sign + (digits if digits.strip(".") else f"0{digits}") + power
