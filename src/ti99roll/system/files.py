"""Reads files within a size limit, and writes them whole or not at all."""

import contextlib
import itertools
import os
import stat
import threading
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

import webencodings

_MEGABYTE = 1_000_000

Piece = bytes | memoryview


class FileError(ValueError):
    """A file cannot be used. The message names it and the cause."""


class RefusedFileError(FileError):
    """A file is too large, too deep or too new even to be looked into."""


def cause_of(error: OSError | FileError) -> str:
    """Return why a file could not be written, without the file's name."""
    return getattr(error, "strerror", None) or str(error).rpartition(": ")[2]


def time_of_change(path: Path) -> int:
    """Return when a file was last written, or 0 if another program has just removed it."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def decode_text(data: bytes, errors: str = "strict") -> str:
    """Turn a file's bytes into text: UTF-8, unless a byte-order mark says UTF-16."""
    text: str = webencodings.decode(data, "utf-8", errors)[0]
    return text


def read_text(path: Path) -> str:
    """Read a text file of up to 1 MB, which may also be a pipe."""
    try:
        with path.open("rb") as file:
            data = file.read(_MEGABYTE + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > _MEGABYTE:
        raise RefusedFileError(f"{path} is refused: it is larger than 1 MB")
    try:
        return decode_text(data)
    except UnicodeDecodeError:
        raise FileError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def read_bytes(path: Path, megabytes: int) -> bytes:
    """Read an ordinary file that is neither empty nor larger than so many megabytes."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe would be waited on for ever
            raise FileError(f"{path} is a folder, pipe or device, and not a file")
        with path.open("rb") as file:
            data = file.read(megabytes * _MEGABYTE + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if not data:
        raise FileError(f"{path} is empty")
    if len(data) > megabytes * _MEGABYTE:
        raise RefusedFileError(f"{path} is too large: it is over {megabytes} MB")
    return data


@contextlib.contextmanager
def temporary_file(path: Path) -> Iterator[Path]:
    """Lend a path at which to write a file before renaming it. Anything left there is deleted."""
    path.unlink(missing_ok=True)  # a program that was killed may have left one
    try:
        yield path
    finally:
        with contextlib.suppress(OSError):
            path.unlink()


def replace_file(path: Path, pieces: Iterable[Piece]) -> None:
    """Write a file whole or not at all, so that a full disk cannot cut an earlier one short."""
    target = Path(os.path.realpath(path))
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            _write(path, pieces)  # a pipe or device takes it as it is; a read-only file refuses
            return
        writer = f"{os.getpid()}-{threading.get_ident()}"
        with temporary_file(target.with_name(f".ti99roll-{writer}.part")) as part:
            _write(part, pieces)
            if path.exists():
                part.chmod(path.stat().st_mode)
            part.replace(target)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from None


def _write(path: Path, pieces: Iterable[Piece]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def create_numbered(
    folder: Path, pattern: str, data: bytes = b"", taken: Container[str] = ()
) -> Path:
    """Create a new file, named by `pattern` with the first number that is free and not `taken`."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        if pattern.format(number) in taken:
            continue
        with contextlib.suppress(FileExistsError):
            (path := folder / pattern.format(number)).touch(exist_ok=False)
            break
    try:
        path.write_bytes(data)
    except OSError:
        path.unlink()
        raise
    return path
