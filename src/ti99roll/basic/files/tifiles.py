"""Packs a program or records into a TI's sectors, and writes the TIFILES header that they need."""

import os
import struct
from collections.abc import Iterable, Sequence
from pathlib import Path

from ti99roll.basic.files.program_file import variable_records
from ti99roll.system.ti_files import HEADER, PROGRAM, SECTOR, TIFILES_MARK, VARIABLE, TiFile

_END_OF_SECTOR = b"\xff"
_FLAGS, _NAME = 10, slice(16, 26)  # their places in the header
# A program's own file has these in a header's unused bytes: a signature that ends in a version,
# and a check that tells which disk image the program came from.
_SIGNATURE, _SIGNED, _SOURCE = b"OWN\1", slice(HEADER - 8, HEADER - 4), slice(HEADER - 4, HEADER)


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
    """Pack records into sectors, each after its length. The last sector gets no end mark here."""
    full, last = [], b""
    for record in records:
        if end_of_next_record(len(last), record) > SECTOR:
            full.append((last + _END_OF_SECTOR).ljust(SECTOR, b"\0")[:SECTOR])
            last = b""
        last += bytes([len(record)]) + record
    return b"".join(full) + last


def end_of_next_record(end: int, record: bytes) -> int:
    """Return how far a variable file reaches with one more record, which may start a sector."""
    fits = end % SECTOR + 1 + len(record) < SECTOR  # with room for the end mark
    return (end if fits else end + -end % SECTOR) + 1 + len(record)


def records_of(file: TiFile) -> list[bytes]:
    if file.is_variable:
        return list(variable_records(file.data))
    step = SECTOR // file.width
    count = min(file.fixed_records, file.sectors * step)
    starts = (number // step * SECTOR + number % step * file.width for number in range(count))
    return [file.data[start : start + file.width].ljust(file.width, b"\0") for start in starts]


def is_data_file(path: Path) -> bool:
    """Whether this is a plain file, and no link, that holds records behind a TIFILES header."""
    if os.path.islink(path) or not os.path.isfile(path):
        return False
    try:
        with path.open("rb") as file:
            header = file.read(HEADER).ljust(HEADER, b"\0")
    except OSError:
        return False
    return header.startswith(TIFILES_MARK) and not header[_FLAGS] & PROGRAM


def whole_sectors(file: TiFile) -> bytes:
    """Return a file's data as it lies on a disk."""
    end, size = _END_OF_SECTOR if file.is_variable else b"", file.sectors * SECTOR
    return (file.data + end).ljust(size, b"\0")[:size]


def records_in_a_sector(file: TiFile) -> int:
    """Return how many records fit in a sector, as a header's byte, where 256 is written as 0."""
    return 0 if file.is_program else SECTOR // (file.width + file.is_variable) % 256


def record_count(file: TiFile) -> bytes:
    """Return a header's count of records, low byte first. A variable file counts its sectors."""
    return (file.sectors if file.is_variable else file.fixed_records).to_bytes(2, "little")


def as_own_file(file: TiFile, source: int) -> bytes:
    """Return a whole TIFILES file, marked as one that a running program wrote."""
    data = bytearray(as_tifiles(file))
    data[_SIGNED], data[_SOURCE] = _SIGNATURE, source.to_bytes(4)
    return bytes(data)


def is_own_file(data: bytes) -> bool:
    """Whether a running program wrote this, so that it is data even if it looks like a listing."""
    return data[_SIGNED] == _SIGNATURE


def source_of(data: bytes) -> int:
    """Return the mark of the disk image that was open when `as_own_file` made this."""
    return int.from_bytes(data[_SOURCE])


def name_in_header(data: bytes) -> str:
    return data[_NAME].decode("latin-1").rstrip(" \0").upper()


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
