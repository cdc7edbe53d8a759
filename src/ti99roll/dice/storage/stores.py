"""Opens and closes all that is stored, and gathers its messages for the player."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ti99roll.dice.storage.database import Database
from ti99roll.dice.storage.feat_book import FeatBook
from ti99roll.dice.storage.library import Library
from ti99roll.dice.storage.record_book import RecordBook
from ti99roll.dice.storage.settings_file import SettingsStore
from ti99roll.system.files import RefusedFileError
from ti99roll.system.folders import Folders
from ti99roll.system.terminal import warn

# How long a lock is waited for. What cannot be saved by then is kept, and tried again.
_SECONDS_IN_A_SCRIPT, _SECONDS_IN_A_FRAME, _SECONDS_AT_CLOSING = 3, 0.015, 0.3

_Store = TypeVar("_Store")


class Stores:
    """The settings, saved games and records of one data folder."""

    def __init__(self, folders: Folders, on_disk: bool, must_open: bool = True) -> None:
        """A file that is too new or too large raises if `must_open`. Otherwise play goes on."""
        self.folders, self.on_disk = folders, on_disk
        self._must_open = must_open
        self._news: list[str] = []
        self.settings_file = self._open(SettingsStore, folders.settings)
        self._database = self._open(Database, folders.database)
        self._set_wait(_SECONDS_IN_A_SCRIPT)
        self.library = Library(self._database, self.report)
        self.records = RecordBook(self._database)
        self.feats = FeatBook(self._database)

    def _open(
        self, kind: Callable[[Path | None, Callable[[str], None]], _Store], path: Path
    ) -> _Store:
        try:
            return kind(path if self.on_disk else None, self.report)
        except RefusedFileError as refusal:
            if self._must_open:
                raise
            self.report(f"{refusal}. Play goes on without it.")
            return kind(None, self.report)

    def report(self, message: str) -> None:
        warn(message)
        self._news.append(message)

    @property
    def is_locked(self) -> bool:
        return self._database.is_locked

    @property
    def has_news(self) -> bool:
        return bool(self._news)

    def take_news(self) -> list[str]:
        news, self._news = self._news, []
        return news

    def never_hold_up_a_frame(self) -> None:
        self._set_wait(_SECONDS_IN_A_FRAME)

    def save_pending(self) -> None:
        self.library.save_pending()
        self.settings_file.save_pending()

    def close(self) -> None:
        self._set_wait(max(self._database.seconds_to_wait, _SECONDS_AT_CLOSING))
        self.settings_file.save_pending()
        self.library.close()

    def _set_wait(self, seconds: float) -> None:
        self._database.seconds_to_wait = self.settings_file.seconds_to_wait = seconds
