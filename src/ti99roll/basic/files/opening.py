"""Tells what kind of file holds a program, and reads it."""

from pathlib import Path

from ti99roll.basic.files.listing import ListingError, read_listing, text_of
from ti99roll.basic.files.program_file import is_image, may_be_program, read_image, read_program
from ti99roll.basic.language.program import Program
from ti99roll.system.files import FileError, read_bytes
from ti99roll.system.ti_files import TiFile, disk_files, is_disk, with_header

_MOST_MEGABYTES = 2


def open_program(path: Path, name: str | None = None) -> Program:
    """`name` chooses among the programs on a disk."""
    data = read_bytes(path, _MOST_MEGABYTES)
    try:
        if is_disk(data):
            file = _chosen(disk_files(data), name)
            program = _whole(file)
            program.name = file.name
            return program
        if name is not None:
            raise ListingError(f"is no disk image, so it has no program {name!r} to choose")
        if is_image(data):
            program = read_image(data)
        else:
            header = with_header(data)
            program = _whole(header) if header else read_listing(text_of(data))
    except ListingError as error:
        raise FileError(f"{path} {error}") from None
    program.name = path.stem
    return program


def programs_on(data: bytes) -> list[str]:
    """The names, if it is a disk image."""
    return [file.name for file in disk_files(data) if may_be_program(file)] if is_disk(data) else []


def _whole(file: TiFile) -> Program:
    if len(file.data) < file.length:
        raise ListingError(f"is cut short: {len(file.data)} of its {file.length} bytes are there")
    return read_program(file)


def _chosen(files: list[TiFile], name: str | None) -> TiFile:
    programs = [file for file in files if may_be_program(file)]
    names = ", ".join(file.name for file in programs)
    if name is None and len(programs) == 1:
        return programs[0]
    named = [file for file in files if name and file.name.upper() == name.upper()]
    if named:
        return next((file for file in named if file.name == name), named[0])
    if not programs:
        raise ListingError("is a disk with no BASIC program on it")
    if name is None:
        raise ListingError(f"holds several programs. Choose one with --program: {names}")
    raise ListingError(f"has no program {name!r}. It has {names}")
