"""How a TI's files are kept on a PC: raw, behind a TIFILES or V9T9 header, or on a disk image."""

import re
import struct
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

SECTOR, HEADER = 256, 128

PROGRAM, INTERNAL, PROTECTED, VARIABLE = 0x01, 0x02, 0x08, 0x80  # the flags in a file's header
TIFILES_MARK = b"\x07TIFILES"

# Sectors, flags, bytes in the last sector, a record's width, and the count of records.
_TIFILES = struct.Struct(">8xHBxBB2s")
_ON_DISK = struct.Struct(">10s2xBxHBB2s")  # name, flags, and the others. V9T9's header is the same
_FIRST_RUN = 0x1C


class TiFile(NamedTuple):
    name: str
    data: bytes
    length: int  # as its header gives it
    flags: int
    width: int = 0
    fixed_records: int = 0  # how many there are, if they are all of one width

    @property
    def is_program(self) -> bool:
        return bool(self.flags & PROGRAM)

    @property
    def is_variable(self) -> bool:
        """Whether it has records of variable length."""
        return bool(self.flags & VARIABLE)

    @property
    def has_header(self) -> bool:
        """Whether it came with a TI's header. A PC's file in a zip, such as a listing, did not."""
        return bool(self.flags or self.width)

    @property
    def sectors(self) -> int:
        return -(-self.length // SECTOR)


def _file(
    name: bytes, flags: int, sectors: int, in_last: int, width: int, count: bytes, data: bytes
) -> TiFile:
    length = max((sectors - 1) * SECTOR + (in_last or SECTOR), 0)
    records = 0 if flags & (PROGRAM | VARIABLE) else int.from_bytes(count, "little")
    return TiFile(name.decode("latin-1").rstrip(), data[:length], length, flags, width, records)


def with_header(data: bytes) -> TiFile | None:
    """Read a file with a TIFILES or V9T9 header, or return None if it has neither."""
    header = data[:HEADER].ljust(HEADER, b"\0")
    if header.startswith(TIFILES_MARK):
        sectors, flags, in_last, width, count = _TIFILES.unpack_from(header)
        return _file(b"", flags, sectors, in_last, width, count, data[HEADER:])
    if _is_v9t9(header, len(data)):
        name, flags, sectors, in_last, width, count = _ON_DISK.unpack_from(header)
        return _file(name, flags, sectors, in_last, width, count, data[HEADER:])
    return None


def is_disk(data: bytes) -> bool:
    """Whether this is a disk image: it has DSK at byte 13, and a zero, which no listing has."""
    return data[0x0D:0x10] == b"DSK" and b"\0" in data[:SECTOR]


def disk_files(disk: bytes) -> list[TiFile]:
    def sector(number: int) -> bytes:
        return disk[number * SECTOR : (number + 1) * SECTOR]

    files = []
    for number in takewhile(bool, struct.unpack(">128H", sector(1).ljust(SECTOR, b"\0"))):
        header = sector(number).ljust(SECTOR, b"\0")
        name, flags, sectors, in_last, width, count = _ON_DISK.unpack_from(header)
        data = b"".join(map(sector, islice(_sectors_of(header), sectors)))
        files.append(_file(name, flags, sectors, in_last, width, count, data))
    return files


def _sectors_of(header: bytes) -> Iterator[int]:
    """List a file's sectors. Its header has each run's first one, and how far that run reaches."""
    reached = 0
    for low, middle, high in takewhile(any, struct.iter_unpack("3B", header[_FIRST_RUN:])):
        first, end = low | (middle & 0x0F) << 8, (middle >> 4 | high << 4) + 1
        yield from range(first, first + end - reached)
        reached = max(reached, end)


def _is_v9t9(header: bytes, length: int) -> bool:
    """Whether this is a V9T9 header. That has no signature, so go by the length or the name."""
    sectors = int.from_bytes(header[14:16])
    has_name = re.match(rb"[!-~][ -~]{9}..[\x01\x09]", header, re.DOTALL)
    return sectors > 0 and (length == HEADER + sectors * SECTOR or bool(has_name and sectors < 256))


def without_padding(data: bytes, length: int) -> bytes:
    """Cut to this length, if all beyond it is the 1A with which XMODEM and DOS fill a file up."""
    return data if data[length:].strip(b"\x1a") else data[:length]
