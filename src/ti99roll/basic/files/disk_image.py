"""Writes the image of a new disk with one file on it, in the 90K form that every TI drive reads."""

import struct

from ti99roll.basic.files.tifiles import record_count, records_in_a_sector, whole_sectors
from ti99roll.system.ti_files import SECTOR, TiFile

_TRACKS, _SECTORS_A_TRACK = 40, 9
_SECTORS = _TRACKS * _SECTORS_A_TRACK
_FILE_HEADER, _FIRST_DATA = 2, 34  # sectors. A drive keeps those between them for more headers
_MAP, _FIRST_RUN = 0x38, 0x1C  # bytes into the disk's first sector, and into a file's header
_BLANK = b"\xe5"  # what formatting leaves


def disk_image(file: TiFile) -> bytes:
    """Return the image of a disk that holds this file, and is named after it."""
    index = _FILE_HEADER.to_bytes(2).ljust(SECTOR, b"\0")
    start = (_volume(file) + index + _header(file)).ljust(_FIRST_DATA * SECTOR, _BLANK)
    return (start + whole_sectors(file)).ljust(_SECTORS * SECTOR, _BLANK)


def _volume(file: TiFile) -> bytes:
    """The disk's name and shape, and a bit for each sector that is in use or does not exist."""
    shape = (_SECTORS, _SECTORS_A_TRACK, b"DSK ", _TRACKS, 1, 1)  # one side, of single density
    used = (*range(_FILE_HEADER + 1), *range(_FIRST_DATA, _FIRST_DATA + file.sectors))
    in_use = sum(1 << sector for sector in used).to_bytes(_SECTORS // 8, "little")
    start = struct.pack(">10sHB4sBBB", _name(file), *shape).ljust(_MAP, b"\0")
    return (start + in_use).ljust(SECTOR, b"\xff")


def _header(file: TiFile) -> bytes:
    """The file's name and form, and its one run of sectors."""
    form = (file.flags, records_in_a_sector(file), file.sectors, file.length % SECTOR, file.width)
    start = struct.pack(">10s2xBBHBB2s", _name(file), *form, record_count(file))
    run = (_FIRST_DATA | (file.sectors - 1) << 12).to_bytes(3, "little")
    return (start.ljust(_FIRST_RUN, b"\0") + run).ljust(SECTOR, b"\0")


def _name(file: TiFile) -> bytes:
    return file.name.encode("latin-1").ljust(10)
