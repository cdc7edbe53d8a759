"""OLD, SAVE and the draft: where the prompt's programs come from and go, and what it says of that.

All that is learnt from the folder passes `as_recorded`, so that a replay shows the same.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.effects.clock import Asking
from ti99roll.basic.effects.effects import Effects
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.shelf import OUR_GAME, shelf_list
from ti99roll.basic.language.program import Program, lines_from
from ti99roll.basic.tape_deck import CASSETTE, TapeDeck
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.machine.input_file import checksum
from ti99roll.system.folders import with_short_paths
from ti99roll.system.tape import TapeFile

_MEMORY = "memory"  # stands in a recording for the path of a program that has none


class ProgramStore:
    """Loads and saves the prompt's programs, and tells the person what became of them."""

    def __init__(
        self,
        hardware: PrivateHardware,
        effects: Effects,
        folder: ProgramFolder,
        tape: Sequence[TapeFile],
    ) -> None:
        self._hardware, self._effects, self._folder = hardware, effects, folder
        self.deck = TapeDeck(hardware, effects, tape, folder)
        self.changes: list[str] = []  # news of each program that a replay has found changed

    def take_up_draft(self, empty: Program) -> tuple[Program, tuple[str, ...]]:
        """Return the latest draft, or else `empty`, and the names of any that cannot be read."""
        draft, unreadable = self._folder.take_up_draft()
        draft = draft or empty
        draft = replace(draft, lines=lines_from(self._hardware.as_recorded("draft", draft.rows())))
        return draft, self._hardware.as_recorded("unreadable", unreadable)

    def update_draft(self, program: Program) -> None:
        if program.lines:
            self._folder.keep_draft(program, self._effects.dialect)
        else:
            self._folder.discard_draft()

    def tell_what_to_load(self) -> None:
        """Write the part of the greeting that says what there is to load."""
        tell = self._effects.tell
        if names := self._folder.on_disk:
            tell("this disk has", "", "  ".join(names), "")
            tell("type OLD and a name, and RUN", "")
        elif not self.deck.has_several:
            tell("to play Roll Five, type", "", f"OLD {OUR_GAME} and then RUN", "")
        tell("OLD alone lists programs", "", "F7 shows keys and commands", "")
        if self._hardware.is_guest:
            tell("to go back, type BYE", "")
        if self.deck.has_several:  # last, since a long list scrolls the rest away
            self.deck.tell_contents()

    def old(self, name: str, dialect: Dialect | None) -> Asking[Program | None]:
        """Load a program. With no name, or that of a tape with several, tell which there are."""
        program = None
        if cassette := CASSETTE.fullmatch(name):
            program = yield from self.deck.old(*cassette.groups())
            self._folder.close()  # which leaves the last program's draft there
        elif not name:
            self._tell_catalog()
        elif (program := (yield from self._load(name, dialect))) and program.notices:
            self._effects.tell(in_brief(program.notices))
        self._effects.tell("")
        return program

    def save(self, name: str, program: Program, opened: Path | None) -> bool:
        """Write a program to the folder. Return False if that is apart from the opened file."""
        tell, as_recorded = self._effects.tell, self._hardware.as_recorded
        copy = self._folder.save(name, program, self._effects.dialect)
        places = as_recorded("saved", self._unexpected_place(opened, name))
        for place in places:
            if place == _MEMORY:
                tell("saved only in memory, until", "this window closes")
            else:
                tell("saved as", place, "not in the file you opened")
        for kept_as in as_recorded("kept", [copy] if copy else []):
            tell("the earlier file is kept.", "to have it back, type", f"OLD {kept_as}")
        tell("")
        return not places

    def _unexpected_place(self, opened: Path | None, name: str) -> list[str]:
        """Return where SAVE has written, if a person would think that it was somewhere else."""
        if not (path := self._folder.saved_file(name)):
            return [_MEMORY] if self._hardware.switches.is_by_hand else []
        if not opened or (opened.exists() and path.samefile(opened)):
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
            elif program := (yield from self.deck.put_in(path)):
                self._folder.close()
        finally:
            found = name, checksum_of(program or Program())
            if self._hardware.as_recorded("old", found) != found:
                self.changes.append(f"{name} has changed since this was recorded")
                self._hardware.notify(self.changes[-1])
        return program


def checksum_of(program: Program) -> str:
    return checksum("\n".join(program.rows()))


def in_brief(notices: list[str]) -> str:
    """Join the first three notices, and count the rest."""
    first, more = notices[:3], len(notices) - 3
    return "; ".join([*first, f"and {more} more"] if more > 0 else first)
