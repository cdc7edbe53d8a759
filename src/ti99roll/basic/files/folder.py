"""The folder of OLD and SAVE, which never loses a program.

Whatever is typed is kept there as a draft until it is saved. A draft is locked for as long as its
window is open, and a file that SAVE would replace is first kept under a numbered name.
"""

import contextlib
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.errors import BasicError, Fault
from ti99roll.basic.files.listing import decode_listing, write_listing
from ti99roll.basic.files.opening import (
    MOST_MEGABYTES,
    files_on,
    holds_a_program,
    open_program,
    programs_among,
)
from ti99roll.basic.files.program_file import may_be_program
from ti99roll.basic.files.shelf import SHELF, from_shelf
from ti99roll.basic.files.tifiles import is_data_file, is_own_file
from ti99roll.basic.files.wrapping import ListingError
from ti99roll.basic.language.program import Program
from ti99roll.system.files import FileError, read_bytes, replace_file
from ti99roll.system.tape import is_recording
from ti99roll.system.ti_files import with_header

_LONGEST_NAME = 20
_NAME = re.compile(r"[A-Z0-9_][A-Z0-9_-]*")
_NAME_OR_COPY = re.compile(rf"{_NAME.pattern}(?:\.[0-9]+)?")  # such as GAME, or GAME.1
_DRAFT = re.compile("UNSAVED[0-9]+")
WINDOWS_DEVICE = re.compile("CON|PRN|AUX|NUL|COM[0-9]|LPT[0-9]")
_SECONDS_FOR_A_LOCK = 2


class _Draft(NamedTuple):
    path: Path
    lock: BaseFileLock
    listing: bytes  # that we last wrote there


class ProgramFolder:
    """Loads and saves programs by name, and keeps one window's draft."""

    def __init__(
        self, path: Path | None = None, is_writable: bool = True, disk: Path | None = None
    ) -> None:
        """What cannot be written to the folder is saved in memory. OLD reads the disk image too."""
        self.path, self._disk = path, disk
        self.drive_path = path if is_writable else None  # which a running program sees as DSK1
        self.writable_path = self.drive_path  # until a replay begins
        self.image = files_on(disk) if disk else []
        self.on_disk = [file.name for file in programs_among(self.image)]
        self._in_memory: dict[str, bytes] = {}
        self._saved_names: set[str] = set()  # these hide the disk's programs of the same name
        self._origin: tuple[str, bytes] | None = None  # the file that is being worked on
        self._draft: _Draft | None = None
        self._unwritten: bytes | None = None  # a draft for which there was no room

    def names(self) -> list[str]:
        return sorted({*self.on_disk, *self._in_memory, *self._files()})

    # OLD and SAVE

    def sizes(self) -> dict[str, int]:
        """The bytes in each program that a running one may see: no draft, link or cassette."""
        files = self._files() if self.drive_path else {}
        sizes = {
            name: _size_of(path)
            for name, path in files.items()
            if not (_DRAFT.fullmatch(name) or path.is_symlink() or is_recording(path))
        }
        sizes |= {file.name.upper(): file.length for file in programs_among(self.image)}
        return sizes | {name: len(listing) for name, listing in self._in_memory.items()}

    def recording(self, typed: str) -> Path | None:
        """Return the file that has this name, if it is a cassette, which is too slow for `load`."""
        name = _without_device(typed)
        if self._is_on_disk(name) or (name := name.removesuffix(".BAS")) in self._in_memory:
            return None
        path = self._files().get(name)
        return path if path and is_recording(path) else None

    def load(self, typed: str, dialect: Dialect | None = None) -> Program:
        """Read a program, for use in this dialect. The draft of the last stays in the folder."""
        name = _without_device(typed)
        path = None
        try:
            if self._is_on_disk(name) and self._disk:
                program = open_program(path := self._disk, name)
            elif (name := name.removesuffix(".BAS")) in self._in_memory:
                program = decode_listing(self._in_memory[name])
            elif path := self._files().get(name):
                program = open_program(path, may_be_from_save=True)
            elif name in SHELF:
                program = from_shelf(name)
            elif path := self._files(with_data=True).get(name):  # as LIST writes to a disk
                program = open_program(path)
            else:
                _check_name(re.sub(r"\.[0-9]+$", "", name))
                raise BasicError(Fault(f"THERE IS NO {name}"))
        except (FileError, ListingError) as error:
            raise BasicError(Fault(str(error).replace(str(path), name).upper())) from None
        self.close()
        program.name = name
        # EDIT would lose the letters of a remark that the TI lacks, so SAVE must keep that file.
        if max(map(max, program.lines.values())) <= "\xff":
            with contextlib.suppress(ListingError):
                self._origin = name, write_listing(program, dialect or program.needed_dialect())
        return program

    def save(self, typed: str, program: Program, dialect: Dialect) -> str | None:
        """Write a program. If that replaces another, return the name under which that is kept."""
        _check_name(name := _without_device(typed).removesuffix(".BAS"))
        if _DRAFT.fullmatch(name):
            raise BasicError(Fault("BAD NAME. THAT IS FOR DRAFTS"))
        listing, kept_as = _listing(program, dialect), None
        with _saving(), self._lock("SAVE", _SECONDS_FOR_A_LOCK) or contextlib.nullcontext():
            earlier = self._contents(name)
            # Saving the file that was opened is no loss, unless it has changed or holds notes.
            if earlier and earlier != listing and (name, earlier) != self._origin:
                taken = set(self.names())
                copies = (f"{name}.{number}" for number in itertools.count(1))
                kept_as = next(copy for copy in copies if copy not in taken)
                self._write(kept_as, earlier)
            self._write(name, listing)
        self.discard_draft()
        self._origin = name, listing
        self._saved_names.add(name)
        return kept_as

    def saved_file(self, typed: str) -> Path | None:
        """Return the file that SAVE has written under this name, unless it saves in memory."""
        name = _without_device(typed).removesuffix(".BAS")
        return self._files().get(name) if self.writable_path else None

    def _is_on_disk(self, name: str) -> bool:
        return name in map(str.upper, self.on_disk) and name not in self._saved_names

    def _contents(self, name: str) -> bytes | None:
        if name not in self._in_memory and self.writable_path and (path := self._files().get(name)):
            return None if is_recording(path) else path.read_bytes()  # SAVE leaves a tape alone
        return self._in_memory.get(name)

    def _write(self, name: str, data: bytes) -> None:
        if not self.writable_path:
            self._in_memory[name] = data
            return
        path = self.writable_path / f"{name}.BAS"
        if (found := self._files().get(name)) and found.name.upper() == path.name:
            path = found
        self.writable_path.mkdir(parents=True, exist_ok=True)
        replace_file(path, [data])

    def _files(self, with_data: bool = False) -> dict[str, Path]:
        """The files by name, whatever their case or ending. One that SAVE wrote is preferred."""
        found = [path for path in self.path.glob("[!.]*") if path.is_file()] if self.path else []
        found = [path for path in found if with_data or not _holds_data(path)]
        found.sort(key=lambda path: (path.suffix.upper() == ".BAS", path.name.isupper()))
        return {
            path.stem.upper(): path for path in found if _NAME_OR_COPY.fullmatch(path.stem.upper())
        }

    def _lock(self, name: str, seconds_to_wait: float = 0) -> BaseFileLock | None:
        """A lock that all windows share. It lies beside our own folder, or in any other."""
        if not self.writable_path:
            return None
        is_ours = self.writable_path.name == "programs"
        locks = (self.writable_path.parent if is_ours else self.writable_path) / ".locks"
        locks.mkdir(parents=True, exist_ok=True)
        return FileLock(locks / name, seconds_to_wait, thread_local=False)

    # The draft

    def keep_draft(self, program: Program, dialect: Dialect) -> None:
        if self.writable_path:
            self._unwritten = _listing(program, dialect)
            self._write_draft()

    def discard_draft(self) -> None:
        """Forget the program in memory, and which file it came from."""
        self._unwritten = self._origin = None
        with contextlib.suppress(OSError):  # a draft that cannot be deleted does no harm
            if self._draft and _is_untouched(self._draft):
                self._draft.path.unlink()
        self._release_draft()

    def close(self) -> bool:
        """Write the draft if there was no room for it before, and let other windows have it.

        Returns whether there was a draft.
        """
        self._write_draft()
        had_draft, self._origin = self._draft is not None, None
        self._release_draft()
        return had_draft

    def take_up_draft(self) -> tuple[Program | None, list[str]]:
        """Take the latest draft that no window has open. Also name any that cannot be read."""
        drafts = [path for name, path in self._files().items() if _DRAFT.fullmatch(name)]
        unreadable: list[str] = []
        for path in sorted(drafts, key=_time_of_change, reverse=True):
            try:
                lock = self._claim(path.stem.upper())
            except OSError:  # the disk is read-only, where OLD can still read the draft
                break
            if lock:
                try:
                    self._draft = _Draft(path, lock, path.read_bytes())
                    return open_program(path, may_be_from_save=True), unreadable
                except (OSError, FileError):
                    self._draft = None
                    lock.release()
                    unreadable.append(path.stem.upper())
        return None, unreadable

    def _write_draft(self) -> None:
        if self._unwritten is None or not self.writable_path:
            return
        with _saving():
            if not (self._draft and _is_untouched(self._draft)):
                self._release_draft()
                self._draft = self._new_draft(self.writable_path)
            self._write(self._draft.path.stem.upper(), self._unwritten)
        self._draft, self._unwritten = self._draft._replace(listing=self._unwritten), None

    def _new_draft(self, folder: Path) -> _Draft:
        number = 0
        while True:
            number += 1
            if lock := self._claim(name := f"UNSAVED{number}"):
                if name not in self._files():
                    return _Draft(folder / f"{name}.BAS", lock, b"")
                lock.release()

    def _claim(self, name: str) -> BaseFileLock | None:
        """Lock a draft's name, unless another window has."""
        lock = self._lock(name)
        try:
            if lock:
                lock.acquire()
        except Timeout:
            return None
        return lock

    def _release_draft(self) -> None:
        if self._draft:
            self._draft.lock.release()
        self._draft = None


def _without_device(typed: str) -> str:
    """The name in what follows OLD or SAVE, such as `"DSK1.GAME"`."""
    return re.sub(r"^DSK[0-9]\.", "", typed.strip().strip('"').upper())


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise BasicError(Fault("BAD NAME. USE LETTERS AND DIGITS"))
    if len(name) > _LONGEST_NAME:
        raise BasicError(Fault(f"BAD NAME. USE AT MOST {_LONGEST_NAME} LETTERS"))
    if WINDOWS_DEVICE.fullmatch(name):
        raise BasicError(Fault(f"BAD NAME. WINDOWS KEEPS {name} FOR A DEVICE"))


def _listing(program: Program, dialect: Dialect) -> bytes:
    try:
        return write_listing(program, dialect)
    except ListingError as error:
        raise BasicError(Fault(f"CANNOT SAVE: IT {str(error).upper()}")) from None


def _is_untouched(draft: _Draft) -> bool:
    """Whether a draft still holds what we wrote, and not what a person did in an editor."""
    return draft.path.is_file() and draft.path.read_bytes() == draft.listing


def _holds_data(path: Path) -> bool:
    """Whether the drive keeps records in this file. A long program is made of records too."""
    with contextlib.suppress(FileError):
        if is_data_file(path) and (file := with_header(data := read_bytes(path, MOST_MEGABYTES))):
            # A listing that is kept as records counts as a program only if its name has an ending.
            is_program = holds_a_program(file) if path.suffix else may_be_program(file)
            return is_own_file(data) or not is_program
    return False


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:  # another window has just saved it
        return 0


def _time_of_change(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:  # another window has just saved it
        return 0


@contextlib.contextmanager
def _saving() -> Iterator[None]:
    """Turn a failure to write into the console's kind of error."""
    try:
        yield
    except Timeout:
        raise BasicError(Fault("CANNOT SAVE: ANOTHER WINDOW IS SAVING")) from None
    except (OSError, FileError) as error:
        cause = getattr(error, "strerror", None) or str(error).rpartition(": ")[2]
        raise BasicError(Fault(f"CANNOT SAVE: {cause.upper()}")) from None
