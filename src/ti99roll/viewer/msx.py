"""Reads MSX BASIC's BSAVE files: seven bytes of header, VRAM, and whatever the disk added."""

import struct
from pathlib import Path

from ti99roll.machine.chips.drawing import END_OF_SPRITES
from ti99roll.machine.chips.registers import VRAM_SIZE
from ti99roll.system.files import FileError
from ti99roll.viewer.contents import (
    BITMAP_REGISTERS,
    COLOURS,
    MULTICOLOUR_NAMES,
    MULTICOLOUR_NAMES_END,
    MULTICOLOUR_ORDER,
    MULTICOLOUR_PATTERNS_END,
    MULTICOLOUR_REGISTERS,
    SPRITE_ATTRIBUTES,
    SPRITE_PATTERNS,
    Contents,
)

# The registers of each mode, and the bytes of VRAM without which it has no picture.
MODES = {
    ".sc1": (bytes.fromhex("00 C2 06 80 00 36 07 01"), COLOURS + 32),
    ".sc2": (BITMAP_REGISTERS, SPRITE_PATTERNS),
    ".grp": (BITMAP_REGISTERS, SPRITE_PATTERNS),
    ".sc3": (MULTICOLOUR_REGISTERS, MULTICOLOUR_PATTERNS_END),
}

_HEADER = struct.Struct("<BHHH")  # the mark, and the first, last and run addresses
_MARK = 0xFE


def has_header(data: bytes) -> bool:
    return data.startswith(bytes([_MARK, 0, 0]))


def read_screen(path: Path, data: bytes) -> Contents:
    stored = _stored_vram(path, data)
    is_short = len(stored) <= MULTICOLOUR_NAMES_END
    registers, needed = MODES.get(path.suffix.lower(), MODES[".sc3" if is_short else ".sc2"])
    if len(stored) < needed:
        raise FileError(f"{path} is cut short: it has {len(stored)} of a screen's {needed} bytes")
    vram = bytearray(stored.ljust(VRAM_SIZE, b"\0"))
    if len(stored) < MULTICOLOUR_NAMES_END:
        vram[MULTICOLOUR_NAMES:MULTICOLOUR_NAMES_END] = MULTICOLOUR_ORDER
    if len(stored) <= SPRITE_PATTERNS + 1:
        vram[SPRITE_ATTRIBUTES] = END_OF_SPRITES
    return Contents("msx", bytes(vram), registers)


def _stored_vram(path: Path, data: bytes) -> bytes:
    if data[0] != _MARK:
        raise FileError(f"{path} is not an MSX screen: its first byte is not BSAVE's mark, FE")
    if len(data) < _HEADER.size:
        raise FileError(f"{path} is cut short within its header")
    _, first, last, _ = _HEADER.unpack_from(data)
    if first or last > VRAM_SIZE:
        raise FileError(
            f"{path} is not supported: it holds addresses {first:04X} to {last:04X},"
            " and a screen starts at 0000 and ends by 3FFF"
        )
    stored, promised = data[_HEADER.size :], last + 1
    # Some programs give the address after the last, which is then a round number.
    if len(stored) < promised and not (len(stored) == last and last % 256 == 0):
        raise FileError(f"{path} is cut short: it has {len(stored)} of its {promised} bytes")
    return stored[: min(promised, VRAM_SIZE)]
