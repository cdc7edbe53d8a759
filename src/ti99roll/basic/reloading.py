"""Follows the file that a program came from, and keeps what was typed before it is read again."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.errors import BasicError
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.watching import WatchedFile, as_rows, from_rows
from ti99roll.basic.language.program import Program
from ti99roll.basic.program_store import in_brief
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.input_file import OPENED
from ti99roll.system.files import FileError


class Reloader:
    """Gives each version of the program as rows, which is how a recording holds it."""

    def __init__(
        self,
        hardware: PrivateHardware,
        folder: ProgramFolder,
        opened: Program,
        source: WatchedFile | None,
    ) -> None:
        self._hardware, self._folder, self._source = hardware, folder, source
        self._opened = replace(opened, lines=dict(opened.lines))
        self._has_reloaded = False
        self._unsaved: Program | None = None  # the last into which lines were typed
        self._typed: set[int] = set()  # the numbers of lines changed since the file was read
        self._saved: dict[int, str | None] = {}  # those lines as SAVE wrote them, or None if gone

    @property
    def path(self) -> Path | None:
        return self._source.path if self._source else None

    def note_typing(self, program: Program, numbers: Iterable[int]) -> None:
        self._unsaved = program
        self._typed.update(numbers)

    def note_save(self, program: Program, dialect: Dialect) -> None:
        listing = program.listing(dialect)
        self._unsaved, self._saved = None, {number: listing.get(number) for number in self._typed}
        if self._source:  # which may be the file that was written
            self._source.catch_up()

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
        return as_rows(program)

    def version(self, rows: tuple[str, ...]) -> Program:
        return from_rows(rows, self._opened)

    def begin_with(self, rows: tuple[str, ...]) -> Program:
        """Take a recording's first version for the one that was opened."""
        self._opened = self.version(rows)
        return self.version(rows)

    def set_aside(
        self, program: Program, successor: Program, dialect: Dialect
    ) -> tuple[bool, str | None]:
        """Return whether the program may now be replaced, and the name of any copy of it."""
        if not self._has_reloaded:
            self._hardware.as_recorded(OPENED, as_rows(self._opened))
            self._has_reloaded = True
        kept_as, failure = None, []
        try:
            if program.lines and self._would_lose_typing(program, successor, dialect):
                kept_as = self._free_name()
                self._folder.save(kept_as, program, dialect)
            self._folder.close()
        except BasicError as error:
            failure = [str(error)]
        if self._hardware.as_recorded("unkept", failure):
            self._hardware.notify(
                "The program stays, or your lines would be lost. " + "".join(failure)
            )
            return False, None
        self._typed, self._saved = set(), {}
        return True, kept_as

    def _would_lose_typing(self, program: Program, successor: Program, dialect: Dialect) -> bool:
        """Even saved lines may be the last copy, since an editor can write an old buffer back."""
        if program is self._unsaved:
            return True
        ours, theirs = program.listing(dialect), successor.listing(dialect)
        saved = self._saved.items()
        return any(
            line == ours.get(number) and line != theirs.get(number) for number, line in saved
        )

    def _free_name(self) -> str:
        taken = self._folder.names()
        free = next(name for number in count(1) if (name := f"TYPED{number}") not in taken)
        return "".join(self._hardware.as_recorded("typed", [free]))
