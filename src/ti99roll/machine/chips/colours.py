"""The video chip's sixteen colours, by name and as red, green and blue.

The palette is worked out from the signal levels in the chip's data manual.

>>> from ti99roll import PALETTE
>>> len(PALETTE), PALETTE[7]
(16, (66, 235, 245))
"""

from enum import IntEnum

PALETTE_BYTES = bytes.fromhex(
    "000000 000000 21C842 5EDC78 5455ED 7D76FC D4524D 42EBF5"
    "FC5554 FF7978 D4C154 E6CE80 21B03B C95BBA CCCCCC FFFFFF"
)

PALETTE: tuple[tuple[int, int, int], ...] = tuple(
    zip(PALETTE_BYTES[0::3], PALETTE_BYTES[1::3], PALETTE_BYTES[2::3], strict=True)
)


class Colour(IntEnum):
    TRANSPARENT = 0
    BLACK = 1
    MEDIUM_GREEN = 2
    LIGHT_GREEN = 3
    DARK_BLUE = 4
    LIGHT_BLUE = 5
    DARK_RED = 6
    CYAN = 7
    MEDIUM_RED = 8
    LIGHT_RED = 9
    DARK_YELLOW = 10
    LIGHT_YELLOW = 11
    DARK_GREEN = 12
    MAGENTA = 13
    GREY = 14
    WHITE = 15
