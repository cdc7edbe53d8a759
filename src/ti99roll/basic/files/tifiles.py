"""Packs a program or records into a TI's sectors, and writes the TIFILES header that they need."""

import struct
from collections.abc import Iterable, Sequence

from ti99roll.system.ti_files import HEADER, PROGRAM, SECTOR, TIFILES_MARK, VARIABLE, TiFile

_END_OF_SECTOR = b"\xff"


def packed_program(name: str, image: bytes) -> TiFile:
    return TiFile(name, image, len(image), PROGRAM)


def packed_records(name: str, flags: int, width: int, records: Sequence[bytes]) -> TiFile:
    """Lay records out as a disk does, where none crosses from one sector to the next."""
    if flags & VARIABLE:
        data = _variable_sectors(records)
        return TiFile(name, data, len(data), flags, width)
    step = SECTOR // width
    groups = (records[first : first + step] for first in range(0, len(records), step))
    data = b"".join(b"".join(group).ljust(SECTOR, b"\0") for group in groups)
    return TiFile(name, data, len(data), flags, width, len(records))


def _variable_sectors(records: Iterable[bytes]) -> bytes:
    """Each record follows its length. The result stops short of the last sector's end mark."""
    full, last = [], b""
    for record in records:
        if last and len(last) + 1 + len(record) >= SECTOR:
            full.append((last + _END_OF_SECTOR).ljust(SECTOR, b"\0")[:SECTOR])
            last = b""
        last += bytes([len(record)]) + record
    return b"".join(full) + last


def whole_sectors(file: TiFile) -> bytes:
    """Return a file's data as it lies on a disk."""
    end, size = _END_OF_SECTOR if file.is_variable else b"", file.sectors * SECTOR
    return (file.data + end).ljust(size, b"\0")[:size]


def records_in_a_sector(file: TiFile) -> int:
    """Return the byte that a header has for this, in which 0 also stands for 256."""
    return 0 if file.is_program else SECTOR // (file.width + file.is_variable) % 256


def record_count(file: TiFile) -> bytes:
    """Return the one word of a header that is low byte first. A variable file counts sectors."""
    return (file.sectors if file.is_variable else file.fixed_records).to_bytes(2, "little")


def as_tifiles(file: TiFile) -> bytes:
    """Return a whole TIFILES file."""
    header = struct.pack(
        ">8sHBBBB2s10s",
        TIFILES_MARK,
        file.sectors,
        file.flags,
        records_in_a_sector(file),
        file.length % SECTOR,
        file.width,
        record_count(file),
        file.name.encode("latin-1").ljust(10),
    )
    return header.ljust(HEADER, b"\0") + whole_sectors(file)
