"""The video chip's sixteen colours."""

from enum import IntEnum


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
