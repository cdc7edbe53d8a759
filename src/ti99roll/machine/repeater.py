"""Repeats the action of one held key or switch at a time."""

from collections.abc import Callable

_FRAMES_TO_FIRST_REPEAT, _FRAMES_BETWEEN_REPEATS = 24, 5


class Repeater:
    def __init__(self) -> None:
        self._repeat: tuple[Callable[[], object], Callable[[], bool]] | None = None
        self._frames = 0

    def start(self, action: Callable[[], object], is_held: Callable[[], bool]) -> None:
        self._repeat = action, is_held
        self._frames = _FRAMES_TO_FIRST_REPEAT

    def stop(self) -> None:
        self._repeat = None

    def end_frame(self) -> None:
        if not self._repeat:
            return
        action, is_held = self._repeat
        self._frames -= 1
        if not is_held():
            self.stop()
        elif not self._frames:
            self._frames = _FRAMES_BETWEEN_REPEATS
            action()
