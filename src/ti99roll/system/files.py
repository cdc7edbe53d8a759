"""Reading files within a limit, and writing them whole."""

import codecs
import contextlib
import itertools
import os
import stat
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

SIZE_LIMIT = 1_000_000

Piece = bytes | memoryview


class FileError(ValueError):
    """A file cannot be used. The message names it and the cause."""


class RefusedFileError(FileError):
    """A file is too large, too deep or too new even to be looked into."""


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > SIZE_LIMIT:
        raise RefusedFileError(f"{path} is refused: it is larger than 1 MB")
    has_wide_mark = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if has_wide_mark else "utf-8-sig")
    except UnicodeDecodeError:
        raise FileError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def read_bytes(path: Path, megabytes: int) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe would be waited on for ever
            raise FileError(f"{path} is a folder, pipe or device, and not a file")
        with path.open("rb") as file:
            data = file.read(megabytes * SIZE_LIMIT + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if not data:
        raise FileError(f"{path} is empty")
    if len(data) > megabytes * SIZE_LIMIT:
        raise RefusedFileError(f"{path} is too large: it is over {megabytes} MB")
    return data


@contextlib.contextmanager
def drafting(draft: Path) -> Iterator[Path]:
    """For a file that gets its true name only once it is whole. No draft is left behind."""
    draft.unlink(missing_ok=True)  # a killed program's
    try:
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def replace_file(path: Path, pieces: Iterable[Piece]) -> None:
    """Write all of it or none, so that a full disk cannot cut an earlier file short."""
    target = Path(os.path.realpath(path))
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            _write(path, pieces)  # a pipe or device takes it as it is; a read-only file refuses
            return
        writer = f"{os.getpid()}-{threading.get_ident()}"
        with drafting(target.with_name(f".ti99roll-{writer}.part")) as draft:
            _write(draft, pieces)
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from None


def _write(path: Path, pieces: Iterable[Piece]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def create_numbered(folder: Path, pattern: str, data: bytes = b"") -> Path:
    """Create a file, whole or not at all, under the first number for which `pattern` names none."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        with contextlib.suppress(FileExistsError):
            (path := folder / pattern.format(number)).touch(exist_ok=False)
            break
    try:
        path.write_bytes(data)
    except OSError:
        path.unlink()
        raise
    return path
