"""MSX BASIC's BSAVE files: seven bytes of header, then VRAM."""

import struct
from pathlib import Path

from ti99roll.machine.chips.registers import VRAM_SIZE
from ti99roll.system.files import FileError
from ti99roll.viewer.contents import BITMAP_REGISTERS, SPRITE_PATTERNS, Contents, without_sprites

SUFFIXES = (".sc2", ".grp", ".sc3")

_HEADER = struct.Struct("<BHHH")  # the mark, and the first, last and run addresses
_MARK = 0xFE
_DISK_RECORD = 128  # some programs pad a file to a whole number of these

_SCREEN_3_REGISTERS = bytes.fromhex("00 CA 02 00 00 36 07 01")
_SCREEN_3_PATTERNS_END, _SCREEN_3_NAMES, _SCREEN_3_NAMES_END = 0x0600, 0x0800, 0x0B00
_SCREEN_3_ORDER = bytes(row // 4 * 32 + column for row in range(24) for column in range(32))


def has_header(data: bytes) -> bool:
    return data.startswith(bytes([_MARK, 0, 0]))


def read_screen(path: Path, data: bytes) -> Contents:
    stored = _stored_vram(path, data)
    suffix = path.suffix.lower()
    is_screen_3 = suffix == ".sc3" if suffix in SUFFIXES else len(stored) <= _SCREEN_3_NAMES_END
    needed = _SCREEN_3_PATTERNS_END if is_screen_3 else SPRITE_PATTERNS
    if len(stored) < needed:
        raise FileError(f"{path} is cut short: it has {len(stored)} of a screen's {needed} bytes")
    vram = bytearray(stored.ljust(VRAM_SIZE, b"\0"))
    if is_screen_3 and len(stored) < _SCREEN_3_NAMES_END:
        vram[_SCREEN_3_NAMES:_SCREEN_3_NAMES_END] = _SCREEN_3_ORDER
    has_sprites = len(stored) > SPRITE_PATTERNS + 1
    registers = _SCREEN_3_REGISTERS if is_screen_3 else BITMAP_REGISTERS
    return Contents("msx", bytes(vram) if has_sprites else without_sprites(vram), registers, needed)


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
    spare = len(stored) - promised
    if spare > 0 and (spare >= _DISK_RECORD or len(data) % _DISK_RECORD):
        raise FileError(f"{path} is too large: it has {len(stored)} bytes where {promised} belong")
    return stored[: min(promised, VRAM_SIZE)]
