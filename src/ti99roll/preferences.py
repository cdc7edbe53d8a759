"""The settings in force: the file's, then the flags', then whatever the player changes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ti99roll.keymap import parse_key
from ti99roll.rules.setup import Seat
from ti99roll.storage.files import FileError
from ti99roll.storage.settings import (
    FULL_VOLUME,
    MOST_OVERSCAN,
    PACES,
    PERIOD_OVERSCAN,
    STANDARD_NAMES,
    Settings,
)
from ti99roll.storage.settings_file import Contents, read_settings, write_setting
from ti99roll.television.standards import STANDARDS, Tuning

_CHOICES: dict[str, list[Any]] = {
    "standard": list(STANDARD_NAMES),
    "tube": [False, True],
    "speed": list(PACES),
}
_HIGHEST = {"overscan": MOST_OVERSCAN, "volume": FULL_VOLUME}


class Preferences:
    def __init__(self, path: Path | None, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report
        contents = read_settings(path, parse_key) if path else Contents(Settings(), {}, [])
        for problem in contents.problems:
            report(problem)
        if contents.problems:
            self._path = None
            report("No setting is saved until the file is mended.")
        self.settings = contents.settings
        self.bindings = {parse_key(key): parse_key(meant) for key, meant in contents.keys.items()}
        self.muted = False
        self.fullscreen = False
        self._last_overscan = PERIOD_OVERSCAN

    def override(self, **flags: Any) -> None:
        """Change settings for this run only."""
        self._last_overscan = self.settings.overscan or self._last_overscan
        self.settings = self.settings._replace(**flags)

    def change(self, name: str, value: object) -> None:
        if value == getattr(self.settings, name):
            return
        self.override(**{name: value})
        if not self._path:
            return
        try:
            # Read again, since a person may be in the middle of editing it.
            if problems := read_settings(self._path, parse_key).problems:
                raise FileError(problems[0])
            write_setting(self._path, name, value)
        except FileError as error:
            self._path = None
            self._report(f"Settings are not saved: {error}")

    def toggle_overscan(self) -> None:
        self.change("overscan", 0 if self.settings.overscan else self._last_overscan)

    def turn(self, knob: str, step: int) -> None:
        value = getattr(self.settings, knob)
        if choices := _CHOICES.get(knob):
            self.change(knob, choices[(choices.index(value) + step) % len(choices)])
        else:
            self.change(knob, min(max(value + step, 0), _HIGHEST[knob]))

    def reading(self, knob: str) -> str:
        value = getattr(self.settings, knob)
        if not value or value is True:
            return "ON" if value else "OFF"
        return f"{value}%" if knob == "overscan" else str(value).upper()

    def remember_players(self, seats: tuple[Seat, ...]) -> None:
        self.change("players", seats)

    @property
    def players(self) -> tuple[Seat, ...]:
        return self.settings.players

    @property
    def pace(self) -> float:
        return PACES[self.settings.speed]

    @property
    def loudness(self) -> float:
        """From 0 to 1, in steps that sound even."""
        return 0.0 if self.muted else (self.settings.volume / FULL_VOLUME) ** 2

    @property
    def tuning(self) -> Tuning:
        return Tuning(STANDARDS[self.settings.standard], self.settings.overscan, self.settings.tube)
