"""What the video chip's eight registers mean. Bits not named here are ignored.

R0  02 Graphics II                      R4  pattern table, in 2 KiB steps
R1  40 display on, 10 Text,             R5  sprite attributes, in 128-byte steps
    08 Multicolor, 02 large sprites,    R6  sprite patterns, in 2 KiB steps
    01 magnified sprites                R7  Text ink (high nibble), backdrop (low)
R2  name table, in 1 KiB steps
R3  colour table, in 64-byte steps      In Graphics II, R3 and R4 are address masks.
"""

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

WIDTH, HEIGHT = 256, 192
VRAM_SIZE = 0x4000

GRAPHICS_2 = 0x02
LARGE_RAM, DISPLAY_ON, TEXT, MULTICOLOR, LARGE_SPRITES, MAGNIFY = 0x80, 0x40, 0x10, 0x08, 0x02, 0x01


class Registers(bytearray):
    """The eight registers' bytes, with the addresses in VRAM that they give."""

    @property
    def name_table(self) -> int:
        return (self[2] & 0x0F) << 10

    @property
    def colour_table(self) -> int:
        return self[3] << 6

    @property
    def pattern_table(self) -> int:
        return (self[4] & 0x07) << 11

    @property
    def sprite_attributes(self) -> int:
        return (self[5] & 0x7F) << 7

    @property
    def sprite_patterns(self) -> int:
        return (self[6] & 0x07) << 11

    @property
    def shows_sprites(self) -> bool:
        return self[1] & (DISPLAY_ON | TEXT) == DISPLAY_ON

    @property
    def backdrop(self) -> int:
        return self[7] & 0x0F
