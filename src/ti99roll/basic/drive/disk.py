"""The disk in DSK1: data files in one folder or in memory, under any disk image that is open.

Only this module touches real files for a program. It follows no link, and replaces or deletes
nothing but a TIFILES data file.
"""

import contextlib
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

from ti99roll.basic.errors import BasicError
from ti99roll.basic.files.folder import WINDOWS_DEVICE, ProgramFolder
from ti99roll.basic.files.opening import holds_a_program
from ti99roll.basic.files.shelf import SHELF, from_shelf
from ti99roll.basic.files.tifiles import (
    as_own_file,
    is_data_file,
    is_own_file,
    name_in_header,
    records_of,
    source_of,
)
from ti99roll.basic.language.program import Program
from ti99roll.basic.running.devices import Cause, DeviceError
from ti99roll.system.files import FileError, read_bytes, replace_file
from ti99roll.system.folders import with_short_paths
from ti99roll.system.ti_files import HEADER, INTERNAL, PROTECTED, SECTOR, TiFile, with_header

SECTORS, MOST_FILES = 718, 127  # as on a double-sided disk. Each file takes a sector for its name
DISK_IS_FULL = f"DSK1 is full: it holds {MOST_FILES} data files, and 180 KB in all"
CASSETTE = "CS1"  # the file that holds data on cassette
PRINTOUT, PRINTOUT_BYTES = "printer.out.txt", 1_000_000  # no TI name can have that dot
PRINTOUT_IS_FULL = f"The printer stops at 1 MB. Move or delete {PRINTOUT}"

_LABEL, _PROGRAM_TYPE = "TEST", 5
_NAME = re.compile(r"[!-\-/-~]{1,10}")  # any sign but a dot
_NOT_ON_A_PC = re.compile(r'[\\/:*?"<>|]')
_COPY = re.compile(rf"({_NAME.pattern})\.([0-9]+)\.TFI")
_MOST_CASSETTE_COPIES = 100  # they stand for other tapes, and so take no room on the disk


class CatalogEntry(NamedTuple):
    name: str
    kind: int
    sectors: int
    width: int  # or, in the disk's own entry, the sectors that are free


def file_name(name: str) -> str:
    """Return a TI's name for a file in capitals, or refuse it."""
    if not _NAME.fullmatch(name):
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
        self._folder = programs.drive_path
        self._image = {file.name.upper(): file for file in programs.image if file.width}
        self._in_memory: dict[str, bytes | None] = {}  # None hides a file that is in the folder
        self._changed: set[str] = set()
        self._last_seen: dict[str, bytes | None] = {}  # each file as we last read or wrote it

    # Data files

    def read(self, name: str) -> TiFile | None:
        """Return a data file. The image's comes first, unless ours was written in its place."""
        on_pc = _as_on_a_pc(name)
        self._last_seen[name] = self._stored(on_pc)
        data = self._last_seen[name] or self._stored(f"{on_pc}.TFI")
        if data and _is_of_another(name, data):
            data = None
        is_replaced = name in self._changed or (data and source_of(data) == self._source(name))
        if (on_image := self._on_image(name)) and not is_replaced:
            return on_image
        return with_header(data) if data else None

    def room_for(self, name: str) -> int:
        """Return how many sectors this file may have, or refuse if it may not be written."""
        self._check_writable(name)
        others = self._sizes()
        own = others.pop(_as_on_a_pc(name), 0)
        room = max(SECTORS - sum(others.values()), own) - 1
        if room < 0 or (not own and len(others) >= MOST_FILES):
            self._refuse(Cause.FULL, DISK_IS_FULL)
        return room

    def write(self, file: TiFile) -> None:
        if file.sectors > self.room_for(file.name):
            self._refuse(Cause.FULL, DISK_IS_FULL)
        on_pc, data = _as_on_a_pc(file.name), as_own_file(file, self._source(file.name))
        self._keep_earlier(file.name, data)
        if folder := self._programs.writable_path:
            self._replace(self._paths().get(on_pc, folder / on_pc), data)
        else:
            self._in_memory[on_pc] = data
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
            if copy := self._keep_copy(file.name, data):
                self._notify(f"{file.name} was not closed, so it stays. The new one is {copy}")

    def delete(self, name: str) -> None:
        self._check_writable(name)
        on_pc = _as_on_a_pc(name)
        is_kept_elsewhere = self._stored(f"{on_pc}.TFI") or name in self._programs.sizes()
        if is_kept_elsewhere and not self._stored(on_pc):
            self._refuse(Cause.PROTECTED, f"A program may not delete {name}")
        self._keep_earlier(name, b"")
        if not self._programs.writable_path:
            self._in_memory[on_pc] = None
        elif path := self._paths().get(on_pc):
            with self._telling_of_failure():
                path.unlink(missing_ok=True)
        self._changed.add(name)

    # Numbered copies, such as SCORES.1.tfi. No program can reach one

    def _keep_earlier(self, name: str, new: bytes) -> None:
        """Copy a file that is about to be replaced or deleted, if it may be another program's."""
        earlier = self._stored(_as_on_a_pc(name))
        if not earlier or earlier[HEADER:] == new[HEADER:]:
            return
        is_from_another_image = source_of(earlier) != self._source(name)
        is_from_another_window = earlier != self._last_seen.get(name, earlier)
        if name == CASSETTE or is_from_another_image or is_from_another_window:
            growth = _sectors(len(new) - HEADER) - _sectors(len(earlier) - HEADER)
            if copy := self._keep_copy(name, earlier, growth, adds_a_file=bool(new)):
                self._notify(f"The earlier {name} is kept as {copy}")

    def _keep_copy(
        self, name: str, data: bytes, growth: int = 0, adds_a_file: bool = True
    ) -> str | None:
        """Keep data under a numbered name, and return that. A disk in memory keeps no copies.

        There must also be room for the file itself to grow by so many sectors.
        """
        if not (folder := self._programs.writable_path):
            return None
        copies = self._copies_of(name)
        with self._telling_of_failure():
            for path in copies.values():
                if is_data_file(path) and read_bytes(path, megabytes=1) == data:
                    return path.name
        copy = f"{_as_on_a_pc(name)}.{max(copies, default=0) + 1}.tfi"
        if adds_a_file and name != CASSETTE:
            sizes = self._sizes()
            needed = sum(sizes.values()) + _sectors(len(data) - HEADER) + growth
            if needed > SECTORS or len(sizes) >= MOST_FILES:
                self._refuse(Cause.FULL, f"{DISK_IS_FULL}. There is no room for the copy {copy}")
        self._replace(folder / copy, data)
        if name == CASSETTE:
            self._prune([path for path in copies.values() if is_data_file(path)])
        return copy

    def _copies_of(self, name: str) -> dict[int, Path]:
        """Return a file's copies by their numbers, the oldest first."""
        found = ((_COPY.fullmatch(each), path) for each, path in self._paths().items())
        on_pc = _as_on_a_pc(name)
        return dict(
            sorted((int(copy[2]), path) for copy, path in found if copy and copy[1] == on_pc)
        )

    def _prune(self, earlier_copies: list[Path]) -> None:
        """Delete one of the cassette's copies if there are too many: the oldest of the most alike.

        So a game that saves its scores again and again does not push out another program's data.
        """
        if len(earlier_copies) < _MOST_CASSETTE_COPIES:
            return
        with self._telling_of_failure():
            by_header = defaultdict(list)  # which tells a file's layout and length
            for path in earlier_copies:
                by_header[read_bytes(path, megabytes=1)[:HEADER]].append(path)
            (oldest := max(by_header.values(), key=len)[0]).unlink()
        self._notify(
            f"{oldest.name} is deleted, since only {_MOST_CASSETTE_COPIES} copies are kept"
        )

    # The real files

    def _replace(self, path: Path, data: bytes) -> None:
        with self._telling_of_failure():
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, [data])

    def _check_writable(self, name: str) -> None:
        data = self._stored(on_pc := _as_on_a_pc(name)) or b""
        if _is_of_another(name, data):
            other = name_in_header(data)
            self._refuse(Cause.BAD_NAME, f"{name} and {other} would both be the file {on_pc}")
        if on_pc in self._in_memory or not (path := self._paths().get(on_pc)):
            return
        file = with_header(data)
        is_ours = file and (is_own_file(data) or not holds_a_program(file))
        if not (file and is_ours and os.access(path, os.W_OK)) or file.flags & PROTECTED:
            self._refuse(Cause.PROTECTED, f"A program may not change {path}")

    def _on_image(self, name: str) -> TiFile | None:
        return self._image.get(name) or self._image.get(_as_on_a_pc(name))  # as a zip names it

    def _source(self, name: str) -> int:
        """Return a checksum that marks a file with the open disk image, or 0 if none is open.

        It is of the image's own file of that name if there is one, or else of the whole image.
        """
        if file := self._on_image(name):
            return zlib.crc32(file.data, 1)
        return zlib.crc32(b"".join(file.data for file in self._programs.image))

    def _true_name(self, on_pc: str) -> str:
        """Return the name that a file has on a TI, which may have signs that a PC forbids."""
        with contextlib.suppress(DeviceError):
            name = name_in_header(self._stored(on_pc) or self._stored(f"{on_pc}.TFI") or b"")
            if _as_on_a_pc(name) == on_pc:
                return name
        return on_pc

    def _stored(self, name: str) -> bytes | None:
        """Return the bytes of the data file that has this name on the PC, if there is one."""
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
        """The sectors taken by each file that a program could have written, and each copy."""
        with self._telling_of_failure():
            lengths = {
                name: path.stat().st_size
                for name, path in self._paths().items()
                if _takes_room(name) and is_data_file(path)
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
        in_folder = map(self._true_name, filter(_NAME.fullmatch, {*sizes, *with_ending}))
        names = filter(_NAME.fullmatch, {*in_folder, *self._image})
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
        self._replace(folder / PRINTOUT, whole)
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


def _takes_room(on_pc: str) -> bool:
    """Whether a data file of this name counts towards the disk's limits."""
    if copy := _COPY.fullmatch(on_pc):
        return copy[1] != CASSETTE
    return bool(_NAME.fullmatch(on_pc))


def _is_of_another(name: str, data: bytes) -> bool:
    """Whether this file has another name on a TI, which a PC spells in the same way."""
    other, on_pc = name_in_header(data), _as_on_a_pc(name)
    is_true_name = is_own_file(data) or other != on_pc  # another tool may have put the PC's there
    return is_true_name and other != name and _as_on_a_pc(other) == on_pc


def _kind_of(file: TiFile) -> int:
    """The catalog's number for a data file's type, which is negative if it is protected."""
    kind = 1 + file.is_variable + 2 * bool(file.flags & INTERNAL)
    return -kind if file.flags & PROTECTED else kind


def _sectors(length: int) -> int:
    return 1 + -(-max(length, 0) // SECTOR)
