"""Reads a zip file as if it were one disk, with the files of any disk images that are in it."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath

from ti99roll.basic.errors import ListingError
from ti99roll.system.ti_files import TiFile, disk_files, is_disk, with_header

ZIP_MEGABYTES = 16  # packed or unpacked

_MOST_FILES = 2000
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others cannot be stopped at a size
_ENTRY, _ENCRYPTED = b"PK\x01\x02", 0x01
# What `zipfile` raises for one kind of damage or another.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def zip_files(data: bytes) -> list[TiFile]:
    """Return the files, named without folder or ending. One with no TI header has no flags."""
    files: list[TiFile] = []
    for path, contents in _members(data):
        name = re.sub("[^ -~]", "_", path.stem).strip().upper()
        if is_disk(contents):
            files += disk_files(contents)
        elif file := with_header(contents):
            files.append(file._replace(name=name))
        else:
            files.append(TiFile(name, contents, len(contents), flags=0))
        _check_size(len(files), sum(len(file.data) for file in files))
    return files


def _members(data: bytes) -> list[tuple[PurePosixPath, bytes]]:
    _check_size(data.count(_ENTRY), 0)  # merely listing very many would take seconds
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            _check_size(len(entries), sum(entry.file_size for entry in entries))
            paths = (PurePosixPath(entry.filename.replace("\\", "/")) for entry in entries)
            return [
                (path, _unpacked(archive, entry))
                for path, entry in zip(paths, entries, strict=True)
                if entry.file_size and not path.name.startswith(".")  # as a Mac's own files do
            ]
    except ListingError:
        raise
    except _DAMAGE:
        raise ListingError("is a damaged zip file") from None


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise ListingError("is a zip file with a password. Unpack it first")
    if entry.compress_type not in _METHODS:
        raise ListingError("is a zip file that is packed in an unusual way. Unpack it first")
    with archive.open(entry) as member:
        return member.read(entry.file_size)  # with no size, one that lies would be unpacked whole


def _check_size(files: int, size: int) -> None:
    if files > _MOST_FILES or size > ZIP_MEGABYTES * 1_000_000:
        raise ListingError(f"is too large: it unpacks to over {ZIP_MEGABYTES} MB or 2,000 files")
