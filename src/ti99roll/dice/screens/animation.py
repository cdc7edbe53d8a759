"""An animation is a generator: it changes its screen, then yields the number of frames to wait."""

from collections.abc import Iterator

from ti99roll.dice.settings import Settings

Script = Iterator[int]


class Animation:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._script: Script | None = None
        self._wait = 0.0

    @property
    def is_running(self) -> bool:
        return self._script is not None

    def start(self, script: Script) -> None:
        self._script, self._wait = script, 0
        self._advance()

    def stop(self) -> None:
        self._script = None

    def finish(self) -> None:
        while self._script is not None:
            self._wait = 0
            self._advance()

    def tick(self) -> bool:
        """Let one frame pass, and tell whether the picture changed."""
        if self._script is None:
            return False
        self._wait -= 1
        if self._wait > 0:
            return False
        self._advance()
        return True

    def _advance(self) -> None:
        while self._script is not None and self._wait <= 0:
            frames = next(self._script, None)
            if frames is None:
                self._script = None
            else:
                self._wait += frames * self._settings.pace
