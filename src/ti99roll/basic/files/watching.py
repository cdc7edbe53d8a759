"""Notices when an editor saves a program's file, and spells a program out for a recording."""

import re
from dataclasses import replace
from pathlib import Path

from ti99roll.basic.files.opening import open_program
from ti99roll.basic.language.program import LAST_LINE, Program
from ti99roll.system.files import FileError
from ti99roll.system.tape import is_recording

_FRAMES_AT_REST = 20  # for which a file must stay the same, before it counts as whole
_PROTECTED, _EXTENDED = "protected", "extended"
_ROW = re.compile(r"([1-9][0-9]{0,4}) ([^\ud800-\udfff]+)")


class WatchedFile:
    """Looks a file up by its name each time, since many editors save by renaming a new one."""

    def __init__(self, path: Path, program_name: str | None = None) -> None:
        self.path, self._program_name = path.absolute(), program_name
        self._frames_at_rest = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Take the file as it is now for no news."""
        self._read = self._seen = self._stamp()

    def saved_program(self) -> Program | None:
        """Call this in each frame. After each save it gives the program, or `FileError`, once."""
        stamp = self._stamp()
        self._frames_at_rest = self._frames_at_rest + 1 if stamp == self._seen else 0
        self._seen = stamp
        if stamp in (None, self._read) or self._frames_at_rest < _FRAMES_AT_REST:
            return None
        self._read = stamp
        if is_recording(self.path):  # which is too slow to read between two frames
            return None
        try:
            return open_program(self.path, self._program_name)
        except FileError as error:
            raise FileError(str(error).replace(str(self.path), self.path.name)) from None

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:  # as between an editor's two renamings
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino


def as_rows(program: Program) -> tuple[str, ...]:
    """All that decides how a program runs, as rows of text."""
    marks = {_PROTECTED: program.is_protected, _EXTENDED: program.has_extended_tokens}
    lines = (f"{number} {line}" for number, line in sorted(program.lines.items()))
    return (*(mark for mark, holds in marks.items() if holds), *lines)


def from_rows(rows: tuple[str, ...], opened: Program) -> Program:
    """Make another version of the program that was opened, from what `as_rows` gave."""
    numbered = filter(None, map(_ROW.fullmatch, rows))
    lines = {int(row[1]): row[2] for row in numbered if int(row[1]) <= LAST_LINE}
    return replace(
        opened,
        lines=lines,
        is_protected=_PROTECTED in rows,
        has_extended_tokens=_EXTENDED in rows,
        notices=[],
    )
