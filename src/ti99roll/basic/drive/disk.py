"""The disk in DSK1 as a program sees it: the folder's data files, and any open disk image's.

It replaces or deletes nothing but a TIFILES data file, and first copies one that may be another's.
That is a file which another window has changed, one that was written while a different disk image
was open, or the cassette's data. If there is no room for the copy, the new file is refused.
"""

import contextlib
import os
import re
import zlib
from collections.abc import Callable
from typing import NamedTuple

from ti99roll.basic.drive.data_folder import (
    CASSETTE,
    DISK_IS_FULL,
    FILE_NAME,
    MOST_FILES,
    SECTORS,
    DataFolder,
    sectors_for,
)
from ti99roll.basic.errors import BasicError
from ti99roll.basic.files.folder import WINDOWS_DEVICE, ProgramFolder
from ti99roll.basic.files.opening import holds_a_program
from ti99roll.basic.files.shelf import SHELF, from_shelf
from ti99roll.basic.files.tifiles import (
    as_own_file,
    is_own_file,
    name_in_header,
    records_of,
    source_of,
)
from ti99roll.basic.language.program import Program
from ti99roll.basic.running.devices import Cause, DeviceError
from ti99roll.system.ti_files import HEADER, INTERNAL, PROTECTED, TiFile, with_header

_LABEL, _PROGRAM_TYPE = "TEST", 5
_NOT_ON_A_PC = re.compile(r'[\\/:*?"<>|]')


class CatalogEntry(NamedTuple):
    name: str
    kind: int
    sectors: int
    width: int  # or, in the disk's own entry, the sectors that are free


def file_name(name: str) -> str:
    """Return a TI's name for a file in capitals, or refuse it."""
    if not FILE_NAME.fullmatch(name):
        raise DeviceError(Cause.BAD_NAME)
    return name.upper()


def _as_on_a_pc(name: str) -> str:
    """Return the name under which a TI's file is kept. It is one that any PC can take safely."""
    name = _NOT_ON_A_PC.sub("~", name.upper())
    return f"{name}~" if WINDOWS_DEVICE.fullmatch(name) or name in ("CONIN$", "CONOUT$") else name


class Disk:
    """Reads and writes whole files, by the names that `file_name` gives."""

    def __init__(self, programs: ProgramFolder, notify: Callable[[str], None]) -> None:
        self._programs, self._notify = programs, notify
        self.folder = DataFolder(programs, notify)
        self._image = {file.name.upper(): file for file in programs.image if file.width}
        self._changed: set[str] = set()
        self._last_seen: dict[str, bytes | None] = {}  # each file as we last read or wrote it

    # Data files

    def read(self, name: str) -> TiFile | None:
        """Return a data file. The image's comes first, unless ours was written in its place."""
        on_pc = _as_on_a_pc(name)
        self._last_seen[name] = self.folder.read(on_pc)
        data = self._last_seen[name] or self.folder.read(f"{on_pc}.TFI")
        if data and _is_of_another(name, data):
            data = None
        is_replaced = name in self._changed or (data and source_of(data) == self._source(name))
        if (on_image := self._on_image(name)) and not is_replaced:
            return on_image
        return with_header(data) if data else None

    def room_for(self, name: str) -> int:
        """Return how many sectors this file may have, or refuse if it may not be written."""
        self._check_writable(name)
        others = self.folder.sizes()
        own = others.pop(_as_on_a_pc(name), 0)
        room = max(SECTORS - sum(others.values()), own) - 1
        if room < 0 or (not own and len(others) >= MOST_FILES):
            self.folder.refuse(Cause.FULL, DISK_IS_FULL)
        return room

    def write(self, file: TiFile) -> None:
        if file.sectors > self.room_for(file.name):
            self.folder.refuse(Cause.FULL, DISK_IS_FULL)
        data = as_own_file(file, self._source(file.name))
        self._keep_earlier(file.name, data)
        self.folder.write(_as_on_a_pc(file.name), data)
        self._changed.add(file.name)
        self._last_seen[file.name] = data

    def write_unfinished(self, file: TiFile) -> None:
        """Write a file that its program never closed, but not over any earlier record."""
        earlier, new = self.read(file.name), records_of(file)
        old = records_of(earlier) if earlier and earlier.width else []
        if new[: len(old)] == old:
            self.write(file)
        elif old[: len(new)] != new:
            data = as_own_file(file, self._source(file.name))
            if copy := self.folder.keep_copy(_as_on_a_pc(file.name), data):
                self._notify(f"{file.name} was not closed, so it stays. The new one is {copy}")

    def delete(self, name: str) -> None:
        self._check_writable(name)
        on_pc = _as_on_a_pc(name)
        is_kept_elsewhere = self.folder.read(f"{on_pc}.TFI") or name in self._programs.sizes()
        if is_kept_elsewhere and not self.folder.read(on_pc):
            self.folder.refuse(Cause.PROTECTED, f"A program may not delete {name}")
        self._keep_earlier(name, b"")
        self.folder.delete(on_pc)
        self._changed.add(name)

    def _keep_earlier(self, name: str, new: bytes) -> None:
        """Copy a file that is about to be replaced or deleted, if it may be another program's."""
        earlier = self.folder.read(on_pc := _as_on_a_pc(name))
        if not earlier or earlier[HEADER:] == new[HEADER:]:
            return
        is_from_another_image = source_of(earlier) != self._source(name)
        is_from_another_window = earlier != self._last_seen.get(name, earlier)
        if name == CASSETTE or is_from_another_image or is_from_another_window:
            growth = sectors_for(len(new) - HEADER) - sectors_for(len(earlier) - HEADER)
            # The copy of a file that is deleted only takes its place, so it needs no room.
            if copy := self.folder.keep_copy(on_pc, earlier, growth if new else None):
                self._notify(f"The earlier {name} is kept as {copy}")

    def _check_writable(self, name: str) -> None:
        data = self.folder.read(on_pc := _as_on_a_pc(name)) or b""
        if _is_of_another(name, data):
            clash = f"{name} and {name_in_header(data)} would both be the file {on_pc}"
            self.folder.refuse(Cause.BAD_NAME, clash)
        if not (path := self.folder.path_of(on_pc)):
            return
        file = with_header(data)
        is_data = file and (is_own_file(data) or not holds_a_program(file))
        if not (file and is_data and os.access(path, os.W_OK)) or file.flags & PROTECTED:
            self.folder.refuse(Cause.PROTECTED, f"A program may not change {path}")

    def _on_image(self, name: str) -> TiFile | None:
        return self._image.get(name) or self._image.get(_as_on_a_pc(name))  # as a zip names it

    def _source(self, name: str) -> int:
        """Return a checksum that marks a file with the open disk image, or 0 if none is open.

        It is of the image's own file of that name if there is one, or else of the whole image.
        """
        if file := self._on_image(name):
            return zlib.crc32(file.data, 1)
        return zlib.crc32(b"".join(file.data for file in self._programs.image))

    # The catalog, and programs

    def catalog(self) -> list[CatalogEntry]:
        """Return the disk's own entry, and then one for each file."""
        entries = {
            name: CatalogEntry(name, _PROGRAM_TYPE, sectors_for(length), 0)
            for name, length in self._programs.sizes().items()
        }
        sizes = self.folder.sizes()
        with_ending = (name[:-4] for name in self.folder.paths() if name.endswith(".TFI"))
        in_folder = map(self._name_on_a_ti, filter(FILE_NAME.fullmatch, {*sizes, *with_ending}))
        names = filter(FILE_NAME.fullmatch, {*in_folder, *self._image})
        for name in sorted(names)[:MOST_FILES]:
            with contextlib.suppress(DeviceError):
                if file := self.read(name):
                    entries[name] = CatalogEntry(name, _kind_of(file), file.sectors + 1, file.width)
        free = max(SECTORS - sum(sizes.values()), 0)
        return [CatalogEntry(_LABEL, 0, SECTORS, free), *sorted(entries.values())[:MOST_FILES]]

    def _name_on_a_ti(self, on_pc: str) -> str:
        """Return the name in a file's header, which may have signs that a PC forbids."""
        with contextlib.suppress(DeviceError):
            data = self.folder.read(on_pc) or self.folder.read(f"{on_pc}.TFI") or b""
            if _as_on_a_pc(name := name_in_header(data)) == on_pc:
                return name
        return on_pc

    def load(self, name: str) -> Program:
        with contextlib.suppress(BasicError):
            if name.upper() in self._programs.sizes():
                return self._programs.load(name)
            if name.upper() in SHELF:
                self._programs.close()  # which leaves the last program's draft there
                return from_shelf(name.upper())
        raise DeviceError(Cause.MISSING_OR_OTHER_TYPE)


def _is_of_another(name: str, data: bytes) -> bool:
    """Whether this file has another name on a TI, which a PC spells in the same way."""
    other, on_pc = name_in_header(data), _as_on_a_pc(name)
    is_true_name = is_own_file(data) or other != on_pc  # another tool may have put the PC's there
    return is_true_name and other != name and _as_on_a_pc(other) == on_pc


def _kind_of(file: TiFile) -> int:
    """Return the catalog's number for a data file's type, which is negative if it is protected."""
    kind = 1 + file.is_variable + 2 * bool(file.flags & INTERNAL)
    return -kind if file.flags & PROTECTED else kind
