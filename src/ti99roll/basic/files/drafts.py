"""Keeps what is typed at the prompt in a file such as UNSAVED1.BAS, until it is saved.

A draft is locked for as long as its window is open, so that no other window takes it.
"""

import contextlib
import itertools
import re
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from ti99roll.basic.files.opening import open_program
from ti99roll.basic.language.program import Program
from ti99roll.system.files import FileError, replace_file, time_of_change

DRAFT_NAME = re.compile("UNSAVED[0-9]+")


class _File(NamedTuple):
    """The file that a window has taken for its draft."""

    path: Path
    lock: BaseFileLock
    listing: bytes  # that we last wrote there

    def is_untouched(self) -> bool:
        """Whether it still holds what we wrote, and not what a person did in an editor."""
        return self.path.is_file() and self.path.read_bytes() == self.listing


class Draft:
    """One window's draft. Writing it may raise `OSError` or `FileError`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file: _File | None = None
        self._unwritten: bytes | None = None  # a listing for which there was no room

    def update(self, listing: bytes) -> None:
        self._unwritten = listing
        self._write()

    def discard(self) -> None:
        self._unwritten = None
        with contextlib.suppress(OSError):  # a draft that cannot be deleted does no harm
            if self._file and self._file.is_untouched():
                self._file.path.unlink()
        self._release()

    def close(self) -> bool:
        """Leave the draft in the folder for any window to take. Return whether there was one."""
        self._write()
        had_file = self._file is not None
        self._release()
        return had_file

    def take_up_latest(self) -> tuple[Program | None, list[str]]:
        """Take the latest draft that no window has open. Also name any that cannot be read."""
        unreadable: list[str] = []
        for path in sorted(self._paths(), key=time_of_change, reverse=True):
            try:
                lock = self._claim(path.stem.upper())
            except OSError:  # the disk is read-only, where OLD can still read the draft
                break
            if not lock:
                continue
            try:
                listing, program = path.read_bytes(), open_program(path, may_be_from_save=True)
            except (OSError, FileError):
                lock.release()
                unreadable.append(path.stem.upper())
            else:
                self._file = _File(path, lock, listing)
                return program, unreadable
        return None, unreadable

    def _write(self) -> None:
        if self._unwritten is None:
            return
        if not (self._file and self._file.is_untouched()):
            self._release()
            self._file = self._new_file()
        self._folder.mkdir(parents=True, exist_ok=True)
        replace_file(self._file.path, [self._unwritten])
        self._file, self._unwritten = self._file._replace(listing=self._unwritten), None

    def _new_file(self) -> _File:
        names = (f"UNSAVED{number}" for number in itertools.count(1))
        while True:
            if lock := self._claim(name := next(names)):
                if all(path.stem.upper() != name for path in self._paths()):
                    return _File(self._folder / f"{name}.BAS", lock, b"")
                lock.release()

    def _paths(self) -> list[Path]:
        listings = self._folder.glob("*.[Bb][Aa][Ss]")
        return [path for path in listings if DRAFT_NAME.fullmatch(path.stem.upper())]

    def _claim(self, name: str) -> BaseFileLock | None:
        """Lock a draft's name, unless another window has."""
        lock = shared_lock(self._folder, name)
        try:
            lock.acquire()
        except Timeout:
            return None
        return lock

    def _release(self) -> None:
        if self._file:
            self._file.lock.release()
        self._file = None


def shared_lock(folder: Path, name: str, seconds_to_wait: float = 0) -> BaseFileLock:
    """Make a lock that all windows share. It lies beside our own folder, or within any other."""
    locks = (folder.parent if folder.name == "programs" else folder) / ".locks"
    locks.mkdir(parents=True, exist_ok=True)
    return FileLock(locks / name, seconds_to_wait, thread_local=False)
