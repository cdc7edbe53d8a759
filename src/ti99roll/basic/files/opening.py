"""Tells what kind of file holds a program, and hands it to the right reader."""

import re
from collections import Counter
from pathlib import Path

from ti99roll.basic.errors import ListingError
from ti99roll.basic.files.cassette import choose_from_tape, programs_on_tape
from ti99roll.basic.files.listing import NoProgramError, decode_listing
from ti99roll.basic.files.program_file import may_be_program, read_program, read_raw
from ti99roll.basic.files.zip_file import ZIP_MEGABYTES, is_zip, zip_files
from ti99roll.basic.language.program import Program
from ti99roll.system.files import FileError, RefusedFileError, decode_text, read_bytes
from ti99roll.system.tape import is_recording, read_tape
from ti99roll.system.ti_files import TiFile, disk_files, is_disk, with_header

MOST_MEGABYTES = 2
# Files in which TI programs are kept, and which we cannot open. Each is known by how it starts.
_OTHER_FORMATS = {
    rb"HXC(?:PICFE|HFEV3)": "an HFE disk image. Convert it to a sector dump (.dsk)",
    rb"(?:\0{16}|\x4e{40}\0{10}\xa1{3})\xfe\0": "a PC99 track dump. Convert it to sectors",
    rb"ZXTape!\x1a": "a TZX tape image. Convert it to a program file",
}
# A line of a listing, by which one is told from other text.
_LINE = re.compile(
    rb"^ *[0-9]+ +(?:!|(?:REM|PRINT|DISPLAY|RANDOMIZE)\b|(?:CALL|DIM|GOTO|INPUT|OPEN) "
    rb"|(?:FOR |LET )?\w+\$? *=)",
    re.IGNORECASE | re.MULTILINE,
)


class NotBasicError(FileError):
    """A file that was to be opened as a program is something else altogether."""


def open_program(path: Path, name: str | None = None, may_be_from_save: bool = False) -> Program:
    """Read the program in a file. `name` chooses among those on a disk, a zip or a tape."""
    if is_recording(path):
        return choose_from_tape(path, programs_on_tape(path), name)
    data = _read(path)
    try:
        if is_disk(data) or is_zip(data):
            chosen = _choose(_files_in(data), name, "a zip file" if is_zip(data) else "a disk")
            program = _read_whole(chosen)
            program.name, program.disk = chosen.name, path
            return program
        if name is not None:
            raise ListingError(f"is no disk image or zip, so it has no program {name!r} to choose")
        if raw := read_raw(data):
            program = raw
        elif file_with_header := with_header(data):
            program = _read_whole(file_with_header)
        else:
            program = decode_listing(data, may_be_from_save)
    except ListingError as error:
        kind = NotBasicError if isinstance(error, NoProgramError) else FileError
        raise kind(f"{path} {error}") from None
    program.name = path.stem
    return program


def holds_ti_files(path: Path) -> bool:
    """Whether a file is a listing, or holds a TI's program or data in any form that we read."""
    try:
        if is_recording(path):
            return bool(read_tape(path))
        data = read_bytes(path, MOST_MEGABYTES)
        is_binary = is_disk(data) or with_header(data) or read_raw(data)
    except FileError:
        return False
    except ListingError:  # it is a program, though a damaged one
        return True
    return bool(is_binary) or _is_program(TiFile(path.name, data, len(data), flags=0))


def programs_on(data: bytes) -> list[str]:
    """The names of the programs on a disk image or in a zip. Any other file has none."""
    try:
        return [file.name for file in programs_among(_files_in(data))]
    except ListingError:
        return []


def files_on(path: Path) -> list[TiFile]:
    """All the files on a disk image or in a zip."""
    try:
        return _files_in(_read(path))
    except ListingError as error:
        raise FileError(f"{path} {error}") from None


def programs_among(files: list[TiFile]) -> list[TiFile]:
    return [file for file in files if _is_program(file)]


def holds_a_program(file: TiFile) -> bool:
    """Whether a file with a header is a program, or a listing such as LIST writes to a disk."""
    return may_be_program(file) or (file.is_variable and bool(_LINE.match(file.data[1:])))


def _is_program(file: TiFile) -> bool:
    if file.has_header:
        return may_be_program(file)
    text = decode_text(file.data[:4096], "replace").replace("\r", "\n").encode()
    return may_be_program(file) or bool(_LINE.search(text) and file.name != "README")


def _read(path: Path) -> bytes:
    try:
        data = read_bytes(path, MOST_MEGABYTES)
    except RefusedFileError:
        with path.open("rb") as file:
            start = file.read(100)
        if is_zip(start):
            return read_bytes(path, ZIP_MEGABYTES)
        _refuse_other_formats(path, start)
        raise
    _refuse_other_formats(path, data)
    return data


def _files_in(data: bytes) -> list[TiFile]:
    """List a disk's or zip's files. Programs that share a name become GAME, GAME.2 and so on."""
    files = zip_files(data) if is_zip(data) else disk_files(data) if is_disk(data) else []
    seen: Counter[str] = Counter()
    for place, file in enumerate(files):
        if _is_program(file):
            seen[file.name] += 1
            if seen[file.name] > 1:
                files[place] = file._replace(name=f"{file.name}.{seen[file.name]}")
    return files


def _refuse_other_formats(path: Path, start: bytes) -> None:
    for mark, advice in _OTHER_FORMATS.items():
        if re.match(mark, start, re.DOTALL):
            raise FileError(f"{path} is {advice}")


def _read_whole(file: TiFile) -> Program:
    if not file.has_header:
        return read_raw(file.data) or decode_listing(file.data)
    if len(file.data) < file.length:
        raise ListingError(f"is cut short: {len(file.data)} of its {file.length} bytes are there")
    if _is_archive(file):
        raise ListingError("is an Archiver file. Unpack it first")
    return read_program(file)


def _is_archive(file: TiFile) -> bool:
    """Whether Archiver wrote this: records of 128 bytes, compressed or after a catalogue."""
    is_compressed, has_catalogue = file.data[:1] == b"\x80", b"END!" in file.data[:4096]
    is_fixed = not (file.is_program or file.is_variable)
    return is_fixed and file.width == 128 and (is_compressed or has_catalogue)


def _choose(files: list[TiFile], name: str | None, kind: str) -> TiFile:
    programs = programs_among(files)
    names = ", ".join(file.name for file in programs)
    if name is None and len(programs) == 1:
        return programs[0]
    spellings = (name.upper(), Path(name).stem.upper()) if name else ()  # as GAME, or as GAME.BAS
    named = [file for each in spellings for file in programs + files if file.name.upper() == each]
    if named:
        return next((file for file in named if file.name == name), named[0])
    if not programs and any(map(_is_archive, files)):
        raise ListingError(f"is {kind} with Archiver files on it. Unpack them first")
    if not programs:
        raise ListingError(f"is {kind} with no BASIC program on it")
    if name is None:
        raise ListingError(f"holds several programs. Choose one with --program: {names}")
    raise ListingError(f"has no program {name!r}. It has {names}")
