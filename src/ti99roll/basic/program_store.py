"""OLD, SAVE and the draft: where the prompt's programs come from and go, and what it says of that.

All that is learnt from the folder passes `as_recorded`, so that a replay shows the same.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.effects.clock import Asking
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.errors import BasicError, unsupported
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.shelf import OUR_GAME, shelf_list
from ti99roll.basic.language.program import Program
from ti99roll.basic.line_entry import NUMBERED
from ti99roll.basic.tape_deck import CASSETTE, TapeDeck
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.input_file import checksum
from ti99roll.system.folders import with_short_paths
from ti99roll.system.tape import TapeFile

_SAVE_OPTION = re.compile(r", *(PROTECTED|MERGE) *$")


class ProgramStore:
    """Takes each name to the folder or to the cassette recorder."""

    def __init__(
        self,
        hardware: PrivateHardware,
        effects: Effects,
        folder: ProgramFolder,
        tape: Sequence[TapeFile],
    ) -> None:
        self._hardware, self._effects, self._folder = hardware, effects, folder
        self._deck = TapeDeck(hardware, effects, tape, folder)
        self.changes: list[str] = []  # news of each program that a replay has found changed

    def take_up_draft(self, empty: Program) -> tuple[Program, tuple[str, ...]]:
        """Return the latest draft, or else `empty`, and the names of any that cannot be read."""
        draft, unreadable = self._folder.take_up_draft()
        draft = draft or empty
        rows = self._hardware.as_recorded("draft", _rows_of(draft))
        numbered = filter(None, map(NUMBERED.fullmatch, rows))
        draft = replace(draft, lines={int(row[1]): row[2] for row in numbered if row[2]})
        return draft, self._hardware.as_recorded("unreadable", unreadable)

    def tell_what_to_load(self) -> None:
        """Give the greeting's advice."""
        tell = self._effects.tell
        if names := self._folder.on_disk:
            tell("this disk has", "", "  ".join(names), "")
            tell("type OLD and a name, and RUN", "")
        elif not self._deck.has_several:
            tell("to play Roll Five, type", "", f"OLD {OUR_GAME} and then RUN", "")
        tell("OLD alone lists programs", "", "F7 shows keys and commands", "")
        if self._hardware.is_guest:
            tell("to go back, type BYE", "")
        if self._deck.has_several:  # last, since a long list scrolls the rest away
            self._deck.tell_contents()

    def old(self, name: str, dialect: Dialect | None) -> Asking[Program | None]:
        """Load a program. With no name, or that of a tape with several, tell which there are."""
        program = None
        if cassette := CASSETTE.fullmatch(name):
            program = yield from self._deck.old(*cassette.groups())
            self._folder.close()  # which leaves the last program's draft there
        elif not name:
            self._tell_catalog()
        elif (program := (yield from self._load(name, dialect))) and program.notices:
            self._effects.tell(in_brief(program.notices))
        self._effects.tell("")
        return program

    def save(self, name: str, program: Program, opened: Path | None) -> Asking[bool]:
        """Write a program. Return whether it went to the folder, and so is a draft no longer."""
        if option := _SAVE_OPTION.search(name.upper()):
            raise BasicError(unsupported(f"SAVE WITH {option[1]}"))
        if cassette := CASSETTE.fullmatch(name):
            yield from self._deck.save(cassette[1], program)
            return False
        copy = self._folder.save(name, program, self._effects.dialect)
        for place in self._hardware.as_recorded("saved", self._place_apart_from(opened, name)):
            self._effects.tell("saved as", place, "not in the file you opened")
        for kept_as in self._hardware.as_recorded("kept", [copy] if copy else []):
            self._effects.tell(
                "the earlier file is kept.", "to have it back, type", f"OLD {kept_as}"
            )
        self._effects.tell("")
        return True

    def _place_apart_from(self, opened: Path | None, name: str) -> list[str]:
        """Where SAVE has written, if a person might wrongly take that for the opened file."""
        path = self._folder.saved_file(name)
        if not (opened and path) or (opened.exists() and path.samefile(opened)):
            return []
        return [with_short_paths(str(path))]

    def _tell_catalog(self) -> None:
        place = with_short_paths(f"your folder is {self._folder.path}") if self._folder.path else ""
        names = self._folder.names()
        own = filter(None, ["  ".join(names), place])
        shelf = shelf_list(hidden=names)
        catalog = *own, *(["", "the shelf has", "", *shelf] if shelf else [])
        self._effects.tell(*self._hardware.as_recorded("catalog", catalog))

    def _load(self, name: str, dialect: Dialect | None) -> Asking[Program | None]:
        """Read a program. In a replay, say so if it is not the one that was read at the time."""
        program = None
        try:
            if not (path := self._folder.recording(name)):
                program = self._folder.load(name, dialect)
            elif program := (yield from self._deck.put_in(path)):
                self._folder.close()
        finally:
            found = name, checksum_of(program or Program())
            if self._hardware.as_recorded("old", found) != found:
                self.changes.append(f"{name} has changed since this was recorded")
                self._hardware.notify(self.changes[-1])
        return program


def checksum_of(program: Program) -> str:
    return checksum("\n".join(_rows_of(program)))


def in_brief(notices: list[str]) -> str:
    first, more = notices[:3], len(notices) - 3
    return "; ".join([*first, f"and {more} more"] if more > 0 else first)


def _rows_of(program: Program) -> list[str]:
    return [f"{number} {line}" for number, line in sorted(program.lines.items())]
