"""The folder of OLD and SAVE, which never loses a program.

Whatever is typed is kept there as a draft until it is saved, and a file that SAVE would replace is
first kept under a numbered name.
"""

import contextlib
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from filelock import Timeout

from ti99roll.basic.dialect import Dialect
from ti99roll.basic.errors import BasicError, Fault, ListingError
from ti99roll.basic.files.drafts import DRAFT_NAME, Draft, shared_lock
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
from ti99roll.basic.language.program import Program
from ti99roll.system.files import FileError, cause_of, read_bytes, replace_file
from ti99roll.system.tape import is_recording
from ti99roll.system.ti_files import with_header

_LONGEST_NAME = 20
_NAME = re.compile(r"[A-Z0-9_][A-Z0-9_-]*")
_NAME_OR_COPY = re.compile(rf"{_NAME.pattern}(?:\.[0-9]+)?")  # such as GAME, or GAME.1
WINDOWS_DEVICE = re.compile("CON|PRN|AUX|NUL|COM[0-9]|LPT[0-9]")
_SECONDS_FOR_A_LOCK = 2


class ProgramFolder:
    """Loads and saves programs by name, and keeps one window's draft."""

    def __init__(
        self, path: Path | None = None, is_writable: bool = True, disk: Path | None = None
    ) -> None:
        """With no writable folder, SAVE goes to memory. `disk` is an image that OLD reads too."""
        self.path, self._disk = path, disk
        self.drive_path = path if is_writable else None  # which a running program sees as DSK1
        self.writable_path = self.drive_path
        self.image = files_on(disk) if disk else []
        self.on_disk = [file.name for file in programs_among(self.image)]
        self._in_memory: dict[str, bytes] = {}
        self._saved_names: set[str] = set()  # these hide the disk's programs of the same name
        self._origin: tuple[str, bytes] | None = (
            None  # the name and listing that OLD or SAVE last had
        )
        self._draft = Draft(self.writable_path) if self.writable_path else None

    def stop_writing(self) -> None:
        """Save in memory from now on, and keep no draft. A replay must change no real file."""
        self.writable_path = self._draft = None

    def names(self) -> list[str]:
        return sorted({*self.on_disk, *self._in_memory, *self._files()})

    # OLD and SAVE

    def sizes(self) -> dict[str, int]:
        """Return the size of each program that a running one may see: no draft, link or tape."""
        files = self._files() if self.drive_path else {}
        sizes = {
            name: _size_of(path)
            for name, path in files.items()
            if not (DRAFT_NAME.fullmatch(name) or path.is_symlink() or is_recording(path))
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
        if DRAFT_NAME.fullmatch(name):
            raise BasicError(Fault("BAD NAME. THAT IS FOR DRAFTS"))
        listing, kept_as = _listing(program, dialect), None
        with _saving(), self._lock_for_saving():
            for earlier in self._replaced_by(name):
                # Saving the file that was opened is no loss, unless it has changed or holds notes.
                if earlier and earlier != listing and (name, earlier) != self._origin:
                    kept_as = self._keep_copy(name, earlier)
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

    def _replaced_by(self, name: str) -> list[bytes]:
        """Return the contents of each file that saving under this name would hide or overwrite."""
        if not self.writable_path:
            return [self._in_memory[name]] if name in self._in_memory else []
        hidden, target = self._files().get(name), self._path_to_save(self.writable_path, name)
        paths = [hidden] if hidden and hidden != target and not is_recording(hidden) else []
        return [path.read_bytes() for path in (*paths, target) if path.is_file()]

    def _keep_copy(self, name: str, data: bytes) -> str:
        taken = self._files(with_data=True).keys() | self.names()
        copies = (f"{name}.{number}" for number in itertools.count(1))
        self._write(free := next(copy for copy in copies if copy not in taken), data)
        return free

    def _write(self, name: str, data: bytes) -> None:
        if self.writable_path:
            self.writable_path.mkdir(parents=True, exist_ok=True)
            replace_file(self._path_to_save(self.writable_path, name), [data])
        else:
            self._in_memory[name] = data

    def _path_to_save(self, folder: Path, name: str) -> Path:
        """Return NAME.BAS, or the file that has that name in other letters."""
        found = self._files().get(name)
        return found if found and found.name.upper() == f"{name}.BAS" else folder / f"{name}.BAS"

    def _files(self, with_data: bool = False) -> dict[str, Path]:
        """Return the files by name, whatever their case or ending. NAME.BAS wins over others."""
        found = [path for path in self.path.glob("[!.]*") if path.is_file()] if self.path else []
        found = [path for path in found if with_data or not _holds_data(path)]
        found.sort(key=lambda path: (path.suffix.upper() == ".BAS", path.name.isupper()))
        return {
            path.stem.upper(): path for path in found if _NAME_OR_COPY.fullmatch(path.stem.upper())
        }

    def _lock_for_saving(self) -> contextlib.AbstractContextManager[object]:
        if not self.writable_path:
            return contextlib.nullcontext()
        return shared_lock(self.writable_path, "SAVE", _SECONDS_FOR_A_LOCK)

    # The draft

    def keep_draft(self, program: Program, dialect: Dialect) -> None:
        if self._draft:
            with _saving():
                self._draft.update(_listing(program, dialect))

    def discard_draft(self) -> None:
        """Delete the draft of the program in memory, and forget which file that came from."""
        self._origin = None
        if self._draft:
            self._draft.discard()

    def close(self) -> bool:
        """Be done with the program in memory. Return whether a draft of it stays in the folder."""
        with _saving():
            has_draft = bool(self._draft and self._draft.close())
        self._origin = None
        return has_draft

    def take_up_draft(self) -> tuple[Program | None, list[str]]:
        """Take the latest draft that no window has open. Also name any that cannot be read."""
        return self._draft.take_up_latest() if self._draft else (None, [])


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


@contextlib.contextmanager
def _saving() -> Iterator[None]:
    """Turn a failure to write into the console's kind of error."""
    try:
        yield
    except Timeout:
        raise BasicError(Fault("CANNOT SAVE: ANOTHER WINDOW IS SAVING")) from None
    except (OSError, FileError) as error:
        raise BasicError(Fault(f"CANNOT SAVE: {cause_of(error).upper()}")) from None
