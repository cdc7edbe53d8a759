"""Everything that a person can adjust on the machine, whatever cartridge is in it."""

from collections.abc import Callable
from typing import Any

from ti99roll.machine.television.standards import PERIOD_OVERSCAN, STANDARDS, Tuning
from ti99roll.machine.television.television import (
    USUAL_WINDOW,
    Television,
    read_size,
    tuning_of,
)
from ti99roll.system.setting import Line, Setting, settings_of

_FULL_VOLUME = 10


Remember = Callable[[str, object], None]  # told of each change that should outlast this run


class Knobs:
    """Reads and changes every setting: its own, the television's and a cartridge's."""

    volume = Setting(7, range(_FULL_VOLUME + 1), Line("VOLUME", "CTRL+M MUTES AT ANY TIME"))
    window = Setting(USUAL_WINDOW, read=read_size)  # its size when not full screen

    def __init__(
        self,
        television: Television | None = None,
        window: tuple[int, int] = USUAL_WINDOW,
        remember: Remember = lambda name, value: None,
    ) -> None:
        self.television = television or Television()
        self.window = window
        self.muted = False
        self.fullscreen = False
        self.shows_guides = False
        self.last_overscan = PERIOD_OVERSCAN  # to which the toggle returns
        # By the class that declares a setting: the object that has its value, and who is told.
        self._holders: dict[type, tuple[object, Remember]] = {
            Knobs: (self, remember),
            Television: (self.television, remember),
        }

    def attach(self, holder: object, remember: Remember) -> None:
        """Take on a cartridge's own settings."""
        self._holders[type(holder)] = holder, remember

    def get(self, setting: Setting[Any]) -> Any:
        holder, _ = self._holders[setting.owner]
        return getattr(holder, setting.name)

    def change(self, setting: Setting[Any], value: object) -> None:
        if value != self.get(setting):
            holder, remember = self._holders[setting.owner]
            self.last_overscan = self.television.overscan or self.last_overscan
            setattr(holder, setting.name, value)
            remember(setting.name, value)

    def turn(self, setting: Setting[Any], step: int = 1) -> None:
        """Move a setting on through its positions."""
        self.change(setting, setting.turned(self.get(setting), step))
        if setting.name in TUBE_SETTINGS:
            self.change(Television.tube, True)

    def toggle_overscan(self) -> None:
        self.change(Television.overscan, 0 if self.television.overscan else self.last_overscan)

    @property
    def tuning(self) -> Tuning:
        return tuning_of(self.television)

    @property
    def frame_rate(self) -> float:
        return STANDARDS[self.television.standard].frame_rate

    @property
    def loudness(self) -> float:
        """The volume from 0 to 1, in steps that sound even."""
        return 0.0 if self.muted else (self.volume / _FULL_VOLUME) ** 2


TELEVISION_SETTINGS = settings_of(Television)
MACHINE_SETTINGS = settings_of(Television, Knobs)
TUBE_SETTINGS = (Television.signal.name, Television.glass.name)  # they imply the tube


def reading(setting: Setting[Any], value: object) -> str:
    """Put a setting's value in the words that a screen shows."""
    if not value or value is True:
        return "ON" if value else "OFF"
    return f"{value}%" if setting is Television.overscan else str(value).upper()
