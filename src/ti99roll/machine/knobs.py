"""Everything that a person can adjust on the machine, whatever cartridge is in it."""

from collections.abc import Callable

from ti99roll.machine.television.standards import Tuning
from ti99roll.machine.television.television import (
    PERIOD_OVERSCAN,
    USUAL_WINDOW,
    Television,
    tuning_of,
)

FULL_VOLUME, USUAL_VOLUME = 10, 7


class Knobs:
    def __init__(
        self,
        television: Television | None = None,
        volume: int = USUAL_VOLUME,
        window: tuple[int, int] = USUAL_WINDOW,
        remember: Callable[[str, object], None] = lambda name, value: None,
    ) -> None:
        """`remember` is told of each change that should outlast this run."""
        self.television = television or Television()
        self.volume = volume
        self.window = window  # its size when not full screen
        self.muted = False
        self.fullscreen = False
        self.shows_guides = False
        self.last_overscan = PERIOD_OVERSCAN  # to which the toggle returns
        self._remember = remember

    def get(self, name: str) -> object:
        return getattr(self._owner(name), name)

    def set(self, name: str, value: object) -> None:
        """Set one of the television's knobs, the volume or the window."""
        if value != self.get(name):
            self.last_overscan = self.television.overscan or self.last_overscan
            setattr(self._owner(name), name, value)
            self._remember(name, value)

    def _owner(self, name: str) -> object:
        return self if name in ("volume", "window") else self.television

    def toggle_overscan(self) -> None:
        self.set("overscan", 0 if self.television.overscan else self.last_overscan)

    @property
    def tuning(self) -> Tuning:
        return tuning_of(self.television)

    @property
    def loudness(self) -> float:
        """From 0 to 1, in steps that sound even."""
        return 0.0 if self.muted else (self.volume / FULL_VOLUME) ** 2


def reading(name: str, value: object) -> str:
    """A knob's position, in the words that a screen shows."""
    if not value:
        return "OFF"
    if value is True:
        return "ON"
    return f"{value}%" if name == "overscan" else str(value).upper()
