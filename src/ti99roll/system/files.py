"""Reading and writing the small text files that people also edit."""

import codecs
import contextlib
import os
from pathlib import Path

SIZE_LIMIT = 1_000_000


class FileError(ValueError):
    """A file cannot be used. The message names it and the cause."""


class RefusedFileError(FileError):
    """A file is too large, too deep or too new even to be looked into."""


def read_text(path: Path) -> str:
    """The text, in whichever encoding an editor saved it."""
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > SIZE_LIMIT:
        raise RefusedFileError(f"{path} is refused: it is larger than 1 MB")
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_wide else ("utf-8-sig", "cp1252"):
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise FileError(f"{path} is not a text file")


def replace_file(path: Path, data: bytes) -> None:
    """Write all of it or none, so that a full disk cannot cut an earlier file short."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".ti99roll-{os.getpid()}.part")
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            path.write_bytes(data)  # a pipe or device takes it as it is; a read-only file refuses
            return
        draft.write_bytes(data)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise FileError(f"cannot write {path}: {error.strerror}") from None


def create_numbered(folder: Path, pattern: str, data: bytes = b"") -> Path:
    """Create a file under the first number for which `pattern` names none."""
    folder.mkdir(parents=True, exist_ok=True)
    number = 1
    while True:
        path = folder / pattern.format(number)
        with contextlib.suppress(FileExistsError), path.open("xb") as file:
            file.write(data)
            return path
        number += 1
