"""Where things are kept, and how the paths that people give are read."""

import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from platformdirs import PlatformDirs

_LOCK_NAME = ".ti99roll.lock"
STANDARD_OUTPUT = Path("-")  # compare it with `is`, since "./-" is equal but names a file


class Folders(NamedTuple):
    """Where the saved games, settings, coach's tables and screenshots are kept."""

    database: Path
    settings: Path
    cache: Path
    screenshots: Path

    @classmethod
    def inside(cls, folder: Path | None) -> "Folders":
        """Put them all in one folder, or with None in the platform's usual ones."""
        if folder:
            data, config, cache, pictures = folder, folder, folder / "cache", folder / "screenshots"
        else:
            usual = PlatformDirs("ti99roll", appauthor=False)
            data, config = usual.user_data_path, usual.user_config_path
            cache, pictures = usual.user_cache_path, usual.user_pictures_path / "ti99roll"
        return cls(data / "games.sqlite", config / "settings.toml", cache, pictures)

    @property
    def programs(self) -> Path:
        return self.database.with_name("programs")

    def own_files(self) -> list[Path]:
        """List the files that no output may replace, whether or not they exist yet."""
        database, settings = self.database, self.settings
        journals = [Path(f"{database}{suffix}") for suffix in ("-wal", "-shm", "-journal")]
        copies = database.parent.glob(f"{database.stem}.*{database.suffix}*")
        locks = [file.with_name(_LOCK_NAME) for file in (database, settings)]
        return [database, settings, *journals, *copies, *locks, *self.cache.glob("*.table")]

    def own_folders(self) -> list[Path]:
        return [self.cache, self.programs, unsaved_folder(self.database)]


def unsaved_folder(database: Path) -> Path:
    return database.with_name("unsaved")


def with_short_paths(words: str) -> str:
    """Write the home folder as ~ in a message, except on Windows, where that means nothing."""
    if sys.platform == "win32":
        return words
    return re.sub(rf"(?<!\S){re.escape(os.path.expanduser('~/'))}", "~/", words)


# These use os.path, because Path's own methods fail on an unknown ~name or an overlong name.


def read_path(text: str) -> Path:
    if not text:
        raise ValueError("the path is empty")
    return Path(os.path.expanduser(text))


def read_folder(text: str) -> Path:
    path = read_path(text)
    if os.path.isfile(path):
        raise ValueError(f"{path} is a file, not a folder")
    return path


def read_output(text: str) -> Path:
    if text == "-":
        return STANDARD_OUTPUT
    path = read_path(text)
    if os.path.isdir(path) or os.path.basename(text) in ("", "."):
        raise ValueError(f"cannot write {text}: it is a folder")
    if not os.path.isdir(path.parent):
        raise ValueError(f"cannot write {path}: there is no folder {path.parent}")
    return path


@contextmanager
def folder_lock(folder: Path, seconds_to_wait: float) -> Iterator[None]:
    """Hold the lock by which running copies of the program take turns in a folder.

    It raises `TimeoutError` if another holds it for longer than that. A kill releases it.
    """
    import filelock  # it loads asyncio, which would slow the launch

    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / _LOCK_NAME).acquire(seconds_to_wait, poll_interval=0.005)
    except filelock.Timeout:
        raise TimeoutError(errno.ETIMEDOUT, "another program has locked its folder") from None
    with lock:
        yield
