"""What every kind of screen file comes down to: VRAM and eight registers."""

from typing import NamedTuple

from ti99roll.machine.chips.drawing import END_OF_SPRITES
from ti99roll.machine.chips.registers import VRAM_SIZE
from ti99roll.machine.television.standards import Indices

# Where the tables stand in an MSX, and in a screen that is rebuilt from its parts.
NAMES, SPRITE_ATTRIBUTES, COLOURS, SPRITE_PATTERNS = 0x1800, 0x1B00, 0x2000, 0x3800
BITMAP_REGISTERS = bytes.fromhex("02 C2 06 FF 03 36 07 01")  # large sprites, on black
MULTICOLOUR_REGISTERS = bytes.fromhex("00 CA 02 00 00 36 07 01")
MULTICOLOUR_PATTERNS_END, MULTICOLOUR_NAMES, MULTICOLOUR_NAMES_END = 0x0600, 0x0800, 0x0B00
MULTICOLOUR_ORDER = bytes(row // 4 * 32 + column for row in range(24) for column in range(32))


class Contents(NamedTuple):
    """One screen that has been read from a file."""

    format: str
    vram: bytes
    registers: bytes
    size: int = 0  # bytes of picture in the files, for formats in which half a file is valid too
    remark: str = ""  # what a person should know about the picture
    dots: Indices | None = None  # the picture itself, if the chip cannot draw it


def bitmap_vram(patterns: bytes, colours: bytes) -> bytearray:
    """Lay out VRAM for Graphics II, with no sprites. Each cell has eight bytes of both tables."""
    vram = bytearray(VRAM_SIZE)
    vram[: len(patterns)] = patterns
    vram[NAMES : NAMES + 768] = bytes(range(256)) * 3
    vram[COLOURS : COLOURS + len(colours)] = colours
    vram[SPRITE_ATTRIBUTES] = END_OF_SPRITES
    return vram


def bitmap_registers(backdrop: int) -> bytes:
    return BITMAP_REGISTERS[:7] + bytes([backdrop])
