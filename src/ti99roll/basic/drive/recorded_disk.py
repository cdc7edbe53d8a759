"""A disk whose every answer goes into a recording, and in a replay comes out of it."""

import base64
from collections.abc import Callable, Iterable
from typing import TypeVar

from ti99roll.basic.drive.disk import CatalogEntry, Disk
from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.tifiles import as_tifiles
from ti99roll.basic.language.program import Program, lines_from
from ti99roll.basic.running.devices import Cause, DeviceError
from ti99roll.machine.cartridge import PrivateHardware
from ti99roll.system.ti_files import TiFile, with_header

_Answer = TypeVar("_Answer")
_Words = tuple[str, ...]

_DONE, _AS_BEFORE = "done", "as before"  # or else an answer begins with the name of a `Cause`


class RecordedDisk:
    """Wraps a `Disk`, and has the same methods.

    Each answer is turned into words for the recording, and then read back from those words. A run
    and its replay therefore get exactly the same.
    """

    def __init__(self, programs: ProgramFolder, hardware: PrivateHardware) -> None:
        self._disk, self._hardware = Disk(programs, self.tell), hardware
        self._told: set[str] = set()
        self._last: dict[tuple[str, str], _Words] = {}  # so that a file is recorded only once

    def tell(self, words: str) -> None:
        """Give a notice, but only once, since a program may try again and again."""
        if words not in self._told:
            self._told.add(words)
            self._hardware.notify(words)

    def read(self, name: str) -> TiFile | None:
        return self._ask("read", name, lambda: _file_words(self._disk.read(name)), _file_from)

    def room_for(self, name: str) -> int:
        return self._ask("room", name, lambda: [str(self._disk.room_for(name))], _number_from)

    def write(self, file: TiFile) -> None:
        self._do("write", lambda: self._disk.write(file))
        self._last["read", file.name] = _file_words(file)

    def write_unfinished(self, file: TiFile) -> None:
        self._do("write", lambda: self._disk.write_unfinished(file))

    def delete(self, name: str) -> None:
        self._do("delete", lambda: self._disk.delete(name))

    def catalog(self) -> list[CatalogEntry]:
        def words() -> Iterable[str]:
            return (" ".join(map(str, entry)) for entry in self._disk.catalog())

        return self._ask("files", "", words, lambda rows: [_entry_from(row) for row in rows])

    def room_to_print(self) -> int:
        folder = self._disk.folder
        return self._ask("paper", "", lambda: [str(folder.room_to_print())], _number_from)

    def print(self, text: bytes) -> None:
        self._do("print", lambda: self._disk.folder.print(text))

    def load(self, name: str) -> Program:
        """Read a program. As with OLD, a replay plays one that has been changed, and says so."""
        present = Program()

        def words() -> _Words:
            nonlocal present
            present = self._disk.load(name)
            return present.rows()

        recorded = self._ask("run", name, words, tuple)
        if present.lines and present.rows() != recorded:
            self.tell(f"{name} has changed since this was recorded")
        return present if present.lines else Program(lines_from(recorded), name)

    def _do(self, question: str, work: Callable[[], None]) -> None:
        def words() -> _Words:
            work()
            return ()

        self._ask(question, "", words, tuple)

    def _ask(
        self,
        question: str,
        name: str,
        words: Callable[[], Iterable[str]],
        understand: Callable[[_Words], _Answer],
    ) -> _Answer:
        """Get the disk's answer from `words`, or the recorded one, and `understand` it."""
        try:
            found = tuple(words())
            is_known = found and found == self._last.get((question, name))
            answer = (_AS_BEFORE,) if is_known else (_DONE, *found)
        except DeviceError as error:
            answer = (error.cause.name.lower(),)
        outcome, *rest = self._hardware.as_recorded(question, answer) or ("",)
        try:
            if outcome == _DONE:
                self._last[question, name] = tuple(rest)
            elif outcome != _AS_BEFORE:
                raise DeviceError(Cause[outcome.upper()])
            return understand(self._last[question, name])
        except (KeyError, ValueError):  # a person has edited the recording
            raise DeviceError(Cause.BROKEN) from None


def _file_words(file: TiFile | None) -> _Words:
    if file and (len(file.data) < file.length or not file.width):
        raise DeviceError(Cause.BROKEN)
    return (base64.b64encode(as_tifiles(file._replace(name=""))).decode(),) if file else ()


def _file_from(words: _Words) -> TiFile | None:
    file = with_header(base64.b64decode("".join(words)))
    if words and not (file and file.width):
        raise ValueError("it is no data file")
    return file


def _number_from(words: _Words) -> int:
    return int("".join(words))


def _entry_from(row: str) -> CatalogEntry:
    name, kind, sectors, width = row.rsplit(" ", 3)
    return CatalogEntry(name[:20], *(int(number[:9]) for number in (kind, sectors, width)))
