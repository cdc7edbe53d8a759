"""The settings in force: the file's, then the flags', then whatever the player changes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ti99roll.dice.settings import Settings
from ti99roll.dice.storage.settings_file import SettingsFile, read_settings, write_settings
from ti99roll.system.files import FileError
from ti99roll.system.folders import folder_lock
from ti99roll.system.setting import Setting, adjust


class Preferences:
    """Holds the cartridge's settings, and writes each change to the settings file."""

    def __init__(self, path: Path | None, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report
        contents = read_settings(path) if path else SettingsFile({}, {}, [])
        for problem in contents.problems:
            report(problem)
        if contents.problems:
            report("No setting is saved until the file is mended.")
        self.stored, self.bindings = contents.values, contents.bindings
        self.settings = Settings()
        adjust(self.settings, self.stored)
        self.seconds_to_wait: float = 0  # for another program that is saving
        self._unsaved: dict[str, object] = {}
        self._known_problems = set(contents.problems)

    def get(self, setting: Setting[Any]) -> Any:
        return getattr(self.settings, setting.name)

    def change(self, setting: Setting[Any], value: object) -> None:
        if value != self.get(setting):
            setattr(self.settings, setting.name, value)
            self.remember(setting.name, value)

    def turn(self, setting: Setting[Any], step: int = 1) -> None:
        self.change(setting, setting.turned(self.get(setting), step))

    def remember(self, name: str, value: object) -> None:
        """Write a setting to the file, whether it is the cartridge's or the machine's."""
        self._unsaved[name] = value
        self.save_pending()

    def save_pending(self) -> None:
        if not (self._path and self._unsaved):
            return
        try:
            self._save(self._path)
        except FileError as error:
            if str(error) not in self._known_problems:
                self._known_problems.add(str(error))
                self._report(f"Settings are not saved: {error}")

    def _save(self, path: Path) -> None:
        try:
            with folder_lock(path.parent, self.seconds_to_wait):
                # Read again, since a person may be in the middle of editing it.
                if problems := read_settings(path).problems:
                    raise FileError(problems[0])
                write_settings(path, self._unsaved)
        except OSError as error:
            raise FileError(f"cannot write {path}: {error.strerror}") from None
        self._unsaved.clear()
        self._known_problems.clear()
