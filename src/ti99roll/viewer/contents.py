"""What every kind of screen file comes down to: VRAM and eight registers."""

import stat
from pathlib import Path
from typing import NamedTuple

from ti99roll.machine.chips.registers import VRAM_SIZE
from ti99roll.machine.chips.sprites import END_OF_SPRITES
from ti99roll.system.files import FileError

_LARGEST_FILE = VRAM_SIZE + 256  # with room for a header and padding

# Where the bitmap mode's tables stand in an MSX, and in a screen that is rebuilt from its parts.
NAMES, SPRITE_ATTRIBUTES, COLOURS, SPRITE_PATTERNS = 0x1800, 0x1B00, 0x2000, 0x3800
BITMAP_REGISTERS = bytes.fromhex("02 C2 06 FF 03 36 07 01")  # large sprites, on black


class Contents(NamedTuple):
    format: str
    vram: bytes
    registers: bytes
    size: int  # the bytes of picture that the files held


def without_sprites(vram: bytearray) -> bytes:
    vram[SPRITE_ATTRIBUTES] = END_OF_SPRITES
    return bytes(vram)


def read_bytes(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe would be waited on for ever
            raise FileError(f"{path} is a folder, pipe or device, and not a file")
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if not data:
        raise FileError(f"{path} is empty")
    if len(data) > _LARGEST_FILE:
        raise FileError(f"{path} is too large for a screen: the chip holds {VRAM_SIZE} bytes")
    return data
