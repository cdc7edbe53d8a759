"""The one folder of OLD and SAVE. It also keeps a draft of whatever is typed and not yet saved."""

import re
from pathlib import Path

from ti99roll.basic.errors import BasicError, Fault
from ti99roll.basic.files.listing import read_listing, text_of
from ti99roll.basic.files.opening import open_program, programs_on
from ti99roll.basic.language.program import Program
from ti99roll.system.assets import asset_text
from ti99roll.system.files import FileError, create_numbered, replace_file

OUR_GAME = "ROLLFIVE"

# A device may come first, as in DSK1.GAME. Windows keeps a few names for devices of its own.
_NAME = re.compile(
    r'"?(?:DSK[0-9]\.)?(?!(?:CON|PRN|AUX|NUL|COM[0-9]|LPT[0-9])\b)([A-Z0-9_][A-Z0-9_-]{0,19})'
    r'(?:\.BAS)?"?'
)
_DRAFT, _OF_A_DRAFT = "UNSAVED{}.BAS", re.compile("UNSAVED[0-9]+")
_BAD_NAME = Fault("BAD NAME. USE LETTERS AND DIGITS")


class Shelf:
    def __init__(
        self, folder: Path | None = None, keeps_drafts: bool = True, disk: Path | None = None
    ) -> None:
        """With no folder, what is saved lasts only as long as this does. OLD reads a disk too."""
        self.folder, self._keeps_drafts = folder, bool(folder) and keeps_drafts
        self._disk, self.on_disk = disk, programs_on(disk.read_bytes()) if disk else []
        self._in_memory: dict[str, bytes] = {}
        self._draft: tuple[Path, bytes] | None = None  # with what it should hold

    def names(self) -> list[str]:
        return sorted({OUR_GAME, *self.on_disk, *self._in_memory, *self._files()})

    def load(self, typed: str) -> Program:
        is_on_disk = typed.upper() in map(str.upper, self.on_disk)
        name = typed.upper() if is_on_disk else _name(typed)
        try:
            if path := self._disk if is_on_disk else self._files().get(name):
                program = open_program(path, name if is_on_disk else None)
            elif name in self._in_memory:
                program = read_listing(text_of(self._in_memory[name]))
            elif name == OUR_GAME:
                program = read_listing(asset_text(f"{OUR_GAME}.BAS"))
            else:
                raise BasicError(Fault(f"THERE IS NO {name}"))
        except FileError as error:
            raise BasicError(Fault(str(error).replace(str(path), name).upper())) from None
        program.name, self._draft = name, None
        return program

    def save(self, typed: str, listing: bytes) -> None:
        if _OF_A_DRAFT.fullmatch(name := _name(typed)):
            raise BasicError(Fault("BAD NAME. THAT IS FOR DRAFTS"))
        if not self.folder:
            self._in_memory[name] = listing
            return
        path = self.folder / f"{name}.BAS"
        if (found := self._files().get(name)) and found.name.upper() == path.name:
            path = found
        self._write(path, listing)
        self.drop_draft()

    def keep_draft(self, listing: bytes) -> None:
        if self._keeps_drafts:
            self._draft = self._write(self._own_draft(), listing), listing

    def drop_draft(self) -> None:
        if path := self._own_draft():
            path.unlink(missing_ok=True)
        self._draft = None

    def take_up_draft(self) -> Program | None:
        """The latest, which goes on in its own file."""
        drafts = [path for name, path in self._files().items() if _OF_A_DRAFT.fullmatch(name)]
        try:
            if self._keeps_drafts and drafts:
                path = max(drafts, key=lambda path: path.stat().st_mtime_ns)
                program, self._draft = open_program(path), (path, path.read_bytes())
                return program
        except (OSError, FileError):
            pass  # it stays where it is, and OLD will say what is wrong with it
        return None

    def _own_draft(self) -> Path | None:
        """None if another window has written to it since."""
        path, listing = self._draft or (None, b"")
        return path if path and path.is_file() and path.read_bytes() == listing else None

    def _write(self, path: Path | None, listing: bytes) -> Path:
        assert self.folder
        try:
            if path is None:
                return create_numbered(self.folder, _DRAFT, listing)
            self.folder.mkdir(parents=True, exist_ok=True)
            replace_file(path, [listing])
        except (OSError, FileError) as error:
            cause = getattr(error, "strerror", None) or str(error).rpartition(": ")[2]
            raise BasicError(Fault(f"CANNOT SAVE: {cause.upper()}")) from None
        return path

    def _files(self) -> dict[str, Path]:
        """By name, whatever their case or suffix. One that SAVE wrote is preferred."""
        found = self.folder.glob("[!.]*") if self.folder else ()
        paths = sorted(found, key=lambda path: (path.suffix.upper() == ".BAS", path.name.isupper()))
        return {path.stem.upper(): path for path in paths if _NAME.fullmatch(path.stem.upper())}


def _name(typed: str) -> str:
    if not (name := _NAME.fullmatch(typed.strip().upper())):
        raise BasicError(_BAD_NAME)
    return name[1]
