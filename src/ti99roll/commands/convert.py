"""`ti99roll convert`: writes a program as a listing, or as a file, disk or tape for a real TI."""

import json
import os
import re
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.errors import ListingError
from ti99roll.basic.files.cassette import choose_from_tape
from ti99roll.basic.files.disk_image import disk_image
from ti99roll.basic.files.listing import write_listing
from ti99roll.basic.files.opening import MOST_MEGABYTES, files_on, holds_a_program, open_program
from ti99roll.basic.files.tifiles import as_tifiles
from ti99roll.basic.files.tokeniser import disk_file, size_of, tape_records
from ti99roll.basic.language.program import Program, spelled
from ti99roll.basic.real_console import lack_of_room_for_tape
from ti99roll.commands.check import chosen_program, in_words, problems_of
from ti99roll.commands.outputs import reason_to_refuse
from ti99roll.system.files import FileError, read_bytes, replace_file
from ti99roll.system.tape import is_recording, read_tape, write_tape
from ti99roll.system.terminal import UsageError, warn
from ti99roll.system.ti_files import with_header

_LONGEST_NAME = 10  # of a file on a TI's disk
_LISTINGS = (".bas", ".txt")

# Each is given the program's name on a disk, the program and its dialect.
_WRITERS: dict[str, Callable[[str, Program, Dialect], bytes]] = {
    ".bas": lambda _, program, dialect: write_listing(program, dialect),
    ".txt": lambda _, program, dialect: write_listing(program, dialect),
    ".tfi": lambda name, program, dialect: as_tifiles(disk_file(name, program, dialect)),
    ".dsk": lambda name, program, dialect: disk_image(disk_file(name, program, dialect)),
    ".wav": lambda _, program, dialect: write_tape(tape_records(program, dialect)),
}


def main(options: Namespace) -> None:
    out, ending = options.out, options.out.suffix.lower()
    if ending not in _WRITERS:
        raise UsageError(f"cannot write {out}: its ending must be one of {', '.join(_WRITERS)}")
    if reason := reason_to_refuse(out, [options.file], options):
        raise UsageError(f"cannot write {out}: {reason}")
    program, dialect = chosen_program(options)
    if held := _lost_by_writing(out, program, dialect):
        advice = "Choose another name, or delete it first"
        raise UsageError(f"cannot write {out}: it holds {held}, which would be lost. {advice}")
    name = re.sub("[^A-Z0-9_-]", "", out.stem.upper())[:_LONGEST_NAME] or "PROGRAM"
    try:
        replace_file(out, [_WRITERS[ending](name, program, dialect)])
    except ListingError as error:
        raise FileError(f"{options.file} {error}") from None
    problems = problems_of(program, dialect)
    problems += lack_of_room_for_tape(program, dialect) if ending == ".wav" else ()
    for problem in problems:
        warn(f"warning: {in_words(problem)}")
    if options.json:
        print(json.dumps({"dialect": dialect.name, "bytes": size_of(program, dialect)}))


def _lost_by_writing(out: Path, program: Program, dialect: Dialect) -> str:
    """Say what the file holds, or return "" if that is nothing, or this program as it once was."""
    if not (os.path.isfile(out) and out.stat().st_size):
        return ""
    try:
        count = _files_in(out)
    except FileError:
        count = 0
    if count != 1:
        return f"{count} files" if count else "something that is not a BASIC program"
    old, new = (
        {spelled(line, dialect) for line in each.lines.values()}
        for each in (open_program(out, may_be_from_save=True), program)
    )
    lost = len(old - new)
    # People edit a listing, but a tape or a disk is made again after each change to one.
    if out.suffix.lower() in _LISTINGS:
        return "lines that this program lacks" if lost else ""
    return "a different program" if 2 * lost > len(old) else ""


def _files_in(path: Path) -> int:
    """Count the files that it holds. A lone one that is no program gives 0 or `FileError`."""
    if is_recording(path):
        if len(tape := read_tape(path)) == 1:
            choose_from_tape(path, tape, None)
        return len(tape)
    if len(files := files_on(path)) > 1:
        return len(files)
    open_program(path, may_be_from_save=True)
    file = files[0] if files else with_header(read_bytes(path, MOST_MEGABYTES))
    return 0 if file and not holds_a_program(file) else 1
