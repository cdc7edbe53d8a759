"""The disk in DSK1: data files in one folder or in memory, under any disk image that is open.

Only this module touches real files for a program. It follows no link, and replaces or deletes
nothing but a TIFILES data file.
"""

import contextlib
import os
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

from ti99roll.basic.errors import BasicError
from ti99roll.basic.files.folder import WINDOWS_DEVICE, ProgramFolder
from ti99roll.basic.files.opening import holds_a_program
from ti99roll.basic.files.shelf import SHELF, from_shelf
from ti99roll.basic.files.tifiles import as_tifiles, is_data_file
from ti99roll.basic.language.program import Program
from ti99roll.basic.running.devices import Cause, DeviceError
from ti99roll.system.files import FileError, read_bytes, replace_file
from ti99roll.system.folders import with_short_paths
from ti99roll.system.ti_files import HEADER, INTERNAL, PROTECTED, SECTOR, TiFile, with_header

SECTORS, MOST_FILES = 718, 127  # as on a double-sided disk. Each file takes a sector for its name
DISK_IS_FULL = f"DSK1 is full: it holds {MOST_FILES} data files, and 180 KB in all"
PRINTOUT, PRINTOUT_BYTES = "printer.out.txt", 1_000_000  # no TI name can have that dot
PRINTOUT_IS_FULL = f"The printer stops at 1 MB. Move or delete {PRINTOUT}"

_LABEL, _PROGRAM_TYPE = "TEST", 5
_NAME = re.compile(r"[!-\-/-~]{1,10}")  # any sign but a dot
_NOT_ON_A_PC = re.compile(r'[\\/:*?"<>|]')
_MARK = slice(HEADER - 4, HEADER)  # unused bytes of a header


class CatalogEntry(NamedTuple):
    name: str
    kind: int
    sectors: int
    width: int  # or, in the disk's own entry, the sectors that are free


def file_name(name: str) -> str:
    """Return the name under which a TI's file is kept. It is one that any PC can take safely."""
    if not _NAME.fullmatch(name):
        raise DeviceError(Cause.BAD_NAME)
    return _as_on_a_pc(name)


def _as_on_a_pc(name: str) -> str:
    name = _NOT_ON_A_PC.sub("~", name.upper())
    return f"{name}~" if WINDOWS_DEVICE.fullmatch(name) or name in ("CONIN$", "CONOUT$") else name


class Disk:
    """Reads and writes whole files, by the names that `file_name` gives."""

    def __init__(self, programs: ProgramFolder, notify: Callable[[str], None]) -> None:
        self._programs, self._notify = programs, notify
        self._folder = programs.drive_path
        self._image = {_as_on_a_pc(file.name): file for file in programs.image if file.width}
        self._in_memory: dict[str, bytes | None] = {}  # None hides a file that is in the folder
        self._changed: set[str] = set()

    # Data files

    def read(self, name: str) -> TiFile | None:
        """Return a data file. The image's comes first, unless ours was written in its place."""
        data = self._stored(name) or self._stored(f"{name}.TFI")
        is_replaced = name in self._changed or (data and data[_MARK] == self._mark(name))
        if name in self._image and not is_replaced:
            return self._image[name]
        return with_header(data) if data else None

    def room_for(self, name: str) -> int:
        """Return how many sectors this file may have, or refuse if it may not be written."""
        self._check_writable(name)
        others = self._sizes()
        own = others.pop(name, 0)
        room = max(SECTORS - sum(others.values()), own) - 1
        if room < 0 or (not own and len(others) >= MOST_FILES):
            self._refuse(Cause.FULL, DISK_IS_FULL)
        return room

    def write(self, file: TiFile) -> None:
        if file.sectors > self.room_for(file.name):
            self._refuse(Cause.FULL, DISK_IS_FULL)
        data = bytearray(as_tifiles(file))
        data[_MARK] = self._mark(file.name)
        if folder := self._programs.writable_path:
            with self._telling_of_failure():
                folder.mkdir(parents=True, exist_ok=True)
                replace_file(self._paths().get(file.name, folder / file.name), [bytes(data)])
        else:
            self._in_memory[file.name] = bytes(data)
        self._changed.add(file.name)

    def delete(self, name: str) -> None:
        self._check_writable(name)
        is_kept_elsewhere = self._stored(f"{name}.TFI") or name in self._programs.sizes()
        if is_kept_elsewhere and not self._stored(name):
            self._refuse(Cause.PROTECTED, f"A program may not delete {name}")
        if not self._programs.writable_path:
            self._in_memory[name] = None
        elif path := self._paths().get(name):
            with self._telling_of_failure():
                path.unlink(missing_ok=True)
        self._changed.add(name)

    def _check_writable(self, name: str) -> None:
        if name in self._in_memory or not (path := self._paths().get(name)):
            return
        file = with_header(self._stored(name) or b"")
        is_ours = file and (name in self._changed or not holds_a_program(file))
        if not (file and is_ours and os.access(path, os.W_OK)) or file.flags & PROTECTED:
            self._refuse(Cause.PROTECTED, f"A program may not change {path}")

    def _mark(self, name: str) -> bytes:
        """Return the check by which a file says which of an image's files it takes the place of."""
        return (zlib.crc32(self._image[name].data, 1) if name in self._image else 0).to_bytes(4)

    def _stored(self, name: str) -> bytes | None:
        if name in self._in_memory:
            return self._in_memory[name]
        path = self._paths().get(name)
        with self._telling_of_failure():
            return read_bytes(path, megabytes=1) if path and is_data_file(path) else None

    def _paths(self) -> dict[str, Path]:
        """Everything in the folder, by its name in capitals. One that is so named is preferred."""
        if not (self._folder and os.path.isdir(self._folder)):
            return {}
        with self._telling_of_failure():
            return {
                path.name.upper(): path for path in sorted(self._folder.iterdir(), reverse=True)
            }

    def _sizes(self) -> dict[str, int]:
        """The sectors taken by each file that a program could have written."""
        with self._telling_of_failure():
            lengths = {
                name: path.stat().st_size
                for name, path in self._paths().items()
                if _NAME.fullmatch(name) and is_data_file(path)
            }
        lengths |= {name: len(data or b"") for name, data in self._in_memory.items()}
        return {name: _sectors(length - HEADER) for name, length in lengths.items() if length}

    # The catalog, and programs

    def catalog(self) -> list[CatalogEntry]:
        """Return the disk's own entry, and then one for each file."""
        entries = {
            name: CatalogEntry(name, _PROGRAM_TYPE, _sectors(length), 0)
            for name, length in self._programs.sizes().items()
        }
        sizes = self._sizes()
        with_ending = (name[:-4] for name in self._paths() if name.endswith(".TFI"))
        names = filter(_NAME.fullmatch, {*sizes, *with_ending, *self._image})
        for name in sorted(names)[:MOST_FILES]:
            with contextlib.suppress(DeviceError):
                if file := self.read(name):
                    entries[name] = CatalogEntry(name, _kind_of(file), file.sectors + 1, file.width)
        free = max(SECTORS - sum(sizes.values()), 0)
        return [CatalogEntry(_LABEL, 0, SECTORS, free), *sorted(entries.values())[:MOST_FILES]]

    def load(self, name: str) -> Program:
        with contextlib.suppress(BasicError):
            if name.upper() in self._programs.sizes():
                return self._programs.load(name)
            if name.upper() in SHELF:
                self._programs.close()  # which leaves the last program's draft there
                return from_shelf(name.upper())
        raise DeviceError(Cause.MISSING_OR_OTHER_TYPE)

    # The printer's paper

    def room_to_print(self) -> int:
        return PRINTOUT_BYTES - len(self._printed())

    def print(self, text: bytes) -> None:
        if not (folder := self._programs.writable_path):
            self._notify("What the printer printed is not kept, because DSK1 is only in memory")
            return
        if len(whole := self._printed() + text) > PRINTOUT_BYTES:
            self._refuse(Cause.FULL, PRINTOUT_IS_FULL)
        with self._telling_of_failure():
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(folder / PRINTOUT, [whole])
        self._notify(with_short_paths(f"The printer wrote to {folder / PRINTOUT}"))

    def _printed(self) -> bytes:
        if not (self._folder and os.path.lexists(path := self._folder / PRINTOUT)):
            return b""
        if path.is_symlink() or not path.is_file():
            self._refuse(Cause.PROTECTED, f"A program may not change {path}")
        with self._telling_of_failure(), path.open("rb") as file:
            return file.read(PRINTOUT_BYTES + 1)

    # An I/O ERROR has only a number, so the person is also told the cause in words.

    def _refuse(self, cause: Cause, words: str) -> NoReturn:
        self._notify(with_short_paths(words))
        raise DeviceError(cause)

    @contextlib.contextmanager
    def _telling_of_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._refuse(Cause.BROKEN, f"DSK1 cannot use {error.filename}: {error.strerror}")
        except FileError as error:
            self._refuse(Cause.BROKEN, f"DSK1: {error}")


def _kind_of(file: TiFile) -> int:
    """The catalog's number for a data file's type, which is negative if it is protected."""
    kind = 1 + file.is_variable + 2 * bool(file.flags & INTERNAL)
    return -kind if file.flags & PROTECTED else kind


def _sectors(length: int) -> int:
    return 1 + -(-max(length, 0) // SECTOR)
