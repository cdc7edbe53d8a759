"""The programs on a cassette. They have no names there, so they go by number, from 1."""

import re
from collections.abc import Sequence
from pathlib import Path

from ti99roll.basic.errors import ListingError
from ti99roll.basic.files.program_file import may_be_program, read_program
from ti99roll.basic.files.tifiles import packed_program
from ti99roll.basic.language.program import Program
from ti99roll.system.files import FileError
from ti99roll.system.tape import TapeFile, read_tape
from ti99roll.system.values import clock_time, runs_of

_LONGEST_TITLE = 18  # which fits on the screen beside a number and a time
_MOST_NAMED = 8  # runs of bad records


def programs_on_tape(path: Path) -> list[TapeFile]:
    """Read a recording, and keep each file that is a program or is too damaged to tell."""
    files = read_tape(path)
    if programs := [file for file in files if not _is_something_else(file)]:
        return programs
    if files:
        raise FileError(f"{path} is a cassette with no BASIC program: it has data or machine code")
    raise FileError(f"{path} is a recording in which no TI program can be heard")


def choose_from_tape(path: Path, tape: Sequence[TapeFile], name: str | None) -> Program:
    """Read the program with this number. If there is only one, it needs none."""
    numbered = {str(number): file for number, file in enumerate(tape, 1)}
    if name is None and len(tape) > 1:
        listed = "; ".join(contents(tape))
        raise FileError(f"{path} holds several programs. Choose one with --program: {listed}")
    if (name or "1") not in numbered:
        raise FileError(f"{path} has no program {name!r}. It has {'; '.join(contents(tape))}")
    try:
        program = read_records(numbered[name or "1"].records)
    except ListingError as error:
        which = f"program {name} of {path}" if len(tape) > 1 else path
        raise FileError(f"{which} {error}") from None
    program.name, program.tape = f"{path.stem} {name}" if len(tape) > 1 else path.stem, tape
    return program


def read_records(records: Sequence[bytes | None]) -> Program:
    if not records:
        raise ListingError("is damaged: its start is lost")
    if bad := [number for number, record in enumerate(records, 1) if record is None]:
        which = "record {} of {} is" if len(bad) == 1 else "records {} of {} are"
        named = which.format(_in_runs(bad), len(records))
        raise ListingError(f"is damaged: {named} bad in both copies")
    return read_program(packed_program("", b"".join(filter(None, records))))


def contents(tape: Sequence[TapeFile]) -> list[str]:
    """A row for each program: its number, when it begins, and what it seems to be."""
    numbered = enumerate(tape, 1)
    return [f"{number} {clock_time(file.seconds)} {_title(file)}" for number, file in numbered]


def _title(file: TapeFile) -> str:
    """The words of a remark near the program's top, or else its length."""
    try:
        lines = list(read_records(file.records).lines.values())
    except ListingError:
        return "(damaged)"
    for line in lines[:10]:
        remark = re.match("(?s)(?:REM|!)(.*)", line)
        if remark and (words := re.findall("[A-Za-z0-9]+", remark[1])):
            return " ".join(words)[:_LONGEST_TITLE].rstrip()
    return "(1 line)" if len(lines) == 1 else f"({len(lines)} lines)"


def _is_something_else(file: TapeFile) -> bool:
    first = file.records[0] if file.records else None
    return first is not None and not may_be_program(packed_program("", first))


def _in_runs(numbers: list[int]) -> str:
    """Spell out numbers, as in `3, 7 to 12`."""
    words = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs_of(numbers)]
    return ", ".join(words[:_MOST_NAMED]) + (" and more" if words[_MOST_NAMED:] else "")
