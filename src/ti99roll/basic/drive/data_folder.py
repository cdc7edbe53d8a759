"""The real files behind DSK1: a folder of data files, their numbered copies, and the printout.

Only this module touches real files for a running program, and it follows no link. Its names are
those on the PC, in capitals.
"""

import contextlib
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

from ti99roll.basic.files.folder import ProgramFolder
from ti99roll.basic.files.tifiles import is_data_file
from ti99roll.basic.running.devices import Cause, DeviceError
from ti99roll.system.files import FileError, read_bytes, replace_file
from ti99roll.system.folders import with_short_paths
from ti99roll.system.ti_files import HEADER, SECTOR

SECTORS, MOST_FILES = 718, 127  # as on a double-sided disk. Each file takes a sector for its name
DISK_IS_FULL = f"DSK1 is full: it holds {MOST_FILES} data files, and 180 KB in all"
CASSETTE = "CS1"  # the file that holds data on cassette
PRINTOUT, PRINTOUT_BYTES = "printer.out.txt", 1_000_000  # no TI name can have that dot
PRINTOUT_IS_FULL = f"The printer stops at 1 MB. Move or delete {PRINTOUT}"
FILE_NAME = re.compile(r"[!-\-/-~]{1,10}")  # any sign but a dot

_COPY = re.compile(rf"({FILE_NAME.pattern})\.([0-9]+)\.TFI")
_MOST_CASSETTE_COPIES = 100  # they stand for other tapes, and so take no room on the disk


class DataFolder:
    """Keeps data files in the programs' folder, or in memory if that may not be written."""

    def __init__(self, programs: ProgramFolder, notify: Callable[[str], None]) -> None:
        self._programs, self._notify = programs, notify
        self._folder = programs.drive_path
        self._in_memory: dict[str, bytes | None] = {}  # None hides a file that is in the folder

    def read(self, name: str) -> bytes | None:
        """Return the bytes of the data file of this name, if there is one."""
        if name in self._in_memory:
            return self._in_memory[name]
        path = self.path_of(name)
        with self._telling_of_failure():
            return read_bytes(path, megabytes=1) if path and is_data_file(path) else None

    def write(self, name: str, data: bytes) -> None:
        if folder := self._programs.writable_path:
            self._replace(self.path_of(name) or folder / name, data)
        else:
            self._in_memory[name] = data

    def delete(self, name: str) -> None:
        if not self._programs.writable_path:
            self._in_memory[name] = None
        elif path := self.path_of(name):
            with self._telling_of_failure():
                path.unlink(missing_ok=True)

    def path_of(self, name: str) -> Path | None:
        """Return whatever has this name in the folder, unless a file in memory hides it."""
        return None if name in self._in_memory else self.paths().get(name)

    def paths(self) -> dict[str, Path]:
        """Return everything in the folder by name. Of two spellings, the one in capitals wins."""
        if not (self._folder and os.path.isdir(self._folder)):
            return {}
        with self._telling_of_failure():
            paths = sorted(self._folder.iterdir(), reverse=True)
        return {path.name.upper(): path for path in paths}

    def sizes(self) -> dict[str, int]:
        """Return the sectors taken by each file that counts towards the disk's limits."""
        with self._telling_of_failure():
            lengths = {
                name: path.stat().st_size
                for name, path in self.paths().items()
                if _takes_room(name) and is_data_file(path)
            }
        lengths |= {name: len(data or b"") for name, data in self._in_memory.items()}
        return {name: sectors_for(length - HEADER) for name, length in lengths.items() if length}

    def _replace(self, path: Path, data: bytes) -> None:
        with self._telling_of_failure():
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, [data])

    # Numbered copies, such as SCORES.1.tfi. No program can reach one

    def keep_copy(self, name: str, data: bytes, more_sectors: int | None = 0) -> str | None:
        """Keep data under a numbered name, and return that. A disk in memory keeps no copies.

        The disk must have room for `more_sectors` beside the copy. With None it need have no room.
        """
        if not (folder := self._programs.writable_path):
            return None
        copies = self._copies_of(name)
        with self._telling_of_failure():
            for path in copies.values():
                if is_data_file(path) and read_bytes(path, megabytes=1) == data:
                    return path.name
        copy = f"{name}.{max(copies, default=0) + 1}.tfi"
        if more_sectors is not None and name != CASSETTE:
            sizes = self.sizes()
            needed = sum(sizes.values()) + sectors_for(len(data) - HEADER) + more_sectors
            if needed > SECTORS or len(sizes) >= MOST_FILES:
                self.refuse(Cause.FULL, f"{DISK_IS_FULL}. There is no room for the copy {copy}")
        self._replace(folder / copy, data)
        if name == CASSETTE:
            self._prune([path for path in copies.values() if is_data_file(path)])
        return copy

    def _copies_of(self, name: str) -> dict[int, Path]:
        """Return a file's copies by their numbers, the oldest first."""
        found = ((_COPY.fullmatch(each), path) for each, path in self.paths().items())
        numbered = ((int(copy[2]), path) for copy, path in found if copy and copy[1] == name)
        return dict(sorted(numbered))

    def _prune(self, earlier_copies: list[Path]) -> None:
        """Delete one of the cassette's copies if there are too many: the oldest of the most alike.

        So a game that saves its scores again and again does not push out another program's data.
        """
        if len(earlier_copies) < _MOST_CASSETTE_COPIES:
            return
        by_header = defaultdict(list)  # which tells a file's layout and length
        with self._telling_of_failure():
            for path in earlier_copies:
                by_header[read_bytes(path, megabytes=1)[:HEADER]].append(path)
            oldest = max(by_header.values(), key=len)[0]
            oldest.unlink()
        self._notify(f"{oldest.name} is deleted, as only {_MOST_CASSETTE_COPIES} copies are kept")

    # The printer's paper

    def room_to_print(self) -> int:
        return PRINTOUT_BYTES - len(self._printed())

    def print(self, text: bytes) -> None:
        if not (folder := self._programs.writable_path):
            self._notify("What the printer printed is not kept, because DSK1 is only in memory")
            return
        if len(whole := self._printed() + text) > PRINTOUT_BYTES:
            self.refuse(Cause.FULL, PRINTOUT_IS_FULL)
        self._replace(folder / PRINTOUT, whole)
        self._notify(with_short_paths(f"The printer wrote to {folder / PRINTOUT}"))

    def _printed(self) -> bytes:
        if not (self._folder and os.path.lexists(path := self._folder / PRINTOUT)):
            return b""
        if path.is_symlink() or not path.is_file():
            self.refuse(Cause.PROTECTED, f"A program may not change {path}")
        with self._telling_of_failure(), path.open("rb") as file:
            return file.read(PRINTOUT_BYTES + 1)

    # Errors

    def refuse(self, cause: Cause, words: str) -> NoReturn:
        """Raise an I/O ERROR. That has only a number, so the person is also told why in words."""
        self._notify(with_short_paths(words))
        raise DeviceError(cause)

    @contextlib.contextmanager
    def _telling_of_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.refuse(Cause.BROKEN, f"DSK1 cannot use {error.filename}: {error.strerror}")
        except FileError as error:
            self.refuse(Cause.BROKEN, f"DSK1: {error}")


def sectors_for(length: int) -> int:
    """Return the sectors that so many bytes take on a disk, with the one for their name."""
    return 1 + -(-max(length, 0) // SECTOR)


def _takes_room(name: str) -> bool:
    if copy := _COPY.fullmatch(name):
        return copy[1] != CASSETTE
    return bool(FILE_NAME.fullmatch(name))
