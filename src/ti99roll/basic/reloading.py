"""Follows the file that a program came from, and keeps what was typed before it is read again."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.errors import BasicError, Fault
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.watching import WatchedFile
from ti99roll.basic.language.program import Program, lines_from
from ti99roll.basic.program_store import in_brief
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.input_file import OPENED
from ti99roll.system.files import FileError

_PROTECTED, _EXTENDED = "protected", "extended"  # rows that stand before a version's lines


class Reloader:
    """Gives each version of the file as rows of text, which is how a recording holds it."""

    def __init__(
        self,
        hardware: PrivateHardware,
        folder: ProgramFolder,
        opened: Program,
        source: WatchedFile | None,
    ) -> None:
        self._hardware, self._folder, self._source = hardware, folder, source
        self._opened = _copy_of(opened)
        self._has_reloaded = False
        self._typed: set[int] = set()  # the numbers of lines changed since the file was read
        self._unsaved: Program | None = None  # the last into which lines were typed
        self._saved: Program | None = None  # as SAVE last wrote it over the opened file

    @property
    def path(self) -> Path | None:
        return self._source.path if self._source else None

    # Versions of the file

    def saved_rows(self) -> tuple[str, ...] | None:
        """Return the program if an editor has just saved its file."""
        try:
            program = self._source.saved_program() if self._source else None
        except FileError as error:
            self._hardware.notify(f"The program stays as it was, because {error}")
            return None
        if not program:
            return None
        self._hardware.notices.clear()
        if program.notices:
            self._hardware.notify(f"{program.name}: {in_brief(program.notices)}")
        return _rows_of(program)

    def version(self, rows: tuple[str, ...]) -> Program:
        """Make a program from what `saved_rows` gave."""
        return replace(
            self._opened,
            lines=lines_from(rows),
            is_protected=_PROTECTED in rows,
            has_extended_tokens=_EXTENDED in rows,
            notices=[],
        )

    def begin_with(self, rows: tuple[str, ...]) -> Program:
        """Take a recording's first version for the one that was opened."""
        self._opened = self.version(rows)
        return self.version(rows)

    # What was typed

    def note_typing(self, program: Program, numbers: Iterable[int]) -> None:
        self._unsaved = program
        self._typed.update(numbers)

    def note_save(self, program: Program, is_opened_file: bool) -> None:
        self._unsaved = None
        if self._source and is_opened_file:
            self._source.catch_up()
        if is_opened_file:  # even with no source, as in the replay of a run that had one
            self._saved = _copy_of(program)

    def keep_typing(self, program: Program, successor: Program, dialect: Dialect) -> list[str]:
        """Save any typed lines that the successor would wipe out, and return the files' names.

        If they cannot be saved, it raises `BasicError`.
        """
        if not self._has_reloaded:
            self._hardware.as_recorded(OPENED, _rows_of(self._opened))
            self._has_reloaded = True
        kept_as, failure = [], []
        try:
            for each in self._at_risk(program, successor, dialect):
                kept_as.append(self._free_name())
                its_dialect = dialect if each is program else each.needed_dialect()
                self._folder.save(kept_as[-1], each, its_dialect)
            self._folder.close()
        except BasicError as error:
            failure = [str(error)]
        if recorded := self._hardware.as_recorded("unkept", failure):
            raise BasicError(Fault("".join(recorded)))
        self._typed, self._saved = set(), None
        return kept_as

    def _at_risk(self, program: Program, successor: Program, dialect: Dialect) -> list[Program]:
        """Even saved lines may be the last copy, since an editor can write an old buffer back."""
        at_risk = [program] if program is self._unsaved and program.lines else []
        if self._saved:
            saved = self._saved.listing(dialect)
            others = [each.listing(dialect) for each in (successor, *at_risk)]
            if any(all(saved.get(n) != other.get(n) for other in others) for n in self._typed):
                at_risk.append(self._saved)
        return at_risk

    def _free_name(self) -> str:
        taken = self._folder.names()
        free = next(name for number in count(1) if (name := f"TYPED{number}") not in taken)
        return "".join(self._hardware.as_recorded("typed", [free]))


def _copy_of(program: Program) -> Program:
    return replace(program, lines=dict(program.lines))


def _rows_of(program: Program) -> tuple[str, ...]:
    """Return all that decides how a program runs, as rows of text."""
    marks = {_PROTECTED: program.is_protected, _EXTENDED: program.has_extended_tokens}
    return (*(mark for mark, holds in marks.items() if holds), *program.rows())
